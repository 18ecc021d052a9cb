"""The solver's front door."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, get_args

from kingcell.game.errors import expect, expect_choice
from kingcell.game.state import State
from kingcell.game.unordered import Effect
from kingcell.solver.first_win import first_win
from kingcell.solver.limit import DEFAULT_LIMIT, Budget, Limit
from kingcell.solver.result import Goal, Moves, Result, StoppedBy, Verdict
from kingcell.solver.shortest_win import Shortener
from kingcell.solver.workspace import borrow, give_back

_GOALS = get_args(Goal)


class Solution(NamedTuple):
    verdict: Verdict
    moves: Moves  # the whole win, foundation moves included; empty if there is none
    optimal: bool  # proved to be as short as any
    searched: int  # positions
    elapsed_ms: float
    lower_bound: int | None = None  # no win is shorter; None when the game is lost
    stopped_by: StoppedBy | None = None  # the limit that ended the search early


def solve(
    state: State,
    goal: Goal = "any",
    limit: Limit = DEFAULT_LIMIT,
    *,
    progress: Callable[[Solution], None] | None = None,
) -> Solution:
    """Find a win, prove that there is none, or answer "unknown" when the limit is reached.

    The goal "any" stops at the first win. "shortest" goes on until that is proved shortest.
    During a long search, `progress` is called with the answer so far, up to 50 times a second.
    """
    expect("state", state, State)
    expect_choice("goal", goal, _GOALS)
    budget = Budget(limit)
    if progress:
        budget.on_poll = lambda: progress(_solution(budget.best or _no_search(state), budget))
    return _solution(search(state, budget, goal), budget)


def _solution(result: Result, budget: Budget) -> Solution:
    win = result.moves if result.verdict == "winnable" else ()
    return Solution(
        result.verdict,
        win,
        result.optimal,
        budget.searched,
        budget.elapsed_ms,
        lower_bound=result.lower_bound,
        stopped_by=result.stopped_by,
    )


def _no_search(state: State) -> Result:
    return Result("unknown", (), state.cards_in_play)


def search(state: State, budget: Budget, goal: Goal = "any") -> Result:
    """Solve on a budget that may be shared."""
    before = budget.searched
    workspace = borrow(budget.memory_mb)
    if workspace is None:
        return _no_search(state)._replace(stopped_by="memory")
    result = first_win(workspace, state, budget)
    if goal == "shortest" and result.verdict == "winnable" and not result.optimal:
        result = Shortener(workspace, state, result.moves, 0, budget).shorten()
    give_back(workspace, budget.searched - before)
    return result


def probe(state: State, budget: Budget, positions: int) -> Result:
    """A search that may take only so many of the budget's positions."""
    with budget.at_most(positions):
        return search(state, budget)


def shorten(state: State, win: Moves, budget: Budget, lower_bound: int = 0) -> Result:
    """Improve on a win, and on a bound that is known already, until they meet."""
    return _shortened(state, win, lower_bound, budget, Shortener.shorten)


def shorten_for_a_turn(
    state: State, known: Result, budget: Budget, turn: int, nearby_win: Sequence[Effect]
) -> Result:
    """The same for one turn, counted from 0. Each takes three times the positions of the last."""

    def take_turn(shortener: Shortener) -> Result:
        return shortener.take_turn(turn, nearby_win)

    return _shortened(state, known.moves, known.lower_bound or 0, budget, take_turn)


def _shortened(
    state: State, win: Moves, lower_bound: int, budget: Budget, work: Callable[[Shortener], Result]
) -> Result:
    before = budget.searched
    workspace = borrow(budget.memory_mb)
    if workspace is None:
        return Result("winnable", win, max(lower_bound, state.cards_in_play), "memory")
    result = work(Shortener(workspace, state, win, lower_bound, budget))
    give_back(workspace, budget.searched - before)
    return result
