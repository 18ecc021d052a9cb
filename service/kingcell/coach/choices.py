"""The really different things that a player can do in a position."""

from kingcell.game.autoplay import is_safe
from kingcell.game.cards import Card
from kingcell.game.moves import Move, legal_moves
from kingcell.game.piles import cards_in
from kingcell.game.state import State
from kingcell.game.unordered import Effect, effect


def left_behind(state: State, move: Move) -> tuple[Card, ...]:
    """The cards that stay in the column that a move starts from."""
    return cards_in(state, move.source)[: -len(move.cards)]


def is_safe_home(state: State, move: Move) -> bool:
    return move.target.kind == "foundation" and is_safe(state, move.cards[0])


def choices(state: State) -> list[Move]:
    """The first legal move of each effect, leaving out those that only reorder."""
    firsts: dict[Effect, Move] = {}
    for move in legal_moves(state):
        if not move.reorders:
            firsts.setdefault(effect(state, move), move)
    return list(firsts.values())
