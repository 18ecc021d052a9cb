"""Records: the moves of a game as one text, written here or by another program."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from kingcell.formats.pasted import plain
from kingcell.formats.record.dialects import DIALECTS, Dialect, Replay, replay
from kingcell.formats.record.text import WORD, WrittenMove, written_moves
from kingcell.game.errors import Defect, IllegalMoveError, InvalidInputError, expect, expect_choice
from kingcell.game.moves import Move
from kingcell.game.notation import parse_move
from kingcell.game.play import Played
from kingcell.game.state import State

_MOVES_PER_LINE = 10
# These bound the time spent reading, and have room for 5,000 of Freecell Solver's sentences.
_MOST_BYTES = 400_000
_MOST_WORDS = 60_000
_DIALECT_LINE = re.compile(r"(?<![^\n\r])[# \t\"]*dialect ?: *(\w+)", re.IGNORECASE)


class Record(NamedTuple):
    moves: tuple[Move, ...]  # with every automatic move spelled out
    dialect: Dialect
    state: State  # after the moves


def format_record(moves: Iterable[Move | Played | str]) -> str:
    """The moves as a record that names its dialect, so that it can be read in only one way."""
    notations = list(map(_notation, moves.split() if isinstance(moves, str) else moves))
    starts = range(0, len(notations), _MOVES_PER_LINE)
    lines = [" ".join(notations[start : start + _MOVES_PER_LINE]) for start in starts]
    return "".join(f"{line}\n" for line in ["# Dialect: standard", *lines])


def _notation(move: Move | Played | str) -> str:
    if isinstance(move, str):
        parse_move(move)  # refuses what could not be read back
        return move.strip()
    move = move.move if isinstance(move, Played) else move
    expect("move", move, Move)
    return move.notation


def parse_record(
    state: State, text: str, dialect: Dialect | None = None, max_moves: int | None = None
) -> Record:
    """Play a record from `state`, in the dialect that is named or else the one that fits.

    Raises IllegalMoveError if a move is refused, with its `index` among the written moves.
    """
    expect("state", state, State)
    expect("text", text, str)
    if max_moves is not None:
        expect("max_moves", max_moves, int)
    text = _within_size(plain(_within_size(text)))  # cleaning can make it longer
    dialects = _dialects(text, dialect)
    written = written_moves(text, state.rules.free_cells)
    if not written and not _DIALECT_LINE.search(text):
        message = (
            "The record has no moves. Write them apart, as in 26 76 5a. Freecell Solver prints "
            "them only with -m, after a win."
        )
        raise InvalidInputError(Defect("invalid_notation", message))
    _check_length(len(written), max_moves)
    chosen = _choose([replay(state, written, one) for one in dialects], written)
    _check_length(len(chosen.moves), max_moves)
    return Record(chosen.moves, chosen.dialect, chosen.state)


def _within_size(text: str) -> str:
    if len(text.encode(errors="replace")) > _MOST_BYTES or len(WORD.findall(text)) > _MOST_WORDS:
        message = f"A record has at most {_MOST_BYTES:,} bytes and {_MOST_WORDS:,} words."
        raise InvalidInputError(Defect("too_long", message))
    return text


def _dialects(text: str, named: str | None) -> list[Dialect]:
    """Those to try: the one that the caller names, or the one that the text does, or all."""
    if named is None and (line := _DIALECT_LINE.search(text)):
        named = line[1].lower()
    if named is not None:
        expect_choice("dialect", named, DIALECTS)
    return [dialect for dialect in DIALECTS if named in (None, dialect)]


def _check_length(count: int, most: int | None) -> None:
    if most is not None and count > most:
        message = f"A record has at most {most} moves, automatic ones included, not {count}."
        raise InvalidInputError(Defect("too_long", message))


def _choose(replays: list[Replay], written: list[WrittenMove]) -> Replay:
    legal = [one for one in replays if one.refusal is None]
    if not legal:
        raise _failure(replays, written)
    if wins := [one for one in legal if one.state.won]:
        return wins[0]
    if any(one.state != legal[0].state for one in legal):
        message = (
            "The record is legal in both dialects, and they end differently. Name the dialect: "
            "standard if every move is written, or microsoft if cards go home by themselves."
        )
        raise InvalidInputError(Defect("missing_field", message, ("dialect",)))
    return legal[0]


def _failure(replays: list[Replay], written: list[WrittenMove]) -> IllegalMoveError:
    """The refusal of the dialect that got further, with where it happened."""
    furthest = max(replays, key=lambda one: one.played)
    refusal, move = furthest.refusal, written[furthest.played]
    assert refusal is not None
    message = (
        f"Move {furthest.played + 1} ({move.text}, on line {move.line}) fails in the "
        f"{furthest.dialect} dialect: {refusal.message}"
    )
    if furthest.uncounted is not None:
        message += (
            f" Move {furthest.uncounted + 1} ({written[furthest.uncounted].text}) has no count, "
            "so it took one card to the empty column. For more, add the count, as in 35v2."
        )
    error = IllegalMoveError(refusal.code, message, refusal.max_run, refusal.params)
    error.index = furthest.played
    return error
