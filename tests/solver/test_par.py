import itertools
import random

import pytest

from kingcell import Limit, Rules, apply, deal, hint, solve
from kingcell.coach.choices import choices
from kingcell.game.moves import make_move
from kingcell.game.unordered import layout
from tests.plain_search import tight_state
from tests.positions import (
    FREECELL_PARS,
    KINDS_OF_RULES,
    any_size,
    par_list,
)

# FreeCell deals 1 to 50 under `single`, from Hiroki Sukegawa and Kunihito Hoki's FreeCell_Solver.
SINGLE_PARS = [87, 75, 73, 85, 90, 79, 76, 75, 92, 85, 79, 85, 77, 81, 79, 78, 75, 76, 80, 74]
SINGLE_PARS += [79, 80, 84, 84, 84, 77, 91, 76, 80, 81, 79, 84, 69, 86, 84, 88, 89, 81, 91, 79]
SINGLE_PARS += [83, 87, 77, 84, 82, 70, 77, 86, 91, 75]


@pytest.mark.parametrize("kind", KINDS_OF_RULES, ids=repr)
def test_par_is_one_more_than_the_best_par_after_a_move(kind):
    """For positions far too big for the plain search."""
    rng, limit, checked = random.Random(repr(kind)), Limit(None, 3000, memory_mb=8), 0
    while checked < 4:
        state = tight_state(rng, any_size(rng, kind), most_cards=30)
        best = solve(state, "shortest", limit)
        if not best.optimal or len(best.moves) + sum(state.foundations) < 56:
            continue
        afters = [solve(make_move(state, move), "shortest", limit) for move in choices(state)]
        assert all(len(after.moves) >= len(best.moves) - 1 for after in afters if after.moves)
        assert min(after.lower_bound for after in afters if after.lower_bound) < len(best.moves)
        checked += 1


@pytest.mark.parametrize(("number", "proved", "length"), par_list())
def test_the_par_list_is_within_the_range(number, proved, length):
    solution = solve(deal(number), "shortest", Limit(None, 30_000))
    assert apply(deal(number), solution.moves).state.won
    assert length <= len(solution.moves)
    assert not proved or solution.lower_bound <= length


@pytest.mark.parametrize(
    ("game", "number", "par"),
    [("kingcell", 2, 69), ("kingcell", 7, 75), ("kingcell", 12, 73)]
    + [("freecell", number, FREECELL_PARS[number - 1]) for number in (2, 3, 6, 7, 9)],
)
def test_published_pars_are_proved(game, number, par):
    solution = solve(deal(number, Rules(game)), "shortest", Limit(None, 2_000_000))
    assert (len(solution.moves), solution.lower_bound, solution.optimal) == (par, par, True)
    assert solution.stopped_by is None


@pytest.mark.parametrize("number", range(1, 51))
def test_published_pars_under_single_are_within_the_range(number):
    solution = solve(deal(number, Rules("freecell", "single")), "shortest", Limit(None, 30_000))
    assert solution.lower_bound <= SINGLE_PARS[number - 1] <= len(solution.moves)


def test_a_very_long_known_win_does_not_hinder_the_proof():
    state, limit = deal(2, Rules("freecell", free_cells=2)), Limit(None, 300_000)
    parked = apply(state, "1a").state
    plan = ["ab", "ba"] * 200 + [str(move) for move in solve(parked).moves]
    assert hint(parked, plan, limit, "shortest").optimal


def test_more_positions_only_narrow_the_range():
    answers = [solve(deal(4), "shortest", Limit(None, 4**power)) for power in range(4, 10)]
    for less, more in itertools.pairwise(answers):
        assert less.lower_bound <= more.lower_bound <= len(more.moves) <= len(less.moves)
    assert answers[0].lower_bound < answers[-1].lower_bound
    assert {answer.stopped_by for answer in answers if not answer.optimal} == {"positions"}


def test_the_clock_does_not_steer_the_search(monkeypatch):
    limit = Limit(10**9, positions=50_000)
    expected = solve(deal(4), "shortest", limit)
    for tick in (0, 0.5):  # a clock too coarse to move, and a machine that crawls
        monkeypatch.setattr("time.perf_counter", itertools.count(step=tick).__next__)
        solution = solve(deal(4), "shortest", limit)
        assert (solution[:4], solution.lower_bound) == (expected[:4], expected.lower_bound)


@pytest.mark.parametrize("positions", [400, 500, 600])
def test_a_win_that_is_cut_short_has_no_circle(positions):
    start = deal(2, Rules("bath", take_back=True, free_cells=4))
    win = solve(start, "shortest", Limit(None, positions)).moves
    layouts = [layout(state) for state in itertools.accumulate(win, make_move, initial=start)]
    assert len(set(layouts)) == len(layouts) > 52
