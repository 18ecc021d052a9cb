"""The searches that a rating measures. Frozen: any change here changes ratings.

They are compiled into one extension with the solver's kernel, and use three of its classes:
`Rulebook` for the rules, `Board` for the legal moves and safe autoplay, and `Table` for the
positions seen. Those may get faster, but must give the same moves and tell the same positions
apart. No score, weight or search of the solver is used.
"""

from typing import TYPE_CHECKING

from kingcell.solver.kernel import COMPILED

if TYPE_CHECKING or not COMPILED:
    from kingcell.difficulty.kernel.costs import Costs
    from kingcell.difficulty.kernel.trial import Trial
else:
    from kingcell.solver.kernel._compiled import Costs, Trial

__all__ = ["Costs", "Trial"]
