"""Compound moves: a move, with the parking that it needs.

To *park* a card is to move it to a cell from on top of another card. That can always wait until a
move needs what lies beneath, so a search that lists these moves never parks a card otherwise, and
meets far fewer positions. docs/solver.md has the argument.
"""

from kingcell.solver.kernel.bits import (
    CARDS,
    CELL,
    DECK,
    FLOOR,
    HOME,
    MOST_MOVES,
    bit,
    count,
    lowest,
    new_move,
    only_if,
)
from kingcell.solver.kernel.board import Board


class CompoundMoves:
    def __init__(self) -> None:
        self.size = 0
        self.moves = [0 for _ in range(MOST_MOVES)]
        self.parked = [0 for _ in range(MOST_MOVES)]  # by each move, before it is made
        self.run_from = [0 for _ in range(CARDS)]  # a card and those that would move with it
        self.cover = [0 for _ in range(CARDS)]  # all the cards above it
        self.free_cells = self.empty_columns = 0
        self.reachable = 0  # the cards that parking can uncover
        self.liftable = 0  # the cards whose run it can uncover
        self.wanted = 0  # the cards that a reachable one accepts
        self.helpful = self.slack = 0

    def find(self, board: Board, homeward: int, helpful: int, slack: int) -> None:
        """List the moves of a position, in which the cards of `homeward` may go home.

        A move of a card or run is *wasted* unless its head is one of the `helpful` cards. A
        compound move that wastes over `slack` moves may be left out.
        """
        self.size, self.helpful, self.slack = 0, helpful, slack
        self.free_cells = board.rules.cells - count(board.cells)
        self.empty_columns = board.rules.columns - count(board.tops)
        joined = board.key_built if board.rules.runs_move else 0
        run_tops = self._dig(board, joined)
        taken_back = board.takeable() if board.rules.take_back and slack > 1 else 0
        cards = board.cells | taken_back
        self.liftable = run_tops | cards
        self._find_runs(board, run_tops & joined)
        self.liftable &= DECK if slack else helpful
        cards = cards if slack else cards & homeward
        while cards:
            self.run_from[lowest(cards)], self.cover[lowest(cards)] = bit(lowest(cards)), 0
            cards &= cards - 1

        self._add_singles((self.reachable | board.cells) & homeward, HOME, 0)
        on_floor = ~(board.key_low | board.key_high | board.key_built)
        self._add_singles(only_if(slack, self.reachable & on_floor | taken_back), CELL, 1)
        cards = self.liftable & self.wanted
        while cards:
            self._add_builds(board, lowest(cards))
            cards &= cards - 1
        cards = self.liftable & board.rules.starters & ~on_floor if self.empty_columns else 0
        while cards:
            self._add_run(board, lowest(cards), FLOOR, 0)
            cards &= cards - 1

    def _dig(self, board: Board, joined: int) -> int:
        """Find the reachable cards, a layer at a time, and return those that are tops of runs."""
        reachable = run_tops = layer = cards = board.tops
        wanted = 0
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            self.run_from[card], self.cover[card] = bit(card), 0
            wanted |= board.rules.accepts[card]
        on_cards = board.key_built | board.loose()
        for _ in range(self.free_cells):
            cards, layer = layer & on_cards & (DECK if self.slack else self.helpful), 0
            while cards:
                card = lowest(cards)
                cards &= cards - 1
                below, cover = board.under[card], self.cover[card] | bit(card)
                if count(cover & ~self.helpful) <= self.slack:
                    self.run_from[below], self.cover[below] = bit(below), cover
                    wanted |= board.rules.accepts[below]
                    layer |= bit(below)
                    run_tops |= only_if(not joined & bit(card), bit(below))
            reachable |= layer
        self.reachable, self.wanted = reachable, wanted
        return run_tops

    def _find_runs(self, board: Board, tops: int) -> None:
        """Note the runs of several cards that end in these."""
        while tops:
            card = lowest(tops)
            tops &= tops - 1
            run, cover = bit(card), self.cover[card]
            while board.key_built & bit(card):
                card = board.under[card]
                self.run_from[card], self.cover[card] = run | bit(card), cover | run
                run |= bit(card)
                self.liftable |= bit(card)

    def _add_singles(self, cards: int, target: int, cells_taken: int) -> None:
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            if count(self.cover[card]) + cells_taken <= self.free_cells:
                self._add(new_move(card, card, target), self.cover[card])

    def _add_builds(self, board: Board, head: int) -> None:
        targets = (
            board.rules.bases[head] & self.reachable & ~self.cover[head] & ~bit(board.under[head])
        )
        while targets:
            target = lowest(targets)
            targets &= targets - 1
            if not self.cover[target] & bit(head):
                self._add_run(board, head, target, self.cover[target])
            elif self.slack:  # it is parked too, and comes back to its column
                self._add(new_move(head, head, target), self.cover[target])

    def _add_run(self, board: Board, head: int, target: int, on_target: int) -> None:
        run = self.run_from[head]
        parked = self.cover[head] & ~run | on_target
        free, empty = self.free_cells - count(parked), self.empty_columns - (target == FLOOR)
        if free >= 0 and (run == bit(head) or count(run) <= board.rules.longest_run(free, empty)):
            self._add(new_move(head, lowest(run), target), parked)

    def _add(self, move: int, parked: int) -> None:
        self.moves[self.size], self.parked[self.size] = move, parked
        self.size += 1
