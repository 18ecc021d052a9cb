"""The solver beside Freecell Solver, both in this process, on one core: make bench."""

import os
import time
from itertools import chain
from statistics import fmean, quantiles

from benchmarks.peer import KINGCELL, Attempt, Peer
from kingcell import IllegalMoveError, Limit, Rules, State, apply, deal, solve
from kingcell.solver import Goal
from kingcell.solver.limit import DEFAULT_LIMIT
from tests.positions import HARD_DEALS, recorded_positions

STEPWISE = Rules(run_limit="stepwise")
FREECELL = Rules("freecell")
# Paul and Helmert, "Optimal Solitaire Game Solutions Using A* Search and Deadlock Analysis".
FREECELL_OPTIMA = [82, 73, 70, 79, 85, 75, 76, 74, 81, 80]
WARM_UP = range(1_500_001, 1_502_001)
TURN = 100  # positions that one solver takes before the other has its turn


def ours(state: State, goal: Goal = "any", limit: Limit = DEFAULT_LIMIT) -> Attempt:
    started = time.perf_counter()
    solution = solve(state, goal, limit)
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


def first_deals(name: str, rules: Rules, preset: str, peer: Peer) -> None:
    race([deal(number, rules) for number in WARM_UP], peer)
    states = [deal(number, rules) for number in range(1, 2001)]
    mine, theirs = race(states, peer)
    times = [[attempt.seconds for attempt in side] for side in (theirs, mine)]
    time_row(f"{name} deals 1-2,000, mean time", preset, *map(fmean, times))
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


def shortest(states: list[State], time_ms: int) -> list[Attempt]:
    return checked(states, [ours(state, "shortest", Limit(time_ms)) for state in states])


def moves_and_time(attempts: list[Attempt]) -> str:
    return f"{mean_moves(attempts)} in {fmean(a.seconds for a in attempts) * 1e3:.0f} ms"


def main() -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    row("work", "Freecell Solver", "KingCell", "")
    row("---", "---", "---", "---")
    fastest = Peer(f"{KINGCELL} -l as")
    first_deals("KingCell", STEPWISE, "-l as", fastest)
    mid_game(fastest)

    states = [deal(number, STEPWISE) for number in HARD_DEALS]
    mine, theirs = race(states, fastest)
    summaries = (
        f"{sum(map(replays, states, side))}, slowest {max(a.seconds for a in side) * 1e3:.0f} ms"
        for side in (theirs, mine)
    )
    row(f"{len(states)} hard KingCell deals, won", *summaries)

    states, peer = [deal(number, STEPWISE) for number in range(1, 101)], Peer(f"{KINGCELL} -l ve")
    theirs, mine = [peer.solve(state) for state in states], shortest(states, 250)
    row(
        "shortest, deals 1-100, 250 ms each: moves",
        f"-l ve: {moves_and_time(theirs)}",
        moves_and_time(mine),
    )

    first_deals("FreeCell", FREECELL, "-l lg", Peer("-l lg"))
    mine = shortest([deal(number, FREECELL) for number in range(1, 11)], 10_000)
    optimum = f"(the optimum is {fmean(FREECELL_OPTIMA):.2f})"
    row("shortest, FreeCell deals 1-10, 10 s each: moves", optimum, moves_and_time(mine))


if __name__ == "__main__":
    main()
