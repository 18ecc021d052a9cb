"""One position, and the moves from it.

A position is what each card lies on, so it is the same for any order of columns or cells.
"""

import cython

from kingcell.game.state import State
from kingcell.solver.kernel.rulebook import NUMBERS, Rulebook

if not cython.compiled:
    from kingcell.solver.kernel.bits import (
        ACES,
        CELL,
        DECK,
        FLOOR,
        HOME,
        NONE,
        bit,
        count,
        head_of,
        lowest,
        new_move,
        target_of,
        top_of,
    )


class Board:
    def __init__(self) -> None:
        self.under = bytearray(56)  # padded to whole words
        self.tops = 0  # the exposed card of each column
        self.cells = 0
        self.home = 0
        # Room for every card to go to four columns, an empty one and a cell, and four to go home.
        self.moves = [0] * 320
        self.runs = [0] * 320  # the cards of each move
        self.move_count = 0

    def set_up(self, state: State, rules: Rulebook) -> None:
        self.rules = rules
        self.tops = self.cells = self.home = 0
        for column in state.columns:
            below = FLOOR
            for name in column:
                card = NUMBERS[name]
                self.under[card] = below
                below = card
            self.tops |= bit(below) & DECK
        for held in state.cells:
            if held:
                card = NUMBERS[held]
                self.under[card] = CELL
                self.cells |= bit(card)
        for suit in range(4):
            height = state.foundations[suit]
            for card in range(suit, 4 * height, 4):
                self.under[card] = HOME
                self.home |= bit(card)

    def needed(self) -> int:
        """The next card of each foundation."""
        return (self.home << 4 | ACES) & ~self.home & DECK

    def is_safe(self, card: int) -> bool:
        return (
            self.rules.safe_after[card] & ~self.home == 0
            or self.rules.also_safe_after[card] & ~self.home == 0
        )

    def play(self, head: int, top: int, target: int) -> None:
        """Move the run from `head` to `top`."""
        source = self.under[head]
        self.under[head] = target
        self.tops = (self.tops & ~bit(top) & ~bit(target) | bit(source)) & DECK
        self.cells &= ~bit(top)
        self.home &= ~bit(top)
        if target == HOME:
            self.home |= bit(top)
        elif target == CELL:
            self.cells |= bit(top)
        else:
            self.tops |= bit(top)

    def next_safe(self) -> int:
        """The lowest card that can go home safely, or NONE."""
        ready = (self.tops | self.cells) & self.needed()
        while ready:
            if self.is_safe(lowest(ready)):
                return lowest(ready)
            ready &= ready - 1
        return NONE

    def advance(self, step: int) -> int:
        """Play a step and the safe moves after it. Returns the cards not worth moving next.

        A lone card that moves twice in a row ends where it could have gone at once.
        """
        head, top = head_of(step), top_of(step)
        self.play(head, top, target_of(step))
        return 0 if self.autoplay() or head != top else bit(top)

    def autoplay(self) -> bool:
        before = self.home
        card = self.next_safe()
        while card != NONE:
            self.play(card, card, HOME)
            card = self.next_safe()
        return self.home != before

    def list_moves(self, resting: int) -> None:
        """Fill `moves` and `runs`. One empty cell or column stands for all, and no move reorders.

        No card of `resting` moves alone.
        """
        self.move_count = 0
        free_cells = self.rules.cells - count(self.cells)
        empty_columns = self.rules.columns - count(self.tops)
        limit = self.rules.longest_run[free_cells * 11 + empty_columns]
        limit_to_floor = 0
        if empty_columns:
            limit_to_floor = self.rules.longest_run[free_cells * 11 + empty_columns - 1]

        sources = self.tops | self.cells | self._take_backs()
        self._add_singles(sources & ~resting & self.needed(), HOME)
        if free_cells:
            self._add_singles(sources & ~resting & ~self.cells, CELL)
        while sources:
            top = lowest(sources)
            sources &= sources - 1
            head, run = top, bit(top)
            for size in range(1, limit + 1):
                below = self.under[head]
                targets = self.rules.bases[head] & self.tops
                if size <= limit_to_floor and below != FLOOR and bit(head) & self.rules.starters:
                    targets |= bit(FLOOR)
                while targets and run != resting:
                    self._add(run, new_move(head, top, lowest(targets)))
                    targets &= targets - 1
                if not bit(below) & self.rules.bases[head]:
                    break
                head = below
                run |= bit(head)

    def _take_backs(self) -> int:
        """The foundations' top cards, but for those that autoplay would send straight back."""
        found = 0
        if self.rules.take_back:
            rest = self.home & ~(self.home >> 4)
            while rest:
                if not self.is_safe(lowest(rest)):
                    found |= bit(lowest(rest))
                rest &= rest - 1
        return found

    def _add_singles(self, cards: int, target: int) -> None:
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            self._add(bit(card), new_move(card, card, target))

    def _add(self, run: int, move: int) -> None:
        self.runs[self.move_count] = run
        self.moves[self.move_count] = move
        self.move_count += 1
