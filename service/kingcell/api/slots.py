"""Sharing a worker's search time among callers. docs/deployment.md has the rule.

Three things are scarce, and each has its bound. Only `slots` searches run at once, for the CPU's
sake. Only one more may have started, since a paused search keeps its memory. And a search that
waits keeps its thread, so all of them together may have only three quarters of the threads.
"""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal

from kingcell.api.settings import Settings

_QUICK_S = 0.1
_SURE_S = 1  # what a long search gets before it must make way for a caller who has no search
_LONGEST_WAIT_S = 5  # which leaves a default hint or report time to finish
_HALF_LIFE_S = 1  # of the search time that counts against a caller
_NEGLIGIBLE_S = 0.005  # a caller who has no search, and has had less than this, is forgotten


class Size(IntEnum):
    QUICK = 0  # a player is waiting for it, and it usually takes milliseconds
    OVERDUE = 1  # it began as quick, but has searched for over _QUICK_S
    ORDINARY = 2
    LONG = 3  # the caller asked for more than the default time


@dataclass(eq=False)
class Search:
    """One request's claim on the slots. Its times are by `time.perf_counter`."""

    caller: str
    size: Size
    arrived: float
    deadline: float
    stage: Literal["waiting", "started", "dropped"] = "waiting"
    seconds: float = 0  # that it has run for
    latest_start: float = field(init=False)  # later, it is better refused than cut short

    def __post_init__(self) -> None:
        longest_wait = min(_LONGEST_WAIT_S, 0.9 * (self.deadline - self.arrived))
        self.latest_start = self.arrived + longest_wait

    @property
    def has_had_its_turn(self) -> bool:
        return self.size == Size.LONG and self.seconds > _SURE_S


class NoRoomError(Exception):
    """A search did not get a slot in time, or had to make way for another."""


class SearchSlots:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._searches: list[Search] = []
        self._running: list[Search] = []
        self._leaving: Search | None = None  # it must make way, but has not yet stopped
        self._used: dict[str, float] = {}  # each caller's seconds of search, fading with time
        self._charged_at = time.perf_counter()
        self._changed = threading.Condition()

    @contextmanager
    def taken(self, search: Search) -> Iterator[None]:
        """Wait for the search's first turn. It must then call `take_turns` often."""
        try:
            with self._changed:
                self._searches.append(search)
                if not self._wait_for_turn(search, search.latest_start):
                    raise NoRoomError
            yield
        finally:
            self._end(search)

    def take_turns(self, search: Search) -> bool:
        """Pause for as long as others have the slots, and say whether the search may go on."""
        with self._changed:
            goes_on = self._wait_for_turn(search, search.deadline)
        # A long search has what it found so far to show. Any other is owed its whole answer.
        if search.stage == "dropped" and search.size < Size.LONG:
            raise NoRoomError
        return goes_on

    def has_room(self) -> bool:
        return len(self._searches) < self._settings.search_threads

    def precedence(self, search: Search) -> tuple[float, Size, float]:
        return self._used.get(search.caller, 0), search.size, search.arrived

    def _end(self, search: Search) -> None:
        with self._changed:
            search.stage = "dropped"
            if self._leaving is search:
                self._leaving = None
            self._share()

    def _wait_for_turn(self, search: Search, until: float) -> bool:
        self._share()
        self._changed.wait_for(
            lambda: search in self._running or search.stage == "dropped",
            until - time.perf_counter(),
        )
        return search in self._running

    def _share(self) -> None:
        """Choose the searches that run now. One that loses its slot pauses at its next poll."""
        self._charge()
        # Each caller's first search comes before any caller's second.
        own_order, counts = {}, Counter[str]()
        for search in sorted(self._live(), key=lambda s: (s.size, s.stage == "waiting", s.arrived)):
            own_order[search] = counts[search.caller]
            counts[search.caller] += 1
        running: list[Search] = []
        for search in sorted(own_order, key=lambda s: (own_order[s], self.precedence(s))):
            if len(running) < self._settings.search_slots:
                if search.stage == "waiting":
                    self._try_to_start(search)
                running = [each for each in (*running, search) if each.stage == "started"]
        if len(self._live()) > self._settings.search_threads:
            waiting = (search for search in own_order if search.stage == "waiting")
            max(waiting, key=lambda s: (own_order[s], s.size, s.arrived)).stage = "dropped"
        self._searches, self._running = self._live(), running
        self._changed.notify_all()

    def _try_to_start(self, search: Search) -> None:
        """If all the memory is taken, a search can start only in place of another.

        That is allowed to one that is smaller than all that have started, so that long searches
        never keep out a hint, or whose caller has clearly less than its share. Callers who
        outnumber the places take turns at them. Only one search at a time may be making way, or
        those that are slow to stop could pile up.
        """
        started = [each for each in self._searches if each.stage == "started"]
        if len(started) + bool(self._leaving) >= self._settings.started_searches:
            held = Counter(each.caller for each in started)
            is_smallest = all(search.size < each.size for each in started)
            must_yield = [
                each
                for each in started
                if each.size > Size.QUICK
                and (
                    is_smallest
                    or held[each.caller] > held[search.caller] + 1
                    or (not held[search.caller] and each.has_had_its_turn)
                )
            ]
            if self._leaving or not must_yield:
                return
            self._leaving = max(must_yield, key=lambda s: (held[s.caller], s.size, s.arrived))
            self._leaving.stage = "dropped"
        search.stage = "started"

    def _charge(self) -> None:
        now = time.perf_counter()
        seconds, self._charged_at = now - self._charged_at, now
        fading = 0.5 ** (seconds / _HALF_LIFE_S)
        present = {search.caller for search in self._searches}
        self._used = {
            caller: used * fading
            for caller, used in self._used.items()
            if caller in present or used > _NEGLIGIBLE_S
        }
        for search in self._running:
            self._used[search.caller] = self._used.get(search.caller, 0) + seconds
            search.seconds += seconds
            if search.seconds > _QUICK_S:
                search.size = max(search.size, Size.OVERDUE)

    def _live(self) -> list[Search]:
        return [search for search in self._searches if search.stage != "dropped"]
