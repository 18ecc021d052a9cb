"""What a puzzle costs, and whether its level means anything: python -m benchmarks.puzzles."""

import random
import time
from statistics import fmean

import click

from benchmarks.difficulty import short_sighted_moves
from kingcell import Puzzle, Rules, deal, hint, random_puzzle
from kingcell.difficulty import LEVELS
from kingcell.game.rules import GAMES

FIRST_UNTUNED_DEAL = 5_000_001
TRIES_A_PUZZLE = 40


def solves(puzzle: Puzzle, rng: random.Random) -> bool:
    """Whether the short-sighted player wins within the moves allowed."""
    left = puzzle.moves_allowed
    for move, state in short_sighted_moves(puzzle.state, rng):
        left -= move.target.kind != "foundation"
        if left < 0 or state.won:
            return left >= 0
    return False


@click.command()
@click.option("--count", default=60, help="Puzzles of each game and level.")
@click.option("--hints", default=15, help="Fresh deals of each game.")
def main(count: int, hints: int) -> None:
    print("Each level: a puzzle's CPU time in default hints of a fresh deal (target: 3 or fewer),")
    print("and the share of the short-sighted player's tries that solve one.\n")
    print(f"| Game | A hint, ms | {' | '.join(LEVELS)} |\n|---|---|{'---|' * len(LEVELS)}")
    rng = random.Random(1)
    for game in GAMES:
        started = time.process_time()
        for number in range(FIRST_UNTUNED_DEAL, FIRST_UNTUNED_DEAL + hints):
            hint(deal(number, Rules(game)))
        a_hint = (time.process_time() - started) / hints
        row = [GAMES[game].name, f"{a_hint * 1000:.0f}"]
        for level in LEVELS:
            started = time.process_time()
            puzzles = [random_puzzle(game, level) for _ in range(count)]
            a_puzzle = (time.process_time() - started) / count
            solved = fmean(solves(puzzle, rng) for puzzle in puzzles * TRIES_A_PUZZLE)
            row.append(f"{a_puzzle / a_hint:.2f}; {solved:.1%}")
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
