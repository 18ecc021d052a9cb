"""What daily deals, random deals and packs share: the deals to try, and the test of a level."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from kingcell.difficulty.measures import measure
from kingcell.difficulty.rating import Level, Rating, rating_of
from kingcell.game.state import State
from kingcell.solver.limit import Budget, Limit

# These two determine every daily deal and every pack, so they can never change.
PRIME = 2**31 - 1
_MULTIPLIER = 742_938_285

# If this many deals in a row are not of a level, the rules are taken to have no such deal.
MOST_MISSES = 10_000

# Waits for a turn to search, and yields what is then left of the limit.
Slot = Callable[[Limit], AbstractContextManager[Limit]]


class NoDealError(TimeoutError):
    """No suitable deal was found. `retryable` says whether the same call may yet find one."""

    def __init__(self, *args: object, retryable: bool = True) -> None:
        super().__init__(*args)
        self.retryable = retryable


def candidate(index: int) -> int:
    """A deal number from a fixed sequence, which repeats only after PRIME places."""
    return index * _MULTIPLIER % PRIME


def index_of(number: int) -> int:
    """The inverse of `candidate`."""
    return number * pow(_MULTIPLIER, -1, PRIME) % PRIME


def rating_if_of_level(state: State, level: Level, budget: Budget) -> Rating | None:
    """The deal's rating, if it is of this level and the rating's own trials win it.

    The solver is not asked, so neither its tuning nor the machine's speed can change the answer.
    The work is charged to the budget, but is never cut short by it.
    """
    measures = measure(state)
    budget.searched += measures.positions
    if not measures.won:
        return None
    rating = rating_of(measures, state.rules.game)
    return rating if rating.level == level else None


def too_rare(level: Level | None) -> NoDealError:
    message = f"These rules give too few {level or 'winnable'} deals to find one."
    return NoDealError(message, retryable=False)
