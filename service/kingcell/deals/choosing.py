"""Trying deals until one is winnable, or of a level."""

import datetime
import secrets
from contextlib import nullcontext
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from kingcell.deals.by_level import (
    MOST_MISSES,
    PRIME,
    NoDealError,
    Slot,
    candidate,
    rating_if_of_level,
    too_rare,
)
from kingcell.difficulty.rating import LEVELS, Level, Rating
from kingcell.game.deals import deal
from kingcell.game.errors import Defect, InvalidInputError, expect, expect_choice, wrong_type
from kingcell.game.rules import DEFAULT_RULES, GAMES, Rules
from kingcell.solver.limit import DEFAULT_LIMIT, Budget, Limit
from kingcell.solver.solution import probe, search

_CANDIDATES_PER_DAY = 512  # determines every daily deal, so it can never change
_DAYS_KEPT = 4096
# A random deal that takes more than this is passed over: the next one is likely to be quicker.
_POSITIONS_PER_CANDIDATE = 20_000
# If a limit ends after this many random deals with no match, a retry is not expected to help. A
# deal takes far less time to solve than to rate, so winnable deals may be much rarer than a level.
_RARE_LEVEL_MISSES = 256
_RARE_WINNABLE_MISSES = 2048


class DealRequest(NamedTuple):
    """The kind of deal that is wanted. One with a `difficulty` or a `day` is always winnable."""

    rules: Rules
    difficulty: Level | None = None
    day: datetime.date | None = None  # None for a random deal
    winnable: bool = False


class ChosenDeal(NamedTuple):
    number: int
    rating: Rating | None = None  # if a level was asked for


@dataclass
class _Progress:
    """Of the search for a daily deal. Threads share it with no lock: a race only repeats work."""

    misses: int = 0
    found: ChosenDeal | None = None


def choose_deal(request: DealRequest, limit: Limit, slot: Slot = nullcontext) -> ChosenDeal:
    """A deal of the kind that is wanted, or NoDealError.

    Any search runs inside `slot(limit)`, with the limit that this yields. An answer that needs no
    search, such as a daily deal that was found before, never enters it.
    """
    _check(request, limit)
    if request.day:
        progress = _progress(request)
        is_over = progress.found or progress.misses == _CANDIDATES_PER_DAY
        with (nullcontext if is_over else slot)(limit) as remaining:
            return progress.found or _daily(request, request.day, progress, Budget(remaining))
    if request.winnable or request.difficulty:
        with slot(limit) as remaining:
            return _random(request, Budget(remaining))
    return ChosenDeal(random_number())


def daily_deal(
    day: datetime.date,
    rules: Rules = DEFAULT_RULES,
    limit: Limit = DEFAULT_LIMIT,
    difficulty: Level | None = None,
) -> int:
    """The Microsoft number of the day's deal, which can be won. Each difficulty has its own."""
    expect("day", day, datetime.date)
    return choose_deal(DealRequest(rules, difficulty, day), limit).number


def random_deal(
    rules: Rules = DEFAULT_RULES,
    winnable: bool = False,
    limit: Limit = DEFAULT_LIMIT,
    difficulty: Level | None = None,
) -> int:
    """A Microsoft deal number below 2^31. With `winnable` or a `difficulty`, it can be won."""
    if winnable not in (True, False, None):  # a misplaced limit or level would pass for True
        raise wrong_type("winnable", winnable, "True or False")
    return choose_deal(DealRequest(rules, difficulty, winnable=winnable), limit).number


def random_number() -> int:
    return 1 + secrets.randbelow(PRIME)


def _check(request: DealRequest, limit: Limit) -> None:
    expect("rules", request.rules, Rules)
    expect("limit", limit, Limit)
    if request.difficulty is not None:
        expect_choice("difficulty", request.difficulty, LEVELS)
    game = GAMES[request.rules.game]
    if request.day and request.rules.free_cells < game.free_cells:
        message = f"The daily deal of {game.name} is played with {game.free_cells} cells or more."
        raise InvalidInputError(Defect("invalid_value", message, ("rules", "free_cells")))


def _random(request: DealRequest, budget: Budget) -> ChosenDeal:
    level = request.difficulty
    for misses in range(1, MOST_MISSES + 1):
        state = deal(number := random_number(), request.rules)
        if level and (rating := rating_if_of_level(state, level, budget)):
            return ChosenDeal(number, rating)
        if not level and probe(state, budget, _POSITIONS_PER_CANDIDATE).verdict == "winnable":
            return ChosenDeal(number)
        if budget.spent:
            if misses < (_RARE_LEVEL_MISSES if level else _RARE_WINNABLE_MISSES):
                # Too few positions may fit no win at all. A rating is finished whatever the limit.
                raise _out_of_budget(request, bool(level) or budget.stopped_by == "time")
            break
    raise too_rare(level)


@lru_cache(_DAYS_KEPT)
def _progress(_: DealRequest) -> _Progress:
    return _Progress()


def _daily(
    request: DealRequest, day: datetime.date, progress: _Progress, budget: Budget
) -> ChosenDeal:
    """The first of the day's candidates that fits. The search resumes where the last stopped."""
    level, resumed_at = request.difficulty, progress.misses
    for place in range(resumed_at, _CANDIDATES_PER_DAY):
        if place > resumed_at and budget.spent:
            raise _out_of_budget(request)
        # Levels start from the far end, so that none of them repeats the plain daily deal.
        offset = _CANDIDATES_PER_DAY - 1 - place if level else place
        number = candidate(day.toordinal() * _CANDIDATES_PER_DAY + offset)
        state = deal(number, request.rules)
        rating = rating_if_of_level(state, level, budget) if level else None
        result = None if level else search(state, budget)
        # To pass over an undecided deal would let a faster server pick a different one.
        if result and result.verdict == "unknown":
            message = "The day's deal could not be shown to be winnable within the limit."
            raise NoDealError(message, retryable=result.stopped_by == "time" or place > resumed_at)
        if rating or (result and result.verdict == "winnable"):
            progress.found = ChosenDeal(number, rating)
            return progress.found
        progress.misses = place + 1
    raise too_rare(level)


def _out_of_budget(request: DealRequest, retryable: bool = True) -> NoDealError:
    message = f"No {request.difficulty or 'winnable'} deal was found within the limit."
    if request.rules != Rules(request.rules.game):
        message += " These rules may make them rare."
    return NoDealError(message, retryable=retryable)
