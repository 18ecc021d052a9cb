"""Every position seen, and the step that first reached it."""

import cython

from kingcell.solver.kernel.board import Board

if not cython.compiled:
    from kingcell.solver.kernel.bits import NONE, bit, get_word, highest, mix, parent_of, set_word

ROW_BYTES = 88


class Table:
    """Rows of 11 words (7 of `under`, 3 masks, the step), found through an open hash index.

    A slot of the index is 0, or a row's number plus one with 5 bits of its hash below it. The
    index starts small and grows in place, so an easy search touches little of the memory.
    """

    def __init__(self, rows: memoryview, slots: memoryview) -> None:
        self.rows = rows.cast("Q")
        self.slots = slots.cast("I")
        self.capacity = len(self.rows) // 11
        self.most_bits = highest(len(self.slots))
        self.size = 0
        self.bits = 0

    def clear(self) -> None:
        self.size = 0
        self._resize(11)

    def add(self, board: Board, step: int) -> int:
        """Store a position and return its row, or NONE if it is already here."""
        row = self.size
        for index in range(7):
            self.rows[row * 11 + index] = get_word(board.under, index)
        if not self._enter(row):
            return NONE
        self.rows[row * 11 + 7] = board.tops
        self.rows[row * 11 + 8] = board.cells
        self.rows[row * 11 + 9] = board.home
        self.rows[row * 11 + 10] = step
        self.size += 1
        if self.size >> (self.bits - 1) and self.bits < self.most_bits:
            self._resize(min(self.bits + 2, self.most_bits))
        return row

    def load(self, row: int, board: Board) -> None:
        for index in range(7):
            set_word(board.under, index, self.rows[row * 11 + index])
        board.tops = self.rows[row * 11 + 7]
        board.cells = self.rows[row * 11 + 8]
        board.home = self.rows[row * 11 + 9]

    def path_to(self, row: int) -> list[int]:
        """The steps from the first position stored."""
        steps = []
        while row:
            step = self.rows[row * 11 + 10]
            steps.append(step)
            row = parent_of(step)
        steps.reverse()
        return steps

    def _enter(self, row: int) -> bool:
        """Put a row in the index, unless an equal one is there."""
        digest = 0
        for index in range(7):
            digest = mix(digest, self.rows[row * 11 + index])
        tag = digest >> 27 & 31
        slot = digest >> (64 - self.bits)
        while self.slots[slot]:
            # Whole positions are compared: a clash of hashes must never hide one from a proof.
            if self.slots[slot] & 31 == tag and self._same(row, (self.slots[slot] >> 5) - 1):
                return False
            slot = (slot + 1) & (bit(self.bits) - 1)
        self.slots[slot] = (row + 1) << 5 | tag
        return True

    def _same(self, row: int, other: int) -> bool:
        difference = 0
        for index in range(7):
            difference |= self.rows[row * 11 + index] ^ self.rows[other * 11 + index]
        return difference == 0

    def _resize(self, bits: int) -> None:
        self.bits = bits
        for slot in range(bit(bits)):
            self.slots[slot] = 0
        for row in range(self.size):
            self._enter(row)
