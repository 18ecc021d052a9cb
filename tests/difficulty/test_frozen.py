"""What model 1 has promised. If one of these fails, mend the code, never the numbers."""

import hashlib
import json
from datetime import date

import pytest

from kingcell import Limit, Rules, apply, daily_deal, deal
from kingcell.batch.packs import pack
from kingcell.difficulty import LEVELS, rate
from kingcell.difficulty.measures import measure
from kingcell.difficulty.scales import scale_for


@pytest.mark.parametrize(
    ("number", "rules", "scores", "raw"),
    [
        (1, Rules(), (90, 94, 81), (4944, 1116, 10796)),
        (2, Rules(), (30, 20, 47), (4139, 414, 5580)),
        (3, Rules(), (10, 10, 20), (4059, 137, 5570)),
        (1, Rules("freecell"), (66, 55, 82), (5107, 3790, 6873)),
        (617, Rules("freecell"), (99, 99, 99), (7709, 4119, 28963)),
        (2, Rules("bakers_game"), (39, 65, 21), (7188, 3582, 24509)),
        (1, Rules("seahaven_towers"), (95, 88, 96), (7759, 4049, 15376)),
        (2, Rules("bath"), (3, 2, 5), (5234, 2864, 10493)),
        (78, Rules("bath"), (85, 91, 55), (8302, 3802, 61910)),
        (4, Rules(take_back=True, free_cells=2), (93, 90, 94), (4763, 1990, 8267)),
        (4, Rules(run_limit="doubling", empty_column="any"), (30, 43, 18), (4275, 129, 6858)),
        (4, Rules(run_limit="single", free_cells=1), (100, 100, 99), (7710, 3677, 30228)),
        (4, Rules("freecell", "unlimited", True, column_count=7), (32, 34, 33), (4714, 2809, 5817)),
        (
            4,
            Rules("bakers_game", free_cells=8, empty_column="king"),
            (32, 41, 26),
            (6532, 3657, 19065),
        ),
        (4, Rules(free_cells=8, column_count=4), (100, 100, 99), (7242, 3488, 31123)),
        (4, Rules(build="color", column_count=10), (98, 99, 92), (5641, 1802, 15793)),
    ],
)
def test_ratings(number, rules, scores, raw):
    state = deal(number, rules)
    rating, measures = rate(state, Limit(None)), measure(state)
    assert (rating.score, rating.effort, rating.risk, rating.model) == (*scores, 1)
    assert (measures.effort, measures.risk, measures.positions) == raw


def test_a_game_in_progress():
    assert measure(apply(deal(1), "6a 6b 6c").state) == (4682, 827, True, 9803)


def test_the_tables():
    games = ["kingcell", "freecell", "bakers_game", "seahaven_towers", "bath"]
    tables = json.dumps([scale_for(game) for game in games])
    assert hashlib.sha256(tables.encode()).hexdigest()[:16] == "6417b7ccc5c518fb"


@pytest.mark.parametrize(
    ("day", "game", "numbers"),
    [
        ("2027-01-01", "kingcell", [1305495411, 481225918, 643888334, 318563502]),
        ("0001-01-01", "freecell", [1964138164, 1221199879, 1882806956, 977206255]),
        ("9999-12-31", "seahaven_towers", [813064797, 1799996706, 1718665498, 1068015834]),
    ],
)
def test_each_levels_daily(day, game, numbers):
    day = date.fromisoformat(day)
    assert [daily_deal(day, Rules(game), Limit(None), level) for level in LEVELS] == numbers


def test_the_deals_of_a_pack():
    deals = pack(3, difficulty="hard", seed=7, positions=0)
    assert [packed.number for packed in deals] == [1751748808, 591197070, 92252409]
