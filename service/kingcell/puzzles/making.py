"""Making the puzzle of a seed: small layouts are shuffled until one passes every test.

The tests ask only for proved facts, and a layout is never passed over for being slow to decide.
So a seed has the same puzzle on every machine, however the solver changes. The daily puzzles
depend on the shapes, the shuffle and the tests, so none of those can ever change.
"""

import hashlib
import itertools
from typing import NamedTuple

from kingcell.coach import NudgeCode, Reason
from kingcell.difficulty import Level
from kingcell.formats.code import format_code
from kingcell.game.cards import DECK, KING, SUITS
from kingcell.game.moves import legal_moves, make_move
from kingcell.game.rules import Rules
from kingcell.game.state import State
from kingcell.game.unordered import layout
from kingcell.puzzles.proofs import fewest_moves, win_under_any_autoplay
from kingcell.puzzles.themes import theme_of
from kingcell.solver.limit import Budget
from kingcell.solver.result import Moves


class _Shape(NamedTuple):
    ranks: int  # in play, counting down from the Kings
    columns: int
    cells: int
    moves_allowed: range

    def rules(self, game: str) -> Rules:
        return Rules(game, free_cells=self.cells, column_count=self.columns)

    @property
    def foundations(self) -> tuple[int, ...]:
        return (KING - self.ranks,) * len(SUITS)


_SHAPES: dict[Level, _Shape] = {
    "easy": _Shape(ranks=4, columns=4, cells=1, moves_allowed=range(3, 5)),
    "medium": _Shape(ranks=5, columns=4, cells=2, moves_allowed=range(5, 7)),
    "hard": _Shape(ranks=6, columns=5, cells=2, moves_allowed=range(7, 9)),
    "expert": _Shape(ranks=7, columns=5, cells=2, moves_allowed=range(9, 13)),
}
_FEWEST_FIRST_MOVES = 4

DEFAULT_LEVEL: Level = "medium"


class Puzzle(NamedTuple):
    """A position to win in `moves_allowed` moves. Sending a card home is free."""

    state: State
    moves_allowed: int  # proved to be the fewest
    difficulty: Level
    theme: Reason[NudgeCode]
    solution: Moves  # the whole win, foundation moves included
    code: str


def puzzle_for(seed: str, game: str, level: Level, budget: Budget) -> Puzzle:
    """The first of the seed's layouts that is a puzzle, or NoDealError if the budget ends first."""
    seeds = (f"{seed} {game} {level} {attempt}" for attempt in itertools.count())
    layouts = (_shuffled(each, game, _SHAPES[level]) for each in seeds)
    return next(filter(None, (_as_puzzle(state, level, budget) for state in layouts)))


def puzzle_at(state: State, budget: Budget) -> Puzzle | None:
    """The puzzle that starts from this position, if it is of a level's shape and passes."""
    for level, shape in _SHAPES.items():
        if (state.rules, state.foundations) == (shape.rules(state.rules.game), shape.foundations):
            return None if any(state.cells) else _as_puzzle(state, level, budget)
    return None


def _shuffled(seed: str, game: str, shape: _Shape) -> State:
    # Python does not promise that `random.shuffle` stays the same from version to version.
    in_play = DECK[-shape.ranks * len(SUITS) :]
    cards = sorted(in_play, key=lambda card: hashlib.sha256(f"{seed} {card}".encode()).digest())
    columns = [cards[slot :: shape.columns] for slot in range(shape.columns)]
    return State.of(columns, foundations=shape.foundations, rules=shape.rules(game))


def _as_puzzle(state: State, level: Level, budget: Budget) -> Puzzle | None:
    moves = legal_moves(state)
    if any(move.target.kind == "foundation" for move in moves):
        return None
    allowed = fewest_moves(state, budget)
    if allowed is None or allowed not in _SHAPES[level].moves_allowed:
        return None

    # Moves that differ only in which empty cell they take are one choice.
    choices = {layout(after): after for after in (make_move(state, move) for move in moves)}
    first_listed, *others = choices.values()
    if len(choices) < _FEWEST_FIRST_MOVES or fewest_moves(first_listed, budget) == allowed - 1:
        return None
    solving = (after for after in others if fewest_moves(after, budget) == allowed - 1)
    if len(list(itertools.islice(solving, 2))) > 1:
        return None

    solution = win_under_any_autoplay(state, allowed, budget)
    if solution is None:
        return None
    return Puzzle(state, allowed, level, theme_of(state, solution), solution, format_code(state))
