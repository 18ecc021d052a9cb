"""Writing a record."""

from kingcell.game.errors import expect
from kingcell.game.moves import Move
from kingcell.game.notation import parse_move
from kingcell.game.play import MoveList, listed
from kingcell.game.validation import AnyMove

_MOVES_PER_LINE = 10


def format_record(moves: MoveList) -> str:
    """The moves as a record that names its dialect, so that it can be read in only one way."""
    notations = list(map(_notation, listed(moves)))
    starts = range(0, len(notations), _MOVES_PER_LINE)
    lines = [" ".join(notations[start : start + _MOVES_PER_LINE]) for start in starts]
    return "".join(f"{line}\n" for line in ["# Dialect: standard", *lines])


def _notation(move: AnyMove) -> str:
    if isinstance(move, str):
        parse_move(move)  # refuses what could not be read back
        return move.strip()
    expect("move", move, Move)
    assert isinstance(move, Move)
    return move.notation
