"""The bound on how many searches a worker runs at once."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from kingcell.api.errors import busy

# If no search has started for this long, the slots are taken to be held by long searches.
_STALLED_S = 0.1


class SearchSlots:
    """Lets `slots` searches run at once, and has the others wait briefly or refuses them.

    A request that waits holds a thread, so only `waiting_room` of them may wait behind long
    searches. While searches keep starting, the queue is only a burst, and any number may wait.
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
        in_waiting_room = self._room > 0
        self._room -= in_waiting_room
        try:
            while not self._free:
                stalls_at = self._last_taken + _STALLED_S
                end = deadline if in_waiting_room else min(deadline, stalls_at)
                if (left := end - time.monotonic()) <= 0:
                    raise busy("Every search slot is taken. Try again soon.")
                self._freed.wait(left)
        finally:
            self._room += in_waiting_room
