"""Writing board text."""

from kingcell.formats.board.rules import format_rules_line
from kingcell.game.cards import RANKS, SUITS
from kingcell.game.errors import expect
from kingcell.game.state import State


def format_board(state: State, *, with_rules: bool = False) -> str:
    """The board as text. `with_rules` adds a last line, from which `parse_board` takes them."""
    expect("state", state, State)
    tops = {suit: ("0" + RANKS)[n] for suit, n in zip(SUITS, state.foundations, strict=True)}
    lines = [
        ["Foundations:", *(f"{suit}-{tops[suit]}" for suit in "HCDS")],
        ["Freecells:", *(card or "-" for card in state.cells)],
        *([":", *column] for column in state.columns),
    ]
    board = "".join(" ".join(line) + "\n" for line in lines)
    return board + format_rules_line(state.rules) if with_rules else board
