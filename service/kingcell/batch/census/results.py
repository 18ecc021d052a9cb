"""A census's results file: reading it in whatever state it was left, adding to it, and sorting."""

import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, islice, pairwise

from kingcell.batch.census.lines import could_start_line, format_heading, format_line, parse_line
from kingcell.batch.census.merging import ConflictError, combined, merged
from kingcell.batch.census.shards import Shard
from kingcell.batch.output_file import OutputFile
from kingcell.game.errors import quoted
from kingcell.game.rules import Rules


class ResultsFile:
    """A file in the full form, with a line for each deal, or compact. It keeps its form."""

    def __init__(self, file: OutputFile, rules: Rules, compact: bool = False) -> None:
        self._file = file
        first_line = next(file.lines(), None)
        self._is_new = first_line is None  # then the file is empty, or was cut within its heading
        found = (file.unended if first_line is None else first_line).strip()
        self.compact = compact or found.startswith("# f")  # "# first, ...", not "# deal, ..."
        self._heading = format_heading(rules, self.compact)
        if not (self._heading.startswith(found) if self._is_new else self._heading == found):
            form = "compact census" if compact else "census"
            raise file.error(
                f"is not a {form} of these rules, or its heading has been moved. Choose another "
                f"file, or make this its first line:\n{self._heading}"
            )
        if not self._is_new and file.unended and not could_start_line(file.unended):
            raise file.error(f"ends with {quoted(file.unended)}, which is not a result.")
        self._highest = 0  # the last deal of the last shard that was read or written
        self._is_tidy = True  # whether the lines are in order, with no deal in two of them

    @property
    def unended_shard(self) -> Shard | None:
        """The result on a last line with no line break. Its last number may be cut short."""
        return parse_line(self._file.unended, self.compact)

    def shards(self) -> Iterator[Shard]:
        """The results in order, with those that tell of the same deals merged into one."""
        self._highest = 0
        in_order = self._is_in_order()
        self._is_tidy &= in_order
        try:
            for shard in merged(self._as_written() if in_order else self._sorted()):
                self._check_against_unended(shard)
                yield shard
        except ConflictError as conflict:
            raise self._file.error(str(conflict)) from None

    def append(self, shards: Iterable[Shard]) -> None:
        heading = [self._heading] if self._is_new else []
        self._file.append(heading + [format_line(self._noted(s), self.compact) for s in shards])
        self._is_new = False

    def tidy(self) -> None:
        """Leave one whole line for each shard, in order, as a run's last step."""
        if not self._file.is_writable:
            return
        if not self._is_tidy:
            lines = (format_line(shard, self.compact) for shard in self.shards())
            self._file.replace(chain([self._heading], lines))
        else:
            self._file.end_with_a_whole_line()

    def _as_written(self) -> Iterator[Shard]:
        for number, line in enumerate(islice(self._file.lines(), 1, None), 2):
            if text := line.strip():
                if not (shard := parse_line(text, self.compact)):
                    raise self._file.error(
                        f"has {quoted(line)} on line {number}, which is not a result."
                    )
                yield self._noted(shard)

    def _is_in_order(self) -> bool:
        """A quick look at each line's first deal, which saves sorting a finished file."""
        lines = islice(self._file.lines(), 1, None)
        firsts = (int(line.split(maxsplit=1)[0]) for line in lines if line.strip())
        try:
            return all(before < after for before, after in pairwise(firsts))
        except ValueError:  # reading the lines will say which one is not a result
            return False

    def _sorted(self) -> Iterator[Shard]:
        """SQLite sorts the lines on disk, so that memory doesn't grow with the file."""
        rows = ((s.first, s.last, format_line(s, self.compact)) for s in self._as_written())
        try:
            with closing(sqlite3.connect("")) as database:
                database.execute("CREATE TABLE shards (first, last, line)")
                database.executemany("INSERT INTO shards VALUES (?, ?, ?)", rows)
                lines = database.execute("SELECT line FROM shards ORDER BY first, last DESC, rowid")
                yield from filter(None, (parse_line(line, self.compact) for [line] in lines))
        except sqlite3.OperationalError as error:
            raise self._file.error(
                f"is unharmed, but sorting it in the temporary folder failed: {error}."
            ) from None

    def _check_against_unended(self, shard: Shard) -> None:
        """Raise ConflictError if an unended last line, soon to be removed, disputes this shard."""
        unended = self._file.unended and self.unended_shard
        # In the compact form, a last list that is cut short may name the wrong undecided deal.
        if not unended or (self.compact and unended.undecided):
            return
        if shard.first <= unended.first <= unended.last <= shard.last:
            combined(shard, unended)

    def _noted(self, shard: Shard) -> Shard:
        """Return the shard, after noting whether it leaves the file out of order."""
        self._is_tidy &= shard.first > self._highest
        self._highest = shard.last
        return shard
