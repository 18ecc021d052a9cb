"""Whether a move is the only one that still wins."""

from kingcell.coach.choices import choices
from kingcell.game.moves import Move, make_move
from kingcell.game.piles import Pile
from kingcell.game.rules import BASES
from kingcell.game.state import State
from kingcell.game.unordered import effect
from kingcell.solver.limit import Budget
from kingcell.solver.result import Moves
from kingcell.solver.solution import probe

_POSITIONS_PER_REFUTATION = 300


def is_only_move(state: State, win: Moves, budget: Budget) -> bool:
    """Whether every move but the first of this win is quickly proved to lose."""
    if _has_harmless_move(state, win[0]) or _could_start_otherwise(win):  # these need no search
        return False
    return all(
        probe(make_move(state, move), budget, _POSITIONS_PER_REFUTATION).verdict == "unwinnable"
        for move in choices(state)
        if effect(state, move) != effect(state, win[0])
    )


def _has_harmless_move(state: State, besides: Move) -> bool:
    """Whether a card from another pile can go to or from a cell, and straight back again."""
    bases = BASES[state.rules.build]
    if None in state.cells and any(
        len(column) > 1 and column[-2] in bases[column[-1]] and column[-1] not in besides.cards
        for column in state.columns
    ):
        return True
    tops = {column[-1] for column in state.columns if column}
    return any(card and card not in besides.cards and bases[card] & tops for card in state.cells)


def _could_start_otherwise(win: Moves) -> bool:
    """Whether a later move of the win could plainly come first.

    One-card moves that share no pile can be made in either order.
    """
    touched: set[Pile] = set()
    for move in win:
        if len(move.cards) > 1:
            break
        if touched and move.source not in touched and move.target not in touched:
            return True
        touched.update((move.source, move.target))
    return False
