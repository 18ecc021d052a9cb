"""The searches: plain Python, with C types in a .pxd file beside each module.

setup.py joins these modules into the one extension `_compiled`. Import their classes from here,
to get the compiled ones where they were built and the interpreted ones elsewhere.

A card is a number from 0 to 51, rank times four plus suit. A set of cards is a 64-bit mask.
docs/solver.md explains the whole, and has a glossary.
"""

from importlib.util import find_spec
from typing import TYPE_CHECKING

COMPILED = find_spec(f"{__name__}._compiled") is not None

if TYPE_CHECKING or not COMPILED:
    from kingcell.solver.kernel.beam import Beam
    from kingcell.solver.kernel.best_first import BestFirst
    from kingcell.solver.kernel.board import Board
    from kingcell.solver.kernel.bound import Bound
    from kingcell.solver.kernel.deadlocks import Deadlocks
    from kingcell.solver.kernel.depth_first import DepthFirst
    from kingcell.solver.kernel.move_writer import MoveWriter
    from kingcell.solver.kernel.queue import Queue
    from kingcell.solver.kernel.rulebook import Rulebook
    from kingcell.solver.kernel.score import Weights
    from kingcell.solver.kernel.search import Search
    from kingcell.solver.kernel.table import ROW_BYTES, Table
    from kingcell.solver.kernel.twin_search import TwinSearch
else:
    from kingcell.solver.kernel._compiled import *  # noqa: F403

__all__ = [
    "COMPILED",
    "ROW_BYTES",
    "Beam",
    "BestFirst",
    "Board",
    "Bound",
    "Deadlocks",
    "DepthFirst",
    "MoveWriter",
    "Queue",
    "Rulebook",
    "Search",
    "Table",
    "TwinSearch",
    "Weights",
]
