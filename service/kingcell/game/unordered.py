"""Comparing positions and moves while ignoring the order of the cells and of the columns."""

from collections.abc import Iterable
from itertools import accumulate

from kingcell.game.cards import Card
from kingcell.game.moves import Move, make_move
from kingcell.game.notation import MoveRequest
from kingcell.game.piles import PileKind, cards_in
from kingcell.game.state import Column, State
from kingcell.game.validation import validate

Layout = tuple[frozenset[Column], frozenset[Card | None]]
# The card that is grabbed, the kind of pile that it goes to, and the card that it builds on.
Effect = tuple[Card, PileKind, Card | None]


def layout(state: State) -> Layout:
    """The same for states that differ only in the order of their columns and cells."""
    return frozenset(state.columns), frozenset(state.cells)


def base_of(state: State, move: Move) -> Card | None:
    """The card that a move builds on."""
    column = cards_in(state, move.target) if move.target.kind == "column" else ()
    return column[-1] if column else None


def effect(state: State, move: Move) -> Effect:
    """The same for moves that differ only in which empty cell or column they choose."""
    return move.cards[0], move.target.kind, base_of(state, move)


def effects(state: State, moves: Iterable[Move]) -> list[Effect]:
    """The effect of each of a series of legal moves."""
    # The solver calls this for every win, so it keeps just the columns and makes no states.
    columns, found = [list(column) for column in state.columns], list[Effect]()
    for source, target, cards, *_ in moves:
        base = None
        if source.kind == "column":
            del columns[source.slot][-len(cards) :]
        if target.kind == "column":
            base = columns[target.slot][-1] if columns[target.slot] else None
            columns[target.slot] += cards
        found.append((cards[0], target.kind, base))
    return found


def move_with(state: State, step: Effect) -> Move:
    """The legal move that has this effect. Raises ValueError if there is none."""
    card, kind, base = step
    slot = None
    if kind == "column" and base:
        slot = [column[-1:] for column in state.columns].index((base,))
    elif kind == "column":
        slot = state.columns.index(())
    return validate(state, MoveRequest(kind, slot, card=card))


def retrace(state: State, steps: Iterable[Effect]) -> tuple[Move, ...]:
    """The moves that have these effects from this state. Raises ValueError if one is illegal."""
    moves = []
    for step in steps:
        moves.append(move_with(state, step))
        state = make_move(state, moves[-1])
    return tuple(moves)


def without_circles(state: State, moves: tuple[Move, ...]) -> tuple[Move, ...]:
    """The same legal moves, less each stretch that ends at the layout where it began."""
    layouts = [layout(each) for each in accumulate(moves, make_move, initial=state)]
    last_visit = {each: index for index, each in enumerate(layouts)}
    if len(last_visit) == len(layouts):
        return moves
    steps, kept, index = effects(state, moves), [], 0
    while (index := last_visit[layouts[index]]) < len(steps):
        kept.append(steps[index])
        index += 1
    return retrace(state, kept)
