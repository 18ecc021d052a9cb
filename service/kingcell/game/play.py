"""Playing a list of moves."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, Literal, NamedTuple, get_args

from kingcell.game.autoplay import next_autoplay
from kingcell.game.errors import (
    Defect,
    IllegalMoveError,
    InvalidInputError,
    expect,
    quoted,
    wrong_type,
)
from kingcell.game.moves import Move, make_move
from kingcell.game.notation import MoveRequest
from kingcell.game.state import State
from kingcell.game.validation import AnyMove, validate

Autoplay = Literal["none", "safe"]
AUTOPLAYS: tuple[Autoplay, ...] = get_args(Autoplay)

MOST_MOVES = 100_000  # in one list


class Played(NamedTuple):
    move: Move
    auto: bool


class Outcome(NamedTuple):
    state: State
    applied: tuple[Played, ...]


# A list of moves, one move, or notation with spaces between the moves.
MoveList = Iterable[AnyMove | Played] | AnyMove | Played


def apply(state: State, moves: MoveList, autoplay: Autoplay = "none") -> Outcome:
    """Play all the moves, or raise IllegalMoveError with the `index` of the first refused.

    Safe autoplay follows each move but a take-back, and runs once if there are no moves.
    """
    expect("state", state, State)
    if autoplay not in AUTOPLAYS:
        message = f"{quoted(autoplay)} is not a kind of autoplay. Choose none or safe."
        raise InvalidInputError(Defect("invalid_value", message))
    applied: list[Played] = []
    for index, request in enumerate(listed(moves)):
        try:
            move = validate(state, request)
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


def listed(moves: MoveList, name: str = "moves") -> list[AnyMove]:
    """A caller's moves as a list. `name` is what an error calls the argument."""
    if isinstance(moves, str):
        moves = moves.split(maxsplit=MOST_MOVES)
    elif isinstance(moves, Move | MoveRequest | Played):  # tuples, but not lists of moves
        moves = [moves]
    elif not isinstance(moves, Iterable):
        raise wrong_type(name, moves, "a list of moves")
    found: list[Any] = list(islice(moves, MOST_MOVES + 1))
    if len(found) > MOST_MOVES:
        message = f"{name} can have at most {MOST_MOVES} moves."
        raise InvalidInputError(Defect("invalid_value", message, (name,)))
    return [move.move if isinstance(move, Played) else move for move in found]


def _autoplay(state: State, applied: list[Played]) -> State:
    while move := next_autoplay(state):
        state = make_move(state, move)
        applied.append(Played(move, auto=True))
    return state
