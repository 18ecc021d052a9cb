"""Finding a win, or proving that there is none."""

from kingcell.solver.kernel import COMPILED
from kingcell.solver.limit import Limit
from kingcell.solver.result import Goal, StoppedBy, Verdict
from kingcell.solver.solution import Solution, solve

__all__ = ["COMPILED", "Goal", "Limit", "Solution", "StoppedBy", "Verdict", "solve"]
