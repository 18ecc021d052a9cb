"""Exact answers about a small position, counted in moves that aren't to a foundation."""

from kingcell.deals import NoDealError
from kingcell.game.autoplay import next_autoplay, next_microsoft_autoplay
from kingcell.game.moves import legal_moves, make_move
from kingcell.game.state import State
from kingcell.game.unordered import Layout, layout
from kingcell.solver.limit import Budget
from kingcell.solver.result import Moves
from kingcell.solver.solution import search


def fewest_moves(state: State, budget: Budget) -> int | None:
    """The fewest that win, or None if the position is lost. Anything unproved is an error."""
    result = search(state, budget, "shortest")
    if budget.spent or not (result.optimal or result.verdict == "unwinnable"):
        raise NoDealError("No puzzle was found within the limit.")
    return len(result.moves) - state.cards_in_play if result.optimal else None


def win_under_any_autoplay(start: State, fewest: int, budget: Budget) -> Moves | None:
    """A shortest win in which a card goes home as soon as any kind of autoplay would send it.

    There may be none, since Microsoft's autoplay can take away a card that was needed as a base.
    """
    tried: set[tuple[Layout, int]] = set()

    def win_from(state: State, left: int) -> Moves | None:
        if state.won:
            return ()
        automatic = next_autoplay(state) or next_microsoft_autoplay(state)
        for move in [automatic] if automatic else legal_moves(state):
            after = make_move(state, move)
            left_after = left - (move.target.kind != "foundation")
            if (layout(after), left_after) in tried:
                continue
            tried.add((layout(after), left_after))
            if not automatic and fewest_moves(after, budget) != left_after:
                continue
            if (rest := win_from(after, left_after)) is not None:
                return move, *rest
        return None

    return win_from(start, fewest)
