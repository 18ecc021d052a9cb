"""Playing a list of moves."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, Literal, NamedTuple, get_args

from kingcell.game.autoplay import next_autoplay, next_microsoft_autoplay
from kingcell.game.errors import (
    Defect,
    IllegalMoveError,
    InvalidInputError,
    expect,
    expect_choice,
    wrong_type,
)
from kingcell.game.moves import Move, make_move
from kingcell.game.notation import MoveRequest
from kingcell.game.state import State
from kingcell.game.validation import AnyMove, as_request, most_cards_meant, validate

Autoplay = Literal["none", "safe", "microsoft"]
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

    Autoplay follows each move but a take-back, and runs once if there are no moves.

    Solutions for Microsoft FreeCell write "27" for a whole run that goes to an empty column, where
    our notation means one card. With `microsoft`, moves that fail as written are tried that way.
    """
    expect("state", state, State)
    expect_choice("autoplay", autoplay, AUTOPLAYS)
    requests = listed(moves)
    try:
        return _play(state, requests, autoplay, whole_runs=False)
    except IllegalMoveError as as_written:
        if autoplay != "microsoft":
            raise
        try:
            return _play(state, requests, autoplay, whole_runs=True)
        except IllegalMoveError as with_runs:
            raise max(as_written, with_runs, key=lambda error: error.index or 0) from None


def _play(state: State, requests: list[AnyMove], autoplay: Autoplay, whole_runs: bool) -> Outcome:
    applied: list[Played] = []
    for index, request in enumerate(map(as_request, requests)):
        if whole_runs and (most := most_cards_meant(state, request)) > 1:
            request = request._replace(size=most)
        try:
            move = validate(state, request)
        except IllegalMoveError as error:
            error.index = index
            raise
        state = make_move(state, move)
        applied.append(Played(move, auto=False))
        if move.source.kind != "foundation":  # a card that is taken back would only go home again
            state = _autoplay(state, autoplay, applied)
    if not applied:
        state = _autoplay(state, autoplay, applied)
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


def _autoplay(state: State, autoplay: Autoplay, applied: list[Played]) -> State:
    next_move = next_autoplay if autoplay == "safe" else next_microsoft_autoplay
    while autoplay != "none" and (move := next_move(state)):
        state = make_move(state, move)
        applied.append(Played(move, auto=True))
    return state
