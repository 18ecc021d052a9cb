"""The really different things that a player can do in a position."""

from kingcell.game.autoplay import is_safe
from kingcell.game.cards import KING, RANK, Card
from kingcell.game.moves import Move, legal_moves
from kingcell.game.piles import cards_in
from kingcell.game.state import State
from kingcell.game.unordered import Effect, effect


def left_behind(state: State, move: Move) -> tuple[Card, ...]:
    """The cards that stay in the column that a move starts from."""
    return cards_in(state, move.source)[: -len(move.cards)]


def clears_column(state: State, move: Move) -> bool:
    return move.source.kind == "column" and not left_behind(state, move)


def is_safe_home(state: State, move: Move) -> bool:
    return move.target.kind == "foundation" and is_safe(state, move.cards[0])


def places_king(move: Move) -> bool:
    """Whether a King goes to an empty column, the only kind that takes one."""
    return RANK[move.cards[0]] == KING and move.target.kind == "column"


def choices(state: State) -> list[Move]:
    """The first legal move of each effect, leaving out those that only reorder."""
    firsts: dict[Effect, Move] = {}
    for move in legal_moves(state):
        if not move.reorders:
            firsts.setdefault(effect(state, move), move)
    return list(firsts.values())
