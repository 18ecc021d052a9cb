"""What a search may spend."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from kingcell.game.errors import Defect, InvalidInputError, expect

MAX_MEMORY_MB = 16_384  # the search's 32-bit indexes reach no further


@dataclass(frozen=True, slots=True)
class Limit:
    """Bounds on one call, however many searches it makes. `None` means no bound.

    A bound on `positions` alone gives the same answer on a slow machine as on a fast one.
    """

    time_ms: float | None = 1000
    positions: int | None = None
    memory_mb: int = 256

    def __post_init__(self) -> None:
        for name, bound in (("time_ms", self.time_ms), ("positions", self.positions)):
            if bound is not None and not (isinstance(bound, int | float) and bound >= 0):
                message = f"{name} must be None, or a number from 0 up."
                raise InvalidInputError(Defect("invalid_value", message))
        if type(self.memory_mb) is not int or not 1 <= self.memory_mb <= MAX_MEMORY_MB:
            message = f"memory_mb must be a whole number from 1 to {MAX_MEMORY_MB}."
            raise InvalidInputError(Defect("invalid_value", message))


DEFAULT_LIMIT = Limit()


class Budget:
    """What is left of a limit, shared by the searches of one call."""

    __slots__ = ("deadline", "memory_mb", "positions", "searched", "started")

    def __init__(self, limit: Limit) -> None:
        expect("limit", limit, Limit)
        self.started = time.perf_counter()
        self.deadline = math.inf if limit.time_ms is None else self.started + limit.time_ms / 1000
        self.positions = math.inf if limit.positions is None else limit.positions
        self.memory_mb = limit.memory_mb
        self.searched = 0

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
    def spent(self) -> bool:
        return self.searched >= self.positions or time.perf_counter() >= self.deadline

    @property
    def elapsed_ms(self) -> float:
        return (time.perf_counter() - self.started) * 1000
