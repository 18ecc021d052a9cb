"""The really different things that a player can do in a position."""

from kingcell.game.cards import Card
from kingcell.game.moves import Move, legal_moves
from kingcell.game.piles import cards_in
from kingcell.game.state import State

Effect = tuple[tuple[Card, ...], str]


def base_of(state: State, move: Move) -> Card | None:
    """The card that a move builds on."""
    column = cards_in(state, move.target) if move.target.kind == "column" else ()
    return column[-1] if column else None


def left_behind(state: State, move: Move) -> tuple[Card, ...]:
    """The cards that stay in the column that a move starts from."""
    return cards_in(state, move.source)[: -len(move.cards)]


def clears_column(state: State, move: Move) -> bool:
    return move.source.kind == "column" and not left_behind(state, move)


def effect(state: State, move: Move) -> Effect:
    """The same for moves that differ only in which empty cell or column they choose."""
    return move.cards, base_of(state, move) or move.target.kind


def choices(state: State) -> list[Move]:
    """The first legal move of each effect, leaving out those that only reorder."""
    firsts: dict[Effect, Move] = {}
    for move in legal_moves(state):
        if not move.reorders:
            firsts.setdefault(effect(state, move), move)
    return list(firsts.values())
