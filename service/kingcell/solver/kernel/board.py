"""One position, and the moves from it.

A position is what each card lies on, so it is the same for any order of columns or cells.

A card is *loose* if it lies on one that it doesn't build on. No move makes a card loose, so among
the positions of one search a loose card always lies on the same card. The *key* uses that to say
the same in three bits a card. `key_built` is set if it builds on a card, whose suit is then in
`key_high` and `key_low`. Otherwise those two bits are 0 for the floor, 1 for a cell, 2 for home and
3 for loose.
"""

from kingcell.game.state import State
from kingcell.solver.kernel.bits import (
    ACES,
    CARDS,
    CELL,
    DECK,
    FLOOR,
    HOME,
    MOST_MOVES,
    NONE,
    POSITION_WORDS,
    bit,
    count,
    head_of,
    lowest,
    new_move,
    only_if,
    target_of,
    top_of,
)
from kingcell.solver.kernel.rulebook import NUMBERS, Rulebook


class Board:
    def __init__(self) -> None:
        self.under = bytearray([FLOOR] * 8 * POSITION_WORDS)
        self.tops = 0  # the exposed card of each column
        self.cells = 0
        self.home = 0
        self.key_low = self.key_high = self.key_built = 0
        self.uncovered = 0  # by the last step
        self.just_parked = False  # the last step was to a cell
        self.moves = [0 for _ in range(MOST_MOVES)]
        self.move_count = 0
        self.movers = 0  # the cards that head a move
        self.run_from = [0 for _ in range(CARDS)]  # a card and those on it
        self.movable = 0  # the cards of the cells and of each column's last run
        self.heads = 0  # the buried card of each of those runs
        self.wanted = 0  # the cards that some column would accept

    def set_up(self, state: State, rules: Rulebook) -> None:
        self.rules = rules
        self.uncovered = 0
        self.tops = self.cells = self.home = loose = 0
        for column in state.columns:
            below = FLOOR
            for name in column:
                card = NUMBERS[name]
                self.place(card, below)
                loose |= only_if(bit(below) & DECK & ~rules.bases[card], bit(card))
                below = card
            self.tops |= bit(below) & DECK
        for held in state.cells:
            if held:
                card = NUMBERS[held]
                self.place(card, CELL)
                self.cells |= bit(card)
        for suit in range(4):
            height = state.foundations[suit]
            for card in range(suit, 4 * height, 4):
                self.place(card, HOME)
                self.home |= bit(card)
        self.key_low |= loose
        self.key_high |= loose
        self.key_built &= ~loose

    def needed(self) -> int:
        """The next card of each foundation."""
        return (self.home << 4 | ACES) & ~self.home & DECK

    def ready(self) -> int:
        """The cards that could go home now."""
        return (self.tops | self.cells) & self.needed()

    def is_safe(self, card: int) -> bool:
        return (
            self.rules.safe_after[card] & ~self.home == 0
            or self.rules.also_safe_after[card] & ~self.home == 0
        )

    def loose(self) -> int:
        return self.key_low & self.key_high & ~self.key_built

    def cost(self, move: int, parked: int) -> int:
        """In extra moves. A card that is taken back must go home again, which is one more."""
        taken_back = self.under[head_of(move)] == HOME
        return count(parked) + (target_of(move) != HOME) + taken_back

    def cover(self, card: int) -> int:
        """The cards above this one in its column, if it is in one."""
        tops = self.tops if bit(card) & DECK & ~(self.tops | self.cells | self.home) else 0
        while tops:
            other, above = lowest(tops), 0
            tops &= tops - 1
            while other != FLOOR:
                if other == card:
                    return above
                above |= bit(other)
                other = self.under[other]
        return 0

    def parking_for(self, step: int) -> int:
        """The cards that must go to cells before this step can be made."""
        return self.cover(top_of(step)) | self.cover(target_of(step))

    def place(self, card: int, target: int) -> None:
        self.under[card] = target
        self.key_low = self.key_low & ~bit(card) | only_if(target & 1, bit(card))
        self.key_high = self.key_high & ~bit(card) | only_if(target & 2, bit(card))
        self.key_built = self.key_built & ~bit(card) | only_if(target < FLOOR, bit(card))

    def park(self, cards: int) -> None:
        """Move these cards to cells, from the tops of their columns."""
        rest = cards
        while rest:
            self.tops |= bit(self.under[lowest(rest)])
            self.place(lowest(rest), CELL)
            rest &= rest - 1
        self.tops &= ~cards & DECK
        self.cells |= cards

    def play(self, head: int, top: int, target: int) -> None:
        """Move the run from `head` to `top`."""
        source = self.under[head]
        self.place(head, target)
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
        ready = self.ready()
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
        source = bit(self.under[head])
        self.play(head, top, target_of(step))
        sent_home = self.autoplay()
        self.uncovered = source & self.tops
        self.just_parked = target_of(step) == CELL
        return 0 if sent_home or head != top else bit(top)

    def autoplay(self) -> bool:
        before = self.home
        card = self.next_safe()
        while card != NONE:
            self.play(card, card, HOME)
            card = self.next_safe()
        return self.home != before

    def find_runs(self) -> None:
        """Note the cards that could be picked up, if the limit allowed, and what lies on each."""
        movable, heads, wanted = self.cells, 0, 0
        rest = self.cells
        while rest:
            self.run_from[lowest(rest)] = bit(lowest(rest))
            rest &= rest - 1
        rest = self.tops
        while rest:
            card = lowest(rest)
            rest &= rest - 1
            wanted |= self.rules.accepts[card]
            run = self.run_from[card] = bit(card)
            while self.key_built & bit(card):
                card = self.under[card]
                run |= bit(card)
                self.run_from[card] = run
            movable |= run
            heads |= bit(card)
        self.movable, self.heads, self.wanted = movable, heads, wanted

    def list_moves(self, just_moved: int) -> None:
        """Fill `moves`, after `find_runs`.

        One empty cell or column stands for all, no move only reorders, and no card of `just_moved`
        moves alone.
        """
        self.move_count = self.movers = 0
        self._add_singles((self.tops | self.cells) & ~just_moved & self.needed(), HOME)
        self._add_moves(self.tops & ~just_moved, self.movable & ~just_moved)
        if self.rules.take_back:
            cards = self.takeable() & ~just_moved
            self._add_moves(cards, cards)

    def moves_of(self, state: State, rules: Rulebook) -> list[int]:
        """The same for Python, where a test holds them to the readable rules."""
        self.set_up(state, rules)
        self.find_runs()
        self.list_moves(0)
        return [self.moves[index] for index in range(self.move_count)]

    def _add_moves(self, singles: int, heads: int) -> None:
        free_cells = self.rules.cells - count(self.cells)
        empty_columns = self.rules.columns - count(self.tops)
        if free_cells:
            self._add_singles(singles, CELL)
        limit = self.rules.longest_run(free_cells, empty_columns)
        self._add_runs(heads & self.wanted, self.tops, limit)
        if empty_columns:
            limit = self.rules.longest_run(free_cells, empty_columns - 1)
            self._add_runs(heads & self.rules.starters, 0, limit)

    def _add_singles(self, cards: int, target: int) -> None:
        while cards:
            self._add(new_move(lowest(cards), lowest(cards), target))
            cards &= cards - 1

    def _add_runs(self, heads: int, tops: int, limit: int) -> None:
        """Move each run onto any of `tops` or, if there are none, to an empty column."""
        while heads:
            head = lowest(heads)
            heads &= heads - 1
            run = self.run_from[head]
            if count(run) > limit:
                continue
            if not tops and self.under[head] != FLOOR:
                self._add(new_move(head, lowest(run), FLOOR))
            targets = self.rules.bases[head] & tops
            while targets:
                self._add(new_move(head, lowest(run), lowest(targets)))
                targets &= targets - 1

    def _add(self, move: int) -> None:
        self.moves[self.move_count] = move
        self.move_count += 1
        self.movers |= bit(head_of(move))

    def takeable(self) -> int:
        """The foundations' top cards, but for those that autoplay would send straight back."""
        found = 0
        rest = self.home & ~(self.home >> 4)
        while rest:
            card = lowest(rest)
            rest &= rest - 1
            if not self.is_safe(card):
                found |= bit(card)
                self.run_from[card] = bit(card)
        return found
