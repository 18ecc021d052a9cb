"""A census: passes over the deals that its file lacks, or has left undecided."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial

from kingcell.batch.census.results import ResultsFile
from kingcell.batch.census.shards import Decided, Shard, decide, new_shards
from kingcell.batch.census.tally import Tally
from kingcell.batch.cpus import available_cpus
from kingcell.batch.output_file import OutputFile
from kingcell.batch.pool import in_parallel
from kingcell.game.rules import Rules
from kingcell.solver import Limit

# The deals are cut into this many shards, unless those would be larger than the form allows.
_SHARDS = 1000
_LARGEST_FULL_SHARD, _LARGEST_COMPACT_SHARD = 200, 10_000


class Census:
    """Only this process writes, and each result is written before it is counted."""

    def __init__(
        self, file: OutputFile, numbers: range, rules: Rules, compact: bool, scheduler: str | None
    ) -> None:
        self._rules = rules
        self._scheduler = scheduler
        self.results = ResultsFile(file, rules, compact)
        self.tally = Tally(numbers)
        for shard in self.results.shards():
            if self.tally.overlaps(shard):
                raise file.error(f"has a shard from deal {shard.first} that overlaps another.")
            self.tally.add(shard)

    def new_shards(self) -> tuple[int, Iterable[Shard]]:
        """How many deals have no result yet, and their shards."""
        gaps = self.tally.gaps()
        count = sum(map(len, gaps))
        largest = _LARGEST_COMPACT_SHARD if self.results.compact else _LARGEST_FULL_SHARD
        return count, new_shards(gaps, max(1, min(largest, count // _SHARDS)))

    def unfinished_shards(self) -> tuple[int, Iterable[Shard]]:
        """How many deals are undecided, and their shards."""
        shards = self.tally.unfinished()
        return sum(len(shard.undecided) for shard in shards), shards

    def search(self, shards: Iterable[Shard], limit: Limit) -> Iterator[int]:
        """Record each shard's results as they come, and yield how many deals it searched."""
        work = partial(decide, rules=self._rules, limit=limit, compact=self.results.compact)
        with closing(self._run(work, shards, limit)) as finished:
            for searched, results in finished:
                self.results.append(results)
                for shard in results:
                    self.tally.add(shard)
                yield searched

    def _run(
        self, work: Callable[[Shard], Decided], shards: Iterable[Shard], limit: Limit
    ) -> Generator[Decided, None, None]:
        if self._scheduler:
            from kingcell.batch.census.cluster import on_cluster

            return on_cluster(work, shards, self._scheduler)
        machine_mb = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") >> 20
        jobs = max(1, min(available_cpus(), machine_mb // 2 // limit.memory_mb))
        return in_parallel(work, shards, jobs)
