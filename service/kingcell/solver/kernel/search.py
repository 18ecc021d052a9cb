"""What the searches share: a board to work on, a table, and a way to run for a while."""

import cython

from kingcell.game.state import State
from kingcell.solver.kernel.bits import EXHAUSTED
from kingcell.solver.kernel.board import Board
from kingcell.solver.kernel.rulebook import Rulebook
from kingcell.solver.kernel.table import Table


class Search:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.board = Board()
        self.searched = 0

    def run(self, positions: int) -> int:
        """Search this many positions at most, without the GIL, and say why it stopped."""
        with cython.nogil:
            outcome = self.search(self.searched + positions)
        return outcome  # noqa: RET504 (the GIL must be back first)

    def steps(self) -> list[int]:
        """The way to the win that was found."""
        return self.table.path_to(self.table.size - 1)

    def begin(self, state: State, rules: Rulebook) -> None:
        """Store the first position, with its safe cards home, as row 0."""
        self.board.set_up(state, rules)
        self.board.autoplay()
        self.table.clear()
        self.table.add(self.board, 0)
        self.searched = 0

    def search(self, until: int) -> int:
        """Each kind of search has its own."""
        return EXHAUSTED
