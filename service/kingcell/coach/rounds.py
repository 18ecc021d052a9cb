"""Sharing a limit among several searches, so that a hard one can't starve the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from kingcell.coach.best_win import best_win
from kingcell.coach.limits import PAR_SHARE
from kingcell.game.state import State
from kingcell.game.unordered import Effect
from kingcell.solver.limit import Budget, Limit
from kingcell.solver.result import Goal, Result
from kingcell.solver.solution import probe, shorten_for_a_turn

_FIRST_ALLOWANCE = 1000
_GROWTH = 4


class Rounds:
    """Iterate over this to go through the rounds. Each allows a search more positions."""

    def __init__(self, limit: Limit) -> None:
        self._limit, self.budget = limit, Budget(limit)
        self.number = 0  # of this round
        self.too_big: set[State] = set()  # ran out of memory, so more positions won't help

    def __iter__(self) -> Iterator[int]:
        while not self.budget.spent:
            yield self.number
            self.number += 1

    def clock(self, share: float = 1) -> Budget:
        """A budget with a share of the time that is left, and no bound on positions."""
        time_ms = self._limit.time_ms
        left = None if time_ms is None else share * max(0, time_ms - self.budget.elapsed_ms)
        return Budget(replace(self._limit, time_ms=left, positions=None))

    def search_start(self, state: State, goal: Goal) -> Result:
        """Search for par. It is charged in full, so that remembering it changes no answer."""
        most = int(PAR_SHARE * self.budget.positions)
        self.budget.searched += most
        return best_win(
            state, most if goal == "shortest" else 0, most, self.clock(float(PAR_SHARE))
        )

    def is_open(self, state: State, known: Result, goal: Goal) -> bool:
        """Whether `improve` might add something that the goal needs."""
        may_shorten = goal == "shortest" and known.verdict == "winnable" and not known.optimal
        return (known.verdict == "unknown" or may_shorten) and state not in self.too_big

    def improve(self, state: State, known: Result, nearby_win: Sequence[Effect] = ()) -> Result:
        """Look for any win, or else for a shorter one. `nearby_win` is from one move away."""
        if self.budget.spent:
            return known
        if known.verdict == "winnable":
            result = shorten_for_a_turn(state, known, self.budget, self.number, nearby_win)
        else:
            result = probe(state, self.budget, _FIRST_ALLOWANCE * _GROWTH**self.number)
        if result.stopped_by == "memory":
            self.too_big.add(state)
        if result.lower_bound is None:
            return result
        return result._replace(lower_bound=max(result.lower_bound, known.lower_bound or 0))
