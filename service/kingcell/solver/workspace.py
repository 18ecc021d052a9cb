"""The memory that a search works in, and a pool that saves setting it up for every call."""

import mmap
from functools import cached_property

from kingcell.solver.kernel.beam import Beam
from kingcell.solver.kernel.best_first import BestFirst
from kingcell.solver.kernel.blind import Blind
from kingcell.solver.kernel.queue import Queue
from kingcell.solver.kernel.table import ROW_BYTES, Table
from kingcell.solver.kernel.transcript import Transcript

_QUEUE_BYTES_PER_ROW = 48
# A workspace that held more positions than this gives its memory back instead of being pooled.
_MOST_POSITIONS_KEPT = 20_000


class Workspace:
    """Reserves address space for the largest search allowed. Only pages that get used cost RAM."""

    def __init__(self, memory_mb: int) -> None:
        self.memory_mb = memory_mb
        total = memory_mb << 20
        index_bytes = 1 << (total // 16).bit_length() - 1
        # A little is left over for the search's fixed-size parts.
        self.rows = (total - index_bytes - (1 << 18)) // (ROW_BYTES + _QUEUE_BYTES_PER_ROW)
        self._table = Table(_reserve(self.rows * ROW_BYTES), _reserve(index_bytes))
        self._entries = _reserve(self.rows * _QUEUE_BYTES_PER_ROW)
        self.best_first = BestFirst(self._table, Queue(self._entries))
        self.transcript = Transcript()

    @cached_property
    def blind(self) -> Blind:
        return Blind(self._table)

    @cached_property
    def beam(self) -> Beam:
        third = len(self._entries) // 24 * 8
        queues = [Queue(self._entries[third * part : third * (part + 1)]) for part in range(3)]
        return Beam(self._table, *queues)


def _reserve(size: int) -> memoryview:
    # Private, so that a forked process gets its own copy.
    return memoryview(mmap.mmap(-1, size, access=mmap.ACCESS_COPY))


_idle: list[Workspace] = []


def borrow(memory_mb: int) -> Workspace:
    try:
        workspace = _idle.pop()  # atomic, so threads need no lock
    except IndexError:
        return Workspace(memory_mb)
    return workspace if workspace.memory_mb == memory_mb else Workspace(memory_mb)


def give_back(workspace: Workspace, searched: int) -> None:
    if searched <= _MOST_POSITIONS_KEPT:
        _idle.append(workspace)
