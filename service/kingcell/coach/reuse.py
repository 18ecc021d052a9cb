"""Reusing a win in a nearby position, which is far cheaper than finding it again."""

from collections.abc import Iterable, Iterator

from kingcell.coach.choices import left_behind
from kingcell.game.autoplay import is_safe, next_autoplay
from kingcell.game.cards import DECK, RANK, SUIT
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


def win_after(
    state: State, win: Moves, move: Move, shorter_than: float, budget: Budget
) -> Moves | None:
    """Adapt a win from `state` to the position after `move`, if that gives a short enough one.

    When the win starts with that move, or with the same move to another empty pile, this succeeds
    even if the budget is spent. Callers rely on that never to call a move worse than itself.
    """
    if len(win) - 1 >= shorter_than:
        return None
    if move == win[0]:
        return win[1:]
    if budget.stopped_by == "time" and effect(state, move) != effect(state, win[0]):
        return None
    if budget.spent:  # look only for a win that shows the move to be as good as the best
        shorter_than = min(shorter_than, len(win))
    after = make_move(state, move)
    in_play = len(DECK) - sum(after.foundations)
    for steps in _adaptations(state, effects(state, win), move):
        if in_play + sum(kind != "foundation" for _, kind, _ in steps) >= shorter_than:
            break
        budget.searched += POSITIONS_PER_REPLAYED_MOVE * len(steps)
        moves = follow(after, steps)
        if moves is not None and len(moves) < shorter_than:
            return moves
    return None


def _adaptations(state: State, steps: list[Effect], move: Move) -> Iterator[list[Effect]]:
    """The ways to adapt a win to a move, shortest first.

    The move may replace its card's next move, or do no harm, or be undone.
    """
    card = move.cards[0]
    index = next((i for i, (moved, _, _) in enumerate(steps) if moved == card), None)
    if index is not None and steps[index][1] != "foundation":
        yield steps[:index] + steps[index + 1 :]
    yield steps
    below = left_behind(state, move)
    yield [(card, move.source.kind, below[-1] if below else None), *steps]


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
