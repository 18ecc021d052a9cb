"""The search for any win. It tries every position in the end, so it can prove a loss."""

from kingcell.game.state import State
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
    parent_of,
    target_of,
)
from kingcell.solver.kernel.queue import Queue
from kingcell.solver.kernel.rulebook import Rulebook
from kingcell.solver.kernel.score import Scorer, Weights
from kingcell.solver.kernel.search import Search
from kingcell.solver.kernel.table import Table


class BestFirst(Search):
    def __init__(self, table: Table, queue: Queue) -> None:
        Search.__init__(self, table)
        self.scorer = Scorer()
        self.queue = queue
        self.visits = [0] * 4096  # by a hash of the plateau
        self.best_score = self.best_row = 0
        self.fewest_moves = 0  # a quick lower bound on the extra moves from the start

    def start(self, state: State, rules: Rulebook, weights: Weights) -> None:
        self.begin(state, rules)
        self.queue.clear()
        for plateau in range(4096):
            self.visits[plateau] = 0
        self.fewest_moves = self.best_row = 0
        if self.board.home != DECK:
            self.scorer.prepare(self.board, weights)
            self.fewest_moves = self.scorer.features.fewest_moves(self.board)
            self._expand(0, 0, 0)

    def steps(self) -> list[int]:
        """The way to the win that was found or, failing that, to the most promising position."""
        won = self.board.home == DECK
        return self.table.path_to(self.table.size - 1 if won else self.best_row)

    def search(self, until: int) -> int:
        while self.board.home != DECK:
            if self.searched >= until:
                return PAUSED
            if self.table.size == self.table.capacity or self.queue.is_full():
                return OUT_OF_MEMORY
            # A step becomes a position only now: most of those queued never do.
            step = self.queue.pop()
            if step == NONE:
                return EXHAUSTED
            self.table.load(parent_of(step), self.board)
            just_moved = self.board.advance(step)
            row = self.table.add(self.board, step)
            if row != NONE:
                self.searched += 1
                if self.board.home != DECK:
                    self._expand(row, depth_of(step) + (target_of(step) != HOME), just_moved)
        return FOUND

    def _expand(self, row: int, depth: int, just_moved: int) -> None:
        self.board.find_runs()
        self.board.list_moves(just_moved)
        score = self.scorer.score(self.board)
        if row <= 1 or score < self.best_score:
            self.best_row, self.best_score = row, score

        # Positions with the same loose cards form a plateau, which can be vast and lead nowhere.
        # Each visit makes it dearer, so the search turns elsewhere without giving anything up.
        plateau = mix(0, self.board.loose()) >> 52
        self.visits[plateau] += 1
        doublings = highest(self.visits[plateau])
        shuffling = doublings + (min(self.visits[plateau], 256) >> 3)
        score += self.scorer.weights.move * depth + self.scorer.weights.crowd * doublings
        self.scorer.score_moves(self.board, score, self.scorer.weights.shuffle * shuffling)
        self.queue.push(self.scorer.scored, self.board.move_count, row, depth)
