"""A lower bound on the extra moves of a win: those besides the one home that each card needs.

A *link* is a card that lies on another, and an extra move cuts one link at most. The bound is the
fewest cuts after which every card could go home. A *blocking* link waits for itself, and must be
cut. Of the others, enough must be cut to break every deadlock. docs/solver.md has the argument.
"""

from kingcell.game.state import State
from kingcell.solver.kernel.bits import (
    CARDS,
    FLOOR,
    HOME,
    bit,
    count,
    higher_in_suit,
    highest,
    lowest,
    only_if,
    upward_in_suit,
)
from kingcell.solver.kernel.board import Board
from kingcell.solver.kernel.deadlocks import Deadlocks
from kingcell.solver.kernel.rulebook import Rulebook


class Bound:
    def __init__(self, deadlocks: Deadlocks) -> None:
        self.deadlocks = deadlocks
        self.first_waiting = [0 for _ in range(CARDS)]  # in the search's first position
        self.first_blocking = 0
        self.most_links = CARDS
        # The rest describes the position last measured.
        self.blocking = 0
        self.links = 0  # the others, less those that can be in no deadlock
        self.cuts = self.candidates = 0  # what `deadlocks` says of them

    def prepare(self, board: Board) -> int:
        """Study the position that a search starts from, and return its bound."""
        loose, self.first_blocking, self.most_links = board.loose(), 0, CARDS
        for link in range(CARDS):
            beneath, card = 0, board.under[link]
            while card < FLOOR:
                beneath |= bit(card)
                card = board.under[card]
            if board.rules.runs_move and not loose & bit(link):
                beneath &= bit(board.under[link])
            waiting = beneath | higher_in_suit(beneath)
            self.deadlocks.waiting[link] = self.first_waiting[link] = waiting
            self.first_blocking |= waiting & bit(link)
        self.deadlocks.prepare(loose | board.key_built)
        return self.measure(board)

    def measure(self, board: Board) -> int:
        """The bound of a position. If that is too much work, links are left out from then on."""
        links = self._read_links(board)
        while True:
            if self.deadlocks.has_given_up():
                self.most_links = max(count(self.links) - 4, 0)
            while count(links) > self.most_links:
                links &= links - 1
            self.deadlocks.allow_more_work()
            self.links, self.cuts = links, self.deadlocks.fewest_cuts(links)
            if not self.deadlocks.has_given_up():
                self.candidates = self.deadlocks.candidates
                return count(self.blocking | self.cuts)

    def of(self, state: State, rules: Rulebook) -> int:
        """The same for Python, where a test holds it to a plain statement of the bound."""
        board = Board()
        board.set_up(state, rules)
        return self.measure(board)

    def bound_lowering_cards(self, slack: int) -> int:
        """Moving any other card is wasted. After a wasted move, any link may become a candidate."""
        return self.blocking | only_if(self.cuts, self.links if slack else self.candidates)

    def after(self, board: Board, head: int, target: int, parked: int, most: int) -> int:
        """The bound after parking some cards and moving a run, from the position last measured.

        If a quick estimate, which is never too high, is already over `most`, that is returned.
        """
        gone = parked | only_if(target != HOME, bit(head))
        waiting = self._waiting_on(board, target) if target < FLOOR else 0
        blocking = count(self.blocking & ~gone | waiting & bit(head))
        gone &= self.links
        fewest = max(count(self.cuts) - count(gone) + (gone & ~self.candidates != 0), 0)
        if blocking + fewest > most:
            return blocking + fewest
        links, cuts = self.links & ~gone, self.cuts & ~gone
        self.deadlocks.candidates = links if gone & ~self.cuts else self.candidates
        if count(cuts) > fewest:
            cuts = self.deadlocks.fewest_cuts(links)
        if blocking + count(cuts) <= most and _may_deadlock(head, waiting):
            cuts = self.deadlocks.add_link(links, cuts, head, waiting)
        return blocking + (fewest if self.deadlocks.has_given_up() else count(cuts))

    def _read_links(self, board: Board) -> int:
        """No move makes a card loose, so only the cards that build can have changed."""
        changed = self.deadlocks.changed
        while changed:
            self.deadlocks.waiting[lowest(changed)] = self.first_waiting[lowest(changed)]
            changed &= changed - 1
        blocking = board.loose() & self.first_blocking
        links, built = board.loose() & ~blocking, board.key_built
        while built:
            link = highest(built)
            built &= ~bit(link)
            base = board.under[link]
            waiting = self.deadlocks.waiting[link] = self._waiting_on(board, base)
            blocking |= waiting & bit(link)
            holds_up = only_if(_may_deadlock(link, waiting), waiting & (links | built))
            links |= only_if(holds_up, bit(link))
            changed |= only_if(waiting != self.first_waiting[link], bit(link))
            run = bit(base) | only_if(board.key_built & bit(base), self.deadlocks.key_cards[base])
            self.deadlocks.key_cards[link] = bit(link) | only_if(not board.rules.runs_move, run)
        self.blocking, self.deadlocks.changed = blocking, changed
        self.deadlocks.key_low, self.deadlocks.key_high = board.key_low, board.key_high
        self.deadlocks.key_built = board.key_built
        return links

    def _waiting_on(self, board: Board, base: int) -> int:
        """What waits for a card built on this one. If runs move, the base can leave with it."""
        stays = not board.rules.runs_move and board.under[base] != FLOOR
        return upward_in_suit(base) | only_if(stays, self.deadlocks.waiting[base])


def _may_deadlock(link: int, waiting: int) -> bool:
    """It isn't blocking, and it holds up more than the higher cards of its suit."""
    return (waiting & bit(link) == 0) & (waiting & ~upward_in_suit(link) != 0)
