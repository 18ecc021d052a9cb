"""How many positions the coach searches.

A search for the shortest win rarely ends before its limit. A limit on positions then gives the
same answer to the same request, which a limit on time would not. Time is only a backstop.
"""

import sys
from fractions import Fraction
from typing import NamedTuple

from kingcell.solver import COMPILED, Goal, Limit

_SLOWDOWN = 1 if COMPILED else 400

BACKSTOP_MS = 10_000
PAR_POSITIONS = 1_000_000 // _SLOWDOWN
STEPS_POSITIONS = 500_000 // _SLOWDOWN  # for all the later positions of a review or an analysis
REVIEW_LIMIT = Limit(BACKSTOP_MS, PAR_POSITIONS + STEPS_POSITIONS)  # and an analysis's
PAR_SHARE = Fraction(PAR_POSITIONS, PAR_POSITIONS + STEPS_POSITIONS)

# What a hint's time limit is worth. A search for a shorter win gets about a tenth of the time,
# since ruling out a loop may take several.
_MOST_POSITIONS_PER_MS = 500 / _SLOWDOWN
_SHORTENING_POSITIONS_PER_MS = 50 / _SLOWDOWN


class Effort(NamedTuple):
    """The positions that each search of a hint may take."""

    most: int  # to find any win
    opening: int  # to shorten it, at the start of a deal
    off_plan: int  # to shorten it, later in the game
    on_plan: int  # to beat a plan, which has had a longer search already

    def within(self, positions: int) -> "Effort":
        return Effort(*(min(own, positions) for own in self))


_DEFAULT = Effort(PAR_POSITIONS, PAR_POSITIONS, 150_000 // _SLOWDOWN, 10_000 // _SLOWDOWN)
_ONE_NARROW_BEAM = 500


def effort_for(goal: Goal, time_ms: float | None = None, positions: int | None = None) -> Effort:
    """The effort of a hint whose caller named these bounds, or neither."""
    if time_ms is None and positions is None:
        effort = _DEFAULT
    else:
        ms, most = (sys.maxsize if bound is None else bound for bound in (time_ms, positions))
        shortening = [int(min(ms * _SHORTENING_POSITIONS_PER_MS, most))] * 3
        effort = Effort(int(min(ms * _MOST_POSITIONS_PER_MS, most)), *shortening)
    if goal == "any":
        return effort.within(_ONE_NARROW_BEAM)._replace(most=effort.most, on_plan=0)
    return effort
