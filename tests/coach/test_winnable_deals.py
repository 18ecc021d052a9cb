from datetime import date, timedelta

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

LIMIT = Limit(None, positions=2_000_000)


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


def test_the_daily_deal_needs_the_games_own_cells():
    with pytest.raises(InvalidInputError, match="with 4 cells"):
        daily_deal(date(2027, 1, 1), Rules(free_cells=3))


def test_random_deals_vary_and_can_be_winnable_ones():
    rules = Rules("freecell", free_cells=1)  # four deals in five are lost
    numbers = {random_deal(rules, winnable=True, limit=LIMIT) for _ in range(10)}
    assert len(numbers) > 5
    assert {solve(deal(number, rules), limit=LIMIT).verdict for number in numbers} == {"winnable"}


def test_no_winnable_deal_within_the_limit():
    with pytest.raises(NoDealError):
        random_deal(winnable=True, limit=Limit(None, positions=5))
