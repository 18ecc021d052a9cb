"""The solver's front door."""

from typing import NamedTuple, get_args

from kingcell.game.errors import Defect, InvalidInputError, quoted
from kingcell.game.moves import Move
from kingcell.game.state import State
from kingcell.solver.limit import DEFAULT_LIMIT, Budget, Limit
from kingcell.solver.searches import Goal, Verdict, find_any, shorten, weights_for
from kingcell.solver.workspace import borrow, give_back

_GOALS = get_args(Goal)


class Solution(NamedTuple):
    verdict: Verdict
    moves: tuple[Move, ...]  # the whole win, foundation moves included; empty if there is none
    optimal: bool  # proved to be as short as any
    searched: int  # positions
    elapsed_ms: float


def solve(state: State, goal: Goal = "any", limit: Limit = DEFAULT_LIMIT) -> Solution:
    """Find a win, prove that there is none, or answer "unknown" when the limit is reached.

    The goal "any" stops at the first win. "shortest" goes on to improve it.
    """
    if goal not in _GOALS:
        message = f"{quoted(goal)} is not a goal. Choose any or shortest."
        raise InvalidInputError(Defect("invalid_value", message, ("goal",)))
    return solve_within(state, Budget(limit), goal)


def solve_within(state: State, budget: Budget, goal: Goal = "any") -> Solution:
    """Solve, drawing on a budget that other searches may share."""
    before = budget.searched
    try:
        workspace = borrow(budget.memory_mb)
    except OSError:  # the system has no memory to give
        return Solution("unknown", (), False, 0, budget.elapsed_ms)
    verdict, moves = find_any(workspace, state, weights_for("any", state.rules), budget)
    # Each card in play takes a move to go home, so a win with no other move can't be beaten.
    optimal = verdict == "winnable" and len(moves) + sum(state.foundations) == 52
    if goal == "shortest" and verdict == "winnable" and not optimal:
        moves, optimal = shorten(workspace, state, moves, weights_for(goal, state.rules), budget)
    searched = budget.searched - before
    give_back(workspace, searched)
    return Solution(verdict, moves, optimal, searched, budget.elapsed_ms)
