from contextlib import suppress
from datetime import date, timedelta
from functools import partial

import pytest

from kingcell import (
    InvalidInputError,
    Limit,
    NoDealError,
    Rules,
    daily_deal,
    deal,
    random_deal,
    solve,
)
from kingcell.deals import DealRequest, choose_deal, choosing
from kingcell.difficulty import LEVELS, rate
from kingcell.solver.result import Result

LIMIT = Limit(None, positions=2_000_000)
DAY = date(2027, 1, 1)
NO_CELLS = Rules("freecell", free_cells=0)
ONE_DEAL = Limit(None, positions=1)  # a deal that is being rated is finished


@pytest.fixture(autouse=True)
def _nothing_is_remembered():
    choosing._progress.cache_clear()


@pytest.mark.parametrize(
    ("day", "game", "number"),
    [
        ("0001-01-01", "kingcell", 279796401),
        ("2027-01-01", "kingcell", 1107030218),
        ("9999-12-31", "kingcell", 115654943),
        ("2027-01-01", "freecell", 1107030218),
        ("2027-01-01", "bath", 1107030218),
        ("2027-01-01", "bakers_game", 1849968503),  # the day's first candidate is lost
        ("2027-01-07", "seahaven_towers", 1381263262),  # the day's first candidate is lost
    ],
)
def test_daily_deals_never_change(day, game, number):
    assert daily_deal(date.fromisoformat(day), Rules(game), LIMIT) == number


def test_no_two_days_of_a_year_are_alike():
    days = [date(2028, 1, 1) + timedelta(days) for days in range(366)]
    assert len({deal(daily_deal(day, limit=LIMIT)) for day in days}) == 366


def test_an_undecided_candidate_is_never_skipped():
    with pytest.raises(NoDealError):
        daily_deal(date(2027, 1, 1), limit=Limit(None, positions=5))


@pytest.mark.parametrize("difficulty", [None, "hard"])
def test_the_daily_deal_needs_at_least_the_games_own_cells(difficulty):
    with pytest.raises(InvalidInputError, match="with 4 cells or more"):
        daily_deal(DAY, Rules(free_cells=3), difficulty=difficulty)


@pytest.mark.parametrize("difficulty", [None, "easy"])
def test_house_rules_have_a_daily_deal(difficulty):
    eight_off = Rules("bakers_game", free_cells=8, empty_column="king")
    number = daily_deal(DAY, eight_off, LIMIT, difficulty)
    assert solve(deal(number, eight_off), limit=LIMIT).verdict == "winnable"


@pytest.mark.parametrize("level", LEVELS)
def test_deals_by_level_have_that_level(level):
    for number, rating in (
        choose_deal(DealRequest(Rules(), level, DAY), LIMIT),
        choose_deal(DealRequest(Rules(), level), Limit(None)),
    ):
        assert (rating, rating.level) == (rate(deal(number)), level)
        assert number != daily_deal(DAY, limit=LIMIT)


def test_random_deals_of_a_level_vary():
    assert len({random_deal(limit=Limit(None), difficulty="medium") for _ in range(3)}) == 3


@pytest.mark.parametrize("difficulty", [None, "expert"])
def test_a_daily_that_was_found_is_not_searched_for_again(difficulty):
    nothing = Limit(None, positions=0)
    with pytest.raises(NoDealError):
        daily_deal(DAY, limit=nothing, difficulty=difficulty)
    found = daily_deal(DAY, limit=LIMIT, difficulty=difficulty)
    assert daily_deal(DAY, limit=nothing, difficulty=difficulty) == found
    with pytest.raises(NoDealError):
        daily_deal(DAY, Rules("freecell"), nothing, difficulty)


def test_a_level_that_the_rules_rule_out_is_said_to_be_rare(monkeypatch):
    rules = NO_CELLS
    with pytest.raises(NoDealError, match="may make them rare"):
        random_deal(rules, limit=Limit(None, positions=100), difficulty="easy")
    monkeypatch.setattr(choosing, "MOST_MISSES", 5)
    monkeypatch.setattr(choosing, "_RARE_LEVEL_MISSES", 5)
    with pytest.raises(NoDealError, match="too few easy deals"):
        random_deal(rules, limit=Limit(None), difficulty="easy")


@pytest.mark.parametrize("wrong", ["Hard", "", 3, ["hard"]])
def test_a_wrong_difficulty_is_named(wrong):
    for pick in (random_deal, partial(daily_deal, DAY)):
        with pytest.raises(InvalidInputError, match="Choose easy, medium, hard or expert"):
            pick(difficulty=wrong)


def test_random_deals_vary_and_can_be_winnable_ones():
    rules = Rules("freecell", free_cells=1)  # four deals in five are lost
    numbers = {random_deal(rules, winnable=True, limit=LIMIT) for _ in range(10)}
    assert len(numbers) > 5
    assert {solve(deal(number, rules), limit=LIMIT).verdict for number in numbers} == {"winnable"}


def test_no_winnable_deal_within_the_limit():
    with pytest.raises(NoDealError):
        random_deal(winnable=True, limit=Limit(None, positions=5))


def no_slot(_):
    pytest.fail("It searched.")


def retryable(wanted, limit, **options):
    with pytest.raises(NoDealError) as caught:
        choose_deal(wanted, limit, **options)
    return caught.value.retryable


def test_a_day_with_no_winnable_deal_is_searched_once():
    wanted = DealRequest(Rules("freecell", column_count=4), day=date(2030, 1, 1))
    assert not retryable(wanted, Limit(None))
    assert not retryable(wanted, LIMIT, slot=no_slot)


def test_a_daily_resumes_where_it_stopped_so_a_retry_helps():
    wanted = DealRequest(Rules(), "expert", DAY)
    expected = choose_deal(wanted, LIMIT)
    choosing._progress.cache_clear()
    assert retryable(wanted, ONE_DEAL)
    for _ in range(512):
        with suppress(NoDealError):
            choose_deal(wanted, ONE_DEAL)
    assert choose_deal(wanted, ONE_DEAL, no_slot) == expected


def test_a_daily_that_needs_more_time_is_retryable_but_not_one_that_needs_positions(monkeypatch):
    wanted = DealRequest(Rules(), day=DAY)
    with monkeypatch.context() as patch:
        patch.setattr(choosing, "search", lambda *_: Result("unknown", (), 52, stopped_by="time"))
        assert retryable(wanted, LIMIT)
    assert not retryable(wanted, ONE_DEAL)
    assert choose_deal(wanted, LIMIT).number == 1107030218


def test_a_random_deal_is_worth_a_retry_until_one_search_has_missed_many(monkeypatch):
    monkeypatch.setattr(choosing, "random_number", lambda: 1)  # an expert deal
    wanted = DealRequest(Rules(), "easy")
    monkeypatch.setattr(choosing, "_RARE_LEVEL_MISSES", 2)
    assert all(retryable(wanted, ONE_DEAL) for _ in range(3))
    monkeypatch.setattr(choosing, "_RARE_LEVEL_MISSES", 1)
    assert not retryable(wanted, ONE_DEAL)


def test_what_is_remembered_is_bounded():
    for days in range(5000):
        with suppress(pytest.fail.Exception):
            choose_deal(DealRequest(Rules(), day=DAY + timedelta(days)), LIMIT, no_slot)
    assert choosing._progress.cache_info().currsize == 4096
