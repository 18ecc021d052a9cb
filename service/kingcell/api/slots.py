"""The bound on how many searches a worker runs at once."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from kingcell.api.errors import ProblemError

_STALLED_S = 0.1  # no search has started for this long: the slots are held by long ones


class SearchSlots:
    """A waiting search holds a thread, so only `waiting_room` of them may wait behind long ones.

    While the slots keep changing hands, any number may wait: that is a burst, not saturation.
    """

    def __init__(self, slots: int, waiting_room: int) -> None:
        self._free = slots
        self._room = waiting_room
        self._last_taken = 0.0
        self._freed = threading.Condition(threading.Lock())

    @contextmanager
    def taken(self, wait_s: float) -> Iterator[None]:
        with self._freed:
            if not self._free:
                self._wait(time.monotonic() + wait_s)
            self._free -= 1
            self._last_taken = time.monotonic()
        try:
            yield
        finally:
            with self._freed:
                self._free += 1
                self._freed.notify()

    def _wait(self, deadline: float) -> None:
        seated = self._room > 0
        self._room -= seated
        try:
            while not self._free:
                end = deadline if seated else min(deadline, self._last_taken + _STALLED_S)
                if (left := end - time.monotonic()) <= 0:
                    raise ProblemError(503, "busy", "Every search slot is taken. Try again soon.")
                self._freed.wait(left)
        finally:
            self._room += seated
