"""The search for a shorter win: level by level, keeping the best `width` positions of each.

Every card goes home once, so only the extra moves tell wins apart. A level is their number: a move
home stays on its level, and a take-back costs two, since the card must go home again.
"""

from kingcell.game.state import State
from kingcell.solver.kernel.bits import (
    DECK,
    EXHAUSTED,
    FOUND,
    MOST_MOVES,
    NONE,
    OUT_OF_MEMORY,
    PAUSED,
    bit,
    depth_of,
    head_of,
    lowest,
    move_of,
    new_scored,
    parent_of,
    score_of,
    target_of,
)
from kingcell.solver.kernel.bound import Bound
from kingcell.solver.kernel.pressure import pressure
from kingcell.solver.kernel.queue import Queue
from kingcell.solver.kernel.rulebook import Rulebook
from kingcell.solver.kernel.score import Scorer, Weights
from kingcell.solver.kernel.search import Search
from kingcell.solver.kernel.table import Table


class Beam(Search):
    """The exact bound is costly, so a move is scored with a quick estimate of the bound after it.

    The queues carry that estimate in place of a step's depth. It is checked when the step's turn
    comes, which for most is never.
    """

    def __init__(
        self, table: Table, bound: Bound, now: Queue, in_one: Queue, in_two: Queue
    ) -> None:
        Search.__init__(self, table)
        self.scorer = Scorer()
        self.now, self.in_one, self.in_two = now, in_one, in_two  # the steps to three levels
        self.width = self.to_beat = self.level = self.kept = 0
        self.bound = bound
        self.first_bound = 0
        self.batch = [0 for _ in range(MOST_MOVES)]
        # By move: four times its cost, plus one more than the change that it makes to the bound.
        self.kinds = [0 for _ in range(MOST_MOVES)]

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
            self.first_bound = self.bound.measure(self.board)
            self._expand(0, 0, self.first_bound)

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
            if self.searched >= until or self.bound.deadlocks.time_to_check_clock():
                return PAUSED
            if self.table.size == self.table.capacity:
                return OUT_OF_MEMORY
            if self.kept == self.width or not self.now.filled_groups:
                return EXHAUSTED
            self._try_best()
        return FOUND

    def _try_best(self) -> None:
        """Keep the position after the best step, or queue the step again with a truer score."""
        score, step = self.now.best_score(), self.now.pop()
        self.table.load(parent_of(step), self.board)
        just_moved = self.board.advance(step)
        if self.board.home == DECK:
            self.table.add(self.board, step)
        elif not self.table.has(self.board):
            fewest = self.bound.measure(self.board)
            if self.level + fewest >= self.to_beat:
                return
            if fewest <= depth_of(step):
                self.searched += 1
                self._expand(self.table.add(self.board, step), just_moved, fewest)
            elif not self.now.is_full():
                score += self.scorer.weights.bound * (fewest - depth_of(step))
                self.batch[0] = new_scored(score, move_of(step))
                self.now.push(self.batch, 1, parent_of(step), fewest)

    def _expand(self, row: int, just_moved: int, here: int) -> None:
        """Queue the moves of the board's position, whose bound is `here`."""
        self.board.find_runs()
        self.board.list_moves(just_moved)
        kinds = self._drop_hopeless_moves(here)
        if not kinds:
            return
        self.kept += 1
        score = self.scorer.score(self.board) + self.scorer.weights.move * self.level
        score += pressure(self.board, self.bound, self.scorer.weights)
        self.scorer.score_moves(self.board, score, 0)
        while kinds:
            kind = lowest(kinds)
            kinds &= kinds - 1
            fewest = max(here + (kind & 3) - 1, 0)
            if kind < 4:
                self._offer(self.now, kind, row, fewest)
            elif kind < 8:
                self._offer(self.in_one, kind, row, fewest)
            else:
                self._offer(self.in_two, kind, row, fewest)

    def _drop_hopeless_moves(self, here: int) -> int:
        """Cut the board's list to the moves that may yet beat the best win. Return their kinds."""
        slack = self.to_beat - 1 - self.level - here
        helpful = self.bound.bound_lowering_cards(slack)
        size = kinds = movers = 0
        for index in range(self.board.move_count):
            move = self.board.moves[index]
            head, cost, change = head_of(move), self.board.cost(move, 0), 0
            if cost:
                if not slack and not bit(head) & helpful:
                    continue
                change = self.bound.after(self.board, head, target_of(move), 0, NONE) - here
            if cost + change <= slack:
                self.board.moves[size] = move
                self.kinds[size] = 4 * cost + min(max(change + 1, 0), 3)
                kinds |= bit(self.kinds[size])
                movers |= bit(head)
                size += 1
        self.board.move_count, self.board.movers = size, movers
        return kinds

    def _offer(self, queue: Queue, kind: int, row: int, fewest: int) -> None:
        """Queue the moves of one kind, after which the bound is estimated at `fewest`."""
        wasted = self.level + (kind >> 2) + fewest - self.first_bound
        size = 0
        for index in range(self.board.move_count):
            move = self.scorer.scored[index]
            score = score_of(move) + self.scorer.weights.bound * wasted
            self.batch[size] = new_scored(score, move_of(move))
            size += self.kinds[index] == kind
        if not queue.is_full():
            queue.push(self.batch, size, row, fewest)
