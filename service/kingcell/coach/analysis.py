"""A verdict for every legal move, and the length of a win by it."""

import math
from typing import NamedTuple, get_args

from kingcell.coach.choices import choices
from kingcell.coach.limits import ANALYSIS_LIMIT
from kingcell.coach.reuse import win_after
from kingcell.coach.rounds import Rounds
from kingcell.game.errors import expect, expect_choice
from kingcell.game.moves import Move, legal_moves, make_move
from kingcell.game.state import State
from kingcell.game.unordered import effect, effects
from kingcell.solver.limit import Budget, Limit
from kingcell.solver.result import LOST, Goal, Result, Verdict

_BEST_FIRST = {"winnable": 0, "unknown": 1, "unwinnable": 2}
_UNDECIDED = Result("unknown", lower_bound=0)


class RatedMove(NamedTuple):
    move: Move
    verdict: Verdict
    moves_to_win: int | None  # of the best win found that starts with this move
    lower_bound: int | None  # no win by this move is shorter; None if it loses
    optimal: bool  # whether `moves_to_win` meets that bound


class Analysis(NamedTuple):
    verdict: Verdict
    moves: tuple[RatedMove, ...]  # best first


def analyze(state: State, limit: Limit | None = None, goal: Goal = "shortest") -> Analysis:
    """Say of each legal move whether the game can still be won after it, and how soon.

    The goal "any" stops at the verdicts, so its lengths are rough.
    """
    expect("state", state, State)
    expect_choice("goal", goal, get_args(Goal))
    if state.won:
        return Analysis("winnable", ())
    rounds = Rounds(Budget(ANALYSIS_LIMIT if limit is None else limit))
    known = _Findings(state, rounds)
    for _ in rounds:
        known.decide()
        if goal == "shortest":
            known.shorten()
        if known.is_finished(goal):
            break

    by_effect = {effect(state, move): result for move, result in known.after.items()}
    moves = [
        _rated(move, known.here if move.reorders else by_effect[effect(state, move)])
        for move in legal_moves(state)
    ]
    return Analysis(known.here.verdict, tuple(sorted(moves, key=_rank)))


def _rated(move: Move, after: Result) -> RatedMove:
    length = 1 + len(after.moves) if after.verdict == "winnable" else None
    bound = None if after.lower_bound is None else 1 + after.lower_bound
    return RatedMove(move, after.verdict, length, bound, after.optimal)


def _rank(rated: RatedMove) -> tuple[int, ...]:
    lengths = rated.moves_to_win or 0, rated.lower_bound or 0
    return _BEST_FIRST[rated.verdict], *lengths, rated.move.reorders


class _Findings:
    """What is known of a position, and of the position after each of its distinct moves."""

    def __init__(self, state: State, rounds: Rounds) -> None:
        self._state, self._rounds = state, rounds
        self._states = {move: make_move(state, move) for move in choices(state)}
        self.here = _UNDECIDED if self._states else LOST
        self.after = dict.fromkeys(self._states, _UNDECIDED)

    def decide(self) -> None:
        """Search for one round wherever there is no verdict."""
        if self.here.verdict == "unknown":
            self.here = self._rounds.solve(self._state)
            if self.here.verdict == "unwinnable":  # which saves a proof for each move
                self.after = dict.fromkeys(self.after, LOST)
            elif self.here.verdict == "winnable":
                first = effect(self._state, self.here.moves[0])
                self._reuse(next(m for m in self.after if effect(self._state, m) == first))
        for move, result in self.after.items():
            if result.verdict == "unknown":
                self._learn(move, self._rounds.solve(self._states[move]))

    def shorten(self) -> None:
        """Search for one round wherever a win is not proved shortest."""
        if self.here.verdict != "winnable":
            return
        self.here = self._rounds.shorten(self._state, self.here)
        for move in self.after:
            self._reuse(move)
        for move, result in self.after.items():
            if result.verdict == "winnable":
                nearby_win = effects(self._state, self.here.moves)
                self._learn(move, self._rounds.shorten(self._states[move], result, nearby_win))

    def is_finished(self, goal: Goal) -> bool:
        """Whether more rounds would add nothing."""
        return self._rounds.too_big.issuperset(
            self._states[move]
            for move, result in self.after.items()
            if result.verdict == "unknown"
            or (goal == "shortest" and result.verdict == "winnable" and not result.optimal)
        )

    def _reuse(self, move: Move) -> None:
        """Apply the win and the bound from here to the position after a move."""
        known = self.after[move]
        if known.verdict == "unwinnable":
            return
        bound = max(known.lower_bound or 0, (self.here.lower_bound or 0) - 1)
        length = len(known.moves) if known.verdict == "winnable" else math.inf
        win = win_after(self._state, self.here.moves, move, length, self._rounds.budget)
        if win is None:
            self.after[move] = known._replace(lower_bound=bound)
        else:
            self.after[move] = Result("winnable", win, bound)

    def _learn(self, move: Move, result: Result) -> None:
        """Note a result for the position after a move, and what follows from it for this one."""
        if result.lower_bound is not None:
            bound = max(result.lower_bound, self.after[move].lower_bound or 0)
            result = result._replace(lower_bound=bound)
        self.after[move] = result
        bounds = [r.lower_bound for r in self.after.values() if r.lower_bound is not None]
        if not bounds:
            self.here = LOST
            return
        here = self.here
        if result.verdict == "winnable" and (
            here.verdict == "unknown" or 1 + len(result.moves) < len(here.moves)
        ):
            here = Result("winnable", (move, *result.moves), here.lower_bound)
        self.here = here._replace(lower_bound=max(here.lower_bound or 0, 1 + min(bounds)))
