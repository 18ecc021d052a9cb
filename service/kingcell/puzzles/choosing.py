"""The puzzle of a day, a random one, or one that was shared."""

import datetime
import secrets

from kingcell.difficulty import LEVELS, Level
from kingcell.game.errors import Defect, InvalidInputError, expect, expect_choice, plain_choice
from kingcell.game.rules import DEFAULT_RULES, GAMES
from kingcell.game.state import State
from kingcell.puzzles.making import DEFAULT_LEVEL, Puzzle, puzzle_at, puzzle_for
from kingcell.solver.limit import Budget, Limit

# The search ends by itself, and a day has no other puzzle to give if its own is slow to find.
_UNTIMED = Limit(None)


def daily_puzzle(
    day: datetime.date,
    game: str = DEFAULT_RULES.game,
    difficulty: Level = DEFAULT_LEVEL,
    limit: Limit = _UNTIMED,
) -> Puzzle:
    """The day's puzzle for a game and a level, which is the same everywhere and for ever."""
    expect("day", day, datetime.date)
    return _puzzle(f"day {day.toordinal()}", game, difficulty, limit)


def random_puzzle(
    game: str = DEFAULT_RULES.game, difficulty: Level = DEFAULT_LEVEL, limit: Limit = _UNTIMED
) -> Puzzle:
    """A new puzzle, under the game's rules for building and for empty columns."""
    return _puzzle(secrets.token_hex(), game, difficulty, limit)


def puzzle(state: State, limit: Limit = _UNTIMED) -> Puzzle:
    """The puzzle that starts from a position, so that a share code is enough to pass one on."""
    expect("state", state, State)
    if found := puzzle_at(state, Budget(limit)):
        return found
    raise InvalidInputError(Defect("invalid_value", "No puzzle starts from here.", ("code",)))


def _puzzle(seed: str, game: str, difficulty: Level, limit: Limit) -> Puzzle:
    game = plain_choice(game, GAMES)
    expect_choice("game", game, tuple(GAMES))
    expect_choice("difficulty", difficulty, LEVELS)
    return puzzle_for(seed, game, difficulty, Budget(limit))
