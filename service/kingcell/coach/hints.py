"""A move that keeps the game winnable, or that wins soonest, with its reason."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from kingcell.coach import limits, plans, reasons
from kingcell.coach.choices import choices
from kingcell.coach.limits import UNDIVIDED, Allowances
from kingcell.coach.no_loops import Finder, loop_free_win
from kingcell.coach.nudges import NudgeCode, nudge_for
from kingcell.coach.only_move import is_only_move
from kingcell.coach.reasons import HintCode, Reason
from kingcell.coach.style import restyled
from kingcell.game.autoplay import next_autoplay
from kingcell.game.errors import InvalidInputError, expect, expect_choice
from kingcell.game.moves import Move, make_move
from kingcell.game.notation import MoveRequest
from kingcell.game.play import MoveList, listed
from kingcell.game.state import State
from kingcell.game.validation import as_request
from kingcell.solver.limit import DEFAULT_LIMIT, Budget, Limit
from kingcell.solver.result import LOST, Goal, Result, Verdict
from kingcell.solver.solution import search, shorten

# Checking a promise means working out the hints that follow. That may take this many positions,
# or four times what the hint's own search took if the goal is "any". Past that, no promise is made.
_POSITIONS_TO_FORESEE = 5000
_HINTS_TO_FORESEE = 4


class Hint(NamedTuple):
    verdict: Verdict
    move: Move | None  # None when the game is won or lost
    reason: Reason[HintCode]
    plan: tuple[str, ...]  # the rest of the win, as notation
    nudge: Reason[NudgeCode]  # points at the move's aim without giving the move away
    # These three are given only for the goal "shortest".
    moves_to_win: int | None = None  # this move included; None if no win is known
    lower_bound: int | None = None  # no win is shorter; None if the game is lost
    optimal: bool | None = None  # whether `moves_to_win` meets that bound


def hint(state: State, plan: MoveList = (), limit: Limit | None = None, goal: Goal = "any") -> Hint:
    """Suggest a move. Send the last hint's `plan` back unchanged, whatever has been played since.

    With the goal "any", a plan that still wins is followed with no search. With "shortest", the
    move starts the shortest win that is known, and the plan is the win to beat.
    """
    expect("state", state, State)
    expect_choice("goal", goal, get_args(Goal))
    if limit is None and goal == "shortest":
        return advise(state, plan, limits.SHORTEST_HINT_LIMIT, goal, limits.HINT_ALLOWANCES)
    return advise(state, plan, DEFAULT_LIMIT if limit is None else limit, goal)


def advise(
    state: State, plan: MoveList, limit: Limit, goal: Goal, allowances: Allowances = UNDIVIDED
) -> Hint:
    """`hint`, with a say in how much of the limit each search for a shortest win may take."""
    budget = Budget(limit)
    requests = _readable(plan)
    if state.won:
        return _hint(Result("winnable", (), 0), reasons.game_over("won"), goal)

    win, allowance = plans.followed(state, requests), allowances.on_plan
    if not win:
        win, allowance = plans.repaired(state, requests, budget), allowances.off_plan
    if win and goal == "any":
        return _hint(Result("winnable", win), reasons.explain(state, win), goal)
    if win:
        with budget.at_most(allowance):
            best = shorten(state, win, budget)
        return _hint(best, _reason_for_shortest(state, best), goal)

    def find(position: State) -> Result:
        if goal == "shortest":
            with budget.at_most(allowance):
                return search(position, budget, goal)
        found = search(position, budget)
        if found.verdict != "winnable":
            return found
        return found._replace(moves=restyled(position, found.moves, budget))

    return _hint_without_plan(state, find, budget, goal)


def _readable(plan: MoveList) -> list[MoveRequest]:
    """A plan is only advice, so one with a word that is no move counts as none."""
    moves = listed(plan or (), "plan")
    try:
        return [as_request(move) for move in moves]
    except InvalidInputError:
        return []


def _hint_without_plan(state: State, find: Finder, budget: Budget, goal: Goal) -> Hint:
    found = loop_free_win(state, find, budget)
    if found.verdict == "unknown" and (guesses := found.moves or choices(state)):
        guess = found._replace(moves=(guesses[0],))
        return _hint(guess, reasons.best_guess(state, guesses[0]), goal)
    if found.verdict != "winnable":
        return _hint(LOST, reasons.game_over("lost"), goal)

    def later_hints() -> Iterator[Move]:
        return _later_hints(state, found.moves[0], find, budget)

    if goal == "any":
        with budget.at_most(max(_POSITIONS_TO_FORESEE, _HINTS_TO_FORESEE * budget.searched)):
            reason = reasons.explain(state, found.moves, later_hints)
    else:
        with budget.at_most(_POSITIONS_TO_FORESEE):
            reason = _reason_for_shortest(state, found, later_hints)
    advice = _hint(found, reason, goal)
    if reason.code not in ("safe_home", "finishes") and is_only_move(state, found.moves, budget):
        return advice._replace(reason=reasons.only_move(state, found.moves[0]))
    return advice


def _reason_for_shortest(state: State, best: Result, *futures: reasons.Future) -> Reason[HintCode]:
    """A win that isn't proved may yet give way to a shorter one, so it can't promise anything."""
    if not best.optimal:
        return reasons.explain(state, best.moves, lambda: ())
    return reasons.explain(state, best.moves, *futures)


def _later_hints(state: State, move: Move, find: Finder, budget: Budget) -> Iterator[Move]:
    """The hints that a player who sends no plan will get after this one, while the budget lasts."""
    while not (state := make_move(state, move)).won:
        if automatic := next_autoplay(state):  # hints start with these, so no search is needed
            move = automatic
        else:
            found = loop_free_win(state, find, budget)
            # If the budget has run out, a request with a budget of its own might choose otherwise.
            if found.verdict != "winnable" or budget.spent:
                return
            move = found.moves[0]
        yield move


def _hint(result: Result, reason: Reason[HintCode], goal: Goal) -> Hint:
    move = result.moves[0] if result.moves else None
    plan = tuple([later.notation for later in result.moves[1:]])
    advice = Hint(result.verdict, move, reason, plan, nudge=nudge_for(reason, move))
    if goal == "any":
        return advice
    length = len(result.moves) if result.verdict == "winnable" else None
    return advice._replace(
        moves_to_win=length, lower_bound=result.lower_bound, optimal=result.optimal
    )
