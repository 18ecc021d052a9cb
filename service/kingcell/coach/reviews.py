"""Reviewing a game: finding the move that lost it, and grading the others."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple, get_args

from kingcell.coach.grading import grade
from kingcell.coach.limits import REVIEW_LIMIT, effort_for
from kingcell.coach.no_loops import loop_free_win
from kingcell.coach.position_graph import PositionGraph
from kingcell.coach.reports import Report, report_on
from kingcell.coach.rounds import Rounds
from kingcell.game.errors import Defect, IllegalMoveError, InvalidInputError, expect_choice
from kingcell.game.moves import Move, Status, make_move, status
from kingcell.game.play import Autoplay, MoveList, Played, apply, listed
from kingcell.game.state import State
from kingcell.solver.limit import Limit
from kingcell.solver.result import Goal, Moves, StoppedBy, Verdict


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
    rounds = Rounds(REVIEW_LIMIT if limit is None else limit)
    played = _replayed(state, moves, autoplay)
    known_win = _checked(state, plan)
    states = list(accumulate((move for move, _ in played), make_move, initial=state))
    graph = PositionGraph(states, [move for move, _ in played], rounds.budget)
    par, start = None, graph.visits[0].position
    if goal == "shortest":
        graph.learn(start, par := rounds.search_start(start.state, goal))
    if known_win:
        graph.add_win_from(0, state, known_win)
    grade(graph, rounds, goal)

    last = graph.last_winnable
    saving_win: Moves = ()
    if not graph.undecided() and 0 <= last < len(played):
        # Prefer the win that a hint gives here, so that the two suggest one move.
        effort = effort_for(goal).within(rounds.budget.positions)
        hinted = loop_free_win(states[last], effort, rounds.clock())
        saving_win = graph.visits[last].best_win()
        if hinted.verdict == "winnable" and len(hinted.moves) <= len(saving_win):
            graph.add_win_from(last, states[last], saving_win := hinted.moves)
    report = report_on(states, played, graph, saving_win) if par else None
    complete = report.exact if report else not graph.undecided()
    return Review(
        start_verdict=graph.verdict_at(0),
        status=status(states[-1]),
        verdict=graph.verdict_at(len(played)),
        last_winnable=last if last >= 0 else None,
        state=states[last] if last >= 0 else None,
        losing_move=played[last].move if saving_win else None,
        better_move=saving_win[0] if saving_win else None,
        report=report,
        stopped_by=None if complete else _cause(rounds.budget.stopped_by, par and par.stopped_by),
    )


def _replayed(state: State, moves: MoveList, autoplay: Autoplay) -> Sequence[Played]:
    """In a game that is spelled out, as `apply` and a record give it, automatic moves stay so."""
    applied = apply(state, moves, autoplay).applied
    if autoplay != "none" or not isinstance(moves, Sequence):
        return applied
    marked = {
        index for index, given in enumerate(moves) if isinstance(given, Played) and given.auto
    }
    return [
        Played(move, index in marked and move.target.kind == "foundation")
        for index, (move, _) in enumerate(applied)
    ]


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
