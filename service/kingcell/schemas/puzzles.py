"""The parameters and the answers of the puzzle routes."""

from marshmallow.fields import Date, Integer, List, Nested, String

from kingcell.game.rules import DEFAULT_RULES, GAMES
from kingcell.puzzles import DEFAULT_LEVEL
from kingcell.schemas.answers import Position
from kingcell.schemas.base import Answer
from kingcell.schemas.bodies import CodeField
from kingcell.schemas.fields import Choice, StrictDate, about, always, level
from kingcell.schemas.move import Move
from kingcell.schemas.queries import Query
from kingcell.schemas.reasons import Nudge
from kingcell.schemas.state import State


class PuzzleQuery(Query):
    game = Choice(
        "GameId",
        GAMES,
        load_default=DEFAULT_RULES.game,
        **about("Whose rules for building and for empty columns."),
    )
    difficulty = level(load_default=DEFAULT_LEVEL, **about("It sets the size of the puzzle."))


class DailyPuzzleQuery(PuzzleQuery):
    date = StrictDate(**about("The default is today, in UTC.", examples=["2030-01-31"]))


class PuzzleCodeQuery(Query):
    state = CodeField(
        data_key="code",
        required=True,
        **about("A puzzle's `code`.", examples=["2KL02RK400iLxZW0zMVvK0YIJmk0wXjlyfsTAI"]),
    )


class PackedPuzzle(Answer):
    """A puzzle as a pack has it."""

    state = Nested(State, required=True)
    moves_allowed = Integer(
        **always("The fewest moves that win, proved. Moves to a foundation don't count.")
    )
    difficulty = level(required=True)
    theme = Nested(Nudge, **always("The idea of the solution, to tell a player who is stuck."))
    solution = List(Nested(Move), **always("One whole win, to apply with no autoplay."))
    code = String(**always("The position's share code."))


class Puzzle(Position, PackedPuzzle):
    """A small position, which any win within `moves_allowed` solves."""


class DailyPuzzle(Puzzle):
    """The puzzle of a day."""

    date = Date(required=True)
