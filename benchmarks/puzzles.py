"""What a puzzle costs, and whether its level means anything: python -m benchmarks.puzzles."""

import random
import time
from statistics import fmean

import click

from kingcell import Puzzle, Rules, State, deal, hint, legal_moves, random_puzzle
from kingcell.difficulty import LEVELS
from kingcell.game.moves import goes_home, make_move
from kingcell.game.rules import GAMES
from kingcell.game.unordered import layout

FIRST_UNTUNED_DEAL = 5_000_001
TRIES_A_PUZZLE = 10


def distance(state: State) -> int:
    """The cards on top of the most shallow one that could go home, and those in cells."""
    depths = (
        depth
        for column in state.columns
        for depth, card in enumerate(reversed(column))
        if goes_home(state, card)
    )
    return min(depths, default=0) + sum(map(bool, state.cells))


def solves(puzzle: Puzzle, rng: random.Random) -> bool:
    """Whether a player who looks one move ahead wins within the moves allowed.

    It sends home whatever can go, and otherwise digs for the nearest card that could, a little
    carelessly. It never goes back to a position.
    """
    state, left, seen = puzzle.state, puzzle.moves_allowed, set()
    while not state.won:
        seen.add(layout(state))
        moves = legal_moves(state)
        if moves and moves[0].target.kind == "foundation":
            state = make_move(state, moves[0])
            continue
        afters = {layout(after): after for after in (make_move(state, move) for move in moves)}
        onward = [after for key, after in afters.items() if key not in seen]
        if not (left and onward):
            return False
        state = min(onward, key=lambda after: distance(after) + 2 * rng.random())
        left -= 1
    return True


@click.command()
@click.option("--count", default=1000, help="Puzzles of each game and level.")
@click.option("--hints", default=40, help="Fresh deals of each game.")
def main(count: int, hints: int) -> None:
    print("Each level: a puzzle's CPU time in default hints of a fresh deal (target: 3 or fewer),")
    print("and the share of a simulated player's tries that solve one.\n")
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
            row.append(f"{a_puzzle / a_hint:.2f}; {solved:.2%}")
        print(f"| {' | '.join(row)} |")


if __name__ == "__main__":
    main()
