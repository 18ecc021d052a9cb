"""A position: a state, with all that a front end needs to draw a turn."""

from typing import NamedTuple

from kingcell.game.autoplay import can_finish
from kingcell.game.moves import Move, Status, legal_moves, status
from kingcell.game.state import State


class Position(NamedTuple):
    state: State
    moves: list[Move]
    status: Status
    can_finish: bool


def position_of(state: State) -> Position:
    moves = legal_moves(state)
    any_goes_home = bool(moves) and moves[0].target.kind == "foundation"
    return Position(state, moves, status(state, moves), any_goes_home and can_finish(state))
