"""The first move of the shortest win that is known, with its reason."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple, get_args

from kingcell.coach import plans, reasons
from kingcell.coach.best_win import shortened
from kingcell.coach.choices import choices
from kingcell.coach.limits import BACKSTOP_MS, Effort, effort_for
from kingcell.coach.no_loops import loop_free_win
from kingcell.coach.nudges import NudgeCode, nudge_for
from kingcell.coach.reasons import HintCode, Reason
from kingcell.game.errors import expect, expect_choice
from kingcell.game.moves import Move, make_move
from kingcell.game.play import MoveList
from kingcell.game.state import State
from kingcell.game.unordered import effect
from kingcell.solver.limit import Budget, Limit
from kingcell.solver.result import Goal, Result, Verdict
from kingcell.solver.solution import probe

# A shorter time is kept to by counting positions: a search that the clock stops may give no move.
_LEAST_TIME_MS = 1000
_POSITIONS_TO_FORESEE = 2000  # for each later hint that a promise depends on
_POSITIONS_PER_REFUTATION = 300


class Hint(NamedTuple):
    verdict: Verdict
    move: Move | None  # None when the game is won or lost, or there is not even a guess
    reason: Reason[HintCode]
    plan: tuple[str, ...]  # the rest of the win, as notation
    nudge: Reason[NudgeCode]  # points at the move's aim without giving the move away
    moves_to_win: int | None  # this move included; None if no win is known
    lower_bound: int | None  # no win is shorter; None if the game is lost
    optimal: bool  # whether `moves_to_win` meets that bound


def hint(
    state: State, plan: MoveList = (), limit: Limit | None = None, goal: Goal = "shortest"
) -> Hint:
    """Suggest a move. Send the last hint's `plan` back unchanged, whatever has been played since.

    A plan that still wins is the win to beat. The goal "any" searches far less, and follows a plan
    as it is. The limit's `positions` bound each search, and ruling out a loop may take several.
    """
    expect("state", state, State)
    expect_choice("goal", goal, get_args(Goal))
    if limit is None:
        return advise(state, plan, effort_for(goal), Limit(BACKSTOP_MS))
    expect("limit", limit, Limit)
    time_ms = math.inf if limit.time_ms is None else limit.time_ms
    return advise(state, plan, effort_for(goal, time_ms, limit.positions), limit)


def advise(state: State, plan: MoveList, effort: Effort, limit: Limit) -> Hint:
    """`hint`, where `effort` counts the positions, and `limit` bounds only time and memory."""
    time_ms = None if limit.time_ms is None else max(limit.time_ms, _LEAST_TIME_MS)
    budget = Budget(replace(limit, time_ms=time_ms, positions=None))
    if planned := plans.win_from(state, plan):
        best = shortened(state, planned, effort.on_plan, budget)
    else:
        best = loop_free_win(state, effort, budget)
    move = best.moves[0] if best.moves else None

    def unplanned_hints() -> Iterator[Move]:
        return _later_hints(state, best.moves[0], effort, budget)

    if move is None:
        reason = reasons.no_move(best.verdict)
    elif best.verdict == "unknown":
        reason = reasons.best_guess(state, move)
    elif not _will_stand(best, effort):
        reason = reasons.explain(state, best.moves, lambda: ())  # so it promises nothing
    else:
        reason = reasons.explain(state, best.moves, *([] if planned else [unplanned_hints]))
    nudge = nudge_for(reason, move)
    needs_saying = best.verdict == "winnable" and reason.code not in ("safe_home", "finishes")
    if move and needs_saying and _is_only_move(state, move, effort, budget):
        reason = reasons.only_move(state, move)
    return Hint(
        best.verdict,
        move,
        reason,
        plan=tuple(later.notation for later in best.moves[1:]),
        nudge=nudge,
        moves_to_win=len(best.moves) if best.verdict == "winnable" else None,
        lower_bound=best.lower_bound,
        optimal=best.optimal,
    )


def _will_stand(win: Result, effort: Effort) -> bool:
    """Whether no later hint can replace this win by a shorter one."""
    return win.verdict == "winnable" and (win.optimal or not effort.on_plan)


def _later_hints(state: State, move: Move, effort: Effort, budget: Budget) -> Iterator[Move]:
    """The next hints of a player who sends no plan, for as long as short searches can tell."""
    while not (state := make_move(state, move)).won:
        found = loop_free_win(state, effort.within(_POSITIONS_TO_FORESEE), budget)
        if not _will_stand(found, effort):
            return
        yield (move := found.moves[0])


def _is_only_move(state: State, move: Move, effort: Effort, budget: Budget) -> bool:
    """Whether every other move is quickly proved to lose."""
    positions = min(_POSITIONS_PER_REFUTATION, effort.most)
    return all(
        probe(make_move(state, other), budget, positions).verdict == "unwinnable"
        for other in choices(state)
        if effect(state, other) != effect(state, move)
    )
