"""The lines of a results file: a heading that names its form and rules, then one for each shard.

People keep these files, so every later release must read them.
"""

import re

from kingcell.batch.census.shards import Shard, one_deal
from kingcell.game.deals import LAST_DEAL
from kingcell.game.rules import Rules

_FULL_COLUMNS = "deal, verdict, moves, positions searched"
_COMPACT_COLUMNS = "first, last, won, lost, undecided, lost deals, undecided deals"

_VERDICTS = ("winnable", "unwinnable", "unknown")
_NUMBER = r"[0-9]{1,18}"
_FULL_LINE = re.compile(rf"({_NUMBER})\s+({'|'.join(_VERDICTS)})\s+({_NUMBER})\s+({_NUMBER})")
_COMPACT_LINE = re.compile(
    r"\s+".join([f"({_NUMBER})"] * 5 + [f"(-|{_NUMBER}(?:,{_NUMBER})*+)"] * 2)
)
_START_OF_LINE = re.compile(r"[0-9]+(?:\s+([a-z]*)[-0-9,\s]*)?")


def format_heading(rules: Rules, compact: bool) -> str:
    described = " ".join(f"{name}={value}" for name, value in rules.as_dict().items())
    return f"# {_COMPACT_COLUMNS if compact else _FULL_COLUMNS}; {described}"


def format_line(shard: Shard, compact: bool) -> str:
    first, last, lost, undecided, moves, searched = shard
    if not compact:
        verdict = "unwinnable" if lost else "unknown" if undecided else "winnable"
        return f"{first}\t{verdict}\t{moves}\t{searched}"
    lists = (",".join(map(str, numbers)) or "-" for numbers in (lost, undecided))
    return "\t".join(map(str, [first, last, *_counts(shard), *lists]))


def parse_line(line: str, compact: bool) -> Shard | None:
    """The shard, or None if the line is not a result."""
    shard = _compact_shard(line) if compact else _full_shard(line)
    return shard if shard and 1 <= shard.first <= shard.last <= LAST_DEAL["microsoft"] else None


def could_start_line(text: str) -> bool:
    """Whether the text could be what an interruption left of a result."""
    found = _START_OF_LINE.fullmatch(text)
    return found is not None and any(verdict.startswith(found[1] or "") for verdict in _VERDICTS)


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
    return shard if counts == _counts(shard) and len(inside) == sum(counts[1:]) else None


def _counts(shard: Shard) -> list[int]:
    lost, undecided = len(shard.lost), len(shard.undecided)
    return [shard.last - shard.first + 1 - lost - undecided, lost, undecided]
