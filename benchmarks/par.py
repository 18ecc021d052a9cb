"""The search for par beside an earlier version: make bench-par ARGS=CHECKOUT.

CHECKOUT is a `git worktree` of that version, in which `make serve` has been run once. The two
versions take turns on each deal, on one core.
"""

import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean, geometric_mean
from typing import NamedTuple

import click

from benchmarks.hints import print_row

WORKER = Path(__file__).with_name("par_worker.py")
SLOW_SECONDS = 0.1  # a deal that both versions prove sooner says little about either
QUICK_MS = (50, 100, 250)


class Answer(NamedTuple):
    length: float
    lower_bound: float
    seconds: float

    @property
    def is_proved(self) -> bool:
        return self.length == self.lower_bound


class Version:
    """One version's solver, in a process of its own."""

    def __init__(self, python: Path | str) -> None:
        pipe = subprocess.PIPE
        self._worker = subprocess.Popen([python, WORKER], stdin=pipe, stdout=pipe, text=True)

    def solve(self, game: str, number: int, time_ms: int) -> Answer:
        print(game, number, time_ms, file=self._worker.stdin, flush=True)
        return Answer(*map(float, self._worker.stdout.readline().split()))


def compare(versions: Sequence[Version], game: str, numbers: range, seconds: int) -> None:
    proofs, excesses = [], []
    for number in numbers:
        pair = [version.solve(game, number, 1000 * seconds) for version in versions]
        shortest = min(answer.length for answer in pair)
        if max(answer.lower_bound for answer in pair) > shortest:
            raise SystemExit(f"The two versions contradict each other on {game} deal {number}.")
        proofs.append(pair)
        quick = [[version.solve(game, number, ms) for version in versions] for ms in QUICK_MS]
        excesses.append([[answer.length - shortest for answer in both] for both in quick])

    sides = list(zip(*proofs, strict=True))
    for limit in (1, seconds):
        shares = (fmean(a.is_proved and a.seconds <= limit for a in side) for side in sides)
        print_row([f"{game}: proved in {limit} s", *(f"{share:.0%}" for share in shares), ""])
    # A search that ran out of time counts as if it had just finished, unless both ran out.
    slow = [
        pair
        for pair in proofs
        if max(a.seconds for a in pair) > SLOW_SECONDS and any(a.is_proved for a in pair)
    ]
    before, now = (geometric_mean(a.seconds for a in side) for side in zip(*slow, strict=True))
    work = f"time to prove par, over the {len(slow)} slower deals"
    print_row([work, f"{before:.3f} s", f"{now:.3f} s", f"{before / now:.1f} times sooner"])
    for ms, pairs in zip(QUICK_MS, zip(*excesses, strict=True), strict=True):
        means = (f"{fmean(side):.2f}" for side in zip(*pairs, strict=True))
        print_row([f"moves over the shortest known win after {ms} ms", *means, ""])


@click.command()
@click.argument("checkout", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--first", default=5_000_001, show_default=True, help="The first deal.")
@click.option("--deals", default=100, show_default=True, help="FreeCell gets half as many.")
@click.option("--seconds", default=10, show_default=True, help="For each proof.")
def main(checkout: Path, first: int, deals: int, seconds: int) -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    versions = Version(checkout / ".venv/bin/python"), Version(sys.executable)
    print_row(["work", "earlier", "now", ""])
    print("|---" * 4 + "|")
    compare(versions, "kingcell", range(first, first + deals), seconds)
    compare(versions, "freecell", range(first, first + deals // 2), seconds)


if __name__ == "__main__":
    main()
