"""A player who does what the hints say and remembers nothing."""

import time
from typing import NamedTuple

from kingcell import apply, hint
from kingcell.game.unordered import layout
from kingcell.solver.limit import DEFAULT_LIMIT


class Game(NamedTuple):
    ending: str  # "won", "lost" or "loop"
    seconds: list[float]  # that each hint took


def follow_hints(state, limit=DEFAULT_LIMIT):
    """Meeting a position again counts as a loop even with its cells or columns in another order."""
    seen, seconds = set(), []
    while not state.won:
        if layout(state) in seen:
            return Game("loop", seconds)
        seen.add(layout(state))
        started = time.perf_counter()
        move = hint(state, limit=limit).move
        seconds.append(time.perf_counter() - started)
        if move is None:
            return Game("lost", seconds)
        state = apply(state, [move]).state
    return Game("won", seconds)
