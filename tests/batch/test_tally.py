import tracemalloc
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kingcell.batch.census.results import ResultsFile
from kingcell.batch.census.shards import Shard, one_deal
from kingcell.batch.census.tally import Tally, win_rate_interval
from kingcell.batch.output_file import OutputFile
from kingcell.game.rules import Rules


@given(
    st.lists(st.tuples(st.integers(0, 9), st.booleans())), st.integers(0, 30), st.integers(1, 30)
)
def test_each_deal_counts_once_in_any_order_and_however_often_it_comes(arrivals, first, size):
    numbers = range(first, first + size)
    tally, verdicts = Tally(numbers), {}
    for index, decided in arrivals:
        won, lost, hard = range(3 * index, 3 * index + 3)
        shard = Shard(won, hard, [lost], [] if decided else [hard])
        tally.add(shard)
        known = decided or verdicts.get(hard) == "winnable"
        verdicts |= {won: "winnable", lost: "unwinnable", hard: "winnable" if known else "unknown"}
    assert tally.counts == Counter(verdicts[n] for n in numbers if n in verdicts)
    gaps = tally.gaps(numbers)
    assert [n for gap in gaps for n in gap] == [n for n in numbers if n not in verdicts]
    undecided = [n for n in numbers if verdicts.get(n) == "unknown"]
    assert [shard.last for shard in tally.unfinished(numbers)] == undecided


def test_reading_and_sorting_a_file_holds_none_of_its_results(tmp_path):
    count = 10_000
    with OutputFile(tmp_path / "out") as file:
        shards = (one_deal(number, "unwinnable", 0, 1) for number in range(count, 0, -1))
        ResultsFile(file, Rules()).append(shards)
        results, tally = ResultsFile(file, Rules()), Tally(range(1, count + 1))
        tracemalloc.start()
        for shard in results.shards():
            tally.add(shard)
        results.tidy()
        peak_bytes = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        assert [shard.first for shard in results.shards()] == list(tally.numbers)
    assert tally.counts["unwinnable"] == count
    assert peak_bytes < 20 * count


def test_undecided_deals_widen_the_interval_upward():
    # Wilson's intervals for 80 and for 90 out of 100.
    counts = Counter(winnable=80, unwinnable=10, unknown=10)
    assert win_rate_interval(counts) == pytest.approx((0.7112, 0.9448), abs=1e-4)
