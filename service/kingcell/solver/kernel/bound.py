"""A lower bound on the extra moves of a win: those besides the one home that each card needs.

It counts the runs that must move before foundation moves alone could win. A run that holds a card
above a lower one of its suit is *blocking*, and must move. Of the other, *open* runs, enough must
move to break every deadlock. docs/solver.md has the argument.

Only runs with a loose head count. No move makes a card loose, so what lies under such a head is
just as it was when the search began.
"""

from kingcell.solver.kernel.bits import (
    CARDS,
    FLOOR,
    PLACES,
    bit,
    count,
    higher_in_suit,
    highest,
    lowest,
    only_if,
)
from kingcell.solver.kernel.board import Board
from kingcell.solver.kernel.deadlocks import Deadlocks


class Bound:
    def __init__(self, deadlocks: Deadlocks) -> None:
        self.deadlocks = deadlocks
        # By loose card. The entries of other cards are 0.
        self.beneath = [0 for _ in range(PLACES)]
        self.waiting = [0 for _ in range(PLACES)]  # the cards that go home after it, if it stays
        # The rest describes the position last measured, and `first_...` the search's first one.
        self.blocked = self.first_blocked = 0  # all the cards of the blocking runs
        self.open = self.first_open = 0  # all the cards of the open runs
        # The cards whose moving can lower the bound, each by one at most: the deepest blocking
        # card of a blocking run (all of them, if cards move singly), and the top of an open run.
        self.relief = self.first_relief = 0
        self.in_deadlocks = 0  # how many of the open runs must move

    def prepare(self, board: Board) -> int:
        """Study the position that a search starts from, and return its bound."""
        self.deadlocks.clear(count(board.loose()))
        for card in range(CARDS):
            self.beneath[card] = self.waiting[card] = 0
        heads = board.loose()
        while heads:
            head = card = lowest(heads)
            heads &= heads - 1
            while board.under[card] != FLOOR:
                card = board.under[card]
                self.beneath[head] |= bit(card)
            self.waiting[head] = higher_in_suit(self.beneath[head] | bit(head))
            self.deadlocks.add_run(head, self.waiting[head])
        self.blocked = self.open = self.relief = 0
        tops = board.tops
        while tops:
            card = lowest(tops)
            tops &= tops - 1
            while card != FLOOR:
                card = board.under[self._sort_run(board, card)]
        self.first_blocked, self.first_open = self.blocked, self.open
        self.first_relief = self.relief
        return self.measure(board)

    def measure(self, board: Board) -> int:
        """The bound of a position."""
        self._sort_runs(board)
        self.in_deadlocks = self.deadlocks.fewest_runs(
            board.key_low & self.open, board.key_high & self.open, board.key_built & self.open
        )
        return count(self.relief & self.blocked) + self.in_deadlocks

    def update(self, board: Board, moved: int, tops: int, bound: int) -> None:
        """Do as `measure` does, more quickly, for the next position, whose bound is known.

        The cards of `moved` have moved, and only the columns that end in `tops` have changed.
        """
        self.blocked &= ~moved
        self.open &= ~moved
        self.relief &= ~moved
        while tops:
            self._sort_run(board, lowest(tops))
            tops &= tops - 1
        self.in_deadlocks = bound - count(self.relief & self.blocked)

    def helpful(self) -> int:
        """The cards of `relief`, less those of open runs if there is no deadlock to break."""
        return self.relief & (self.blocked | only_if(self.in_deadlocks, self.open))

    def after(self, board: Board, run: int, head: int, target: int, parked: int, most: int) -> int:
        """The bound after parking some cards and moving a run, from the position last measured.

        If a quick estimate, which is never too high, is already over `most`, that is returned.
        """
        gone = parked | run
        must_move, open_ = self.relief & self.blocked & ~gone, self.open & ~gone
        source = board.under[head]
        if board.key_built & self.blocked & bit(head) and not gone & bit(source):
            left = board.run_down_from(source)
            open_ |= only_if(not left & must_move, left)
        low, high, built = board.key_low, board.key_high, board.key_built
        if bit(target) & (self.blocked | self.open):
            joined = board.run_down_from(target) | run
            blocking = joined & self.waiting[highest(joined)]
            must_move = must_move & ~joined | self._counted(board, blocking)
            open_ = open_ & ~joined | only_if(not blocking, joined)
            low = low & ~bit(head) | only_if(target & 1, bit(head))
            high = high & ~bit(head) | only_if(target & 2, bit(head))
            built |= bit(head)
        changed = count(self.relief & self.open & (gone | ~open_))
        estimate = count(must_move) + max(self.in_deadlocks - changed, 0)
        if estimate > most or (open_ == self.open and not changed):
            return estimate
        return count(must_move) + self.deadlocks.fewest_runs(
            low & open_, high & open_, built & open_
        )

    def _sort_runs(self, board: Board) -> None:
        self.blocked = self.open = self.relief = buried = 0
        tops = board.tops
        while tops:
            head = self._sort_run(board, lowest(tops))
            buried |= only_if(board.under[head] != FLOOR, self.beneath[head])
            tops &= tops - 1
        self.blocked |= buried & self.first_blocked
        self.open |= buried & self.first_open
        self.relief |= buried & self.first_relief

    def _sort_run(self, board: Board, top: int) -> int:
        """Note as blocking or open the run that ends in this card, and return its head."""
        run = board.run_down_from(top)
        head = highest(run)
        counted = only_if(board.under[head] != FLOOR, run)
        blocking = counted & self.waiting[head]
        relief = self._counted(board, blocking) | only_if(not blocking, counted & bit(top))
        self.blocked = self.blocked & ~run | only_if(blocking, run)
        self.open = self.open & ~run | only_if(not blocking, counted)
        self.relief = self.relief & ~run | relief
        return head

    def _counted(self, board: Board, blocking: int) -> int:
        """Of a run's blocking cards, one for each move that they need."""
        return blocking & bit(highest(blocking | 1)) if board.rules.runs_move else blocking
