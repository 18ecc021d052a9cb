"""Spelling out a win that moves runs, for rules that move one card at a time."""

from collections.abc import Iterator

from kingcell.game.moves import Move, make_move
from kingcell.game.notation import MoveRequest
from kingcell.game.piles import CELLS, COLUMNS, Pile
from kingcell.game.state import State
from kingcell.game.validation import validate


def card_by_card(state: State, moves: tuple[Move, ...]) -> tuple[Move, ...]:
    """The same play, for moves that are legal under the "stepwise" run limit."""
    singles = []
    for move in moves:
        cells = [CELLS[slot] for slot, card in enumerate(state.cells) if card is None]
        empty = [COLUMNS[slot] for slot, column in enumerate(state.columns) if not column]
        spare = [] if state.rules.kings_only else [pile for pile in empty if pile != move.target]
        for source, target in _hops(len(move.cards), move.source, move.target, cells, spare):
            singles.append(validate(state, MoveRequest(*target, source=source, size=1)))
            state = make_move(state, singles[-1])
    return tuple(singles)


def _hops(
    size: int, source: Pile, target: Pile, cells: list[Pile], spare: list[Pile]
) -> Iterator[tuple[Pile, Pile]]:
    if size <= len(cells) + 1:
        parked = cells[: size - 1]
        yield from ((source, cell) for cell in parked)
        yield source, target
        yield from ((cell, target) for cell in reversed(parked))
        return
    # Park the top of the run in a spare column, as little of it as will let the rest move.
    column, others = spare[0], spare[1:]
    top = size - ((len(cells) + 1) << len(others))
    if top <= 0:
        yield from _hops(size, source, target, cells, others)
        return
    yield from _hops(top, source, column, cells, others)
    yield from _hops(size - top, source, target, cells, others)
    yield from _hops(top, column, target, cells, others)
