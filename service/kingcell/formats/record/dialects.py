"""The ways to play written moves, which differ in what their authors take for granted."""

from typing import Literal, NamedTuple, get_args

from kingcell.formats.record.counts import win_with_counts
from kingcell.formats.record.written import WrittenMove
from kingcell.game.errors import IllegalMoveError
from kingcell.game.play import Autoplay, Played, apply
from kingcell.game.state import State
from kingcell.game.validation import most_cards_meant

Dialect = Literal["standard", "microsoft", "freecell_pro"]
DIALECTS: tuple[Dialect, ...] = get_args(Dialect)  # in the order that they are tried


class Replay(NamedTuple):
    dialect: Dialect
    applied: tuple[Played, ...]
    state: State
    played: int  # how many of the written moves were legal
    refusal: IllegalMoveError | None = None  # why the next written move is not
    # The index of the last move to an empty column that took one card, but could mean more.
    uncounted: int | None = None


def replay(start: State, written: list[WrittenMove], dialect: Dialect) -> Replay:
    """Play as much of the record as is legal in the dialect."""
    as_written = _play(start, written, dialect)
    may_lack_counts = as_written.refusal is not None and as_written.uncounted is not None
    if may_lack_counts and (win := win_with_counts(start, written)):
        end, applied = apply(start, win)
        return Replay(dialect, applied, end, len(written))
    return as_written


def _play(state: State, written: list[WrittenMove], dialect: Dialect) -> Replay:
    autoplay: Autoplay = "none" if dialect == "standard" else "microsoft"
    applied: list[Played] = []
    uncounted = None
    for index, (_, _, request) in enumerate(written):
        if (most := most_cards_meant(state, request)) > 1:
            if dialect == "standard":
                uncounted = index
            elif dialect == "microsoft":
                request = request._replace(size=most)
            else:  # FreeCell Pro moves a run through the empty cells, and not the empty columns
                request = request._replace(size=min(most, state.cells.count(None) + 1))
        try:
            state, played = apply(state, [request], autoplay)
        except IllegalMoveError as refusal:
            return Replay(dialect, tuple(applied), state, index, refusal, uncounted)
        applied += played
    return Replay(dialect, tuple(applied), state, len(written))
