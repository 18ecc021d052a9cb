from contextlib import nullcontext

import pytest

from kingcell import InvalidInputError, Limit, NoDealError, Rules, apply, deal, rate, solve
from kingcell.coach import best_win
from kingcell.deals import deal_par
from kingcell.deals.par import par_in_time


@pytest.fixture(autouse=True)
def _nothing_is_remembered():
    best_win.forget()


@pytest.mark.parametrize("number", [1, 2, 3])
def test_a_par_is_what_solve_finds_in_as_many_positions(number):
    start = deal(number)
    found, solved = deal_par(start, 20_000), solve(start, "shortest", Limit(None, 20_000))
    assert found[:3] == (len(solved.moves), solved.lower_bound, rate(start))
    assert (len(found.solution), apply(start, found.solution).state.won) == (found.par, True)


def test_a_lost_deal_has_no_par():
    found = deal_par(deal(11982, Rules("freecell")))
    assert (found.par, found.lower_bound, found.rating.verdict) == (None, None, "unwinnable")


def test_a_par_is_searched_for_once_and_outlasts_many_other_searches(monkeypatch):
    found = deal_par(deal(2))
    for number in range(1, 601):
        best_win._memo(deal(number), 1, 1, 256)
    assert best_win._others.cache_info().currsize == 512
    monkeypatch.delattr(best_win, "_search")
    assert par_in_time(deal(2), Limit(0), lambda _: pytest.fail("It took a slot.")) == found


def test_a_search_that_the_clock_stops_gives_no_par():
    with pytest.raises(NoDealError) as caught:
        par_in_time(deal(1), Limit(0), nullcontext)
    assert caught.value.retryable


@pytest.mark.parametrize("positions", [-1, None, "many", Limit(), True])
def test_wrong_positions_are_named(positions):
    with pytest.raises(InvalidInputError, match="positions must be"):
        deal_par(deal(1), positions)
