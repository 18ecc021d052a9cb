"""Trying deals until one is winnable, or of a level. A finder remembers what it has learned."""

import datetime
import itertools
import secrets
import time
from abc import ABC, abstractmethod
from dataclasses import replace
from typing import NamedTuple

from kingcell.deals.by_level import (
    MOST_MISSES,
    PRIME,
    NoDealError,
    candidate,
    rating_if_of_level,
    too_rare,
)
from kingcell.difficulty.rating import Level, Rating
from kingcell.game.deals import deal
from kingcell.game.rules import Rules
from kingcell.solver.limit import Budget, Limit
from kingcell.solver.solution import probe, search

_CANDIDATES_PER_DAY = 512  # determines every daily deal, so it can never change

# A random deal that takes more than this is passed over: the next one is likely to be quicker.
_POSITIONS_PER_CANDIDATE = 20_000
# After this many random deals with no match, a retry is not expected to help. A deal takes far
# less time to solve than to rate, so a request can find winnable deals that are much rarer.
_RARE_LEVEL_MISSES = 256
_RARE_WINNABLE_MISSES = 2048
# A limit may have run out through bad luck or a busy machine, so that is not remembered for ever.
_FAILURE_KEPT_S = 600


class ChosenDeal(NamedTuple):
    number: int
    rating: Rating | None = None  # if a level was asked for


class _Failure(NamedTuple):
    message: str
    limit: Limit
    expires: float


def random_number() -> int:
    return 1 + secrets.randbelow(PRIME)


class Finder(ABC):
    """Finds one kind of deal. Threads share it with no lock: a race can only repeat some work."""

    def __init__(self, rules: Rules, level: Level | None) -> None:
        self._rules = rules
        self._level = level
        self._misses = 0  # deals that were ruled out, over all searches
        self._failure: _Failure | None = None

    def recall(self, limit: Limit) -> ChosenDeal | None:
        """The deal if it is known, NoDealError if a failure is, and None if a search is needed."""
        failure = self._failure
        if failure and failure.limit == _bounds(limit) and time.monotonic() < failure.expires:
            raise NoDealError(failure.message, retryable=False)
        return None

    def find(self, limit: Limit, remaining: Limit) -> ChosenDeal:
        """Search within what remains of `limit`, and remember a failure that no retry can help."""
        try:
            return self._search(Budget(remaining))
        except NoDealError as error:
            if not error.retryable and not (limit.cancelled and limit.cancelled()):
                expires = time.monotonic() + _FAILURE_KEPT_S
                self._failure = _Failure(str(error), _bounds(limit), expires)
            raise

    @abstractmethod
    def _search(self, budget: Budget) -> ChosenDeal: ...

    def _out_of_budget(self) -> NoDealError:
        message = f"No {self._level or 'winnable'} deal was found within the limit."
        if self._rules != Rules(self._rules.game):
            message += " These rules may make them rare."
        return NoDealError(message)


def _bounds(limit: Limit) -> Limit:
    """The limit without `cancelled`, which would keep one request's connection in memory."""
    return replace(limit, cancelled=None)


class RandomFinder(Finder):
    _has_found_one = False

    def _search(self, budget: Budget) -> ChosenDeal:
        for _ in range(MOST_MISSES) if self._level else itertools.count():
            if chosen := self._try(random_number(), budget):
                self._has_found_one = True
                return chosen
            self._misses += 1
            if budget.spent:
                break
        many = _RARE_LEVEL_MISSES if self._level else _RARE_WINNABLE_MISSES
        if self._misses >= many and not self._has_found_one:
            raise too_rare(self._level)
        raise self._out_of_budget()

    def _try(self, number: int, budget: Budget) -> ChosenDeal | None:
        state = deal(number, self._rules)
        if self._level:
            rating = rating_if_of_level(state, self._level, budget)
            return ChosenDeal(number, rating) if rating else None
        verdict = probe(state, budget, _POSITIONS_PER_CANDIDATE).verdict
        return ChosenDeal(number) if verdict == "winnable" else None


class DailyFinder(Finder):
    """Takes the first of a day's candidates that fits. A search resumes where the last stopped."""

    def __init__(self, rules: Rules, level: Level | None, day: datetime.date) -> None:
        super().__init__(rules, level)
        first = day.toordinal() * _CANDIDATES_PER_DAY
        indexes = range(first, first + _CANDIDATES_PER_DAY)
        # Levels start from the far end, so that none of them repeats the plain daily deal.
        self._indexes = indexes[::-1] if level else indexes
        self._found: ChosenDeal | None = None

    def recall(self, limit: Limit) -> ChosenDeal | None:
        if self._misses == _CANDIDATES_PER_DAY:
            raise too_rare(self._level)
        return self._found or super().recall(limit)

    def _search(self, budget: Budget) -> ChosenDeal:
        resumed_at = self._misses
        for place in range(resumed_at, _CANDIDATES_PER_DAY):
            if place > resumed_at and budget.spent:
                raise self._out_of_budget()
            number = candidate(self._indexes[place])
            if chosen := self._try(number, budget, has_whole_budget=place == resumed_at):
                self._found = chosen
                return chosen
            self._misses = place + 1
        raise too_rare(self._level)

    def _try(self, number: int, budget: Budget, has_whole_budget: bool) -> ChosenDeal | None:
        state = deal(number, self._rules)
        if self._level:
            rating = rating_if_of_level(state, self._level, budget)
            return ChosenDeal(number, rating) if rating else None
        result = search(state, budget)
        # To pass over an undecided deal would let a faster server pick a different one.
        if result.verdict == "unknown":
            raise NoDealError(
                "The day's deal could not be shown to be winnable within the limit.",
                retryable=result.stopped_by == "time" or not has_whole_budget,
            )
        return ChosenDeal(number) if result.verdict == "winnable" else None
