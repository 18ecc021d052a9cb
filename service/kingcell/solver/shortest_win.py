"""Closing the gap between a win and a lower bound.

Beams find shorter wins, and passes of the depth-first search mend those and raise the bound. They
take turns by a plan that counts only positions, so a slower machine goes the same way, though
perhaps not as far.
"""

from kingcell.game.state import State
from kingcell.game.unordered import Effect, effects
from kingcell.solver.kernel import Weights
from kingcell.solver.kernel.bits import CARDS, EXHAUSTED, FOUND, OUT_OF_MEMORY
from kingcell.solver.limit import Budget
from kingcell.solver.result import Moves, Result
from kingcell.solver.running import rulebook_for, run
from kingcell.solver.weights import weights_for
from kingcell.solver.workspace import Workspace

_FIRST_WIDTH = 16
_WIDENING = 3
# A beam of this width has usually found par, so from then on the proof gets more of the work.
_WIDE = 1000
_PROOF_SHARE = 4  # the positions that it then gets, for each position of the last beam


class Shortener:
    def __init__(
        self, workspace: Workspace, state: State, win: Moves, lower_bound: int, budget: Budget
    ) -> None:
        self.workspace, self.state, self.budget = workspace, state, budget
        self.rules = rulebook_for(state.rules)
        self.moves_home = CARDS - sum(state.foundations)
        self.win = win
        self.proof = workspace.depth_first
        extra_moves = self.proof.start(state, self.rules)
        self.lower_bound = max(lower_bound, self.moves_home + extra_moves)
        self.proof_has_room = True
        self._publish()

    def shorten(self) -> Result:
        weights = weights_for("shortest", self.state.rules)
        width, positions = _FIRST_WIDTH, 0
        while (width or self.proof_has_room) and self._goes_on():
            proving = not 0 < width < _WIDE
            if width:
                positions = self.beam(weights, width)
                width = self._next_width(width, positions)
            else:
                positions = 2 * positions + 1
            self._mend(positions)
            self._raise_bound(positions * (_PROOF_SHARE if proving else 1))
        result = Result("winnable", self.win, self.lower_bound)
        if result.optimal:
            return result
        return result._replace(stopped_by=self.budget.stopped_by or "memory")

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
        return min(_WIDENING * width, widest) if 2 * widest > 3 * width else 0

    def _mend(self, positions: int) -> None:
        """Look for a shorter win that is much like the best one.

        A beam that misses par has often gone wrong late, where an exact search is cheap.
        """
        until = self.budget.searched + positions
        while self._may_prove(until):
            self._pass(len(self.win) - 1, effects(self.state, self.win), until)

    def _raise_bound(self, positions: int) -> None:
        until = self.budget.searched + positions
        while self._may_prove(until):
            self._pass(self.lower_bound, [], until)

    def _pass(self, length: int, guide: list[Effect], until: int) -> None:
        """Run one pass of IDA*. A pass that is restarted reuses the stored refutations."""
        self.budget.searched += 1
        self.proof.order.follow(guide)
        self.proof.begin_pass(length - self.moves_home)
        outcome = run(self.proof, self.budget, until - self.budget.searched)
        if outcome == FOUND:
            self._take(self.proof.steps())
        elif outcome == EXHAUSTED:
            self.lower_bound = length + 1
            self._publish()
        self.proof_has_room = outcome != OUT_OF_MEMORY

    def _may_prove(self, until: int) -> bool:
        return self.proof_has_room and self.budget.searched < until and self._goes_on()

    def _goes_on(self) -> bool:
        return len(self.win) > self.lower_bound and not self.budget.spent

    def _take(self, steps: list[int]) -> None:
        self.win = self.workspace.move_writer.write(self.state, self.rules, steps, True)
        self._publish()

    def _publish(self) -> None:
        self.budget.best = Result("winnable", self.win, self.lower_bound)
