"""Choosing a win so that a player who asks again after every move never goes in a circle.

A fresh search after a move may well start by undoing it. So if a win starts with a reversible
move, each position along it is solved too, up to its first irreversible move, and the same is done
for the wins that those give. The hint follows the shortest way from here among all these wins.

After a reversible hint, the next request solves the same positions or only some of them. If they
are the same, it knows the rest of this win, so its own is shorter. Thus each hint is irreversible,
or leaves fewer positions to solve, or a shorter win, and none of the three can go on for ever.
"""

from collections.abc import Callable

from kingcell.coach.choices import is_safe_home, left_behind
from kingcell.game.cards import KING, RANK
from kingcell.game.moves import Move, make_move
from kingcell.game.rules import BASES
from kingcell.game.state import State
from kingcell.game.unordered import Layout, effects, layout, retrace
from kingcell.solver.limit import Budget
from kingcell.solver.result import Moves, Result

# Solves a position, and always gives the same win for the same position.
Finder = Callable[[State], Result]
# The shortest win from each layout, with the order of piles that its moves assume.
Known = dict[Layout, tuple[State, Moves]]


def loop_free_win(start: State, find: Finder, budget: Budget) -> Result:
    """What `find` gives for `start`, with its win replaced if following it could lead to a loop."""
    first = find(start)
    # No other win can be shorter than a proved one, so there is no need to look.
    if first.verdict != "winnable" or first.optimal or _is_irreversible(start, first.moves[0]):
        return first
    shortest: Known = {layout(start): (start, first.moves)}
    unsolved = _record(start, first.moves, shortest)
    while unsolved and not budget.spent:
        state = unsolved.pop()
        found = find(state)
        if found.verdict == "winnable":
            unsolved += _record(state, found.moves, shortest)
    state, win = shortest[layout(start)]
    return first._replace(moves=win if state == start else retrace(start, effects(state, win)))


def _record(state: State, win: Moves, shortest: Known) -> list[State]:
    """Note the rest of a win for each position up to its first irreversible move.

    Returns the positions that were not known before.
    """
    new = []
    for index, move in enumerate(win):
        known = shortest.get(layout(state))
        if known is None:
            new.append(state)
        if known is None or len(win) - index < len(known[1]):
            shortest[layout(state)] = state, win[index:]
        if _is_irreversible(state, move):
            break
        state = make_move(state, move)
    return new


def _is_irreversible(state: State, move: Move) -> bool:
    """Whether no later hint can bring back the position before this move."""
    head, rules = move.cards[0], state.rules
    # The solver never takes back a safe card.
    if (move.target.kind == "foundation" and not rules.take_back) or is_safe_home(state, move):
        return True
    if move.source.kind != "column":
        return False
    if below := left_behind(state, move):
        return below[-1] not in BASES[rules.build][head]
    return rules.kings_only and RANK[head] != KING
