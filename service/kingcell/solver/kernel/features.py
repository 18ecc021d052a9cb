"""Which cards of a position are in the way of which.

A card is *loose* if it lies on a card that it doesn't build on. No move makes a card loose, so
from a loose card down, a column is just as it was when the search began. Those parts are studied
once, in `prepare`, and `measure` has only the last run of each column to add.
"""

from kingcell.solver.kernel.bits import (
    ACES,
    CARDS,
    DECK,
    FLOOR,
    bit,
    count,
    higher_in_suit,
    lowest,
)
from kingcell.solver.kernel.board import Board


class Features:
    def __init__(self) -> None:
        # By card, as it lay at the start. FLOOR has an empty entry.
        self.stack = [0 for _ in range(CARDS + 1)]  # the card and all beneath it
        self.later_in_suit = [0 for _ in range(CARDS + 1)]  # must go home after one of the stack
        self.far_higher = [0 for _ in range(CARDS + 1)]  # five ranks or more above its lowest
        self.origin = [FLOOR for _ in range(CARDS + 1)]  # its column, named by the top card

        self.columns = [0 for _ in range(CARDS + 1)]  # the cards now in each, by origin
        # By top card: the column's highest loose card, or FLOOR.
        self.anchor = [FLOOR for _ in range(CARDS)]

    def prepare(self, board: Board) -> None:
        self.first_loose = self.first_loose_over = self.first_blocking_runs = 0
        self.first_blocking = self.first_far_over = 0
        tops = board.tops
        while tops:
            self._prepare_column(board, lowest(tops))
            tops &= tops - 1

    def _prepare_column(self, board: Board, top: int) -> None:
        stack, card = 0, top
        while card != FLOOR:
            stack |= bit(card)
            card = board.under[card]
        run, card = 0, top
        while card != FLOOR:
            later = higher_in_suit(stack)
            higher = DECK << (lowest(stack) | 3) << 1
            self.stack[card], self.origin[card] = stack, top
            self.later_in_suit[card], self.far_higher[card] = later, higher << 16
            self.first_blocking |= bit(card) & later
            self.first_far_over |= bit(card) & higher << 16
            run |= bit(card)
            if not bit(board.under[card]) & (board.rules.bases[card] | bit(FLOOR)):
                self.first_loose |= bit(card)
                self.first_loose_over |= bit(card) & higher
                self.first_blocking_runs |= bit(card) if run & later else 0
                run = 0
            stack &= ~bit(card)
            card = board.under[card]

    def measure(self, board: Board) -> None:
        """Sort the columns' cards into sets. The board has found its runs."""
        settled = blocking = blocking_runs = far_over = 0
        heads = board.heads
        while heads:
            head = lowest(heads)
            heads &= heads - 1
            run = board.run_from[head]
            anchor = FLOOR if board.under[head] == FLOOR else head
            self.anchor[lowest(run)] = anchor
            self.columns[self.origin[anchor]] = self.stack[anchor] | run
            settled |= self.stack[anchor]
            blocking |= run & self.later_in_suit[anchor]
            blocking_runs |= bit(head) if run & self.later_in_suit[anchor] else 0
            far_over |= run & self.far_higher[anchor]
        buried = settled & ~board.heads
        self.loose = settled & self.first_loose
        self.loose_over = settled & self.first_loose_over  # and above a lower rank
        self.blocking = blocking | buried & self.first_blocking  # above a lower card of their suit
        # The buried card of each run that holds a blocking one.
        self.blocking_runs = blocking_runs | buried & self.first_blocking_runs
        self.far_over = far_over | buried & self.first_far_over  # above a far lower rank

        self.needed = board.needed()
        lowest_rank = lowest(self.needed) & ~3
        self.urgent = self.needed & ACES << lowest_rank
        self.distant = DECK << lowest_rank << 20
        self.on_urgent = self._above(self.urgent & settled)
        self.on_needed = self._above(self.needed & ~self.urgent & settled) | self.on_urgent

    def fewest_moves(self, board: Board) -> int:
        """A lower bound on the moves still needed, besides those to the foundations.

        A blocking card must leave its column before it can go home, and only the cards of one
        run can share their first move.
        """
        return count(self.blocking_runs if board.rules.runs_move else self.blocking)

    def _above(self, cards: int) -> int:
        above = 0
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            above |= self.columns[self.origin[card]] & ~self.stack[card]
        return above
