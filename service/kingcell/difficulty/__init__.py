"""How hard a position is to win.

Everything in this folder that decides a score is frozen, since people store ratings and the daily
deals depend on them. The live solver supplies only a verdict, and the classes that kernel/ names.
"""

from kingcell.difficulty.rating import LEVELS, Level, Rating, rate

__all__ = ["LEVELS", "Level", "Rating", "rate"]
