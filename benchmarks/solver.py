"""The solver beside Freecell Solver, both in this process, on one core: make bench."""

import heapq
import os
import time
from collections.abc import Callable
from functools import partial
from itertools import chain
from statistics import fmean, quantiles

import click

from benchmarks.peer import KINGCELL, Attempt, Peer
from kingcell import IllegalMoveError, Limit, Rules, Solution, State, apply, deal, solve
from kingcell.solver.limit import DEFAULT_LIMIT
from tests.positions import FREECELL_PARS, HARD_DEALS, hard_verdicts, par_list, recorded_positions

STEPWISE = Rules(run_limit="stepwise")
FREECELL = Rules("freecell")
PARTS = ("speed", "slowest", "verdicts", "known-pars")
WARM_UP = range(1_500_001, 1_502_001)
TURN = 100  # positions that one solver takes before the other has its turn


def ours(state: State, limit: Limit = DEFAULT_LIMIT) -> Attempt:
    started = time.perf_counter()
    solution = solve(state, limit=limit)
    seconds = time.perf_counter() - started
    return Attempt(solution.verdict, [move.notation for move in solution.moves], seconds)


def replays(state: State, attempt: Attempt) -> bool:
    try:
        return apply(state, attempt.moves).state.won
    except IllegalMoveError:
        return False


def checked(states: list[State], attempts: list[Attempt]) -> list[Attempt]:
    for state, attempt in zip(states, attempts, strict=True):
        if attempt.verdict == "winnable" and not replays(state, attempt):
            raise SystemExit(f"Our solution does not replay: {state}")
    return attempts


def race(states: list[State], peer: Peer) -> tuple[list[Attempt], list[Attempt]]:
    """They take turns, so that a change in the machine's speed falls on both."""
    turns = [states[start : start + TURN] for start in range(0, len(states), TURN)]
    both = [([ours(s) for s in turn], [peer.solve(s) for s in turn]) for turn in turns]
    mine, theirs = (list(chain(*side)) for side in zip(*both, strict=True))
    return checked(states, mine), theirs


def row(work: str, theirs: str, mine: str, result: str = "") -> None:
    print(f"| {work:<52} | {theirs:<30} | {mine:<22} | {result:<14} |", flush=True)


def time_row(work: str, preset: str, theirs: float, mine: float) -> None:
    row(
        work,
        f"{preset}: {theirs * 1e3:.3f} ms",
        f"{mine * 1e3:.3f} ms",
        f"{theirs / mine:.1f}x faster",
    )


def mean_moves(attempts: list[Attempt]) -> str:
    return f"{fmean(len(attempt.moves) for attempt in attempts if attempt.moves):.2f}"


def first_deals(name: str, rules: Rules, first: int, preset: str, peer: Peer) -> None:
    race([deal(number, rules) for number in WARM_UP], peer)
    states = [deal(number, rules) for number in range(first, first + 2000)]
    mine, theirs = race(states, peer)
    times = [[attempt.seconds for attempt in side] for side in (theirs, mine)]
    time_row(f"{name} deals {first:,}-{first + 1999:,}, mean time", preset, *map(fmean, times))
    time_row("the same, 99th percentile", preset, *(quantiles(side, n=100)[98] for side in times))
    row("the same, mean moves", mean_moves(theirs), mean_moves(mine))
    wins = (str(sum(map(replays, states, side))) for side in (theirs, mine))
    row("the same, solutions that replay to a win", *wins)


def mid_game(peer: Peer) -> None:
    truths, states = zip(*recorded_positions("stepwise"), strict=True)
    mine, theirs = race(list(states), peer)
    pairs = [p for p in zip(theirs, mine, strict=True) if "unknown" not in (a.verdict for a in p)]
    times = [sorted(attempt.seconds for attempt in side) for side in zip(*pairs, strict=True)]
    time_row(
        f"{len(pairs):,} mid-game positions both decide, total time", "-l as", *map(sum, times)
    )
    time_row("the same, less each one's slowest 1%", "-l as", *(sum(side[:-10]) for side in times))
    wrong = (
        sum(
            {truth, a.verdict} == {"winnable", "unwinnable"}
            for truth, a in zip(truths, side, strict=True)
        )
        for side in (theirs, mine)
    )
    row("the same, wrong verdicts", *map(str, wrong))


