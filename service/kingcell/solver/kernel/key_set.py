"""A set of positions, each known by its key of three words and numbered in order of arrival."""

from kingcell.solver.kernel.bits import NONE, hash_of, prefetch

KEY_BYTES = 30  # three words, and a slot and a half of the index
MOST_KEYS = (1 << 27) - 2  # a slot has no room for a higher number


class KeySet:
    """A slot of the hash index is 0, or a key's number plus one with 5 bits of its hash below it.

    The index starts small and grows in place, so an easy search touches little of the memory.
    """

    def __init__(self, memory: memoryview) -> None:
        self.capacity = min(len(memory) // KEY_BYTES, MOST_KEYS)
        keys_end = 24 * self.capacity
        self.keys = memory[:keys_end].cast("Q")
        self.slots = memory[keys_end : keys_end + 6 * (self.capacity & ~1)].cast("I")
        self.size = self.slots_used = 0

    def clear(self) -> None:
        self.size = 0
        self._resize(1024)

    def prefetch(self, low: int, high: int, built: int) -> None:
        """Start loading the slot of a key that will be looked up soon."""
        prefetch(self.slots[(hash_of(low, high, built) >> 32) * self.slots_used >> 32])

    def find(self, low: int, high: int, built: int) -> int:
        """The key's number, or NONE."""
        entry = self.slots[self._slot(low, high, built)]
        return (entry >> 5) - 1 if entry else NONE

    def add(self, low: int, high: int, built: int) -> int:
        """Add a key to a set that isn't full, and return its number, or NONE if it was there."""
        slot = self._slot(low, high, built)
        if self.slots[slot]:
            return NONE
        number = self.size
        self.size += 1
        self.slots[slot] = self.size << 5 | hash_of(low, high, built) >> 27 & 31
        self.keys[3 * number] = low
        self.keys[3 * number + 1] = high
        self.keys[3 * number + 2] = built
        if 2 * self.size > self.slots_used and self.slots_used < len(self.slots):
            self._resize(4 * self.slots_used)
        return number

    def _slot(self, low: int, high: int, built: int) -> int:
        """The slot that has this key, or the empty one where it belongs."""
        digest = hash_of(low, high, built)
        slot = (digest >> 32) * self.slots_used >> 32
        while self.slots[slot]:
            if self.slots[slot] & 31 == digest >> 27 & 31:
                # Whole keys are compared: a clash of hashes must not hide a position from a proof.
                at = 3 * ((self.slots[slot] >> 5) - 1)
                if (
                    self.keys[at] == low
                    and self.keys[at + 1] == high
                    and self.keys[at + 2] == built
                ):
                    break
            slot = slot + 1 if slot + 1 < self.slots_used else 0
        return slot

    def _resize(self, slots: int) -> None:
        self.slots_used = slots if 2 * slots < len(self.slots) else len(self.slots)
        for slot in range(self.slots_used):
            self.slots[slot] = 0
        size, self.size = self.size, 0
        for at in range(0, 3 * size, 3):
            self.add(self.keys[at], self.keys[at + 1], self.keys[at + 2])
