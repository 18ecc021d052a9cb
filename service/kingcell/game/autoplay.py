"""Which cards can go home by themselves."""

from functools import cache
from operator import ge

from kingcell.game.cards import IS_RED, RANK, SUIT, Card
from kingcell.game.errors import expect
from kingcell.game.moves import Move, exposed, goes_home, new_move
from kingcell.game.piles import FOUNDATIONS
from kingcell.game.rules import Build
from kingcell.game.state import State


@cache
def safe_heights(card: Card, build: Build, take_back: bool) -> tuple[tuple[int, ...], ...]:
    """The foundation heights that make a card safe to send home. Reaching any one set is enough.

    The only use of keeping a card in play is to build on it. That use ends once every card that
    could be stacked on it could go home instead. docs/solver.md has the proof.
    """
    rank, suit = RANK[card], SUIT[card]
    if build == "suit":
        return ((0, 0, 0, 0),)
    if build == "rank":
        return ((rank - 2,) * 4,)
    opposite = [IS_RED[other] != IS_RED[suit] for other in range(4)]
    could_go_home = tuple(rank - 2 if is_opposite else rank - 3 for is_opposite in opposite)
    if take_back:
        return (could_go_home,)
    gone_for_good = tuple(rank - 1 if is_opposite else 0 for is_opposite in opposite)
    return could_go_home, gone_for_good


def is_safe(state: State, card: Card) -> bool:
    """Whether sending home this card, the next of its suit, can't cost the game or a move."""
    for heights in safe_heights(card, state.rules.build, state.rules.take_back):
        if all(map(ge, state.foundations, heights)):  # twice as fast as any() of a generator
            return True
    return False


def can_finish(state: State) -> bool:
    """Whether the game is not yet won, and foundation moves alone would win it."""
    expect("state", state, State)
    heights = list(state.foundations)
    piles = [list(column) for column in state.columns] + [[card] for card in state.cells if card]
    moved = True
    while moved:
        moved = False
        for pile in piles:
            while pile and heights[SUIT[pile[-1]]] == RANK[pile[-1]] - 1:
                heights[SUIT[pile.pop()]] += 1
                moved = True
    return not any(piles) and not state.won


def next_autoplay(state: State) -> Move | None:
    """The lowest card that can go home safely, or at all once the game can be finished."""
    ready = sorted(
        (RANK[card], card, source) for source, card in exposed(state) if goes_home(state, card)
    )
    safe = [entry for entry in ready if is_safe(state, entry[1])]
    if not safe and not (ready and can_finish(state)):
        return None
    _, card, source = (safe or ready)[0]
    return new_move(source, FOUNDATIONS[SUIT[card]], (card,))


def next_microsoft_autoplay(state: State) -> Move | None:
    """The card that Microsoft FreeCell would send home. Under other rules that may not be safe."""
    for source, card in exposed(state):
        rank, suit = RANK[card], SUIT[card]
        opposite = [state.foundations[other] for other in range(4) if IS_RED[other] != IS_RED[suit]]
        if goes_home(state, card) and (rank <= 2 or min(opposite) >= rank - 1):
            return new_move(source, FOUNDATIONS[suit], (card,))
    return None
