"""The results file: a heading that names its form and rules, then a tab-separated line a shard.

People keep these files, so every later release must read them.
"""

import os
import re
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain, islice

from kingcell.batch.census.shards import Shard, one_deal
from kingcell.batch.output_file import OutputFile
from kingcell.game.errors import quoted
from kingcell.game.rules import Rules

_FULL_COLUMNS = "deal, verdict, moves, positions searched"
_COMPACT_COLUMNS = "first, last, won, lost, undecided, lost deals, undecided deals"

_NUMBER = r"[0-9]{1,18}"
_FULL_LINE = re.compile(rf"({_NUMBER})\s+(winnable|unwinnable|unknown)\s+({_NUMBER})\s+({_NUMBER})")
_COMPACT_LINE = re.compile(
    r"\s+".join([f"({_NUMBER})"] * 5 + [f"(-|{_NUMBER}(?:,{_NUMBER})*)"] * 2)
)


class ResultsFile:
    """The full form has a shard for each deal. A compact file stays compact when it is resumed."""

    def __init__(self, file: OutputFile, rules: Rules, compact: bool = False) -> None:
        self._file = file
        found = next(file.lines(), None)
        self._is_new = found is None
        found = (found or "").strip()
        self.compact = compact or found == _heading(rules, compact=True)
        self._heading = _heading(rules, self.compact)
        if not self._is_new and found != self._heading:
            form = "compact census" if compact else "census"
            raise file.error(f"is not a {form} of these rules. Choose another file.")
        self._highest = 0
        self._in_order = True

    def shards(self) -> Iterator[Shard]:
        """Those in the file. One that was searched again comes twice, until `tidy`."""
        self._highest = 0
        for number, line in enumerate(islice(self._file.lines(), 1, None), 2):
            if text := line.strip():
                if not (shard := _compact_shard(text) if self.compact else _full_shard(text)):
                    raise self._file.error(
                        f"has {quoted(line)} on line {number}, which is not a result."
                    )
                yield self._noted(shard)

    def append(self, shards: Iterable[Shard]) -> None:
        heading = [self._heading] if self._is_new else []
        self._file.append(heading + [self._line(self._noted(shard)) for shard in shards])
        self._is_new = False

    def tidy(self) -> None:
        """Leave one line a shard, in order. SQLite sorts them on disk, so memory stays flat."""
        if self._in_order or not os.access(self._file.path, os.W_OK):
            return
        rows = ((s.first, s.last, len(s.undecided), self._line(s)) for s in self.shards())
        # Beside min(), SQLite takes `line` from the row that has the least.
        query = "SELECT line, min(undecided) FROM shards GROUP BY first, last ORDER BY first"
        try:
            with closing(sqlite3.connect("")) as database:
                database.execute("CREATE TABLE shards (first, last, undecided, line)")
                database.executemany("INSERT INTO shards VALUES (?, ?, ?, ?)", rows)
                self._file.replace(chain([self._heading], (r[0] for r in database.execute(query))))
        except sqlite3.OperationalError as error:
            raise self._file.error(
                f"has every result, but sorting it in the temporary folder failed: {error}."
            ) from None

    def _noted(self, shard: Shard) -> Shard:
        self._in_order &= shard.first > self._highest
        self._highest = shard.last
        return shard

    def _line(self, shard: Shard) -> str:
        first, last, lost, undecided, moves, searched = shard
        if not self.compact:
            verdict = "unwinnable" if lost else "unknown" if undecided else "winnable"
            return f"{first}\t{verdict}\t{moves}\t{searched}"
        lists = (",".join(map(str, numbers)) or "-" for numbers in (lost, undecided))
        return "\t".join(map(str, [first, last, *_counts(shard), *lists]))


def _heading(rules: Rules, compact: bool) -> str:
    described = " ".join(f"{name}={value}" for name, value in rules.as_dict().items())
    return f"# {_COMPACT_COLUMNS if compact else _FULL_COLUMNS}; {described}"


def _full_shard(line: str) -> Shard | None:
    if not (found := _FULL_LINE.fullmatch(line)):
        return None
    return one_deal(int(found[1]), found[2], int(found[3]), int(found[4]))


def _compact_shard(line: str) -> Shard | None:
    if not (found := _COMPACT_LINE.fullmatch(line)):
        return None
    first, last, *counts = map(int, found.groups()[:5])
    lost, undecided = ([int(n) for n in text.split(",") if n != "-"] for text in found.groups()[5:])
    shard = Shard(first, last, lost, undecided)
    inside = {number for number in lost + undecided if first <= number <= last}
    adds_up = first <= last and counts == _counts(shard) and len(inside) == sum(counts[1:])
    return shard if adds_up else None


def _counts(shard: Shard) -> list[int]:
    lost, undecided = len(shard.lost), len(shard.undecided)
    return [shard.last - shard.first + 1 - lost - undecided, lost, undecided]
