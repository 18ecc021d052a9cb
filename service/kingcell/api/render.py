"""Values as the plain dicts that go out. schemas/answers.py describes them for the spec."""

from functools import cache, lru_cache
from typing import Any

import orjson

from kingcell.coach import Analysis, Hint, Review
from kingcell.game.autoplay import can_finish
from kingcell.game.cards import SUITS
from kingcell.game.errors import IllegalMoveError
from kingcell.game.moves import Move, legal_moves, status
from kingcell.game.piles import Pile
from kingcell.game.state import State
from kingcell.solver import Solution

Json = dict[str, Any]


def state_json(state: State) -> Json:
    clubs, diamonds, hearts, spades = state.foundations
    return {
        "rules": state.rules,  # orjson writes a dataclass as an object
        "columns": state.columns,
        "cells": state.cells,
        "foundations": {"C": clubs, "D": diamonds, "H": hearts, "S": spades},
    }


def move_json(move: Move, **members: Any) -> Json:
    if move.reorders:
        members["reorders"] = True
    return {
        "notation": move.notation,
        "from": _pile_json(move.source),
        "to": _pile_json(move.target),
        "cards": move.cards,
        **members,
    }


@cache
def _pile_json(pile: Pile) -> Json:
    if pile.kind == "foundation":
        return {"pile": pile.kind, "suit": SUITS[pile.slot]}
    return {"pile": pile.kind, "index": pile.slot}


@lru_cache(maxsize=1 << 14)
def _written(move: Move) -> orjson.Fragment:
    """Moves are most of a position's bytes, and the same few thousand recur."""
    # Copied, since orjson's own bytes keep its whole buffer.
    return orjson.Fragment(orjson.dumps(move_json(move)).decode())


def position_json(state: State) -> Json:
    moves = legal_moves(state)
    any_goes_home = bool(moves) and moves[0].target.kind == "foundation"
    return {
        "state": state_json(state),
        "moves": list(map(_written, moves)),
        "status": status(state, moves),
        "can_finish": any_goes_home and can_finish(state),
    }


def refusal_json(error: IllegalMoveError) -> Json:
    reason: Json = {"code": error.code, "message": error.message}
    if error.max_run is not None:
        reason["max_run"] = error.max_run
    return reason


def solution_json(solution: Solution) -> Json:
    return {
        "verdict": solution.verdict,
        "moves": [move_json(move) for move in solution.moves],
        "optimal": solution.optimal,
        "searched": solution.searched,
        "elapsed_ms": round(solution.elapsed_ms, 3),
    }


def hint_json(hint: Hint) -> Json:
    return {
        "verdict": hint.verdict,
        "move": hint.move and move_json(hint.move),
        "reason": hint.reason._asdict(),
        "plan": hint.plan,
    }


def analysis_json(analysis: Analysis) -> Json:
    moves = [
        move_json(rated.move, verdict=rated.verdict, moves_to_win=rated.moves_to_win)
        for rated in analysis.moves
    ]
    return {"verdict": analysis.verdict, "moves": moves}


def review_json(review: Review) -> Json:
    losing, better = review.losing_move, review.better_move
    return {
        "start_verdict": review.start_verdict,
        "status": review.status,
        "verdict": review.verdict,
        "last_winnable": review.last_winnable,
        "state": review.state and state_json(review.state),
        "losing_move": losing and move_json(losing, index=review.last_winnable),
        "better_move": better and move_json(better),
    }
