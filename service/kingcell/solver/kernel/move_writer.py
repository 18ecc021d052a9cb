"""Turning the search's steps, which name only cards, into moves between numbered piles."""

from kingcell.game import cards, piles
from kingcell.game.moves import Move
from kingcell.game.notation import format_move
from kingcell.game.state import State
from kingcell.solver.kernel.bits import (
    CARDS,
    CELL,
    DECK,
    FLOOR,
    HOME,
    NONE,
    bit,
    head_of,
    lowest,
    target_of,
    top_of,
)
from kingcell.solver.kernel.board import Board
from kingcell.solver.kernel.rulebook import NUMBERS, Rulebook

_NAMES = cards.DECK
# A pile's number is its place here.
_PILES = piles.COLUMNS + piles.CELLS + piles.FOUNDATIONS
_PILE_COUNT = len(_PILES)
_FIRST_CELL = _PILES.index(piles.CELLS[0])
_FIRST_FOUNDATION = _PILES.index(piles.FOUNDATIONS[0])
if _PILE_COUNT > 64:
    raise ValueError("The solver keeps a set of piles in one 64-bit word.")
_NOTATIONS = [format_move(source, target, 1, False) for source in _PILES for target in _PILES]
# What a run's size adds to its notation, when it goes to an empty column.
_SIZES = [format_move(_PILES[0], _PILES[1], size, True)[2:] for size in range(cards.KING + 1)]
_new_tuple = tuple.__new__
# Moves of one card, by source, target and card. Looking one up is far quicker than building it.
_SINGLES: list[Move | None] = [None] * (CARDS * _PILE_COUNT * _PILE_COUNT)


class MoveWriter:
    def __init__(self) -> None:
        self.board = Board()
        self.pile = [0 for _ in range(CARDS)]  # of each card
        self.in_use = 0  # a bit for each pile that holds a card

    def write(
        self, state: State, rules: Rulebook, steps: list[int], autoplay: bool
    ) -> tuple[Move, ...]:
        """Each step, with the parking before it and, if `autoplay`, the safe moves after it."""
        self._set_up(state, rules)
        moves: list[Move] = []
        self._autoplay(moves)
        for step in steps:
            self._uncover(top_of(step), moves)
            self._uncover(target_of(step), moves)
            moves.append(self._play(head_of(step), top_of(step), target_of(step)))
            if autoplay:
                self._autoplay(moves)
        return tuple(moves)

    def _set_up(self, state: State, rules: Rulebook) -> None:
        self.board.set_up(state, rules)
        self.in_use = 0
        for card in range(CARDS):
            self.pile[card] = _FIRST_FOUNDATION + (card & 3)
        for pile, column in enumerate(state.columns):
            if column:
                self.in_use |= bit(pile)
                card = NUMBERS[column[len(column) - 1]]
                while card != FLOOR:
                    self.pile[card] = pile
                    card = self.board.under[card]
        for pile, held in enumerate(state.cells, _FIRST_CELL):
            if held:
                self.in_use |= bit(pile)
                card = NUMBERS[held]
                self.pile[card] = pile

    def _uncover(self, card: int, moves: list[Move]) -> None:
        exposed = self.board.tops | self.board.cells
        cover = self.board.cover(card) if bit(card) & DECK & ~exposed else 0
        while cover & self.board.tops:
            top = lowest(cover & self.board.tops)
            moves.append(self._play(top, top, CELL))

    def _autoplay(self, moves: list[Move]) -> None:
        card = self.board.next_safe()
        while card != NONE:
            moves.append(self._play(card, card, HOME))
            card = self.board.next_safe()

    def _play(self, head: int, top: int, target: int) -> Move:
        source, destination = self.pile[head], self._pile_for(head, target)
        if head == top:
            move = self._single(head, source, destination)
        else:
            move = self._run(head, top, source, destination, target == FLOOR)
        self.pile[head] = destination
        self.in_use |= bit(destination)
        if self.board.under[head] >= FLOOR:
            self.in_use &= ~bit(source)
        self.board.play(head, top, target)
        return move

    def _pile_for(self, card: int, target: int) -> int:
        if target == HOME:
            return _FIRST_FOUNDATION + (card & 3)
        if target == CELL:
            return _FIRST_CELL + lowest(~self.in_use >> _FIRST_CELL)
        return lowest(~self.in_use) if target == FLOOR else self.pile[target]

    def _single(self, card: int, source: int, destination: int) -> Move:
        index = (source * _PILE_COUNT + destination) * CARDS + card
        move = _SINGLES[index]
        if move is None:
            move = _new_move(source, destination, (_NAMES[card],), False)
            _SINGLES[index] = move
        return move

    def _run(self, head: int, top: int, source: int, destination: int, to_floor: bool) -> Move:
        names = [_NAMES[top]]
        card = top
        while card != head:
            self.pile[card] = destination
            card = self.board.under[card]
            names.append(_NAMES[card])
        names.reverse()
        return _new_move(source, destination, tuple(names), to_floor)


def _new_move(source: int, destination: int, names: tuple[str, ...], to_floor: bool) -> Move:
    # Calls into Python are most of the cost of writing moves, so this makes none.
    notation = _NOTATIONS[source * _PILE_COUNT + destination]
    if to_floor:
        notation += _SIZES[len(names)]
    return _new_tuple(Move, (_PILES[source], _PILES[destination], names, notation, False))
