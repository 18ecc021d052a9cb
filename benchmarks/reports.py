"""How right a default report is: python -m benchmarks.reports --help.

Each game is a short-sighted player's win, on a deal whose par is remembered. Its report is compared
with one that has ten times the limit, on the steps whose cost that one proves.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count, islice
from statistics import fmean

from benchmarks.checkouts import arguments, coaches, print_heading, print_row
from kingcell import Limit, Rules, State, deal, format_code, review
from kingcell.coach.limits import REVIEW_LIMIT
from tests.hint_player import short_sighted_game

TRIES_A_DEAL = 20
JUDGE = Limit(None, positions=10 * REVIEW_LIMIT.positions)
COLUMNS = [
    "checkout",
    "CPU seconds a report",
    "costs right",
    "best moves blamed, a game",
    "par right",
    "reasons",
]


def wins(rules: Rules, first: int) -> Iterator[tuple[State, list[str]]]:
    for number in count(first):
        start, rng = deal(number, rules), random.Random(number)
        games = (short_sighted_game(start, rng) for _ in range(TRIES_A_DEAL))
        if moves := next(filter(None, games), None):
            yield start, [move.notation for move in moves]


def main() -> None:
    options = arguments(__doc__, games=30)
    results, judged = defaultdict(list), []
    with coaches(options.beside) as asked:
        for start, moves in islice(wins(options.rules, options.first), options.games):
            judged.append(review(start, moves, JUDGE).report)
            for coach in asked:
                report = coach.ask(name="report", code=format_code(start), moves=moves)
                results[coach.name].append(report)

    steps = [step for report in judged for step in report.steps]
    print(
        f"{options.rules.name}: {options.games} games of {len(steps) / options.games:.0f} moves.",
        f"The judge proves {fmean(step.proved for step in steps):.1%} of the costs.\n",
    )
    print_heading(COLUMNS)
    for name, reports in results.items():
        costs = [cost for report in reports for cost in report["costs"]]
        pairs = [(cost, true.cost) for cost, true in zip(costs, steps, strict=True) if true.proved]
        reasons = Counter(code for report in reports for code in report["reasons"])
        print_row(
            [
                name,
                f"{fmean(report['seconds'] for report in reports):.2f}",
                f"{fmean(cost == true for cost, true in pairs):.1%}",
                f"{sum(cost > 0 == true for cost, true in pairs) / options.games:.2f}",
                f"{fmean(r['par'] == j.par for r, j in zip(reports, judged, strict=True)):.0%}",
                ", ".join(f"`{c}` {n / reasons.total():.0%}" for c, n in reasons.most_common()),
            ]
        )


if __name__ == "__main__":
    main()
