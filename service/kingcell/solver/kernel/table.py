"""Every position seen, and the step that first reached it."""

from kingcell.solver.kernel.bits import (
    NONE,
    POSITION_WORDS,
    ROW_WORDS,
    get_word,
    parent_of,
    set_word,
)
from kingcell.solver.kernel.board import Board
from kingcell.solver.kernel.key_set import KEY_BYTES, KeySet

ROW_BYTES = 8 * ROW_WORDS + KEY_BYTES


class Table:
    """A row is a board's `under`, its `tops`, the three words of its key, and last the step."""

    def __init__(self, memory: memoryview) -> None:
        rows_end = len(memory) // ROW_BYTES * 8 * ROW_WORDS
        self.rows = memory[:rows_end].cast("Q")
        self.keys = KeySet(memory[rows_end:])
        self.capacity = min(len(self.rows) // ROW_WORDS, self.keys.capacity)
        self.size = 0

    def clear(self) -> None:
        self.size = 0
        self.keys.clear()

    def add(self, board: Board, step: int) -> int:
        """Store a position and return its row, or NONE if it is already here."""
        return self.add_as(board, board, step)

    def has(self, board: Board) -> bool:
        return self.keys.find(board.key_low, board.key_high, board.key_built) != NONE

    def add_as(self, alias: Board, board: Board, step: int) -> int:
        """Store `board` under the key of `alias`."""
        row = self.keys.add(alias.key_low, alias.key_high, alias.key_built)
        if row != NONE:
            self.size += 1
            self.store(row, board, step)
        return row

    def store(self, row: int, board: Board, step: int) -> None:
        at = row * ROW_WORDS
        for index in range(POSITION_WORDS):
            self.rows[at + index] = get_word(board.under, index)
        at += POSITION_WORDS
        self.rows[at] = board.tops
        self.rows[at + 1] = board.key_low
        self.rows[at + 2] = board.key_high
        self.rows[at + 3] = board.key_built
        self.rows[at + 4] = step

    def load(self, row: int, board: Board) -> None:
        at = row * ROW_WORDS
        for index in range(POSITION_WORDS):
            set_word(board.under, index, self.rows[at + index])
        at += POSITION_WORDS
        low, high, built = self.rows[at + 1], self.rows[at + 2], self.rows[at + 3]
        board.tops = self.rows[at]
        board.key_low, board.key_high, board.key_built = low, high, built
        board.cells = low & ~high & ~built
        board.home = high & ~low & ~built

    def step_to(self, row: int) -> int:
        return self.rows[(row + 1) * ROW_WORDS - 1]

    def path_to(self, row: int) -> list[int]:
        """The steps from the first position stored."""
        steps = []
        while row:
            step = self.step_to(row)
            steps.append(step)
            row = parent_of(step)
        steps.reverse()
        return steps
