"""The search for par, beside other solvers: make bench-par ARGS="--peer PATH --beside PATH".

The peer is Sukegawa and Hoki's solver2, from github.com/pirorikinn39/FreeCell_Solver. The solvers
take turns on each deal, on one core, and are compared by CPU time.
"""

import json
import os
import resource
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, geometric_mean
from typing import NamedTuple

import click

from benchmarks.checkouts import print_heading, print_row

WORKER = Path(__file__).with_name("par_worker.py")
FIRST_DEAL = 900_001  # nothing was tuned on these, and the peer takes none above 1,000,000
SLOW_SECONDS = 0.1  # a deal that both prove sooner says little about either
SINGLE_FREECELL = {"game": "freecell", "run_limit": "single"}
SINGLE_KINGCELL = {"run_limit": "single", "take_back": True}
BUILT = click.Path(exists=True, file_okay=False, path_type=Path)

Choices = dict[str, object]  # the arguments of `Rules`


class Answer(NamedTuple):
    length: int  # 0 if no win was found
    lower_bound: int | None
    seconds: float

    @property
    def is_proved(self) -> bool:
        return self.length == self.lower_bound


class Checkout:
    """One checkout's solver, in a process of its own."""

    def __init__(self, python: Path | str) -> None:
        command, pipe = [python, "-P", WORKER], subprocess.PIPE
        self._worker = subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True)

    def solve(self, number: int, rules: Choices, **limit: int | None) -> Answer:
        print(json.dumps([number, rules, limit]), file=self._worker.stdin, flush=True)
        return Answer(*json.loads(self._worker.stdout.readline()))


def solver2(peer: Path, number: int, seconds: int) -> Answer:
    """It prints the deal, par and the win, between commas, and nothing until it has them."""
    command = [peer / "bin/solver2", str(number)]
    before = _seconds_of_children()
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=seconds, check=True)
        par = int(done.stdout.split(",")[1])
    except subprocess.TimeoutExpired:
        return Answer(0, None, _seconds_of_children() - before)
    return Answer(par, par, _seconds_of_children() - before)


def _seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def shortest_known(answers: Sequence[Answer]) -> int:
    shortest = min((answer.length for answer in answers if answer.length), default=0)
    if shortest and any((answer.lower_bound or 0) > shortest for answer in answers):
        raise SystemExit(f"The solvers contradict each other: {answers}")
    return shortest


def print_result(work: str, figures: Sequence[object], remark: str = "") -> None:
    """This checkout's figure is the last, and may be the only one."""
    print_row([work, *["", *figures][-2:], remark])


def print_times(name: str, deals: list[list[Answer]]) -> None:
    """Geometric means. A solver that ran out of time counts as if it had just finished."""
    deals = [answers for answers in deals if shortest_known(answers)]
    proved = [sum(answer.is_proved for answer in side) for side in zip(*deals, strict=True)]
    print_result(f"{name}: proved, of {len(deals)} deals", proved)
    decided = [answers for answers in deals if any(answer.is_proved for answer in answers)]
    slow = [answers for answers in decided if max(a.seconds for a in answers) > SLOW_SECONDS]
    for which, some in (("that are proved", decided), (f"that take over {SLOW_SECONDS} s", slow)):
        times = [geometric_mean(a.seconds for a in side) for side in zip(*some, strict=True)]
        ratio = f"{times[0] / times[1]:.1f} times sooner" if len(times) == 2 else ""
        work = f"time to prove par, on the {len(some)} {which}"
        print_result(work, [f"{seconds:.3f} s" for seconds in times] or [""], ratio)


def print_single_kingcell(solvers: Sequence[Checkout], numbers: range) -> None:
    proofs, excesses = [], []
    for number in numbers:
        long, short = (
            [each.solve(number, SINGLE_KINGCELL, time_ms=None, positions=most) for each in solvers]
            for most in (1_000_000, 200_000)
        )
        if not long[-1].is_proved:  # a better yardstick than the searches that are measured
            long.append(
                solvers[-1].solve(number, SINGLE_KINGCELL, time_ms=None, positions=3 * 10**6)
            )
        if shortest := shortest_known(long + short):
            proofs.append([answer.is_proved for answer in long[: len(solvers)]])
            excesses.append([answer.length - shortest for answer in short])
    work = f"KingCell, single and take_back: proved in 1,000,000 positions, of {len(proofs)} deals"
    print_result(work, [f"{fmean(side):.0%}" for side in zip(*proofs, strict=True)])
    work = "moves over the shortest known win, after 200,000"
    print_result(work, [f"{fmean(side):.2f}" for side in zip(*excesses, strict=True)])


@click.command()
@click.option("--peer", type=BUILT, help="A checkout of FreeCell_Solver, with bin/solver2 built.")
@click.option("--beside", type=BUILT, help="Another checkout of KingCell, with its .venv built.")
@click.option("--first", default=FIRST_DEAL, show_default=True, help="The first deal.")
@click.option("--deals", default=50, show_default=True, help="For each row.")
@click.option("--seconds", default=10, show_default=True, help="For each proof.")
def main(peer: Path | None, beside: Path | None, first: int, deals: int, seconds: int) -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    this, numbers, time_ms = Checkout(sys.executable), range(first, first + deals), 1000 * seconds
    solvers = [Checkout(beside / ".venv/bin/python"), this] if beside else [this]
    print_heading(["work", "the other", "this checkout", ""])
    if peer:
        pairs = [
            [solver2(peer, number, seconds), this.solve(number, SINGLE_FREECELL, time_ms=time_ms)]
            for number in numbers
        ]
        print_times("FreeCell, single, beside solver2", pairs)
    for game in ("kingcell", "freecell"):
        rows = [
            [each.solve(n, {"game": game}, time_ms=time_ms) for each in solvers] for n in numbers
        ]
        print_times(game, rows)
    print_single_kingcell(solvers, numbers)


if __name__ == "__main__":
    main()
