"""Reviewing a game: finding the move that lost it, and grading the others."""

import math
from itertools import accumulate
from typing import NamedTuple, get_args

from kingcell.coach.bisection import Bisection
from kingcell.coach.grading import Grader
from kingcell.coach.limits import SHORTEST_REVIEW_LIMIT
from kingcell.coach.position_graph import PositionGraph
from kingcell.coach.reports import Report, report_on
from kingcell.coach.rounds import Rounds
from kingcell.game.errors import Defect, IllegalMoveError, InvalidInputError, expect_choice
from kingcell.game.moves import Move, Status, make_move, status
from kingcell.game.play import MoveList, apply, listed
from kingcell.game.state import State
from kingcell.solver.limit import DEFAULT_LIMIT, Budget, Limit
from kingcell.solver.result import Goal, Moves, StoppedBy, Verdict


class Review(NamedTuple):
    start_verdict: Verdict
    status: Status  # at the end
    verdict: Verdict  # at the end
    last_winnable: int | None  # the moves played when the game was last known to be winnable
    state: State | None  # the position then
    losing_move: Move | None  # the move played next, if it is proved to lose
    better_move: Move | None  # a move from `state` that would have kept the win
    report: Report | None = None  # only for the goal "shortest"
    stopped_by: StoppedBy | None = None  # the limit that left something undecided or unproved


def review(
    state: State,
    moves: MoveList,
    limit: Limit | None = None,
    goal: Goal = "any",
    plan: MoveList = (),
) -> Review:
    """Replay a game, with no autoplay, and find where it stopped being winnable.

    The goal "shortest" also grades each move, in `report`. `plan` is a known win from `state`,
    which the report's par will not be above.
    """
    expect_choice("goal", goal, get_args(Goal))
    if limit is None:
        limit = SHORTEST_REVIEW_LIMIT if goal == "shortest" else DEFAULT_LIMIT
    rounds = Rounds(Budget(limit))
    played = [move for move, _ in apply(state, moves).applied]
    known_win = _checked(state, plan)
    states = list(accumulate(played, make_move, initial=state))
    known = Bisection(states, rounds)
    if known_win and known.last_winnable < 0:
        known.last_winnable, known.win = 0, known_win

    report, unfinished = None, None
    if goal == "shortest":
        report, unfinished = _graded(states, played, known_win, known, rounds)
    else:
        for _ in rounds:
            known.narrow()
            if known.is_finished:
                break

    last = known.last_winnable
    decided = known.first_lost == last + 1
    blamed = decided and 0 <= last < len(played)
    complete = report.exact if report else decided
    return Review(
        start_verdict=known.verdict_at(0),
        status=status(states[-1]),
        verdict=known.verdict_at(len(played)),
        last_winnable=last if last >= 0 else None,
        state=states[last] if last >= 0 else None,
        losing_move=played[last] if blamed else None,
        better_move=known.win[0] if blamed else None,
        report=report,
        stopped_by=None if complete else _cause(rounds.budget.stopped_by, unfinished),
    )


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


def _graded(
    states: list[State], played: list[Move], known_win: Moves, known: Bisection, rounds: Rounds
) -> tuple[Report, StoppedBy | None]:
    """The report, and the limit that cut the search for par short, if one did."""
    graph = PositionGraph(states, played, rounds.budget)
    grader = Grader(graph, rounds)

    def share_verdicts() -> None:
        """The bisection and the grader each find wins that the other can use."""
        if known.last_winnable >= 0:
            graph.add_win_from(known.last_winnable, states[known.last_winnable], known.win)
        last = sum(visit.length < math.inf for visit in graph.visits) - 1
        if last >= 0:
            known.last_winnable, known.win = last, graph.visits[last].best_win()

    if grader.search_par(states[0], known_win).verdict == "unwinnable":
        known.first_lost = 0
    share_verdicts()
    # They take turns, so that one undecided position can't use the whole limit.
    for _ in rounds:
        known.narrow()
        share_verdicts()
        grader.improve()
        share_verdicts()
        if known.is_finished and grader.is_finished:
            break
    return report_on(states, played, graph.visits, known.first_lost), grader.par_stopped_by
