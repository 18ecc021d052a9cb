"""Sharing a budget among several searches, so that a hard one can't starve the rest."""

from collections.abc import Iterator, Sequence

from kingcell.game.state import State
from kingcell.game.unordered import Effect
from kingcell.solver.limit import Budget
from kingcell.solver.result import Result
from kingcell.solver.solution import probe, shorten_for_a_turn

_FIRST_ALLOWANCE = 1000
_GROWTH = 4


class Rounds:
    """Iterate over this to go through the rounds. Each allows a search more positions."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.number = 0  # of this round
        self.too_big: set[State] = set()  # ran out of memory, so more positions won't help

    def __iter__(self) -> Iterator[int]:
        while not self.budget.spent:
            yield self.number
            self.number += 1

    def solve(self, state: State) -> Result:
        """Look for any win."""
        if self.budget.spent or state in self.too_big:
            return Result("unknown", lower_bound=0)
        allowance = _FIRST_ALLOWANCE * _GROWTH**self.number
        return self._noted(state, probe(state, self.budget, allowance))

    def shorten(self, state: State, known: Result, nearby_win: Sequence[Effect] = ()) -> Result:
        """Improve on a win and its lower bound. `nearby_win` is from a position one move away."""
        if self.budget.spent or state in self.too_big or known.optimal:
            return known
        result = shorten_for_a_turn(state, known, self.budget, self.number, nearby_win)
        return self._noted(state, result)

    def _noted(self, state: State, result: Result) -> Result:
        if result.stopped_by == "memory":
            self.too_big.add(state)
        return result
