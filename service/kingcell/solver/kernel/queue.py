"""Steps waiting to be tried, lowest score first and, among equals, newest first."""

import cython

if not cython.compiled:
    from kingcell.solver.kernel.bits import NONE, bit, lowest

ENTRY_BYTES = 12


class Queue:
    """A linked list for each of 4,096 scores, and two levels of bits that say which are in use."""

    def __init__(self, memory: memoryview) -> None:
        self.capacity = len(memory) // ENTRY_BYTES
        self.steps = memory[: 8 * self.capacity].cast("q")
        self.links = memory[8 * self.capacity : 12 * self.capacity].cast("i")
        self.newest = [0] * 4096
        self.filled = [0] * 64
        self.filled_groups = 0
        self.used = 0
        self.spare = NONE  # a list of entries to use again

    def clear(self) -> None:
        for group in range(64):
            self.filled[group] = 0
        self.filled_groups = 0
        self.used = 0
        self.spare = NONE

    def push(self, score: int, step: int) -> None:
        """The caller sees to it that `used` stays within `capacity`."""
        entry = self.spare
        if entry == NONE:
            entry = self.used
            self.used += 1
        else:
            self.spare = self.links[entry]
        score = min(max(score, 0), 4095)
        group = score >> 6
        self.steps[entry] = step
        self.links[entry] = self.newest[score] if self.filled[group] & bit(score & 63) else NONE
        self.newest[score] = entry
        self.filled[group] |= bit(score & 63)
        self.filled_groups |= bit(group)

    def pop(self) -> int:
        if not self.filled_groups:
            return NONE
        group = lowest(self.filled_groups)
        score = group << 6 | lowest(self.filled[group])
        entry = self.newest[score]
        self.newest[score] = self.links[entry]
        if self.links[entry] == NONE:
            self.filled[group] &= ~bit(score & 63)
            if not self.filled[group]:
                self.filled_groups &= ~bit(group)
        self.links[entry] = self.spare
        self.spare = entry
        return self.steps[entry]
