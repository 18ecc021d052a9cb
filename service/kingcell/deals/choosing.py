"""The functions that choose a deal, and this process's memory of what they have searched for."""

import datetime
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import lru_cache
from typing import NamedTuple

from kingcell.deals.finders import ChosenDeal, DailyFinder, Finder, RandomFinder, random_number
from kingcell.difficulty.rating import LEVELS, Level
from kingcell.game.errors import Defect, InvalidInputError, expect, expect_choice, wrong_type
from kingcell.game.rules import DEFAULT_RULES, GAMES, Rules
from kingcell.solver.limit import DEFAULT_LIMIT, Limit

_FINDERS_KEPT = 4096


class Wish(NamedTuple):
    """The kind of deal that is wanted. One with a `difficulty` or a `day` is always winnable."""

    rules: Rules
    difficulty: Level | None = None
    day: datetime.date | None = None  # None for a random deal
    winnable: bool = False


def choose_deal(
    wish: Wish, limit: Limit, slot: Callable[[Limit], AbstractContextManager[Limit]] = nullcontext
) -> ChosenDeal:
    """A deal of the kind that is wanted, or NoDealError.

    Any search runs inside `slot(limit)`, with the limit that this yields. An answer that needs no
    search, such as a daily deal that was found before or a known failure, never enters it.
    """
    _check(wish, limit)
    if not (wish.winnable or wish.difficulty or wish.day):
        return ChosenDeal(random_number())
    finder = _finder(wish.rules, wish.difficulty, wish.day)
    if known := finder.recall(limit):
        return known
    with slot(limit) as remaining:
        # Another thread may have done the search while this one waited for its slot.
        return finder.recall(limit) or finder.find(limit, remaining)


def daily_deal(
    day: datetime.date,
    rules: Rules = DEFAULT_RULES,
    limit: Limit = DEFAULT_LIMIT,
    difficulty: Level | None = None,
) -> int:
    """The Microsoft number of the day's deal, which can be won. Each difficulty has its own."""
    expect("day", day, datetime.date)
    return choose_deal(Wish(rules, difficulty, day), limit).number


def random_deal(
    rules: Rules = DEFAULT_RULES,
    winnable: bool = False,
    limit: Limit = DEFAULT_LIMIT,
    difficulty: Level | None = None,
) -> int:
    """A Microsoft deal number below 2^31. With `winnable` or a `difficulty`, it can be won."""
    if winnable not in (True, False, None):  # a misplaced limit or level would pass for True
        raise wrong_type("winnable", winnable, "True or False")
    _check(Wish(rules, difficulty), limit)
    if not (winnable or difficulty):
        return random_number()
    # A new finder remembers no failure, so a program may call this until it finds a rare deal.
    return RandomFinder(rules, difficulty).find(limit, limit).number


@lru_cache(_FINDERS_KEPT)
def _finder(rules: Rules, level: Level | None, day: datetime.date | None) -> Finder:
    return DailyFinder(rules, level, day) if day else RandomFinder(rules, level)


def _check(wish: Wish, limit: Limit) -> None:
    expect("rules", wish.rules, Rules)
    expect("limit", limit, Limit)
    if wish.difficulty is not None:
        expect_choice("difficulty", wish.difficulty, LEVELS)
    game = GAMES[wish.rules.game]
    if wish.day and wish.rules.free_cells < game.free_cells:
        message = f"The daily deal of {game.name} is played with {game.free_cells} cells or more."
        raise InvalidInputError(Defect("invalid_value", message, ("rules", "free_cells")))
