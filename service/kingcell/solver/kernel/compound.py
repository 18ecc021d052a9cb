"""Compound moves: a move, with the parking that it needs.

To *park* a card is to move it to a cell from on top of another card. That can always wait until a
move needs what lies beneath, so a search that lists these moves never parks a card otherwise, and
meets far fewer positions. docs/solver.md has the argument.
"""

from kingcell.solver.kernel.bits import (
    CARDS,
    CELL,
    FLOOR,
    HOME,
    MOST_MOVES,
    bit,
    count,
    lowest,
    new_move,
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

    def find(self, board: Board, homeward: int) -> None:
        """List the moves of a position, in which the cards of `homeward` may go home."""
        self.size = self.reachable = self.liftable = self.wanted = 0
        self.free_cells = board.rules.cells - count(board.cells)
        self.empty_columns = board.rules.columns - count(board.tops)
        cards = board.tops
        while cards:
            self._look_down(board, lowest(cards))
            cards &= cards - 1
        taken_back = board.takeable() if board.rules.take_back else 0
        cards = board.cells | taken_back
        self.liftable |= cards
        while cards:
            self.run_from[lowest(cards)], self.cover[lowest(cards)] = bit(lowest(cards)), 0
            cards &= cards - 1

        self._add_singles((self.reachable | board.cells) & homeward, HOME, 0)
        on_floor = ~(board.key_low | board.key_high | board.key_built)
        self._add_singles(self.reachable & on_floor | taken_back, CELL, 1)
        cards = self.liftable & self.wanted
        while cards:
            self._add_builds(board, lowest(cards))
            cards &= cards - 1
        cards = self.liftable & board.rules.starters & ~on_floor if self.empty_columns else 0
        while cards:
            self._add_run(board, lowest(cards), FLOOR, 0)
            cards &= cards - 1

    def _look_down(self, board: Board, card: int) -> None:
        joined = board.key_built if board.rules.runs_move else 0
        cover = run = 0
        while card != FLOOR and count(cover & ~run) <= self.free_cells:
            run |= bit(card)
            self.run_from[card], self.cover[card] = run, cover
            self.liftable |= bit(card)
            if count(cover) <= self.free_cells:
                self.reachable |= bit(card)
                self.wanted |= board.rules.accepts[card]
            cover |= bit(card)
            run = run if joined & bit(card) else 0
            card = board.under[card]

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
            if self.cover[target] & bit(head):  # it is parked too, and comes back to its column
                self._add(new_move(head, head, target), self.cover[target])
            else:
                self._add_run(board, head, target, self.cover[target])

    def _add_run(self, board: Board, head: int, target: int, on_target: int) -> None:
        run = self.run_from[head]
        parked = self.cover[head] & ~run | on_target
        free, empty = self.free_cells - count(parked), self.empty_columns - (target == FLOOR)
        if free >= 0 and (run == bit(head) or count(run) <= board.rules.longest_run(free, empty)):
            self._add(new_move(head, lowest(run), target), parked)

    def _add(self, move: int, parked: int) -> None:
        self.moves[self.size], self.parked[self.size] = move, parked
        self.size += 1
