"""KingCell solitaire: the rules, a solver and a coach."""

from kingcell.game.deals import deal
from kingcell.solver import solve

__all__ = ["deal", "solve"]
