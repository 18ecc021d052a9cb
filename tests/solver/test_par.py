import itertools
import random

import pytest

from kingcell import Limit, Rules, apply, deal, hint, solve
from kingcell.coach.choices import choices
from kingcell.game.cards import RANK, SUIT
from kingcell.game.moves import make_move
from kingcell.game.rules import BASES
from kingcell.solver.kernel.bits import MOST_RUNS, PAUSED
from kingcell.solver.running import rulebook_for
from kingcell.solver.workspace import Workspace
from tests.plain_search import tight_state
from tests.positions import (
    FREECELL_PARS,
    KINDS_OF_RULES,
    any_size,
    par_list,
    position,
    random_state,
)

WORKSPACE = Workspace(4)


def bound(state):
    return WORKSPACE.depth_first.start(state, rulebook_for(state.rules))


def test_the_bound_of_fresh_deals():
    # From a separate program.
    known = {1: 74, 2: 68, 3: 69, 4: 71, 5: 77, 6: 72, 7: 72, 9: 78, 11: 73, 12: 70}
    assert {number: 52 + bound(deal(number)) for number in known} == known


def loose_runs(state):
    """Each run that starts with a loose card, and what lies under it."""
    bases = BASES[state.rules.build]
    for column in state.columns:
        starts = [i for i in range(1, len(column)) if column[i - 1] not in bases[column[i]]]
        for start, end in itertools.pairwise([*starts, len(column)]):
            yield column[start:end], column[: start + 1]


def can_all_go_home(runs):
    def waits(run, other):
        return any(SUIT[a] == SUIT[b] and RANK[a] > RANK[b] for a in run[0] for b in other[1])

    while free := [run for run in runs if not any(waits(run, other) for other in runs)]:
        runs = [run for run in runs if run not in free]
    return not runs


def test_the_bound_is_the_fewest_runs_that_break_every_deadlock():
    rng, in_deadlocks = random.Random(1), 0
    for _ in range(300):
        state = apply(random_state(rng, Rules(), cards=22), [], "safe").state
        runs = list(loose_runs(state))
        open_runs = [run for run in runs if can_all_go_home([run])]
        staying = next(
            size
            for size in range(len(open_runs), -1, -1)
            if any(map(can_all_go_home, itertools.combinations(open_runs, size)))
        )
        assert bound(state) == len(runs) - staying
        in_deadlocks += len(open_runs) - staying
    assert in_deadlocks > 50


TANGLED = position(
    "QC 9C 8H 6H QS 3C JS 4D 2C | 6D JH 5S 7H 3H KC 7C | KH 9H 7S AC JD 4S 7D | 3S TH AS TD"
    " | 2H 8S 2S | 8D 8C 2D AD 4H KS | QH QD 9D JC 5H 3D | TS TC KD 6C 9S 5C 6S 4C AH 5D |"
)


def test_a_position_made_to_tangle_the_bound_is_searched_like_any_other():
    assert len(list(loose_runs(TANGLED))) > MOST_RUNS + 10
    solution = solve(TANGLED, "shortest", Limit(None, 20_000))
    assert 52 + bound(TANGLED) <= solution.lower_bound <= len(solution.moves)


def test_a_search_pauses_for_the_clock_when_the_bound_has_worked_hard():
    proof = WORKSPACE.depth_first
    proof.begin_pass(bound(TANGLED) + 10, [])
    assert proof.run(2048) == PAUSED
    assert proof.searched < 200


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
