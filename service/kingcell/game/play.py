"""Playing a list of moves."""

from collections.abc import Iterable
from typing import Literal, NamedTuple, get_args

from kingcell.game.autoplay import next_autoplay
from kingcell.game.errors import Defect, IllegalMoveError, InvalidInputError, expect, quoted
from kingcell.game.moves import Move, make_move
from kingcell.game.state import State
from kingcell.game.validation import AnyMove, validate

Autoplay = Literal["none", "safe"]
AUTOPLAYS: tuple[Autoplay, ...] = get_args(Autoplay)


class Played(NamedTuple):
    move: Move
    auto: bool


class Outcome(NamedTuple):
    state: State
    applied: tuple[Played, ...]


def apply(state: State, moves: Iterable[AnyMove | Played], autoplay: Autoplay = "none") -> Outcome:
    """Play all the moves, or raise IllegalMoveError with the `index` of the first refused.

    Safe autoplay follows each move but a take-back, and runs once if there are no moves.
    """
    expect("state", state, State)
    if autoplay not in AUTOPLAYS:
        message = f"{quoted(autoplay)} is not a kind of autoplay. Choose none or safe."
        raise InvalidInputError(Defect("invalid_value", message))
    applied: list[Played] = []
    for index, request in enumerate(moves.split() if isinstance(moves, str) else moves):
        try:
            move = validate(state, request.move if isinstance(request, Played) else request)
        except IllegalMoveError as error:
            error.index = index
            raise
        state = make_move(state, move)
        applied.append(Played(move, auto=False))
        if autoplay == "safe" and move.source.kind != "foundation":
            state = _autoplay(state, applied)
    if autoplay == "safe" and not applied:
        state = _autoplay(state, applied)
    return Outcome(state, tuple(applied))


def _autoplay(state: State, applied: list[Played]) -> State:
    while move := next_autoplay(state):
        state = make_move(state, move)
        applied.append(Played(move, auto=True))
    return state
