"""A census: passes over the deals that its file lacks, or has left undecided."""

from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from functools import partial

from kingcell.batch.census.results import ResultsFile
from kingcell.batch.census.shards import Decided, Shard, decide, new_shards
from kingcell.batch.census.tally import Tally
from kingcell.batch.cpus import available_cpus
from kingcell.batch.memory import available_memory_mb
from kingcell.batch.output_file import OutputFile
from kingcell.batch.pool import in_parallel
from kingcell.game.rules import Rules
from kingcell.solver import Limit

# The deals are cut into this many shards, unless they would be larger than the sizes below.
_SHARDS = 1000
_LARGEST_FULL_SHARD, _LARGEST_COMPACT_SHARD = 200, 10_000


class Census:
    """Sends shards to other processes to search, and writes each result before tallying it."""

    def __init__(
        self,
        file: OutputFile,
        numbers: range,
        rules: Rules,
        compact: bool,
        scheduler: str | None,
        notify: Callable[[str], None],
    ) -> None:
        self._rules = rules
        self._scheduler = scheduler
        self._notify = notify
        self.results = ResultsFile(file, rules, compact)
        # A last line with no line break will be removed, so its deals are searched again too.
        self._wanted = _with_deals_of(self.results.unended_shard, numbers)
        self.tally = Tally(numbers)
        for shard in self.results.shards():
            self.tally.add(shard)

    def new_shards(self) -> tuple[int, Iterable[Shard]]:
        """How many deals have no result yet, and their shards."""
        gaps = [gap for numbers in self._wanted for gap in self.tally.gaps(numbers)]
        count = sum(map(len, gaps))
        largest = _LARGEST_COMPACT_SHARD if self.results.compact else _LARGEST_FULL_SHARD
        return count, new_shards(gaps, max(1, min(largest, count // _SHARDS)))

    def unfinished_shards(self) -> tuple[int, Iterable[Shard]]:
        """How many deals are undecided, and their shards."""
        shards = self.tally.unfinished(*self._wanted)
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
            from kingcell.batch.census.cluster import on_cluster  # Dask may not be installed

            return on_cluster(work, shards, self._scheduler, self._notify)
        # The searches may take half of the memory between them.
        jobs = max(1, min(available_cpus(), available_memory_mb() // 2 // limit.memory_mb))
        return in_parallel(work, shards, jobs)


def _with_deals_of(shard: Shard | None, numbers: range) -> list[range]:
    """The numbers and the shard's deals, as ranges that don't overlap."""
    if shard is None:
        return [numbers]
    before = range(shard.first, min(shard.last + 1, numbers.start))
    return [before, numbers, range(max(shard.first, numbers.stop), shard.last + 1)]
