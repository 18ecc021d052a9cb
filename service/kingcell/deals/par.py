"""A deal's par, which one fixed search of its start defines."""

from contextlib import nullcontext
from functools import lru_cache
from typing import NamedTuple

from kingcell.coach.best_win import best_win, remembers_par
from kingcell.coach.limits import PAR_POSITIONS
from kingcell.deals.by_level import NoDealError, Slot
from kingcell.difficulty.measures import measure
from kingcell.difficulty.rating import Rating, rating_of
from kingcell.game.errors import Defect, InvalidInputError, expect, plain_int
from kingcell.game.state import State
from kingcell.solver.limit import Budget, Limit
from kingcell.solver.result import Moves, Result

_RATINGS_KEPT = 512


class Par(NamedTuple):
    par: int | None  # the length of the solution; None if no win was found
    lower_bound: int | None  # no win is shorter, so par is proved if it equals this; None if lost
    rating: Rating
    solution: Moves


def deal_par(state: State, positions: int = PAR_POSITIONS) -> Par:
    """The par that a default hint and a default report also have for this start, on any machine.

    Another number of `positions` gives a quicker or a surer par, which may differ from theirs.
    """
    expect("state", state, State)
    if type(positions := plain_int(positions)) is not int or positions < 0:
        message = "positions must be a whole number from 0 up."
        raise InvalidInputError(Defect("invalid_value", message, ("positions",)))
    most = max(positions, PAR_POSITIONS)
    return _par(state, best_win(state, positions, most, Budget(Limit(None))))


def par_in_time(state: State, limit: Limit, slot: Slot) -> Par:
    """`deal_par`, or NoDealError if the time runs out. A search runs inside `slot(limit)`."""
    with (nullcontext if remembers_par(state, limit.memory_mb) else slot)(limit) as remaining:
        best = best_win(state, PAR_POSITIONS, PAR_POSITIONS, Budget(remaining))
    if best.stopped_by == "time":  # a shorter search might give another par
        raise NoDealError("The time ran out before the deal's par was found.")
    return _par(state, best)


def _par(state: State, best: Result) -> Par:
    if best.verdict != "winnable":
        return Par(None, best.lower_bound, Rating(best.verdict), ())
    return Par(len(best.moves), best.lower_bound, _rating(state), best.moves)


@lru_cache(_RATINGS_KEPT)
def _rating(state: State) -> Rating:
    return rating_of(measure(state), state.rules.game)
