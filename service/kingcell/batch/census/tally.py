"""What is known of a range of deals, in memory that doesn't grow with the range."""

import math
from bisect import bisect_right
from collections import Counter

from kingcell.batch.census.shards import Shard
from kingcell.solver import Verdict

_Z_95 = 1.959964  # standard deviations, each side of a 95% interval


class Tally:
    """Counts each deal in `numbers` once, however often and in whatever order its shard comes."""

    def __init__(self, numbers: range) -> None:
        self.numbers = numbers
        self.counts = Counter[Verdict]()
        self._unfinished: dict[tuple[int, int], Shard] = {}
        self._edges: list[int] = []  # the start and stop of each stretch that shards have covered

    def add(self, shard: Shard) -> None:
        """Count a shard, which has either only new deals or the same deals as an earlier one."""
        key = shard.first, shard.last
        if earlier := self._unfinished.get(key):
            if len(shard.undecided) > len(earlier.undecided):
                return
            self._count(self._unfinished.pop(key), -1)
        elif not self._cover(shard.first, shard.last + 1):
            return
        self._count(shard, 1)
        if shard.undecided:
            self._unfinished[key] = shard

    def gaps(self, numbers: range) -> list[range]:
        """The stretches of these deals that no shard has covered."""
        start, stop = numbers.start, numbers.stop
        pairs = zip([start, *self._edges[1::2]], [*self._edges[::2], stop], strict=True)
        return [gap for low, high in pairs if (gap := range(max(low, start), min(high, stop)))]

    def unfinished(self, *wanted: range) -> list[Shard]:
        """The shards with an undecided deal in any of these ranges."""
        shards = sorted(self._unfinished.values())
        return [
            shard for shard in shards if any(n in one for one in wanted for n in shard.undecided)
        ]

    def _count(self, shard: Shard, sign: int) -> None:
        numbers = self.numbers
        size = len(range(max(shard.first, numbers.start), min(shard.last + 1, numbers.stop)))
        lost = sum(map(numbers.__contains__, shard.lost))
        undecided = sum(map(numbers.__contains__, shard.undecided))
        self.counts["winnable"] += sign * (size - lost - undecided)
        self.counts["unwinnable"] += sign * lost
        self.counts["unknown"] += sign * undecided

    def _cover(self, start: int, stop: int) -> bool:
        """Mark the deals from `start` up to `stop` as covered. Returns whether they were new."""
        edges = self._edges
        index = bisect_right(edges, start)
        if index % 2:
            return False
        # An edge that is already there joins two stretches.
        for place, edge in ((index, stop), (index - 1, start)):
            if 0 <= place < len(edges) and edges[place] == edge:
                del edges[place]
            else:
                edges.insert(index, edge)
        return True


def win_rate_interval(counts: Counter[Verdict]) -> tuple[float, float]:
    """Wilson's 95% interval, with undecided deals lost at its low end and won at its high end."""
    wins, total = counts["winnable"], counts.total()
    return _wilson(wins, total, -_Z_95), _wilson(wins + counts["unknown"], total, _Z_95)


def _wilson(wins: int, total: int, z: float) -> float:
    spread = z * math.sqrt(wins * (total - wins) / total + z * z / 4)
    return min(1.0, max(0.0, (wins + z * z / 2 + spread) / (total + z * z)))
