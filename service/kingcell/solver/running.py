"""Running a search of the kernel within a budget."""

import logging
from functools import lru_cache

from kingcell.solver.kernel import COMPILED, Rulebook, Search
from kingcell.solver.kernel.bits import PAUSED
from kingcell.solver.limit import Budget

if not COMPILED:
    logging.getLogger("kingcell").warning(
        "KingCell's solver is running interpreted, over 100 times slower than it should. "
        "Install a C compiler and Python's headers, then install kingcell again."
    )

# Positions between looks at the clock: a few milliseconds' worth.
_STRETCH = 2048 if COMPILED else 16

rulebook_for = lru_cache(maxsize=128)(Rulebook)


def run(search: Search, budget: Budget, positions: int) -> int:
    """Go on for so many positions at most, and give the kernel's word for how the search stands."""
    while True:
        before = search.searched
        outcome = search.run(min(_STRETCH, positions, budget.positions - budget.searched))
        budget.searched += search.searched - before
        positions -= search.searched - before
        if outcome != PAUSED or positions <= 0 or budget.spent:
            return outcome
