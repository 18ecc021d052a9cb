"""The rules as look-up tables, filled in from the readable ones."""

import itertools
from collections.abc import Iterable

from kingcell.game import cards, piles
from kingcell.game.autoplay import safe_heights
from kingcell.game.rules import BASES, Build, Rules
from kingcell.solver.kernel.bits import CARDS, KINGS, PLACES

NUMBERS = {card: number for number, card in enumerate(cards.DECK)}


class Rulebook:
    def __init__(self, rules: Rules) -> None:
        self.columns = rules.column_count
        self.cells = rules.free_cells
        # The kernel checks no bounds, so it must never be given piles that it can't name.
        if not (0 < self.columns <= len(piles.COLUMNS) and 0 <= self.cells <= len(piles.CELLS)):
            raise ValueError(f"The solver has no room for the piles of {rules}.")
        self.take_back = rules.take_back
        self.runs_move = rules.run_limit != "single"
        self.starters = KINGS if rules.kings_only else _mask(cards.DECK)
        bases = BASES[rules.build]
        self.bases = [_mask(bases[card]) for card in cards.DECK]
        self.accepts = [
            _mask([card for card in bases if top in bases[card]]) for top in cards.DECK
        ] + [0] * (PLACES - CARDS)
        self.twins = [_mask(_twins(card, rules.build)) for card in cards.DECK]
        rooms = itertools.product(range(self.cells + 1), range(self.columns + 1))
        self.longest_runs = bytes([min(rules.longest_run(*room), cards.KING) for room in rooms])
        # A card is safe once either set of cards is home.
        conditions = [safe_heights(card, rules.build, rules.take_back) for card in cards.DECK]
        self.safe_after = [_up_to(heights[0]) for heights in conditions]
        self.also_safe_after = [_up_to(heights[len(heights) - 1]) for heights in conditions]

    def longest_run(self, free_cells: int, empty_columns: int) -> int:
        return self.longest_runs[free_cells * (self.columns + 1) + empty_columns]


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
