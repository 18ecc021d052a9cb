"""Closing the gap between a win and a lower bound.

Beams find shorter wins. Passes of the depth-first search improve those wins, raise the lower bound,
and try the lengths in between. They take turns by a plan that counts only positions, so a slower
machine goes the same way, though perhaps not as far.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

from kingcell.game.state import State
from kingcell.game.unordered import Effect, effects, without_circles
from kingcell.solver.kernel import Weights
from kingcell.solver.kernel.bits import (
    CELL,
    EXHAUSTED,
    FLOOR,
    FOUND,
    HOME,
    OUT_OF_MEMORY,
    new_move,
)
from kingcell.solver.kernel.rulebook import NUMBERS
from kingcell.solver.limit import Budget
from kingcell.solver.result import Moves, Result, StoppedBy
from kingcell.solver.running import rulebook_for, run
from kingcell.solver.weights import weights_for
from kingcell.solver.workspace import Workspace

# Each turn is this many times as long as the last, and its beam that much wider.
_GROWTH = 3
_FIRST_WIDTH = 16
_FIRST_WIDTH_OF_LONE_TURN = 32  # a report searches many positions briefly, so it starts wider
# In the first turn, whose beam takes about 300 positions: the budgets to improve the win, to raise
# the lower bound, and to try the lengths between.
_IMPROVE_BUDGET, _RAISE_BUDGET, _BETWEEN_BUDGET = 240, 700, 100
# By the fourth turn the best win is near par, so from then on proving gets more.
_LATE_TURN, _LATE_RAISE_BUDGET = 3, 2400
# A win that is further than this above the lower bound is not improved. Its line might not fit in a
# pass, which would end the proof as if memory had run out.
_WIDEST_GAP = 50
_LENGTHS_BETWEEN = 3

_TARGETS = {"column": FLOOR, "cell": CELL, "foundation": HOME}


class Line(NamedTuple):
    """The furthest that the passes of one length have come."""

    distance: float  # a guess at how far it ends from a win
    steps: list[int]


_NO_LINE = Line(math.inf, [])


class Shortener:
    def __init__(
        self, workspace: Workspace, state: State, win: Moves, lower_bound: int, budget: Budget
    ) -> None:
        self.workspace, self.state, self.budget = workspace, state, budget
        self.rules = rulebook_for(state.rules)
        self.moves_home = state.cards_in_play
        self.win = win
        self.proof = workspace.depth_first
        extra_moves = self.proof.start(state, self.rules)
        self.lower_bound = max(lower_bound, self.moves_home + extra_moves)
        self.proof_has_room = True
        self.furthest: dict[int, Line] = {}  # by the length of the pass
        self._publish()

    def shorten(self) -> Result:
        weights = weights_for("shortest", self.state.rules)
        width, turn, given = _FIRST_WIDTH, 0, self.win
        while (width or self.proof_has_room) and self._goes_on():
            if width:
                width = self._next_width(width, self.beam(weights, width))
            self._passes(turn)
            turn += 1
        # A pass with moves to spare may spend some on a circle, which only a later pass would drop.
        if self.win != given and len(self.win) > self.lower_bound:
            self.win = without_circles(self.state, self.win)
        return self._result(self.budget.stopped_by or "memory")

    def take_turn(self, turn: int, nearby_win: Sequence[Effect]) -> Result:
        """One turn by itself, which also adapts a win from a position that is one move away."""
        if self._goes_on():
            weights = weights_for("shortest", self.state.rules)
            self.beam(weights, _FIRST_WIDTH_OF_LONE_TURN * _GROWTH**turn)
        if nearby_win:
            self._improve_win(_GROWTH**turn * _IMPROVE_BUDGET, steps_of(nearby_win))
        self._passes(turn)
        return self._result(self.budget.stopped_by if self.proof_has_room else "memory")

    def beam(self, weights: Weights, width: int) -> int:
        """Look for a shorter win, and return the positions that this took."""
        beam = self.workspace.beam
        beam.start(self.state, self.rules, weights, width, len(self.win) - self.moves_home)
        self.budget.searched += 1
        outcome = run(beam, self.budget, self.budget.positions)
        while outcome == EXHAUSTED and not self.budget.spent and beam.next_level():
            outcome = run(beam, self.budget, self.budget.positions)
        if outcome == FOUND:
            self._take(beam.steps())
        return beam.searched

    def _next_width(self, width: int, positions: int) -> int:
        """0 if the last beam left nothing out, or if memory has no room for one much wider."""
        if positions <= width:
            return 0
        widest = width * self.workspace.rows * 9 // (10 * positions)
        return min(_GROWTH * width, widest) if 2 * widest > 3 * width else 0

    def _passes(self, turn: int) -> None:
        scale = _GROWTH**turn
        self._improve_win(scale * _IMPROVE_BUDGET)
        self._raise_bound(scale * (_RAISE_BUDGET if turn < _LATE_TURN else _LATE_RAISE_BUDGET))
        self._try_between(scale * _BETWEEN_BUDGET)

    def _improve_win(self, positions: int, guide: list[int] | None = None) -> None:
        """Look for a shorter win that is much like the guide, or else like the best win.

        A beam that misses par has often gone wrong late, where an exact search is cheap.
        """
        until = self.budget.searched + positions
        while len(self.win) - 1 <= self.lower_bound + _WIDEST_GAP and self._may_prove(until):
            self._pass(len(self.win) - 1, guide or steps_of(effects(self.state, self.win)), until)

    def _raise_bound(self, positions: int) -> None:
        until = self.budget.searched + positions
        while self._may_prove(until):
            self._pass(self.lower_bound, self._furthest_below(self.lower_bound), until)

    def _try_between(self, positions: int) -> None:
        """Give a short pass to each of the first lengths between the lower bound and the win."""
        for length in range(self.lower_bound + 1, self.lower_bound + 1 + _LENGTHS_BETWEEN):
            until = self.budget.searched + positions
            if length < len(self.win) and self._may_prove(until):
                self._pass(length, self._furthest_below(length), until)

    def _furthest_below(self, length: int) -> list[int]:
        """The line that got furthest with one move less. One more is often all that it needs."""
        return self.furthest.get(length - 1, _NO_LINE).steps

    def _pass(self, length: int, guide: list[int], until: int) -> None:
        """Run one pass of IDA*. A pass that is restarted reuses the stored refutations."""
        self.budget.searched += 1
        self.proof.begin_pass(length - self.moves_home, guide)
        outcome = run(self.proof, self.budget, until - self.budget.searched)
        if outcome == FOUND:
            self._take(self.proof.steps())
        elif outcome == EXHAUSTED:
            self.lower_bound = length + 1
            self._publish()
        self.proof_has_room = outcome != OUT_OF_MEMORY
        if self.proof.least_distance < self.furthest.get(length, _NO_LINE).distance:
            self.furthest[length] = Line(self.proof.least_distance, self.proof.furthest_line())

    def _may_prove(self, until: int) -> bool:
        return self.proof_has_room and self.budget.searched < until and self._goes_on()

    def _goes_on(self) -> bool:
        return len(self.win) > self.lower_bound and not self.budget.spent

    def _take(self, steps: list[int]) -> None:
        self.win = self.workspace.move_writer.write(self.state, self.rules, steps, True)
        self._publish()

    def _result(self, stopped_by: StoppedBy | None) -> Result:
        result = Result("winnable", self.win, self.lower_bound)
        return result if result.optimal else result._replace(stopped_by=stopped_by)

    def _publish(self) -> None:
        self.budget.best = Result("winnable", self.win, self.lower_bound)


def steps_of(win: Sequence[Effect]) -> list[int]:
    """A win as a guide, which needs only the head and the target of each step."""
    return [
        new_move(NUMBERS[card], NUMBERS[card], NUMBERS[base] if base else _TARGETS[kind])
        for card, kind, base in win
    ]
