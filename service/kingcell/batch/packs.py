"""Sets of rated and solved deals, for an app to ship."""

import hashlib
import itertools
import sys
from collections.abc import Container, Generator, Iterator
from contextlib import closing
from functools import partial
from typing import NamedTuple

from kingcell.batch.pool import in_parallel
from kingcell.coach.best_win import best_win
from kingcell.deals.by_level import MOST_MISSES, PRIME, candidate, index_of, too_rare
from kingcell.difficulty.measures import measure
from kingcell.difficulty.rating import LEVELS, Level, Rating, rating_of
from kingcell.game.deals import deal
from kingcell.game.errors import (
    MAX_WORD_LENGTH,
    Defect,
    InvalidInputError,
    expect,
    expect_choice,
    plain_int,
)
from kingcell.game.rules import DEFAULT_RULES, Rules
from kingcell.game.state import State
from kingcell.solver.limit import Budget, Limit
from kingcell.solver.result import Moves

DEFAULT_POSITIONS = 1_000_000  # those of a deal's par, even where the solver runs interpreted


class PackedDeal(NamedTuple):
    number: int
    state: State
    rating: Rating
    par: int  # the length of the solution
    lower_bound: int  # no win is shorter, so par is proved if it equals this
    solution: Moves


def pack(
    count: int,
    rules: Rules = DEFAULT_RULES,
    difficulty: Level | None = None,
    *,
    seed: int = 0,
    positions: int = DEFAULT_POSITIONS,
    after: int | None = None,
) -> Generator[PackedDeal, None, None]:
    """Find `count` different winnable deals, using every core. The arguments decide which.

    Each par takes a search of at most `positions`. To go on with an earlier pack, give the number
    of its last deal as `after`.
    """
    count, seed = whole_number("count", count), whole_number("seed", seed)
    after = plain_int(after)
    if after is not None and not (type(after) is int and 0 < after < PRIME):
        message = "after must be the number of a deal from a pack."
        raise InvalidInputError(Defect("invalid_value", message, ("after",)))
    start = starting_index(seed) if after is None else index_of(after) + 1
    return deals_from(start, count, rules, difficulty, whole_number("positions", positions))


def whole_number(name: str, value: object) -> int:
    number = plain_int(value)
    if type(number) is not int or not 0 <= number < 10**MAX_WORD_LENGTH:
        message = f"{name} must be a whole number from 0 up, of at most {MAX_WORD_LENGTH} digits."
        raise InvalidInputError(Defect("invalid_value", message, (name,)))
    return number


def starting_index(seed: int) -> int:
    """Where a seed's deals start in the sequence of candidates: far from any other seed's."""
    return int.from_bytes(hashlib.sha256(str(seed).encode()).digest(), "big") % PRIME


def deals_from(
    start: int,
    count: int,
    rules: Rules,
    level: Level | None,
    positions: int,
    known: Container[int] = (),
) -> Generator[PackedDeal, None, None]:
    """The first `count` suitable deals from that place in the sequence that are not `known`."""
    if level is not None:
        expect_choice("difficulty", level, LEVELS)
    expect("rules", rules, Rules)
    deal(1, rules)  # some rules can't be dealt
    work = partial(_packed, rules, level, positions)

    def found() -> Generator[PackedDeal, None, None]:
        numbers = _candidates(start)
        unknown = (number for number in _candidates(start) if number not in known)
        with closing(in_parallel(work, unknown)) as results:
            left, misses = count, 0
            while left:
                if next(numbers) in known:
                    misses = 0
                elif packed := next(results):
                    left, misses = left - 1, 0
                    yield packed
                elif (misses := misses + 1) == MOST_MISSES:
                    raise too_rare(level)

    return found()  # a generator of its own, so that the arguments above are checked at once


def _candidates(start: int) -> Iterator[int]:
    return filter(None, map(candidate, itertools.count(start)))  # 0 is not a deal


def _packed(rules: Rules, level: Level | None, positions: int, number: int) -> PackedDeal | None:
    measures = measure(deal(number, rules))
    rating = rating_of(measures, rules.game)
    if not measures.won or level not in (None, rating.level):
        return None
    return solved(number, rules, rating, positions)


def solved(number: int, rules: Rules, rating: Rating, positions: int) -> PackedDeal:
    """A deal that is known to be winnable, with the shortest win that so many positions find."""
    state = deal(number, rules)
    # No limit here is a time, so a slow machine gets the same result as a fast one.
    best = best_win(state, positions, sys.maxsize, Budget(Limit(None)))
    if best.verdict != "winnable":  # passing over it would change the pack
        raise MemoryError(f"There is not enough memory to solve deal {number}.")
    return PackedDeal(number, state, rating, len(best.moves), best.lower_bound or 0, best.moves)
