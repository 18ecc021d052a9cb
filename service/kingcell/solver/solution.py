"""The solver's front door."""

from dataclasses import replace
from typing import NamedTuple, get_args

from kingcell.game.errors import Defect, InvalidInputError, expect, quoted
from kingcell.game.state import State
from kingcell.solver.limit import DEFAULT_LIMIT, Budget, Limit
from kingcell.solver.searches import Goal, Moves, Verdict, decide, shorten, weights_for
from kingcell.solver.single_cards import card_by_card
from kingcell.solver.workspace import Workspace, borrow, give_back

_GOALS = get_args(Goal)
_POSITIONS_CARD_BY_CARD = 2000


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
    expect("state", state, State)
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
    verdict, moves = _first_win(workspace, state, budget)
    # Each card in play takes a move to go home, so a win with no other move can't be beaten.
    optimal = verdict == "winnable" and len(moves) + sum(state.foundations) == 52
    if goal == "shortest" and verdict == "winnable" and not optimal:
        moves, optimal = shorten(workspace, state, moves, budget)
    give_back(workspace, budget.searched - before)
    return verdict, moves, optimal


def probe(state: State, budget: Budget, positions: int) -> tuple[Verdict, Moves]:
    """A search that may take only so many of the budget's positions."""
    with budget.at_most(positions):
        return search(state, budget)[:2]


def _first_win(workspace: Workspace, state: State, budget: Budget) -> tuple[Verdict, Moves]:
    weights = weights_for("any", state.rules.game)
    if state.rules.run_limit != "single":
        return decide(workspace, state, weights, budget)
    with budget.at_most(_POSITIONS_CARD_BY_CARD):
        verdict, moves = decide(workspace, state, weights, budget)
    if verdict != "unknown" or budget.spent:
        return verdict, moves
    # Moving runs wins the same games. It gives longer wins, but needs far fewer positions.
    with_runs = replace(state, rules=replace(state.rules, run_limit="stepwise"))
    verdict, moves = decide(workspace, with_runs, weights, budget)
    return verdict, card_by_card(state, moves)
