"""Whether ratings mean anything, and what they cost: python -m benchmarks.difficulty [HARD_LIST].

HARD_LIST is a file of FreeCell deal numbers that someone else has found hard, one a line.
"""

import random
import time
from collections import defaultdict
from pathlib import Path
from statistics import fmean

import click

from kingcell import Limit, Move, Rules, State, deal, legal_moves, solve
from kingcell.difficulty import LEVELS, Rating, rate
from kingcell.game.moves import make_move
from kingcell.game.rules import GAMES
from kingcell.game.unordered import layout

LIMIT = Limit(None, positions=2_000_000)
DEALS = range(1, 1501)
DEALS_PLAYED = 100  # of each level
GAMES_A_DEAL = 4
MOST_MOVES = 400
PREFERENCE = {"foundation": 0, "column": 1, "cell": 2}


def short_sighted_win(state: State, rng: random.Random) -> bool:
    """Home first, then a column, then a cell; at random within that, and never to a position seen.

    This player shares no code and no weights with the rating's.
    """

    def order(move: Move) -> tuple[int, float]:
        return PREFERENCE[move.target.kind], rng.random()

    seen = {layout(state)}
    while not state.won and len(seen) <= MOST_MOVES:
        onward = (make_move(state, move) for move in sorted(legal_moves(state), key=order))
        new = next((each for each in onward if layout(each) not in seen), None)
        if new is None:
            break
        state = new
        seen.add(layout(state))
    return state.won


def report_play() -> None:
    by_level = defaultdict(list)
    for state in map(deal, DEALS):
        by_level[rate(state, LIMIT).level].append(state)
    rng, rates = random.Random(1), {}
    print("\n| KingCell level | Share of deals | Won by the short-sighted player |\n|---|---|---|")
    for level in LEVELS:
        states = by_level[level][:DEALS_PLAYED] * GAMES_A_DEAL
        rates[level] = fmean(short_sighted_win(state, rng) for state in states)
        print(f"| {level} | {len(by_level[level]) / len(DEALS):.0%} | {rates[level]:.0%} |")
    in_order = list(rates.values()) == sorted(rates.values(), reverse=True)
    print(f"\nEasy over expert: {rates['easy'] / rates['expert']:.1f} (target: 2 or more).")
    print(f"The levels are {'in' if in_order else 'OUT OF'} order.")


def report_hard_list(path: Path) -> None:
    def ratings(numbers: list[int]) -> list[Rating]:
        rated = [rate(deal(number, Rules("freecell")), LIMIT) for number in numbers]
        return [rating for rating in rated if rating.verdict == "winnable"]

    hard = ratings([int(word) for word in path.read_text(encoding="utf-8-sig").split()])
    others = ratings(random.Random(1).sample(range(1, 32_001), len(DEALS)))
    print(f"\nOne of {len(hard)} listed deals outranks one of {len(others)} random ones, by")
    for name in ("effort", "risk", "score"):
        gaps = [getattr(one, name) - getattr(other, name) for one in hard for other in others]
        chance = fmean(0.5 if gap == 0 else gap > 0 for gap in gaps)
        print(f"  {name}: {chance:.1%}" + (" (target: 92% or more)" if name == "score" else ""))


def report_cost() -> None:
    """The two take turns in batches, so that each runs with warm caches."""
    print("| Game | A rating, ms | In solves (target: 200 or fewer) |\n|---|---|---|")
    for game in GAMES:
        states = [deal(number, Rules(game)) for number in range(1, 301)]
        # Proving a loss can take long, which would flatter the ratio.
        states = [state for state in states if solve(state, limit=LIMIT).verdict == "winnable"]
        seconds = {solve: 0.0, rate: 0.0}
        for start in range(0, len(states), 50):
            for function in seconds:
                started = time.process_time()
                for state in states[start : start + 50]:
                    function(state, limit=LIMIT)
                seconds[function] += time.process_time() - started
        each_ms, solves = seconds[rate] / len(states) * 1000, seconds[rate] / seconds[solve]
        print(f"| {GAMES[game].name} | {each_ms:.1f} | {solves:.0f} |")


@click.command(help=__doc__)
@click.argument(
    "hard_list", required=False, type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
def main(hard_list: Path | None) -> None:
    report_cost()
    report_play()
    if hard_list:
        report_hard_list(hard_list)


if __name__ == "__main__":
    main()
