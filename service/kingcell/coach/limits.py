"""The limits of a hint or a review whose caller names none.

With the goal "shortest" a search rarely ends before its limit. A limit on positions then gives the
same answer to the same request, which a limit on time would not. Time is only a backstop.
"""

import sys
from typing import NamedTuple

from kingcell.solver.limit import Limit

BACKSTOP_MS = 10_000


class Allowances(NamedTuple):
    """The positions that one search for a shortest win may take, within a hint's whole limit."""

    off_plan: int  # when there is no plan, or the player has left it
    on_plan: int  # to beat a plan that is being followed, and so has had a longer search already


UNDIVIDED = Allowances(sys.maxsize, sys.maxsize)  # for a limit that the caller named
HINT_ALLOWANCES = Allowances(off_plan=200_000, on_plan=15_000)

# To rule out a loop, a hint with no plan may have to search the next few positions as well.
SHORTEST_HINT_LIMIT = Limit(BACKSTOP_MS, positions=4 * HINT_ALLOWANCES.off_plan)
# A third of this goes to par, so a review searches the start just as the first hint does.
SHORTEST_REVIEW_LIMIT = Limit(BACKSTOP_MS, positions=3 * HINT_ALLOWANCES.off_plan)
