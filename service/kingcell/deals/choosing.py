"""Picking a deal: at random, or the one of the day."""

import datetime
import secrets
from functools import lru_cache

from kingcell.deals.by_level import (
    MOST_MISSES,
    PRIME,
    RatedDeal,
    candidate,
    check_level,
    first_of_level,
    too_rare,
)
from kingcell.deals.by_level import NoDealError as NoDealError
from kingcell.difficulty.rating import Level
from kingcell.game.deals import deal
from kingcell.game.errors import Defect, InvalidInputError, expect
from kingcell.game.rules import DEFAULT_RULES, GAMES, Rules
from kingcell.solver.limit import DEFAULT_LIMIT, Budget, Limit
from kingcell.solver.solution import probe, search

# A random deal that takes more than this is passed over: the next one is likely to be quicker.
_POSITIONS_PER_CANDIDATE = 20_000

_CANDIDATES_PER_DAY = 512  # fixes every daily deal, so it can never change
_DAYS_KEPT = 4096


def random_deal(
    rules: Rules = DEFAULT_RULES,
    winnable: bool = False,
    limit: Limit = DEFAULT_LIMIT,
    difficulty: Level | None = None,
) -> int:
    """A Microsoft deal number below 2^31. With `winnable` or a `difficulty`, it can be won."""
    if difficulty is not None:
        return random_rated_deal(rules, difficulty, limit).number
    budget = Budget(limit)
    while True:
        number = _random_number()
        state = deal(number, rules)
        if not winnable or probe(state, budget, _POSITIONS_PER_CANDIDATE).verdict == "winnable":
            return number
        if budget.spent:
            raise NoDealError("No winnable deal was found within the limit.")


def random_rated_deal(rules: Rules, difficulty: Level, limit: Limit) -> RatedDeal:
    check_level(difficulty)
    numbers = (_random_number() for _ in range(MOST_MISSES))
    return first_of_level(numbers, rules, difficulty, Budget(limit))


def daily_deal(
    day: datetime.date,
    rules: Rules = DEFAULT_RULES,
    limit: Limit = DEFAULT_LIMIT,
    difficulty: Level | None = None,
) -> int:
    """The Microsoft number of the day's deal, which can be won. Each difficulty has its own."""
    if difficulty is not None:
        return daily_rated_deal(day, rules, difficulty, limit).number
    return _day(day, rules).winnable(Budget(limit))


def daily_rated_deal(
    day: datetime.date, rules: Rules, difficulty: Level, limit: Limit
) -> RatedDeal:
    check_level(difficulty)
    return _day(day, rules).of_level(difficulty, Budget(limit))


def _random_number() -> int:
    return 1 + secrets.randbelow(PRIME)


class _Day:
    """One day's deals under one set of rules. Each is searched for once."""

    def __init__(self, ordinal: int, rules: Rules) -> None:
        self._indexes = range(ordinal * _CANDIDATES_PER_DAY, (ordinal + 1) * _CANDIDATES_PER_DAY)
        self._rules = rules
        self._winnable: int | None = None
        self._by_level: dict[Level, RatedDeal] = {}

    def winnable(self, budget: Budget) -> int:
        if self._winnable is None:
            self._winnable = self._first_winnable(budget)
        return self._winnable

    def of_level(self, level: Level, budget: Budget) -> RatedDeal:
        if level not in self._by_level:
            # From the far end, so that no level repeats the plain daily.
            numbers = map(candidate, reversed(self._indexes))
            self._by_level[level] = first_of_level(numbers, self._rules, level, budget)
        return self._by_level[level]

    def _first_winnable(self, budget: Budget) -> int:
        for number in map(candidate, self._indexes):
            verdict = search(deal(number, self._rules), budget).verdict
            if verdict == "winnable":
                return number
            if verdict == "unknown":  # passing over it would let a faster server pick another deal
                raise NoDealError(
                    "The day's deal could not be shown to be winnable within the limit."
                )
        raise too_rare(None)


_remembered_day = lru_cache(_DAYS_KEPT)(_Day)


def _day(day: datetime.date, rules: Rules) -> _Day:
    expect("day", day, datetime.date)
    expect("rules", rules, Rules)
    game = GAMES[rules.game]
    if rules.free_cells < game.free_cells:
        message = f"The daily deal of {game.name} is played with {game.free_cells} cells or more."
        raise InvalidInputError(Defect("invalid_value", message, ("rules", "free_cells")))
    return _remembered_day(day.toordinal(), rules)
