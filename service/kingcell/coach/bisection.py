"""Finding the move that lost a game."""

from collections.abc import Sequence

from kingcell.coach.rounds import Rounds
from kingcell.game.state import State
from kingcell.solver.result import Moves, Verdict

# After this many undecided positions, deeper searches are likelier to help than more of them.
_UNKNOWNS_PER_ROUND = 6


class Bisection:
    """Narrows the gap between the last state known to be winnable and the first known to be lost.

    Only a winnable position leads to a winnable one, so each verdict settles one side of it.
    """

    def __init__(self, states: Sequence[State], rounds: Rounds) -> None:
        self._states, self._rounds = states, rounds
        self.last_winnable = len(states) - 1 if states[-1].won else -1
        self.win: Moves = ()  # from that state
        self.first_lost = len(states)

    def narrow(self) -> None:
        """Search for one round."""
        states, last = self._states, len(self._states) - 1
        unknown: set[State] = set()
        while len(unknown) < _UNKNOWNS_PER_ROUND and not self._rounds.budget.spent:
            skipped = unknown | self._rounds.too_big
            gap = range(self.last_winnable + 1, self.first_lost)
            open_ = [i for i in gap if states[i] not in skipped] if skipped else gap
            if not open_:
                break
            index = last if last in open_ else 0 if 0 in open_ else open_[len(open_) // 2]
            result = self._rounds.solve(states[index])
            if result.verdict == "winnable":
                self.last_winnable, self.win = index, result.moves
            elif result.verdict == "unwinnable":
                self.first_lost = index
            else:
                unknown.add(states[index])

    @property
    def is_finished(self) -> bool:
        """Whether more rounds would add nothing."""
        gap = self._states[self.last_winnable + 1 : self.first_lost]
        return self._rounds.too_big.issuperset(gap)

    def verdict_at(self, index: int) -> Verdict:
        if index <= self.last_winnable:
            return "winnable"
        return "unwinnable" if index >= self.first_lost else "unknown"
