"""Cards. A card is its two-character name, rank then suit: "TH"."""

from kingcell.game.errors import MAX_WORD_LENGTH, Defect, InvalidInputError, quoted

Card = str

RANKS = "A23456789TJQK"
SUITS = "CDHS"
KING = 13

DECK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)
RANK: dict[Card, int] = {card: RANKS.index(card[0]) + 1 for card in DECK}
SUIT: dict[Card, int] = {card: SUITS.index(card[1]) for card in DECK}
IS_RED = (False, True, True, False)  # by suit

SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")

# Turns suit symbols, filled and outlined, into letters, and drops the invisible characters that
# choose between a symbol's emoji form and its text form.
SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", SUITS * 2, "\ufe0e\ufe0f")

# Unicode's playing cards have a row of 16 for each suit, with a Knight between Jack and Queen.
PLAYING_CARDS: dict[str, Card] = {
    chr(0x1F0A0 + 16 * row + place): rank + suit
    for row, suit in enumerate("SHDC")
    for place, rank in enumerate("A23456789TJ-QK", start=1)
    if rank != "-"
}


def card_of(rank: int, suit: int) -> Card:
    return DECK[(rank - 1) * 4 + suit]


def parse_card(text: object) -> Card:
    """Read a card as people type it: "TH", "10h", " 10♥ " or "🂺"."""
    if isinstance(text, str) and len(text) <= MAX_WORD_LENGTH:
        card = text.translate(SUIT_LETTERS).strip().upper().replace("10", "T")
        card = PLAYING_CARDS.get(card, card)
        if card in RANK:
            return card
    message = f"{quoted(text)} is not a card. Write the rank, then the suit, as in TH or 10H."
    raise InvalidInputError(Defect("invalid_card", message))
