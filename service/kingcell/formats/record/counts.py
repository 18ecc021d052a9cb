"""Moves to an empty column that don't say how many cards they take."""

from collections.abc import Iterator
from typing import NamedTuple

from kingcell.formats.record.written import WrittenMove
from kingcell.game.errors import Defect, IllegalMoveError, InvalidInputError
from kingcell.game.moves import Move, make_move
from kingcell.game.notation import MoveRequest
from kingcell.game.state import State
from kingcell.game.validation import most_cards_meant, validate

_MOST_TRIES = 15_000  # the moves that are tried, in all, in search of a record's counts


class _Reading(NamedTuple):
    """One choice of counts for the moves so far, as a linked list from the last move back."""

    move: Move
    before: "_Reading | None"
    rival: "_Reading | None" = None  # another choice that leads to the same position


def win_with_counts(start: State, written: list[WrittenMove]) -> list[Move] | None:
    """The one choice of counts that wins, for a whole solution that drops them: `fc-solve -sn`."""
    homeward = sum(move.request.target_kind == "foundation" for move in written)
    if homeward < start.cards_in_play:
        return None
    readings: dict[State, _Reading | None] = {start: None}
    tries = 0
    for _, _, request in written:
        earlier, readings = readings, {}
        for state, before in earlier.items():
            for counted in _with_each_count(state, request):
                if (tries := tries + 1) > _MOST_TRIES:
                    return None
                try:
                    move = validate(state, counted)
                except IllegalMoveError:
                    continue
                after = make_move(state, move)
                readings[after] = _Reading(move, before, readings.get(after))
    for state, last in readings.items():
        if state.won:
            _check_unrivaled(last, written)
            return [reading.move for reading in _in_order(last)]
    return None


def _with_each_count(state: State, request: MoveRequest) -> Iterator[MoveRequest]:
    most = most_cards_meant(state, request)
    if most > 1:
        yield from (request._replace(size=size) for size in range(1, most + 1))
    else:
        yield request


def _in_order(last: _Reading | None) -> list[_Reading]:
    readings = []
    while last:
        readings.append(last)
        last = last.before
    return readings[::-1]


def _check_unrivaled(last: _Reading | None, written: list[WrittenMove]) -> None:
    """Refuse a win that another choice of counts also reaches, naming where the two part."""
    readings = _in_order(last)
    if rivals := [reading.rival for reading in readings if reading.rival]:
        pairs = zip(readings, _in_order(rivals[-1]), strict=False)
        index = [ours.move == theirs.move for ours, theirs in pairs].index(False)
        message = (
            f"Move {index + 1} ({written[index].text}, on line {written[index].line}) goes to an "
            "empty column with no count, and more than one count wins. Add it, as in 35v2, or run "
            "fc-solve with -snx."
        )
        raise InvalidInputError(Defect("invalid_notation", message))
