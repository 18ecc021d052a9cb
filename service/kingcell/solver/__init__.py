"""Finding a win, or proving that there is none."""

from kingcell.solver.limit import Limit
from kingcell.solver.searches import COMPILED, Goal, Verdict
from kingcell.solver.solution import Solution, solve

__all__ = ["COMPILED", "Goal", "Limit", "Solution", "Verdict", "solve"]
