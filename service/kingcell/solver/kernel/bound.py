"""A lower bound on the extra moves of a win: those besides the one home that each card needs.

It counts the runs that must move before foundation moves alone could win. A run that holds a card
above a lower one of its suit is *blocking*, and must. Of the other, *open* runs, enough must move
to break every deadlock. docs/solver.md has the argument.

Only runs with a loose head count. No move makes a card loose, so what lies under such a head is
just as it was when the search began.
"""

from kingcell.solver.kernel.bits import (
    CARDS,
    FLOOR,
    bit,
    count,
    higher_in_suit,
    lowest,
    only_if,
)
from kingcell.solver.kernel.board import Board
from kingcell.solver.kernel.deadlocks import Deadlocks


class Bound:
    def __init__(self, deadlocks: Deadlocks) -> None:
        self.deadlocks = deadlocks
        # By loose card.
        self.beneath = [0 for _ in range(CARDS)]
        self.waiting = [0 for _ in range(CARDS)]  # the cards that go home after it, if it stays
        # For each blocking run, its head or, if cards move singly, its blocking cards.
        self.must_move = self.first_must_move = 0
        self.open = self.first_open = 0  # all the cards of the open runs

    def prepare(self, board: Board) -> None:
        """Study the position that a search starts from."""
        self.deadlocks.clear()
        self.must_move = self.open = 0
        heads = board.loose()
        while heads:
            head = card = lowest(heads)
            heads &= heads - 1
            self.beneath[head] = 0
            while board.under[card] != FLOOR:
                card = board.under[card]
                self.beneath[head] |= bit(card)
            self.waiting[head] = higher_in_suit(self.beneath[head] | bit(head))
            self.deadlocks.add_run(head, self.waiting[head])
        tops = board.tops
        while tops:
            card = lowest(tops)
            tops &= tops - 1
            while card != FLOOR:
                card = board.under[self._sort_run(board, card, 0)]
        self.first_must_move, self.first_open = self.must_move, self.open

    def measure(self, board: Board) -> None:
        """Sort the runs of a position, for `here` and `after`."""
        self.must_move = self.open = buried = 0
        tops = board.tops
        while tops:
            head = self._sort_run(board, lowest(tops), 0)
            buried |= 0 if board.under[head] == FLOOR else self.beneath[head]
            tops &= tops - 1
        self.must_move |= buried & self.first_must_move
        self.open |= buried & self.first_open

    def here(self, board: Board) -> int:
        return self._total(board.key_low, board.key_high, board.key_built)

    def after(self, board: Board, run: int, head: int, target: int, parked: int) -> int:
        """What `here` would be after parking some cards and moving a run."""
        must_move, open_ = self.must_move, self.open
        gone = parked | run
        self.must_move &= ~gone
        self.open &= ~gone
        if board.key_built & bit(head) and not gone & bit(board.under[head]):
            self._sort_run(board, board.under[head], 0)
        low, high, built = board.key_low, board.key_high, board.key_built
        if target < FLOOR:
            self._sort_run(board, target, run)
            low = low & ~bit(head) | only_if(target & 1, bit(head))
            high = high & ~bit(head) | only_if(target & 2, bit(head))
            built |= bit(head)
        total = self._total(low, high, built)
        self.must_move, self.open = must_move, open_
        return total

    def _sort_run(self, board: Board, card: int, added: int) -> int:
        """Note as blocking or open the run that ends in this card, and return its head."""
        run = added | bit(card)
        while board.key_built & bit(card):
            card = board.under[card]
            run |= bit(card)
        if board.under[card] != FLOOR:
            blocking = run & self.waiting[card]
            moving = only_if(blocking, bit(card)) if board.rules.runs_move else blocking
            self.must_move = self.must_move & ~run | moving
            self.open = self.open & ~run | only_if(not blocking, run)
        return card

    def _total(self, low: int, high: int, built: int) -> int:
        in_deadlocks = self.deadlocks.fewest_runs(
            low & self.open, high & self.open, built & self.open
        )
        return count(self.must_move) + in_deadlocks
