"""Sharing a budget among several searches, so that a hard one can't starve the rest."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from kingcell.game.state import State
from kingcell.solver.limit import Budget
from kingcell.solver.result import Result
from kingcell.solver.solution import probe, shorten

_FIRST_ALLOWANCE = 1000
_GROWTH = 4


class Rounds:
    """Iterate over this to go through the rounds. Each allows a search more positions."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.allowance = 0  # the positions that one search may take in this round
        self.too_big: set[State] = set()  # ran out of memory, so more positions won't help

    def __iter__(self) -> Iterator[int]:
        self.allowance = _FIRST_ALLOWANCE
        while not self.budget.spent:
            yield self.allowance
            self.allowance *= _GROWTH

    @contextmanager
    def share_of_limit(self, share: float) -> Iterator[None]:
        """Hold back all but a share of the positions and of the time that are left."""
        budget, deadline, now = self.budget, self.budget.deadline, time.perf_counter()
        budget.deadline = min(deadline, now + share * (deadline - now))
        try:
            with budget.at_most(int(share * (budget.positions - budget.searched))):
                yield
        finally:
            budget.deadline = deadline  # a cancelled call is stopped again at the next poll

    def solve(self, state: State) -> Result:
        """Look for any win."""
        if self.budget.spent or state in self.too_big:
            return Result("unknown", lower_bound=0)
        return self._noted(state, probe(state, self.budget, self.allowance))

    def shorten(self, state: State, known: Result) -> Result:
        """Improve on a win and its lower bound."""
        if self.budget.spent or state in self.too_big or known.optimal:
            return known
        with self.budget.at_most(self.allowance):
            result = shorten(state, known.moves, self.budget, known.lower_bound or 0)
        return self._noted(state, result)

    def _noted(self, state: State, result: Result) -> Result:
        if result.stopped_by == "memory":
            self.too_big.add(state)
        return result
