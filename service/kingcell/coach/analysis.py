"""A verdict for every legal move, and the length of a win by it."""

from typing import NamedTuple, get_args

from kingcell.coach.choices import choices
from kingcell.coach.limits import REVIEW_LIMIT
from kingcell.coach.reuse import win_after
from kingcell.coach.rounds import Rounds
from kingcell.game.errors import expect, expect_choice
from kingcell.game.moves import Move, legal_moves, make_move
from kingcell.game.state import State
from kingcell.game.unordered import effect, effects
from kingcell.solver.limit import Budget, Limit
from kingcell.solver.result import LOST, Goal, Result, Verdict

_BEST_FIRST = {"winnable": 0, "unknown": 1, "unwinnable": 2}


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
    rounds = Rounds(REVIEW_LIMIT if limit is None else limit)
    if state.won:
        return Analysis("winnable", ())
    here = rounds.search_start(state, goal)
    after = {move: _inherited(state, here, move, goal, rounds.budget) for move in choices(state)}
    for _ in rounds:
        open_ = [m for m in after if rounds.is_open(make_move(state, m), after[m], goal)]
        if not open_:
            break
        for move in open_:
            nearby_win = effects(state, _best(after).moves) if goal == "shortest" else ()
            after[move] = rounds.improve(make_move(state, move), after[move], nearby_win)

    here, by_effect = _best(after), {effect(state, move): after[move] for move in after}
    moves = [
        _rated(move, here if move.reorders else by_effect[effect(state, move)])
        for move in legal_moves(state)
    ]
    return Analysis(here.verdict, tuple(sorted(moves, key=_rank)))


def _inherited(state: State, here: Result, move: Move, goal: Goal, budget: Budget) -> Result:
    """What the result for a position shows of the position after a move."""
    if here.lower_bound is None:
        return LOST
    # Adapting the win to another move takes longer than finding just any win after it.
    adapts = here.verdict == "winnable" and (goal == "shortest" or move == here.moves[0])
    win = win_after(state, here.moves, move, budget) if adapts else None
    return Result("unknown" if win is None else "winnable", win or (), here.lower_bound - 1)


def _best(after: dict[Move, Result]) -> Result:
    """What the results after all the moves show of the position before them."""
    bounds = [result.lower_bound for result in after.values() if result.lower_bound is not None]
    wins = [(move, *result.moves) for move, result in after.items() if result.verdict == "winnable"]
    if not bounds:
        return LOST
    return Result(
        "winnable" if wins else "unknown", min(wins, key=len, default=()), 1 + min(bounds)
    )


def _rated(move: Move, after: Result) -> RatedMove:
    length = 1 + len(after.moves) if after.verdict == "winnable" else None
    bound = None if after.lower_bound is None else 1 + after.lower_bound
    return RatedMove(move, after.verdict, length, bound, after.optimal)


def _rank(rated: RatedMove) -> tuple[int, ...]:
    lengths = rated.moves_to_win or 0, rated.lower_bound or 0
    return _BEST_FIRST[rated.verdict], *lengths, rated.move.reorders
