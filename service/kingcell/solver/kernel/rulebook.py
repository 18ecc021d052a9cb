"""The rules as look-up tables, filled in from the readable ones."""

from collections.abc import Iterable

from kingcell.game import cards
from kingcell.game.autoplay import safe_heights
from kingcell.game.rules import BASES, GAMES, Build, Rules

NUMBERS = {card: number for number, card in enumerate(cards.DECK)}


class Rulebook:
    def __init__(self, rules: Rules) -> None:
        self.columns = len(GAMES[rules.game].column_sizes)
        self.cells = rules.free_cells
        self.take_back = rules.take_back
        self.runs_move = rules.run_limit != "single"
        self.starters = _mask(cards.DECK[48:] if rules.kings_only else cards.DECK)
        bases = BASES[rules.build]
        self.bases = [_mask(bases[card]) for card in cards.DECK]
        self.accepts = [
            _mask([card for card in bases if top in bases[card]]) for top in cards.DECK
        ] + [0] * 3
        self.twins = [_mask(_twins(card, rules.build)) for card in cards.DECK]
        # By empty cells times 11 plus empty columns.
        self.longest_run = [rules.longest_run(*divmod(index, 11)) for index in range(55)]
        # A card is safe once either set of cards is home.
        conditions = [safe_heights(card, rules.build, rules.take_back) for card in cards.DECK]
        self.safe_after = [_up_to(heights[0]) for heights in conditions]
        self.also_safe_after = [_up_to(heights[len(heights) - 1]) for heights in conditions]


def _mask(some: Iterable[cards.Card]) -> int:
    return sum([1 << NUMBERS[card] for card in some])


def _up_to(heights: tuple[int, ...]) -> int:
    return _mask([card for card in cards.DECK if cards.RANK[card] <= heights[cards.SUIT[card]]])


def _twins(card: cards.Card, build: Build) -> list[cards.Card]:
    """The cards that build just as this one does, itself among them."""
    suit = cards.SUIT[card]
    same_color = [other for other in range(4) if cards.IS_RED[other] == cards.IS_RED[suit]]
    suits = {"rank": [0, 1, 2, 3], "color": same_color, "suit": [suit]}[build]
    return [cards.card_of(cards.RANK[card], other) for other in suits]
