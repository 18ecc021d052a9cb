"""Places where cards lie."""

from typing import Literal, NamedTuple

from kingcell.game.cards import SUIT, SUIT_NAMES, SUITS, Card, card_of
from kingcell.game.rules import MAX_CELLS, MAX_COLUMNS
from kingcell.game.state import State

PileKind = Literal["column", "cell", "foundation"]

CELL_LETTERS = "abcdefgk"  # as in Freecell Solver, where "h" is home


class Pile(NamedTuple):
    """`slot` counts from 0. Foundations are in the order clubs, diamonds, hearts, spades."""

    kind: PileKind
    slot: int

    @property
    def suit(self) -> str | None:
        return SUITS[self.slot] if self.kind == "foundation" else None

    def __str__(self) -> str:
        if self.kind == "foundation":
            return f"the {SUIT_NAMES[self.slot]} foundation"
        if self.kind == "cell" and 0 <= self.slot < MAX_CELLS:
            return f"cell {CELL_LETTERS[self.slot]}"
        return f"{self.kind} {self.slot + 1}"


COLUMNS = tuple(Pile("column", slot) for slot in range(MAX_COLUMNS))
CELLS = tuple(Pile("cell", slot) for slot in range(MAX_CELLS))
FOUNDATIONS = tuple(Pile("foundation", suit) for suit in range(4))


def cards_in(state: State, pile: Pile) -> tuple[Card, ...]:
    """The cards of a pile that a player can see: of a foundation, only the top one."""
    if pile.kind == "column":
        return state.columns[pile.slot]
    if pile.kind == "cell":
        card = state.cells[pile.slot]
        return (card,) if card else ()
    height = state.foundations[pile.slot]
    return (card_of(height, pile.slot),) if height else ()


def pile_of(state: State, card: Card) -> Pile:
    for pile, column in zip(COLUMNS, state.columns, strict=False):
        if card in column:
            return pile
    if card in state.cells:
        return CELLS[state.cells.index(card)]
    return FOUNDATIONS[SUIT[card]]
