"""The memory that a search works in, and a pool that saves setting it up for every call."""

import logging
import mmap
from contextlib import suppress
from functools import cache, cached_property

from kingcell.solver.kernel import (
    ROW_BYTES,
    Beam,
    BestFirst,
    Bound,
    Deadlocks,
    DepthFirst,
    MoveWriter,
    Queue,
    Table,
    TwinSearch,
)

SCOUT_POSITIONS = 300
_SCOUT_BYTES = 2 * ROW_BYTES * (SCOUT_POSITIONS + 2)  # half for its table, half for its queue
_QUEUE_BYTES_PER_ROW = 48
_CACHE_BYTES = 1 << 19  # any more is slower, since it no longer fits the cache of the processor
_FIXED_BYTES = 5 << 17  # the searches' own arrays, which lie outside the reserved memory
# A workspace that held more positions than this gives its memory back instead of being pooled.
_MOST_POSITIONS_KEPT = 20_000
_HEADROOM_MB = 32  # of address space, left for the rest of the process


class Workspace:
    """Reserves address space for the largest search allowed. Only pages that get used cost RAM.

    Two searches take turns, and go on where they left off, so the memory has two parts: one for
    best-first or the beam, and a larger one for the twin search or the depth-first search.
    """

    def __init__(self, memory_mb: int) -> None:
        self.memory_mb = memory_mb
        memory = _reserve((memory_mb << 20) - _FIXED_BYTES)
        self._caches, memory = _split(memory, min(_CACHE_BYTES, len(memory) // 8))
        self._scouting, memory = _split(memory, min(_SCOUT_BYTES, len(memory) // 8))
        finding, self._proving = _split(memory, len(memory) // 4)
        self._table, self._queued = _table_and_rest(finding, _QUEUE_BYTES_PER_ROW)
        self.rows = self._table.capacity
        self.best_first = BestFirst(self._table, Queue(self._queued))
        self.move_writer = MoveWriter()

    @cached_property
    def scout(self) -> BestFirst:
        table, queued = _table_and_rest(self._scouting, ROW_BYTES)
        return BestFirst(table, Queue(queued))

    @cached_property
    def twin_search(self) -> TwinSearch:
        table, queued = _table_and_rest(self._proving, 2 * _QUEUE_BYTES_PER_ROW)
        return TwinSearch(table, Queue(queued))

    @cached_property
    def bound(self) -> Bound:
        return Bound(Deadlocks(self._caches))

    @cached_property
    def beam(self) -> Beam:
        now, rest = _split(self._queued, len(self._queued) // 3)
        return Beam(self._table, self.bound, *map(Queue, (now, *_split(rest, len(rest) // 2))))

    @cached_property
    def depth_first(self) -> DepthFirst:
        return DepthFirst(self._proving, self.bound)


def _table_and_rest(memory: memoryview, rest_per_row: int) -> tuple[Table, memoryview]:
    rows, rest = _split(memory, len(memory) // (ROW_BYTES + rest_per_row) * ROW_BYTES)
    return Table(rows), rest


def _split(memory: memoryview, size: int) -> tuple[memoryview, memoryview]:
    """Two parts, each of whole words."""
    size -= size % 8
    return memory[:size], memory[size:]


def _reserve(size: int) -> memoryview:
    # Private, so that a forked process gets its own copy.
    memory = mmap.mmap(-1, size, access=mmap.ACCESS_COPY)
    # Large pages speed up a long search. A short one stays in the first part, and needs none.
    with suppress(AttributeError, OSError):
        memory.madvise(mmap.MADV_HUGEPAGE, size // 3 & -mmap.PAGESIZE)
    return memoryview(memory)


_idle: list[Workspace] = []


def borrow(memory_mb: int) -> Workspace | None:
    """A workspace of this size or, if the system refuses, a smaller one or none."""
    with suppress(IndexError):
        workspace = _idle.pop()  # atomic, so threads need no lock
        if workspace.memory_mb == memory_mb:
            return workspace
        del workspace  # its address space may be needed
    size = memory_mb
    while size:
        try:
            with _reserve(_HEADROOM_MB << 20):
                workspace = Workspace(size)
        except (OSError, MemoryError):
            size //= 2
            continue
        if size < memory_mb:
            _warn_once(memory_mb, size)
        return workspace
    _warn_once(memory_mb, 0)
    return None


@cache
def _warn_once(wanted_mb: int, granted_mb: int) -> None:
    logging.getLogger("kingcell").warning(
        "A search could reserve only %d MB of its %d MB, so more of its verdicts will be unknown. "
        "Raise the limit on address space (ulimit -v), or allow searches less memory.",
        granted_mb,
        wanted_mb,
    )


def give_back(workspace: Workspace, searched: int) -> None:
    if searched <= _MOST_POSITIONS_KEPT:
        _idle.append(workspace)
