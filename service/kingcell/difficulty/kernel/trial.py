"""One try at winning a position, for a rating. Frozen: any change here changes ratings.

A trial that backtracks is a best-first search. One that doesn't is a player with no undo. Moves
are named by their cards, and both noise and ties follow from those names, so nothing depends on
the order of columns, of cells or of the board's list of moves.
"""

import mmap

import cython

from kingcell.difficulty.kernel.costs import Costs, Evaluator
from kingcell.game.state import State
from kingcell.solver.kernel.bits import (
    CARDS,
    CELL,
    DECK,
    MOST_MOVES,
    NONE,
    count,
    head_of,
    target_of,
    top_of,
)
from kingcell.solver.kernel.board import Board
from kingcell.solver.kernel.rulebook import Rulebook
from kingcell.solver.kernel.table import ROW_BYTES, Table


class Trial:
    """Runs trials, one after another, in the same memory.

    Untried moves wait in a binary heap. A trial gives up once the heap holds 32 moves for each
    position that it may visit. An entry is one number: the move's cost, then 14 bits that put the
    newest position first, then 6 bits each for its buried card, its exposed card and its target.
    """

    def __init__(self, capacity: int) -> None:
        """`capacity` is the most positions that a trial may be given: at most 2^14."""
        self.table = Table(_memory(capacity * ROW_BYTES))
        self.heap = _memory((capacity * 32 + MOST_MOVES) * 8).cast("q")
        self.board = Board()
        self.evaluator = Evaluator()
        self.queued = self.seed = self.noise = self.cells = self.positions = 0

    def run(
        self,
        state: State,
        rules: Rulebook,
        costs: Costs,
        seed: int,
        noise: int,
        spare_cells: int,
        most: int,
        backtracks: bool,
    ) -> int:
        """Visit at most so many positions, and return the number of cards that are not home.

        Up to `noise` is added to each move's cost, and no move fills the last `spare_cells`.
        """
        self.board.set_up(state, rules)
        self.board.autoplay()
        self.evaluator.costs = costs
        self.evaluator.prepare(self.board)
        self.seed, self.noise, self.cells = seed, noise, rules.cells - spare_cells
        self.table.clear()
        self.table.add(self.board, 0)
        self.queued, self.positions = 0, 1
        most = min(most, self.table.capacity)
        with cython.nogil:
            self._play(most, backtracks)
        return CARDS - count(self.board.home)

    def _play(self, most: int, backtracks: bool) -> None:
        while self.board.home != DECK and self.positions < most and self.queued <= most * 32:
            if not backtracks:
                self.queued = 0
            self._queue_moves(self.positions - 1)
            if not self._step():
                self.table.load(self.positions - 1, self.board)
                break
            self.positions += 1

    def _step(self) -> bool:
        """Play the cheapest queued move that leads somewhere new, if there is one."""
        while self.queued:
            key = self._pop()
            self.table.load(0x3FFF - (key >> 18 & 0x3FFF), self.board)
            self.board.play(key >> 12 & 63, key >> 6 & 63, key & 63)
            self.board.autoplay()
            if self.table.add(self.board, 0) != NONE:
                return True
        return False

    def _queue_moves(self, row: int) -> None:
        self.board.find_runs()
        self.board.list_moves(0)
        free_cells = self.cells - count(self.board.cells)
        here = self.evaluator.position_cost(self.board, free_cells)
        for index in range(self.board.move_count):
            move = self.board.moves[index]
            head, top, target = head_of(move), top_of(move), target_of(move)
            if target != CELL or free_cells > 0:
                key = (0x3FFF - row) << 18 | head << 12 | top << 6 | target
                cost = here + self.evaluator.move_cost(self.board, head, top, target)
                cost += self._random(key) * self.noise >> 8
                self._push(cost * 0x10000 * 0x10000 + key)  # C can't shift a negative cost

    def _random(self, key: int) -> int:
        """A byte that looks random, fixed by the seed and the key. No product overflows."""
        mixed = (key + self.seed * 0x3C6EF35F & 0x3FFFFFFF) * 0x2C1B3C6D & 0x3FFFFFFF
        return (mixed ^ mixed >> 15) * 0x297A2D39 >> 22 & 0xFF

    def _push(self, key: int) -> None:
        place = self.queued
        self.queued += 1
        while place and key < self.heap[(place - 1) >> 1]:
            self.heap[place] = self.heap[(place - 1) >> 1]
            place = (place - 1) >> 1
        self.heap[place] = key

    def _pop(self) -> int:
        best = self.heap[0]
        self.queued -= 1
        last = self.heap[self.queued]
        place, child = 0, 1
        while child < self.queued:
            child += self.heap[child + 1] < self.heap[child]
            if last <= self.heap[child]:
                break
            self.heap[place] = self.heap[child]
            place, child = child, 2 * child + 1
        self.heap[place] = last
        return best


def _memory(size: int) -> memoryview:
    # Only the pages that get used cost anything.
    return memoryview(mmap.mmap(-1, size, access=mmap.ACCESS_COPY))
