"""The one search behind a hint, a deal's par and a report's, and this process's memory of it.

Its result depends only on the position and the numbers of positions, so remembering it saves time
and changes no answer.
"""

from dataclasses import dataclass
from functools import lru_cache

from kingcell.coach.limits import PAR_POSITIONS
from kingcell.coach.reuse import with_autoplay
from kingcell.game.state import State
from kingcell.solver.limit import Budget
from kingcell.solver.result import LOST, Moves, Result
from kingcell.solver.solution import probe, shorten

_RESULTS_KEPT = 512


@dataclass
class _Memo:
    """Threads share it with no lock: a race can only repeat a search."""

    result: Result | None = None


def _new_memo(*_key: object) -> _Memo:
    return _Memo()


# Pars have their own memory, or the hints of a few games would push out the day's.
_pars, _others = lru_cache(_RESULTS_KEPT)(_new_memo), lru_cache(_RESULTS_KEPT)(_new_memo)


def best_win(state: State, positions: int, most: int, budget: Budget) -> Result:
    """The shortest win that so many positions find. The first win may take up to `most`.

    `budget` has no bound on positions. If its time runs out, `stopped_by` says so.
    """
    settled, autoplay = with_autoplay(state)
    memo = _memo(settled, positions, most, budget.memory_mb)
    result = memo.result or _search(settled, positions, most, budget)
    if result.stopped_by in (None, "positions"):  # memory, like time, may be short only for now
        memo.result = result
    if result.lower_bound is None:
        return LOST
    lower_bound = len(autoplay) + result.lower_bound
    return result._replace(moves=autoplay + result.moves, lower_bound=lower_bound)


def shortened(state: State, win: Moves, positions: int, budget: Budget) -> Result:
    """This win, or a shorter one that so many positions find."""
    with budget.at_most(positions):
        return shorten(state, win, budget)


def remembers_par(state: State, memory_mb: int) -> bool:
    settled, _ = with_autoplay(state)
    return _memo(settled, PAR_POSITIONS, PAR_POSITIONS, memory_mb).result is not None


def forget() -> None:
    _pars.cache_clear()
    _others.cache_clear()


def _memo(state: State, positions: int, most: int, memory_mb: int) -> _Memo:
    return (_pars if positions == PAR_POSITIONS else _others)(state, positions, most, memory_mb)


def _search(state: State, positions: int, most: int, budget: Budget) -> Result:
    until = budget.searched + positions
    result = probe(state, budget, most)
    if result.verdict == "winnable" and not result.optimal:
        result = shortened(state, result.moves, until - budget.searched, budget)
    return result._replace(stopped_by="time") if budget.spent else result
