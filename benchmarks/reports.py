"""How right a default report is: python -m benchmarks.reports [GAMES] [FIRST_DEAL].

Each game is a short-sighted player's win. Its report with no limit named is compared with one that
has ten times the limit, on the steps whose cost that one proves. Times are CPU time.
"""

import random
import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from statistics import fmean

from kingcell import Limit, Move, Rules, State, deal, review
from tests.hint_player import short_sighted_game

FIRST_UNTUNED_DEAL = 5_000_001
TRIES_A_DEAL = 20
JUDGE = Limit(None, positions=6_000_000)
COLUMNS = [
    "game",
    "games",
    "mean moves",
    "costly ones",
    "mean seconds",
    "steps that the judge proves",
    "of those, costs right",
    "best moves blamed, a game",
    "par right",
    "costly moves with a simple reason",
]


def wins(rules: Rules, first: int, shuffles: bool) -> Iterator[tuple[State, list[Move]]]:
    for number in count(first):
        start, rng = deal(number, rules), random.Random(number)
        games = (short_sighted_game(start, rng, shuffles) for _ in range(TRIES_A_DEAL))
        if moves := next(filter(None, games), None):
            yield start, moves


def measure(rules: Rules, games: int, first: int, shuffles: bool = False) -> Counter[str]:
    """Print the row for one game, and return how often each reason was given."""
    seconds, lengths, pars, pairs, reasons = [], [], [], [], Counter[str]()
    for start, moves in islice(wins(rules, first, shuffles), games):
        started = time.process_time()
        report = review(start, moves, goal="shortest").report
        seconds.append(time.process_time() - started)
        judged = review(start, moves, JUDGE, "shortest").report
        lengths.append(len(moves))
        pars.append(report.par == judged.par)
        both = zip(report.steps, judged.steps, strict=True)
        pairs += [(step.cost, true.cost) for step, true in both if true.proved]
        reasons.update(step.reason.code for step in report.steps if step.reason)
    cells = [
        rules.name + (", shuffling" if shuffles else ""),
        games,
        f"{fmean(lengths):.0f}",
        f"{reasons.total() / games:.0f}",
        f"{fmean(seconds):.2f}",
        f"{len(pairs) / sum(lengths):.1%}",
        f"{fmean(cost == true for cost, true in pairs):.1%}",
        f"{sum(cost > 0 == true for cost, true in pairs) / games:.2f}",
        f"{fmean(pars):.0%}",
        f"{1 - reasons['longer_win'] / reasons.total():.1%}",
    ]
    print("|", " | ".join(map(str, cells)), "|", flush=True)
    return reasons


def main(games: int = 30, first: int = FIRST_UNTUNED_DEAL) -> None:
    print("|", " | ".join(COLUMNS), "|\n" + "|---" * len(COLUMNS) + "|")
    reasons = measure(Rules(), games, first)
    measure(Rules(), max(1, games // 3), first, shuffles=True)
    measure(Rules("freecell"), max(1, games // 3), first)
    shares = [f"`{code}` {n / reasons.total():.0%}" for code, n in reasons.most_common()]
    print(f"\nKingCell's reasons: {', '.join(shares)}.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
