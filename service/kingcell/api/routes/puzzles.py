"""Puzzles."""

import datetime

from flask import Blueprint

from kingcell import puzzles
from kingcell.api.endpoint import DAY_S, Cached, endpoint, request_limit, search_slot, today
from kingcell.difficulty import Level
from kingcell.game.position import position_of
from kingcell.game.state import State
from kingcell.schemas.base import Json
from kingcell.schemas.limits import MAX_TIME_LIMIT_MS
from kingcell.schemas.puzzles import (
    DailyPuzzle,
    DailyPuzzleQuery,
    Puzzle,
    PuzzleCodeQuery,
    PuzzleQuery,
)

routes = Blueprint("puzzles", __name__, url_prefix="/v1")


@routes.get("/puzzles/random")
@endpoint(PuzzleQuery, Puzzle)
def get_random_puzzle(game: str, difficulty: Level) -> Json:
    """Make a puzzle.

    Of at least four different first moves, exactly one solves it.
    """
    with search_slot(request_limit(MAX_TIME_LIMIT_MS), quick=True) as limit:
        puzzle = puzzles.random_puzzle(game, difficulty, limit)
    return _with_position(puzzle)


@routes.get("/puzzles/daily")
@endpoint(DailyPuzzleQuery, DailyPuzzle)
def get_daily_puzzle(game: str, difficulty: Level, date: datetime.date | None = None) -> Cached:
    """Give the puzzle of the day.

    It is the same on every server and in every release, for a date, game and difficulty.
    """
    this_day, until_midnight = today()
    day = date or this_day
    with search_slot(request_limit(MAX_TIME_LIMIT_MS), quick=True) as limit:
        puzzle = puzzles.daily_puzzle(day, game, difficulty, limit)
    # An upgrade may word the theme anew, so even a named day's answer is kept only until midnight.
    return Cached(_with_position(puzzle) | {"date": day}, until_midnight)


@routes.get("/puzzles/<code>")
@endpoint(PuzzleCodeQuery, Puzzle)
def get_puzzle(state: State) -> Cached:
    """Give a puzzle again, from its `code`.

    A position that starts no puzzle is a 422.
    """
    with search_slot(request_limit(MAX_TIME_LIMIT_MS), quick=True) as limit:
        puzzle = puzzles.puzzle(state, limit)
    return Cached(_with_position(puzzle), DAY_S)


def _with_position(puzzle: puzzles.Puzzle) -> Json:
    return position_of(puzzle.state)._asdict() | puzzle._asdict()
