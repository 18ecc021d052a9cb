"""Spelling out a win that moves runs, for rules that move one card at a time."""

from collections.abc import Iterator

from kingcell.game.cards import Card
from kingcell.game.moves import Move, make_move, new_move
from kingcell.game.notation import MoveRequest
from kingcell.game.piles import CELLS, COLUMNS, Pile, PileKind, cards_in, pile_of
from kingcell.game.state import Column, State
from kingcell.game.validation import validate

# A card and where it goes, whatever the order of cells and columns: onto a card, or with None, to
# an empty pile of that kind.
Step = tuple[Card, PileKind, Card | None]


def card_by_card(state: State, moves: tuple[Move, ...]) -> tuple[Move, ...]:
    """The same play, for moves that are legal under the "stepwise" run limit."""
    singles = []
    for card, kind, base in _steps(state, moves):
        slot = None
        if kind == "column":
            slot = pile_of(state, base).slot if base else state.columns.index(())
        singles.append(validate(state, MoveRequest(kind, slot, card=card)))
        state = make_move(state, singles[-1])
    return tuple(singles)


def _steps(state: State, moves: tuple[Move, ...]) -> list[Step]:
    """One run's last hops often undo the next one's first, so every circle is cut out."""
    steps: list[Step] = []
    visited = [_unordered(state)]
    for move in moves:
        cells = [CELLS[slot] for slot, card in enumerate(state.cells) if card is None]
        empty = [COLUMNS[slot] for slot, column in enumerate(state.columns) if not column]
        spare = [] if state.rules.kings_only else [pile for pile in empty if pile != move.target]
        for source, target in _hops(len(move.cards), move.source, move.target, cells, spare):
            card, below = cards_in(state, source)[-1], cards_in(state, target)
            steps.append((card, target.kind, below[-1] if below else None))
            state = make_move(state, new_move(source, target, (card,)))
            visited.append(_unordered(state))
            first_visit = visited.index(visited[-1])
            del visited[first_visit + 1 :], steps[first_visit:]
    return steps


def _unordered(state: State) -> tuple[frozenset[Column], frozenset[Card | None]]:
    return frozenset(state.columns), frozenset(state.cells)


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
