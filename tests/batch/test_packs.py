from itertools import pairwise

import numpy
import pytest

from kingcell import InvalidInputError, NoDealError, Rules, apply, deal
from kingcell.batch import packs
from kingcell.batch.packs import pack
from kingcell.deals.by_level import index_of
from kingcell.difficulty import rate


def test_each_deal_is_of_the_level_and_comes_with_a_win():
    rules = Rules("bakers_game", empty_column="king", free_cells=6)
    deals = list(pack(3, rules, "medium", positions=2000))
    assert len({packed.number for packed in deals}) == 3
    for number, state, rating, par, lower_bound, solution in deals:
        assert state == deal(number, rules)
        assert (rating, rating.level) == (rate(state), "medium")
        assert apply(state, solution).state.won
        assert 52 <= lower_bound <= par == len(solution)


def test_a_pack_goes_on_after_any_of_its_deals():
    first, *rest = pack(3, seed=7, positions=2000)
    assert list(pack(2, positions=2000, after=first.number)) == rest


def test_whole_numbers_may_be_numpys():
    one, seven, zero = numpy.array([1, 7, 0])
    [first] = pack(one, seed=seven, positions=zero)
    [second] = pack(one, positions=zero, after=numpy.int64(first.number))
    assert [first, second] == list(pack(2, seed=7, positions=0))


def test_deals_that_are_known_do_not_add_up_to_a_run_of_misses(monkeypatch):
    *known, last = (each.number for each in pack(8, difficulty="medium", seed=1, positions=0))
    places = [index_of(number) for number in (*known, last)]
    most_misses = max(after - before for before, after in pairwise(places))
    assert places[-1] - places[0] - len(known) > most_misses
    monkeypatch.setattr(packs, "MOST_MISSES", most_misses)
    [found] = packs.deals_from(places[0], 1, Rules(), "medium", 0, known)
    assert found.number == last


def test_more_positions_give_a_lower_par():
    rough, fine = (sum(each.par for each in pack(2, positions=n)) for n in (0, 20_000))
    assert fine < rough


def test_rules_that_never_give_the_level_end_the_search(monkeypatch):
    monkeypatch.setattr(packs, "MOST_MISSES", 20)
    with pytest.raises(NoDealError, match="too few easy deals"):
        list(pack(1, Rules("freecell", free_cells=0), "easy"))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"count": -1}, "count must be"),
        ({"seed": "7"}, "seed must be"),
        ({"positions": None}, "positions must be"),
        ({"seed": 10**5000}, "seed must be"),
        ({"count": True}, "count must be"),
        ({"after": 0}, "after must be"),
        ({"difficulty": "tough"}, "'tough' is not a difficulty"),
        ({"rules": "freecell"}, "rules must be a Rules"),
        ({"rules": Rules("seahaven_towers", free_cells=1)}, "needs at least 2 cells"),
    ],
)
def test_a_wrong_argument_is_named_at_once(arguments, words):
    with pytest.raises(InvalidInputError, match=words):
        pack(**{"count": 1} | arguments)
