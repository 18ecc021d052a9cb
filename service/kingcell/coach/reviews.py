"""Reviewing a game: finding the move that lost it, and grading the others."""

import math
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple, get_args

from kingcell.coach.best_win import best_win
from kingcell.coach.bisection import Bisection
from kingcell.coach.grading import Grader
from kingcell.coach.limits import PAR_POSITIONS, REVIEW_LIMIT, STEPS_POSITIONS, effort_for
from kingcell.coach.no_loops import loop_free_win
from kingcell.coach.position_graph import PositionGraph
from kingcell.coach.reports import Report, report_on
from kingcell.coach.rounds import Rounds
from kingcell.game.errors import Defect, IllegalMoveError, InvalidInputError, expect, expect_choice
from kingcell.game.moves import Move, Status, make_move, status
from kingcell.game.play import Autoplay, MoveList, apply, listed
from kingcell.game.state import State
from kingcell.solver.limit import Budget, Limit
from kingcell.solver.result import Goal, Moves, Result, StoppedBy, Verdict


class Review(NamedTuple):
    start_verdict: Verdict
    status: Status  # at the end
    verdict: Verdict  # at the end
    last_winnable: int | None  # the moves made, automatic ones too, when a win was last known
    state: State | None  # the position then
    losing_move: Move | None  # the move played next, if it is proved to lose
    better_move: Move | None  # a move from `state` that would have kept the win
    report: Report | None  # only for the goal "shortest"
    stopped_by: StoppedBy | None  # the limit that left something undecided or unproved


def review(
    state: State,
    moves: MoveList,
    limit: Limit | None = None,
    goal: Goal = "shortest",
    plan: MoveList = (),
    autoplay: Autoplay = "none",
) -> Review:
    """Replay a game as `apply` would, find where it stopped being winnable, and grade each move.

    The goal "any" leaves out the grades, which are the `report`. `plan` is a known win from
    `state`, which the report's par will not be above.
    """
    expect_choice("goal", goal, get_args(Goal))
    limit = REVIEW_LIMIT if limit is None else limit
    expect("limit", limit, Limit)
    budget = Budget(limit)
    played = apply(state, moves, autoplay).applied
    states = list(accumulate((move for move, _ in played), make_move, initial=state))
    rounds = Rounds(budget)
    known = Bisection(states, rounds)
    known_win = _checked(state, plan)
    if known_win and known.last_winnable < 0:
        known.last_winnable, known.win = 0, known_win

    graph = par = None
    if goal == "shortest":
        par = _search_par(state, limit, budget)
        graph = PositionGraph(states, [move for move, _ in played], budget)
        _grade(states, graph, par, known_win, known, rounds)
    else:
        for _ in rounds:
            known.narrow()
            if known.is_finished:
                break

    last = known.last_winnable
    decided = known.first_lost == last + 1
    blamed = decided and 0 <= last < len(played)
    saving_win = _as_hinted(states[last], known.win, goal, limit, budget) if blamed else ()
    report = None
    if graph:
        if blamed:
            graph.add_win_from(last, states[last], saving_win)
        report = report_on(states, played, graph.visits, known.first_lost, saving_win)
    complete = report.exact if report else decided
    return Review(
        start_verdict=known.verdict_at(0),
        status=status(states[-1]),
        verdict=known.verdict_at(len(played)),
        last_winnable=last if last >= 0 else None,
        state=states[last] if last >= 0 else None,
        losing_move=played[last].move if blamed else None,
        better_move=saving_win[0] if blamed else None,
        report=report,
        stopped_by=None if complete else _cause(budget.stopped_by, par and par.stopped_by),
    )


def _search_par(state: State, limit: Limit, budget: Budget) -> Result:
    """Search the start on its share of the limit, in a way that knows nothing of the moves.

    The budget loses that whole share, so that what is left doesn't depend on what was remembered.
    """
    share = Fraction(PAR_POSITIONS, PAR_POSITIONS + STEPS_POSITIONS)
    positions = int(share * budget.positions)
    budget.searched += positions
    time_ms = limit.time_ms and float(share) * limit.time_ms
    return best_win(
        state, positions, positions, Budget(replace(limit, time_ms=time_ms, positions=None))
    )


def _as_hinted(state: State, win: Moves, goal: Goal, limit: Limit, budget: Budget) -> Moves:
    """The win that a hint gives from here, unless this one is shorter."""
    time_ms = limit.time_ms and max(0, limit.time_ms - budget.elapsed_ms)
    clock = Budget(replace(limit, time_ms=time_ms, positions=None))
    hinted = loop_free_win(state, effort_for(goal).within(budget.positions), clock)
    return hinted.moves if hinted.verdict == "winnable" and len(hinted.moves) <= len(win) else win


def _cause(*causes: StoppedBy | None) -> StoppedBy:
    """Time is named if it had any part, since only then may the same request answer otherwise."""
    return "time" if "time" in causes else next(filter(None, causes), "memory")


def _checked(state: State, plan: MoveList) -> Moves:
    requests = listed(plan, "plan")
    try:
        end, applied = apply(state, requests)
    except IllegalMoveError as error:
        message = f"The plan has an illegal move. {error}"
        path = ("plan", error.index or 0)
        raise InvalidInputError(Defect("invalid_value", message, path)) from error
    if requests and not end.won:
        message = "The plan doesn't win. Give every move from the start, those to a foundation too."
        raise InvalidInputError(Defect("invalid_value", message, ("plan",)))
    return tuple(move for move, _ in applied)


def _grade(
    states: list[State],
    graph: PositionGraph,
    par: Result,
    plan: Moves,
    known: Bisection,
    rounds: Rounds,
) -> None:
    """Fill in the graph's wins and bounds, and the bisection's verdicts."""

    def share_verdicts() -> None:
        """The bisection and the grader each find wins that the other can use."""
        if known.last_winnable >= 0:
            graph.add_win_from(known.last_winnable, states[known.last_winnable], known.win)
        last = sum(visit.length < math.inf for visit in graph.visits) - 1
        if last >= 0:
            known.last_winnable, known.win = last, graph.visits[last].best_win()

    start = graph.visits[0]
    if par.lower_bound is None:
        known.first_lost = 0
    else:
        graph.add_bound(start.position, par.lower_bound - len(start.autoplay))
    for win in filter(None, (par.moves if par.verdict == "winnable" else (), plan)):
        graph.add_win_from(0, states[0], win)
    share_verdicts()
    grader = Grader(graph, rounds)
    # They take turns, so that one undecided position can't use the whole limit.
    for _ in rounds:
        known.narrow()
        share_verdicts()
        grader.improve()
        share_verdicts()
        if known.is_finished and grader.is_finished:
            break