def hard_deals(peer: Peer) -> None:
    states = [deal(number, STEPWISE) for number in HARD_DEALS]
    mine, theirs = race(states, peer)
    slowest = (max(attempt.seconds for attempt in side) for side in (theirs, mine))
    time_row(f"{len(states)} hard KingCell deals, the slowest", "-l as", *slowest)
    wins = (str(sum(map(replays, states, side))) for side in (theirs, mine))
    row("the same, solutions that replay to a win", *wins)


def speed(first: int) -> None:
    fastest = Peer(f"{KINGCELL} -l as")
    first_deals("KingCell", STEPWISE, first, "-l as", fastest)
    mid_game(fastest)
    hard_deals(fastest)
    first_deals("FreeCell", FREECELL, first, "-l lg", Peer("-l lg"))


def longest_seconds(solver: Callable[[State], Attempt], numbers: range) -> float:
    """The slowest deals are timed again, so that a hiccup of the machine can't count."""

    def seconds(number: int) -> float:
        return solver(deal(number, STEPWISE)).seconds

    suspects = heapq.nlargest(20, numbers, key=seconds)
    return max(min(seconds(number) for _ in range(3)) for number in suspects)


def slowest(first: int) -> None:
    numbers, solvers = range(first, first + 100_000), (Peer(f"{KINGCELL} -l as").solve, ours)
    times = (longest_seconds(solver, numbers) for solver in solvers)
    time_row(f"KingCell deals {first:,}-{numbers[-1]:,}, the slowest", "-l as", *times)


def verdicts() -> None:
    for name, (state, truth) in hard_verdicts().items():
        [attempt] = checked([state], [ours(state, Limit(10_000))])
        if attempt.verdict not in (truth, "unknown"):
            raise SystemExit(f"A wrong verdict: {name}")
        row(name, "", f"{attempt.verdict}, {attempt.seconds:.2f} s")


def shortest(state: State, time_ms: int) -> Solution:
    solution = solve(state, "shortest", Limit(time_ms))
    if not apply(state, solution.moves).state.won:
        raise SystemExit(f"Our solution does not replay: {state}")
    return solution


def known_pars() -> None:
    listed = {number: length for number, proved, length in par_list() if proved}
    found = {number: shortest(deal(number), 250) for number in listed}
    if any(not found[n].lower_bound <= listed[n] <= len(found[n].moves) for n in listed):
        raise SystemExit("A result contradicts the par list.")
    excess = fmean(len(found[number].moves) - listed[number] for number in listed)
    row(f"shortest, {len(listed)} listed pars, 250 ms: moves over", "", f"{excess:.2f}")

    solutions = [shortest(deal(number, FREECELL), 10_000) for number in range(1, 11)]
    row("shortest, FreeCell deals 1-10: proved in 10 s", "", str(sum(s.optimal for s in solutions)))
    ranges = (f"{len(s.moves)}" + ("" if s.optimal else f" (>={s.lower_bound})") for s in solutions)
    row("the same, published and ours", " ".join(map(str, FREECELL_PARS)), " ".join(ranges))


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--first", default=5_000_001, help="The first of the numbered deals, to try others.")
def main(parts: tuple[str, ...], first: int) -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    row("work", "Freecell Solver", "KingCell", "")
    row("---", "---", "---", "---")
    runs = (partial(speed, first), partial(slowest, first), verdicts, known_pars)
    for part, run in zip(PARTS, runs, strict=True):
        if part in (parts or PARTS):
            run()


if __name__ == "__main__":
    main()
