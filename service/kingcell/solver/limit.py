"""What a search may spend."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from kingcell.game.errors import Defect, InvalidInputError, expect, plain_int
from kingcell.solver.result import Result, StoppedBy

MAX_MEMORY_MB = 16_384  # the search's 32-bit indexes reach no further
_SECONDS_BETWEEN_POLLS = 0.02
_AS_GOOD_AS_ENDLESS = 2**62


@dataclass(frozen=True, slots=True)
class Limit:
    """Bounds on one call, however many searches it makes. `None` means no bound.

    A bound on `positions` alone gives the same answer on a slow machine as on a fast one.
    `cancelled` is called now and then during a search. If it returns true, the time is up. It may
    also block, which pauses the search but not the clock.
    """

    time_ms: float | None = 1000
    positions: int | None = None
    memory_mb: int = 256
    cancelled: Callable[[], bool] | None = field(default=None, kw_only=True, repr=False)

    def __post_init__(self) -> None:
        for name in ("time_ms", "positions", "memory_mb"):
            object.__setattr__(self, name, plain_int(getattr(self, name)))
        for name, bound in (("time_ms", self.time_ms), ("positions", self.positions)):
            if bound is not None and not (isinstance(bound, int | float) and bound >= 0):
                message = f"{name} must be None, or a number from 0 up."
                raise InvalidInputError(Defect("invalid_value", message))
        if type(self.memory_mb) is not int or not 1 <= self.memory_mb <= MAX_MEMORY_MB:
            message = f"memory_mb must be a whole number from 1 to {MAX_MEMORY_MB}."
            raise InvalidInputError(Defect("invalid_value", message))
        if self.cancelled is not None and not callable(self.cancelled):
            raise InvalidInputError(Defect("invalid_type", "cancelled must be None or a function."))


DEFAULT_LIMIT = Limit()


class Budget:
    """What is left of a limit, shared by the searches of one call."""

    def __init__(self, limit: Limit) -> None:
        expect("limit", limit, Limit)
        self.started = time.perf_counter()
        self.deadline = self.started + _finite(limit.time_ms) / 1000
        self.positions = int(_finite(limit.positions))
        self.memory_mb = limit.memory_mb
        self.searched = 0
        self.best: Result | None = None  # so far, of the search that is running
        self.on_poll: Callable[[], None] | None = None
        self._cancelled = limit.cancelled
        self._next_poll = self.started + _SECONDS_BETWEEN_POLLS

    @contextmanager
    def at_most(self, positions: int) -> Iterator[None]:
        """Hold back all but so many positions for a while."""
        whole = self.positions
        self.positions = min(whole, self.searched + positions)
        try:
            yield
        finally:
            self.positions = whole

    @property
    def stopped_by(self) -> StoppedBy | None:
        """The bound that has been reached, if any."""
        if self.searched >= self.positions:
            return "positions"
        now = time.perf_counter()
        if now >= self._next_poll:
            if self.on_poll:
                self.on_poll()
            if self._cancelled and self._cancelled():
                self.deadline = now
            now = time.perf_counter()  # which a pause has moved on
            self._next_poll = now + _SECONDS_BETWEEN_POLLS
        return "time" if now >= self.deadline else None

    @property
    def spent(self) -> bool:
        return self.stopped_by is not None

    @property
    def elapsed_ms(self) -> float:
        return (time.perf_counter() - self.started) * 1000


def _finite(bound: float | None) -> float:
    return _AS_GOOD_AS_ENDLESS if bound is None else min(bound, _AS_GOOD_AS_ENDLESS)
