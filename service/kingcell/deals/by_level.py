"""Looking through numbered deals for those of a level."""

from collections.abc import Iterable
from typing import NamedTuple

from kingcell.difficulty.measures import measure
from kingcell.difficulty.rating import LEVELS, Level, Rating, rating_of
from kingcell.game.deals import deal
from kingcell.game.errors import Defect, InvalidInputError, quoted
from kingcell.game.rules import Rules
from kingcell.solver.limit import Budget

# These two fix every daily deal and every pack, past and future. They can never change.
PRIME = 2**31 - 1
_MULTIPLIER = 742_938_285

# A level that so many deals in a row don't have is taken not to exist under those rules.
MOST_MISSES = 10_000


class NoDealError(TimeoutError):
    """The limit ran out before a suitable deal was found, or the rules have none to find."""


class RatedDeal(NamedTuple):
    number: int
    rating: Rating


def candidate(index: int) -> int:
    """A deal number from a fixed sequence, which repeats only after PRIME places."""
    return index * _MULTIPLIER % PRIME


def index_of(number: int) -> int:
    """The inverse of `candidate`."""
    return number * pow(_MULTIPLIER, -1, PRIME) % PRIME


def check_level(difficulty: object) -> None:
    if difficulty not in LEVELS:
        message = f"{quoted(difficulty)} is not a difficulty. Choose from {', '.join(LEVELS)}."
        raise InvalidInputError(Defect("invalid_value", message, ("difficulty",)))


def first_of_level(numbers: Iterable[int], rules: Rules, level: Level, budget: Budget) -> RatedDeal:
    """The first deal of this level that the rating's own trials win.

    The solver has no say, so neither its tuning nor the machine's speed can change the choice.
    """
    for number in numbers:
        measures = measure(deal(number, rules))
        if measures.won and (rating := rating_of(measures, rules.game)).level == level:
            return RatedDeal(number, rating)
        budget.searched += measures.positions
        if budget.spent:
            hint = "" if rules == Rules(rules.game) else " These rules may make them rare."
            raise NoDealError(f"No {level} deal was found within the limit.{hint}")
    raise too_rare(level)


def too_rare(level: Level | None) -> NoDealError:
    return NoDealError(f"These rules give too few {level or 'winnable'} deals to find one.")
