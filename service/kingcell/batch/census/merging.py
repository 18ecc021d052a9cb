"""Making one shard of those that tell of the same deals, and finding where they disagree."""

from collections.abc import Iterable, Iterator

from kingcell.batch.census.shards import Shard


class ConflictError(Exception):
    """Two shards can't both be right. The message continues a sentence about their file."""


def merged(shards: Iterable[Shard]) -> Iterator[Shard]:
    """Shards that don't overlap, from shards sorted by first deal and then from the widest."""
    outer = None
    for shard in shards:
        if outer is None or shard.first > outer.last:
            if outer:
                yield outer
            outer = shard
        elif shard.last > outer.last:
            raise ConflictError(f"has a shard from deal {shard.first} that overlaps another.")
        else:
            outer = combined(outer, shard)
    if outer:
        yield outer


def combined(outer: Shard, inner: Shard) -> Shard:
    """The outer shard with what the inner one adds to it. Raises ConflictError if they disagree."""
    inside = range(inner.first, inner.last + 1)
    lost_by_one = {number for number in outer.lost if number in inside} ^ {*inner.lost}
    if disputed := lost_by_one - {*outer.undecided, *inner.undecided}:
        raise ConflictError(
            f"has deal {min(disputed)} as both winnable and unwinnable. Remove the wrong line, "
            "or both to search it again."
        )
    still_undecided = set(inner.undecided)
    undecided = [n for n in outer.undecided if n not in inside or n in still_undecided]
    # In the full form, the line that decides a deal also has its moves and positions searched.
    decides_all = outer[:2] == inner[:2] and len(undecided) < len(outer.undecided)
    base = inner if decides_all else outer
    return base._replace(lost=sorted({*outer.lost, *inner.lost}), undecided=undecided)
