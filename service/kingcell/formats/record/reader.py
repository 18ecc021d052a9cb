"""Reading a record: checking its size, and choosing the dialect that it is written in."""

import re
from contextlib import suppress
from typing import NamedTuple

from kingcell.formats.pasted import is_over, plain
from kingcell.formats.record.dialects import DIALECTS, Dialect, Replay, replay
from kingcell.formats.record.skipped import Skipped, bounded
from kingcell.formats.record.tokens import tokenize
from kingcell.formats.record.written import WHAT_IS_READ, WrittenMove, written_moves
from kingcell.game.errors import (
    Defect,
    IllegalMoveError,
    InvalidInputError,
    expect,
    expect_choice,
    plain_int,
    quoted,
)
from kingcell.game.moves import Move
from kingcell.game.play import Played
from kingcell.game.state import State

MAX_RECORD_BYTES = 4 << 20  # `fc-solve -sam` prints about 500 bytes a move
_LONGEST_WORD = 10_000
_LONGEST_LINE = 400_000  # a line is split in one call, during which no other thread runs

_OVERLONG_WORD = re.compile(rf"(?<![^\s,;|])[^\s,;|]{{{_LONGEST_WORD + 1}}}")
_DIALECT_LINE = re.compile(r"(?<![^\n\r])[# \t\"]*+dialect ?: *(\w+)", re.IGNORECASE)


class Record(NamedTuple):
    """A record that has been played."""

    moves: tuple[Move, ...]  # with every automatic move spelled out
    dialect: Dialect
    state: State  # after the moves
    skipped: tuple[Skipped, ...]  # the text that was not read as moves
    applied: tuple[Played, ...]  # the same moves, each with whether it was automatic


def parse_record(
    state: State, text: str, dialect: Dialect | None = None, max_moves: int | None = None
) -> Record:
    """Play a record from `state`, in the dialect that is named or else the one that fits.

    Raises IllegalMoveError if a move is refused, with its `index` among the written moves.
    """
    expect("state", state, State)
    expect("text", text, str)
    if (max_moves := plain_int(max_moves)) is not None:
        expect("max_moves", max_moves, int)
    text = _within_size(plain(_within_size(text)))  # cleaning can make it longer
    dialect_line = _DIALECT_LINE.search(text)
    dialects = _dialects(dialect_line[1].lower() if dialect is None and dialect_line else dialect)
    lines = list(tokenize(text))

    def play(written: list[WrittenMove], passed_over: list[Skipped]) -> Record:
        skipped = bounded(passed_over)
        if not written and not dialect_line:
            raise _no_moves(skipped)
        _check_length(len(written), max_moves)
        chosen = _choose(state, written, dialects)
        _check_length(len(chosen.applied), max_moves)
        moves = tuple(played.move for played in chosen.applied)
        return Record(moves, chosen.dialect, chosen.state, skipped, chosen.applied)

    try:
        found = written_moves(lines, state.rules.free_cells, strict=True)
    except InvalidInputError:
        # Text that only looked like a move can't have been one, if the game is won without it.
        with suppress(InvalidInputError, IllegalMoveError):
            lenient = play(*written_moves(lines, state.rules.free_cells, strict=False))
            if lenient.state.won:
                return lenient
        raise
    return play(*found)


def _within_size(text: str) -> str:
    if is_over(text, MAX_RECORD_BYTES):
        message = f"A record is at most {MAX_RECORD_BYTES >> 20} MiB of text."
        raise InvalidInputError(Defect("too_long", message))
    if max(map(len, text.splitlines()), default=0) > _LONGEST_LINE:
        message = f"A line of a record has at most {_LONGEST_LINE:,} characters."
        raise InvalidInputError(Defect("too_long", message))
    if _OVERLONG_WORD.search(text):
        message = f"A record has at most {_LONGEST_WORD:,} characters without a space or a comma."
        raise InvalidInputError(Defect("too_long", message))
    return text


def _dialects(named: str | None) -> list[Dialect]:
    if named is not None:
        expect_choice("dialect", named, DIALECTS)
    return [dialect for dialect in DIALECTS if named in (None, dialect)]


def _no_moves(skipped: tuple[Skipped, ...]) -> InvalidInputError:
    finding = "The record has no moves."
    if skipped:
        line, text, reason = skipped[0]
        finding = f"No moves could be read. Line {line}, {quoted(text)}, was taken for a {reason}."
    return InvalidInputError(Defect("invalid_notation", f"{finding} {WHAT_IS_READ}"))


def _check_length(count: int, most: int | None) -> None:
    if most is not None and count > most:
        message = f"A record has at most {most} moves, automatic ones included, not {count}."
        raise InvalidInputError(Defect("too_long", message))


def _choose(state: State, written: list[WrittenMove], dialects: list[Dialect]) -> Replay:
    """The first dialect that wins, or else the only way to read an unfinished game."""
    replays = []
    for dialect in dialects:
        replays.append(replay(state, written, dialect))
        if replays[-1].refusal is None and replays[-1].state.won:
            return replays[-1]
    legal = [one for one in replays if one.refusal is None]
    if not legal:
        raise _failure(replays, written)
    # An unfinished game is taken for FreeCell Pro's only if no other dialect can read it.
    legal = [one for one in legal if one.dialect != "freecell_pro"] or legal
    if any(one.state != legal[0].state for one in legal):
        message = (
            "The record is legal in more than one dialect, and they end differently. Name the "
            "dialect: standard if every move is written, microsoft if cards go home by themselves, "
            "or freecell_pro if that program saved it."
        )
        raise InvalidInputError(Defect("missing_field", message, ("dialect",)))
    return legal[0]


def _failure(replays: list[Replay], written: list[WrittenMove]) -> IllegalMoveError:
    """The refusal of the dialect that got furthest, with where it happened."""
    furthest = max(replays, key=lambda one: one.played)
    refusal, move = furthest.refusal, written[furthest.played]
    assert refusal is not None
    refusal.index = furthest.played
    refusal.detail = (
        f"Move {furthest.played + 1} ({move.text}, on line {move.line}) fails in the "
        f"{furthest.dialect} dialect: {refusal.message}"
    )
    if furthest.uncounted is not None:
        refusal.detail += (
            f" Move {furthest.uncounted + 1} ({written[furthest.uncounted].text}) has no count, "
            "so it took one card to the empty column. For more, add the count, as in 35v2."
        )
    return refusal
