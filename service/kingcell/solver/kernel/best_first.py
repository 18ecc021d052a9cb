"""The search for any win. It tries every position in the end, so it can prove a loss."""

import cython

from kingcell.game.state import State
from kingcell.solver.kernel.queue import Queue
from kingcell.solver.kernel.rulebook import Rulebook
from kingcell.solver.kernel.score import Weights
from kingcell.solver.kernel.search import Search
from kingcell.solver.kernel.table import Table

if not cython.compiled:
    from kingcell.solver.kernel.bits import (
        DECK,
        EXHAUSTED,
        FOUND,
        HOME,
        NONE,
        OUT_OF_MEMORY,
        PAUSED,
        depth_of,
        highest,
        mix,
        new_step,
        parent_of,
        target_of,
    )


class BestFirst(Search):
    def __init__(self, table: Table, queue: Queue) -> None:
        Search.__init__(self, table)
        self.queue = queue
        self.visits = [0] * 4096  # by plateau
        self.best_score = 0

    def start(self, state: State, rules: Rulebook, weights: Weights) -> None:
        self.begin(state, rules, weights)
        self.queue.clear()
        for plateau in range(4096):
            self.visits[plateau] = 0
        if self.board.home != DECK:
            self._expand(0, 0, 0)

    def search(self, until: int) -> int:
        while self.board.home != DECK:
            if self.searched >= until:
                return PAUSED
            if self.table.size == self.table.capacity:
                return OUT_OF_MEMORY
            if self.queue.used + 320 > self.queue.capacity:
                return OUT_OF_MEMORY
            # A step becomes a position only now: most of those queued never do.
            step = self.queue.pop()
            if step == NONE:
                return EXHAUSTED
            self.table.load(parent_of(step), self.board)
            resting = self.board.advance(step)
            row = self.table.add(self.board, step)
            if row != NONE:
                self.searched += 1
                if self.board.home != DECK:
                    self._expand(row, depth_of(step), resting)
        return FOUND

    def _expand(self, row: int, depth: int, resting: int) -> None:
        self.board.list_moves(resting)
        self.scorer.survey(self.board)
        score = self.scorer.rate_moves(self.board, self.offset + self.scorer.weights.move * depth)
        if row <= 1 or score < self.best_score:
            self.promising_row, self.best_score = row, score
        self.visits[self._plateau(self.scorer.loose)] += 1
        for index in range(self.board.move_count):
            move = self.board.moves[index]
            visits = self.visits[self._plateau(self.scorer.loose & ~self.board.runs[index])]
            crowding = self.scorer.weights.crowd * min(
                visits, 255
            ) + self.scorer.weights.crowd_log * 8 * highest(visits + 1)
            step = new_step(row, depth + (target_of(move) != HOME), move)
            self.queue.push(self.scorer.scores[index] + (crowding >> 3), step)

    def _plateau(self, loose: int) -> int:
        """Positions with the same loose cards differ by little but moves that can be undone."""
        return mix(0, loose) >> 52
