"""The ways to read written moves, which differ in what their authors take for granted."""

from contextlib import suppress
from typing import Literal, NamedTuple, get_args

from kingcell.formats.record.text import WrittenMove
from kingcell.game.autoplay import next_microsoft_autoplay
from kingcell.game.cards import DECK
from kingcell.game.errors import Defect, IllegalMoveError, InvalidInputError
from kingcell.game.moves import Move, longest_run, make_move, run_length
from kingcell.game.notation import MoveRequest
from kingcell.game.state import State
from kingcell.game.validation import validate

Dialect = Literal["standard", "microsoft"]
DIALECTS: tuple[Dialect, ...] = get_args(Dialect)

_MOST_TRIES = 5000  # of a move, while working out the counts that a record has dropped


class Replay(NamedTuple):
    dialect: Dialect
    moves: tuple[Move, ...]
    state: State
    played: int  # how many of the written moves were legal
    refusal: IllegalMoveError | None = None  # of the next one
    uncounted: int | None = None  # the last that took one card, and could have meant more


def replay(start: State, written: list[WrittenMove], dialect: Dialect) -> Replay:
    """Play as much of the record as is legal in the dialect."""
    as_written = _play(start, written, dialect)
    if as_written.uncounted is None or as_written.refusal is None:
        return as_written
    return _with_counts_restored(start, written) or as_written


def _play(state: State, written: list[WrittenMove], dialect: Dialect) -> Replay:
    moves: list[Move] = []
    uncounted = None
    for index, (_, _, request) in enumerate(written):
        if (most := _most_cards_meant(state, request)) > 1:
            if dialect == "microsoft":
                request = request._replace(size=most)
            else:
                uncounted = index
        try:
            move: Move | None = validate(state, request)
        except IllegalMoveError as refusal:
            return Replay(dialect, tuple(moves), state, index, refusal, uncounted)
        while move:
            moves.append(move)
            state = make_move(state, move)
            # A card that was taken back would only go home again.
            autoplays = dialect == "microsoft" and move.source.kind != "foundation"
            move = next_microsoft_autoplay(state) if autoplays else None
    return Replay(dialect, tuple(moves), state, len(written))


def _most_cards_meant(state: State, request: MoveRequest) -> int:
    """For a move to an empty column with no count, the longest run that may go. Otherwise 1.

    Where only a King may go, notation already says how many cards move.
    """
    source, target = request.source, request.target_slot
    if request.size or state.rules.kings_only or not source or target is None:
        return 1
    if not source.kind == request.target_kind == "column":
        return 1
    if max(source.slot, target) >= len(state.columns) or state.columns[target]:
        return 1
    run = run_length(state, state.columns[source.slot])
    return min(run, longest_run(state, into_empty_column=True))


class _Reading(NamedTuple):
    moves: tuple[Move, ...]
    unclear: int | None = None  # a move at which another count leads to the same position


def _with_counts_restored(start: State, written: list[WrittenMove]) -> Replay | None:
    """The one choice of counts that wins, for a full solution that drops them: `fc-solve -sn`."""
    homeward = sum(move.request.target_kind == "foundation" for move in written)
    if homeward < len(DECK) - sum(start.foundations):
        return None
    readings = {start: _Reading(())}
    tries = 0
    for _, _, request in written:
        tries += len(readings)
        if tries > _MOST_TRIES:
            return None
        readings = _continued(readings, request)
    for state, (moves, unclear) in readings.items():
        if state.won and unclear is not None:
            raise _unclear_count(unclear, written[unclear])
        if state.won:
            return Replay("standard", moves, state, len(written))
    return None


def _continued(readings: dict[State, _Reading], request: MoveRequest) -> dict[State, _Reading]:
    """Each reading with one more move, in each count that is legal."""
    following: dict[State, _Reading] = {}
    for state, (moves, unclear) in readings.items():
        most = _most_cards_meant(state, request)
        for size in range(1, most + 1) if most > 1 else [request.size]:
            with suppress(IllegalMoveError):
                move = validate(state, request._replace(size=size))
                after = make_move(state, move)
                reading = _Reading((*moves, move), unclear)
                if other := following.get(after):
                    same = [a == b for a, b in zip(reading.moves, other.moves, strict=True)]
                    reading = reading._replace(unclear=same.index(False))
                following[after] = reading
    return following


def _unclear_count(index: int, move: WrittenMove) -> InvalidInputError:
    message = (
        f"Move {index + 1} ({move.text}, on line {move.line}) goes to an empty column with no "
        "count, and more than one count wins. Add it, as in 35v2, or run fc-solve with -snx."
    )
    return InvalidInputError(Defect("invalid_notation", message))
