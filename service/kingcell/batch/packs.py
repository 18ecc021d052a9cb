"""Sets of rated and solved deals, for an app to ship."""

import hashlib
import itertools
from collections.abc import Generator
from contextlib import closing
from functools import partial
from typing import NamedTuple

from kingcell.batch.pool import in_parallel
from kingcell.deals.by_level import (
    MOST_MISSES,
    PRIME,
    candidate,
    check_level,
    index_of,
    too_rare,
)
from kingcell.difficulty.measures import measure
from kingcell.difficulty.rating import Level, Rating, rating_of
from kingcell.game.deals import deal
from kingcell.game.errors import Defect, InvalidInputError, expect
from kingcell.game.rules import DEFAULT_RULES, Rules
from kingcell.game.state import State
from kingcell.solver.limit import Budget, Limit
from kingcell.solver.result import Moves
from kingcell.solver.solution import search, shorten

DEFAULT_POSITIONS = 1_000_000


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
    """So many winnable deals, all different and fixed by the arguments, worked out on every core.

    Each par takes a search of at most `positions`. To go on with an earlier pack, give the number
    of its last deal as `after`.
    """
    for name, value in (("count", count), ("seed", seed), ("positions", positions)):
        if type(value) is not int or value < 0:
            message = f"{name} must be a whole number from 0 up."
            raise InvalidInputError(Defect("invalid_value", message, (name,)))
    if after is not None and not (type(after) is int and 0 < after < PRIME):
        message = "after must be the number of a deal from a pack."
        raise InvalidInputError(Defect("invalid_value", message, ("after",)))
    if difficulty is not None:
        check_level(difficulty)
    expect("rules", rules, Rules)
    deal(1, rules)  # some rules can't be dealt
    start = _starting_index(seed) if after is None else index_of(after) + 1
    return _deals_from(start, count, rules, difficulty, positions)


def _starting_index(seed: int) -> int:
    """Far from that of any other seed, so that their packs are unlikely to share a deal."""
    return int.from_bytes(hashlib.sha256(str(seed).encode()).digest(), "big") % PRIME


def _deals_from(
    start: int, count: int, rules: Rules, level: Level | None, positions: int
) -> Generator[PackedDeal, None, None]:
    numbers = filter(None, map(candidate, itertools.count(start)))  # 0 is not a deal
    with closing(in_parallel(partial(_packed, rules, level, positions), numbers)) as results:
        for _ in range(count):
            found = next(filter(None, itertools.islice(results, MOST_MISSES)), None)
            if found is None:
                raise too_rare(level)
            yield found


def _packed(rules: Rules, level: Level | None, positions: int, number: int) -> PackedDeal | None:
    state = deal(number, rules)
    measures = measure(state)
    rating = rating_of(measures, rules.game)
    if not measures.won or level not in (None, rating.level):
        return None
    # No limit here is a time, so a slow machine gets the same result as a fast one.
    first = search(state, Budget(Limit(None)))
    if first.verdict != "winnable":  # passing over it would change the pack
        raise MemoryError(f"There is not enough memory to solve deal {number}.")
    best = shorten(state, first.moves, Budget(Limit(None, positions)), first.lower_bound or 0)
    return PackedDeal(number, state, rating, len(best.moves), best.lower_bound or 0, best.moves)
