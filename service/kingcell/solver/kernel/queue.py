"""Steps waiting to be tried, lowest score first and, among equals, newest first."""

from kingcell.solver.kernel.bits import (
    MOST_MOVES,
    NONE,
    SCORES,
    bit,
    lowest,
    move_of,
    new_step,
    score_of,
)


class Queue:
    """A linked list of batches for each score, and bits that say which lists are in use.

    A batch is the untried moves of one position. Most are never tried, so it is listed under its
    best move alone. Its words are the next batch of the list, the position's row, its depth, the
    number of moves left, and then the scored moves, with the best last.
    """

    def __init__(self, memory: memoryview) -> None:
        self.words = memory.cast("i")
        self.used = 0
        self.newest = [0 for _ in range(SCORES)]
        self.filled = [0 for _ in range(SCORES >> 6)]
        self.filled_groups = 0

    def clear(self) -> None:
        for group in range(SCORES >> 6):
            self.filled[group] = 0
        self.filled_groups = 0
        self.used = 0

    def is_full(self) -> bool:
        return self.used + 4 + MOST_MOVES > len(self.words)

    def push(self, scored: list[int], size: int, row: int, depth: int) -> None:
        """Add the first so many scored moves, to a queue that isn't full."""
        batch = self.used
        self.used += 4 + size
        self.words[batch + 1] = row
        self.words[batch + 2] = depth
        self.words[batch + 3] = size
        for index in range(size):
            self.words[batch + 4 + index] = scored[index]
        self._enlist(batch)

    def best_score(self) -> int:
        """The score of the best step, in a queue that isn't empty."""
        group = lowest(self.filled_groups)
        return group << 6 | lowest(self.filled[group])

    def pop(self) -> int:
        """The best step, or NONE."""
        if not self.filled_groups:
            return NONE
        score = self.best_score()
        group = score >> 6
        batch = self.newest[score]
        self.newest[score] = self.words[batch]
        if self.words[batch] == NONE:
            self.filled[group] &= ~bit(score & 63)
            if not self.filled[group]:
                self.filled_groups &= ~bit(group)
        self.words[batch + 3] -= 1
        move = move_of(self.words[batch + 4 + self.words[batch + 3]])
        self._enlist(batch)
        return new_step(self.words[batch + 1], self.words[batch + 2], move)

    def _enlist(self, batch: int) -> None:
        first = batch + 4
        last = first + self.words[batch + 3] - 1
        if last < first:
            return
        best, place = self.words[last], last
        for index in range(first, last):
            place = index if self.words[index] < best else place
            best = min(self.words[index], best)
        self.words[place] = self.words[last]
        self.words[last] = best

        score = score_of(best)
        group = score >> 6
        self.words[batch] = self.newest[score] if self.filled[group] & bit(score & 63) else NONE
        self.newest[score] = batch
        self.filled[group] |= bit(score & 63)
        self.filled_groups |= bit(group)
