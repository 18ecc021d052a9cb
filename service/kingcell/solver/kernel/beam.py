"""The search for a shorter win: level by level, keeping the best `width` positions of each.

Every card goes home once, so only the other moves tell solutions apart. A level is their number:
a move home stays on its level, and a take-back costs two, since the card must go home again.
"""

from kingcell.game.state import State
from kingcell.solver.kernel.bits import (
    DECK,
    EXHAUSTED,
    FOUND,
    NONE,
    OUT_OF_MEMORY,
    PAUSED,
    head_of,
    move_of,
    new_rated,
    parent_of,
    score_of,
    target_of,
)
from kingcell.solver.kernel.bound import Bound
from kingcell.solver.kernel.queue import Queue
from kingcell.solver.kernel.rulebook import Rulebook
from kingcell.solver.kernel.score import Scorer, Weights
from kingcell.solver.kernel.search import Search
from kingcell.solver.kernel.table import Table


class Beam(Search):
    def __init__(
        self, table: Table, bound: Bound, now: Queue, in_one: Queue, in_two: Queue
    ) -> None:
        Search.__init__(self, table)
        self.scorer = Scorer()
        self.now, self.in_one, self.in_two = now, in_one, in_two
        self.width = self.to_beat = self.level = self.kept = 0
        self.bound = bound
        self.least = 0  # the bound at the start

    def start(
        self, state: State, rules: Rulebook, weights: Weights, width: int, to_beat: int
    ) -> None:
        """Look for a win on a level below `to_beat`. The bound is prepared for this position."""
        self.begin(state, rules)
        self.width, self.to_beat = width, to_beat
        self.level = self.kept = 0
        self.now.clear()
        self.in_one.clear()
        self.in_two.clear()
        if self.board.home != DECK:
            self.scorer.prepare(self.board, weights)
            self.bound.measure(self.board)
            self.least = self.bound.here(self.board)
            self._expand(0, 0)

    def next_level(self) -> bool:
        """Move on from a level that is used up. False if there is none left to search."""
        self.now.clear()
        self.now, self.in_one, self.in_two = self.in_one, self.in_two, self.now
        self.level += 1
        self.kept = 0
        return self.now.used + self.in_one.used > 0

    def search(self, until: int) -> int:
        """Search the present level: EXHAUSTED means that it is used up."""
        while self.board.home != DECK:
            if self.searched >= until:
                return PAUSED
            if self.table.size == self.table.capacity:
                return OUT_OF_MEMORY
            step = self.now.pop() if self.kept < self.width else NONE
            if step == NONE:
                return EXHAUSTED
            self.table.load(parent_of(step), self.board)
            just_moved = self.board.advance(step)
            row = self.table.add(self.board, step)
            if row != NONE:
                self.searched += 1
                if self.board.home != DECK:
                    self._expand(row, just_moved)
        return FOUND

    def _expand(self, row: int, just_moved: int) -> None:
        self.kept += 1
        self.board.find_runs()
        self.board.list_moves(just_moved)
        self.bound.measure(self.board)
        score = self.scorer.score(self.board) + self.scorer.weights.move * self.level
        self.scorer.rate_moves(self.board, score, 0)
        self._offer(self.now, 0, row, 0, self.board.home_moves_end)
        self._offer(self.in_one, 1, row, self.board.home_moves_end, self.board.take_backs_start)
        self._offer(self.in_two, 2, row, self.board.take_backs_start, self.board.move_count)

    def _offer(self, queue: Queue, cost: int, row: int, start: int, end: int) -> None:
        """Queue those of a stretch of rated moves that the bound leaves a chance."""
        kept = start
        for index in range(start, end):
            move = self.scorer.rated[index]
            head = head_of(move)
            run = self.board.run_from[head]
            fewest = self.level + cost + self.bound.after(self.board, run, head, target_of(move), 0)
            score = score_of(move) + self.scorer.weights.bound * (fewest - self.least)
            self.scorer.rated[kept] = new_rated(score, move_of(move))
            kept += fewest < self.to_beat
        if kept > start and not queue.is_full():
            queue.push(self.scorer.rated, start, kept, row, 0)
