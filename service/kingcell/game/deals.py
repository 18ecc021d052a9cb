"""Numbered deals. People store these numbers, so a shuffle can never change."""

import random
import re
import unicodedata
from typing import Literal

from kingcell.game.cards import DECK, RANKS, Card
from kingcell.game.errors import (
    MAX_WORD_LENGTH,
    Defect,
    InvalidInputError,
    expect,
    expect_choice,
    plain_int,
    quoted,
)
from kingcell.game.rules import DEFAULT_RULES, GAMES, Rules
from kingcell.game.state import State

Numbering = Literal["microsoft", "pysol"]

LAST_DEAL: dict[Numbering, int] = {"microsoft": 2**33 - 1, "pysol": 10**20 - 1}
_FIRST_PYSOL_SHUFFLE = 32_000
_JOKE_DEALS = (-1, -2)
# Digits may be in groups of three, as in "Game #11,982".
WRITTEN_DEAL = re.compile(
    r"(?:deal|game)? ?#? ?(ms)? ?(-?[0-9]{1,30}|[0-9]{1,3}(?:[, ][0-9]{3}){1,9})", re.IGNORECASE
)


def deal(
    number: int | str, rules: Rules = DEFAULT_RULES, numbering: Numbering = "microsoft"
) -> State:
    """The opening position of a deal. Microsoft's deal N has the cards of FreeCell deal N."""
    expect("rules", rules, Rules)
    expect_choice("numbering", numbering, tuple(LAST_DEAL))
    if isinstance(number, str):
        number, numbering = parse_deal(number, numbering)
    else:
        number = plain_int(number)
        _check(number, numbering)
    use_pysol = numbering == "pysol" and number >= _FIRST_PYSOL_SHUFFLE
    cards = _pysol_shuffle(number) if use_pysol else _microsoft_shuffle(number)

    columns = dealt_columns(cards, rules.column_sizes)
    return State.of(columns, _dealt_cells(cards[sum(rules.column_sizes) :], rules), rules=rules)


def dealt_columns(cards: list[Card], sizes: tuple[int, ...]) -> list[list[Card]]:
    """Deal row by row, from left to right, passing over the columns that are full."""
    columns: list[list[Card]] = [[] for _ in sizes]
    stock = iter(cards)
    for row in range(max(sizes)):
        for column, size in zip(columns, sizes, strict=True):
            if row < size:
                column.append(next(stock))
    return columns


def parse_deal(text: str, numbering: Numbering | None = None) -> tuple[int, Numbering]:
    """Read a deal as people write it. PySolFC shows Microsoft's deal 123 as "ms123"."""
    match = None
    if len(text) <= MAX_WORD_LENGTH:  # normalizing a long text can take quadratic time
        match = WRITTEN_DEAL.fullmatch(unicodedata.normalize("NFKC", text).strip())
    if not match:
        message = f"{quoted(text)} is not a deal. Write a whole number, such as 617 or ms617."
        raise InvalidInputError(Defect("invalid_value", message, ("deal",)))
    number = int(re.sub("[, ]", "", match[2]))
    if match[1] or numbering is None:
        numbering = "microsoft"
    _check(number, numbering)
    return number, numbering


def _check(number: int, numbering: Numbering) -> None:
    if numbering == "microsoft" and number in _JOKE_DEALS:
        message = (
            f"Deal {number} is a joke in Microsoft FreeCell: it is arranged by hand so that it "
            "can't be won, and no shuffle makes it. Deals start at 1. To play it, give its board."
        )
        raise InvalidInputError(Defect("invalid_value", message, ("deal",)))
    if type(number) is not int or not 1 <= number <= LAST_DEAL[numbering]:
        message = f"A {numbering} deal is a whole number from 1 to {LAST_DEAL[numbering]}."
        raise InvalidInputError(Defect("invalid_value", message, ("deal",)))


def _dealt_cells(cards: list[Card], rules: Rules) -> list[Card | None]:
    """The cells of a deal that leaves cards over. The first cell stays empty if it can."""
    if len(cards) > rules.free_cells:
        message = f"A deal of {GAMES[rules.game].name} needs at least {len(cards)} cells."
        raise InvalidInputError(Defect("invalid_value", message, ("rules", "free_cells")))
    return [None, *cards] if len(cards) < rules.free_cells else [*cards]


def _microsoft_shuffle(number: int) -> list[Card]:
    """The C runtime's rand(), with FreeCell Pro's two extra ranges from 2^31 and 2^32."""
    if number < 2**31:
        mask, offset = 0x7FFF, 0
    elif number < 2**32:
        mask, offset = 0x7FFF, 0x8000
    else:
        mask, offset = 0xFFFF, 1
    seed, deck, cards = number, list(DECK), []
    for left in range(len(deck), 0, -1):
        seed = (seed * 214013 + 2531011) & 0xFFFFFFFF
        pick = ((seed >> 16 & mask) + offset) % left
        cards.append(deck[pick])
        deck[pick] = deck[left - 1]
    return cards


def _pysol_shuffle(number: int) -> list[Card]:
    # Only random() is promised to stay the same across Python versions, and PySolFC uses it.
    generator = random.Random(number)
    deck = [rank + suit for suit in "CSHD" for rank in RANKS]
    for last in range(len(deck) - 1, 0, -1):
        pick = int(generator.random() * (last + 1))
        deck[last], deck[pick] = deck[pick], deck[last]
    return deck[::-1]
