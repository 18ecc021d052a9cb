"""Standard FreeCell notation, and a move as a caller may ask for it."""

import re
from typing import NamedTuple

from kingcell.game.cards import SUITS, Card
from kingcell.game.errors import MAX_WORD_LENGTH, Defect, InvalidInputError, quoted
from kingcell.game.piles import CELL_LETTERS, CELLS, COLUMNS, FOUNDATIONS, Pile, PileKind


class MoveRequest(NamedTuple):
    """What a caller said of a move, which may be partial and may be illegal.

    At least one of `source`, `cards` and `card` is given.
    """

    target_kind: PileKind
    target_slot: int | None = None  # None: the first empty cell, or the card's own foundation
    source: Pile | None = None
    cards: tuple[Card, ...] | None = None
    card: Card | None = None  # the card that was grabbed, with whatever lies on it
    size: int | None = None  # the number of cards, as notation gives it after a "v"


_SOURCE_NAMES = (
    dict(zip(COLUMNS, "1234567890", strict=True))
    | dict(zip(CELLS, CELL_LETTERS, strict=True))
    | {pile: "h" + SUITS[pile.slot] for pile in FOUNDATIONS}
)
_TARGET_NAMES = _SOURCE_NAMES | dict.fromkeys(FOUNDATIONS, "h")
# Freecell Solver writes the tenth column as "10".
_PILES = {name.lower(): pile for pile, name in _SOURCE_NAMES.items()} | {"10": COLUMNS[9]}
NOTATION = re.compile(
    f"(10|[0-9{CELL_LETTERS}]|h[cdhs])(10|[0-9{CELL_LETTERS}]|h)(?:v([1-9a-f][0-9a-f]?))?"
)


def format_move(source: Pile, target: Pile, size: int, into_empty_column: bool) -> str:
    text = _SOURCE_NAMES[source] + _TARGET_NAMES[target]
    return f"{text}v{size:x}" if into_empty_column and size > 1 else text


def parse_move(text: str) -> MoveRequest:
    match = len(text) <= MAX_WORD_LENGTH and NOTATION.fullmatch(text.strip().lower())
    if not match:
        message = (
            f"{quoted(text)} is not a move. Write the source, then the destination: "
            "1 to 9 and 0 for columns, a to g and k for cells, h for home, as in 3a, 35v4 or hS3."
        )
        raise InvalidInputError(Defect("invalid_notation", message))
    source, target, digits = match.groups()
    size = int(digits, 16) if digits else None
    if target == "h":
        return MoveRequest("foundation", source=_PILES[source], size=size)
    return MoveRequest(*_PILES[target], source=_PILES[source], size=size)
