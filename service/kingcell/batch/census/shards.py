"""A shard is a stretch of deals that is searched as one job, and has one line of results."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kingcell.game.deals import deal
from kingcell.game.rules import Rules
from kingcell.solver import Limit, Solution, solve


class Shard(NamedTuple):
    """The deals from `first` to `last`. All are winnable but those listed."""

    first: int
    last: int
    lost: Sequence[int] = ()
    undecided: Sequence[int] = ()
    # The length of the win and the positions searched, kept only for a shard of one deal.
    moves: int = 0
    searched: int = 0


class Decided(NamedTuple):
    deals_searched: int
    shards: list[Shard]


def new_shards(gaps: Iterable[range], size: int) -> Iterator[Shard]:
    for gap in gaps:
        for first in gap[::size]:
            numbers = range(first, min(first + size, gap.stop))
            yield Shard(first, numbers[-1], undecided=numbers)


def one_deal(number: int, verdict: str, moves: int, searched: int) -> Shard:
    lost = (number,) if verdict == "unwinnable" else ()
    return Shard(number, number, lost, (number,) if verdict == "unknown" else (), moves, searched)


def decide(shard: Shard, rules: Rules, limit: Limit, compact: bool) -> Decided:
    """Search the undecided deals. Gives the shard as it now stands, or one for each deal."""
    deals = (
        _as_shard(number, solve(deal(number, rules), limit=limit)) for number in shard.undecided
    )
    if not compact:
        return Decided(len(shard.undecided), list(deals))
    lost, undecided = [*shard.lost], list[int]()
    for result in deals:
        lost += result.lost
        undecided += result.undecided
    return Decided(len(shard.undecided), [Shard(shard.first, shard.last, sorted(lost), undecided)])


def _as_shard(number: int, solution: Solution) -> Shard:
    return one_deal(number, solution.verdict, len(solution.moves), solution.searched)
