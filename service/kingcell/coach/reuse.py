"""Reusing a win in a nearby position, which is far cheaper than finding it again."""

from collections.abc import Iterable

from kingcell.game.autoplay import is_safe, next_autoplay
from kingcell.game.cards import RANK, SUIT
from kingcell.game.moves import Move, make_move
from kingcell.game.piles import pile_of
from kingcell.game.play import apply
from kingcell.game.state import State
from kingcell.game.unordered import Effect, effect, effects, move_with
from kingcell.solver.limit import Budget
from kingcell.solver.result import Moves

# Replaying one move in Python takes about as long as the solver takes for this many positions.
# Replays are charged to the budget, so that a limit on positions bounds them too.
POSITIONS_PER_REPLAYED_MOVE = 10


def with_autoplay(state: State) -> tuple[State, Moves]:
    """The state once its safe cards are home, and those moves. They start a shortest win."""
    settled, applied = apply(state, [], "safe")
    return settled, tuple(played.move for played in applied)


def follow(state: State, steps: Iterable[Effect]) -> Moves | None:
    """The win that makes these steps, with each safe card sent home as soon as it can go.

    Steps that have become needless are left out. Returns None if the steps don't win. Those of a
    win from `state` always do, and give a win that is no longer (docs/solver.md has the proof).
    """
    moves, steps = [], iter(steps)
    while not state.won:
        move = next_autoplay(state)
        if move is None:
            step = next((step for step in steps if not _is_needless(state, step)), None)
            if step is None:
                return None
            try:
                move = move_with(state, step)
            except ValueError:
                return None
        moves.append(move)
        state = make_move(state, move)
    return tuple(moves)


def win_after(state: State, win: Moves, move: Move, budget: Budget) -> Moves | None:
    """The rest of a win that starts with `move` and is no longer than `win`, if `win` gives one.

    The move takes the place of its card's next move. When that is the win's first, this succeeds
    even if the time is up. Callers rely on that never to call a move worse than itself.
    """
    if move == win[0]:
        return win[1:]
    if budget.stopped_by == "time" and effect(state, move) != effect(state, win[0]):
        return None
    steps = effects(state, win)
    replaced = next((step for step in steps if step[0] == move.cards[0]), None)
    if replaced is None or (replaced[1] == "foundation" and move.target.kind != "foundation"):
        return None
    steps.remove(replaced)
    budget.searched += POSITIONS_PER_REPLAYED_MOVE * len(steps)
    moves = follow(make_move(state, move), steps)
    return moves if moves is not None and len(moves) < len(win) else None


def _is_needless(state: State, step: Effect) -> bool:
    """Whether the step's card is home for good, or is already where the step would put it."""
    card, kind, base = step
    if state.foundations[SUIT[card]] >= RANK[card]:
        return kind == "foundation" or not state.rules.take_back or is_safe(state, card)
    pile = pile_of(state, card)
    if pile.kind != kind:
        return False
    if kind == "cell":
        return True
    column = state.columns[pile.slot]
    depth = column.index(card)
    return base == (column[depth - 1] if depth else None)
