"""The solver's front door."""

from typing import NamedTuple, get_args

from kingcell.game.errors import Defect, InvalidInputError, quoted
from kingcell.game.state import State
from kingcell.solver.limit import DEFAULT_LIMIT, Budget, Limit
from kingcell.solver.searches import Goal, Moves, Verdict, find_any, shorten, weights_for
from kingcell.solver.workspace import borrow, give_back

_GOALS = get_args(Goal)


class Solution(NamedTuple):
    verdict: Verdict
    moves: Moves  # the whole win, foundation moves included; empty if there is none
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
    budget = Budget(limit)
    verdict, moves, optimal = search(state, budget, goal)
    win = moves if verdict == "winnable" else ()
    return Solution(verdict, win, optimal, budget.searched, budget.elapsed_ms)


def search(state: State, budget: Budget, goal: Goal = "any") -> tuple[Verdict, Moves, bool]:
    """The verdict, the moves and whether they are optimal, on a budget that may be shared.

    With "unknown", the moves lead to the most promising position seen.
    """
    before = budget.searched
    try:
        workspace = borrow(budget.memory_mb)
    except OSError:  # the system has no memory to give
        return "unknown", (), False
    verdict, moves = find_any(workspace, state, weights_for("any", state.rules.game), budget)
    # Each card in play takes a move to go home, so a win with no other move can't be beaten.
    optimal = verdict == "winnable" and len(moves) + sum(state.foundations) == 52
    if goal == "shortest" and verdict == "winnable" and not optimal:
        weights = weights_for(goal, state.rules.game)
        moves, optimal = shorten(workspace, state, moves, weights, budget)
    give_back(workspace, budget.searched - before)
    return verdict, moves, optimal


def probe(state: State, budget: Budget, positions: int) -> tuple[Verdict, Moves]:
    """A search that may take only so many of the budget's positions."""
    whole = budget.positions
    budget.positions = min(whole, budget.searched + positions)
    verdict, moves, _ = search(state, budget)
    budget.positions = whole
    return verdict, moves
