"""The solver's verdicts and pars, held to a search that shares none of its prunings."""

import contextlib
import math
import random
from collections import Counter
from dataclasses import replace

import pytest

from kingcell import Limit, apply, legal_moves, solve
from kingcell.game.rules import RUN_LIMITS
from kingcell.game.unordered import effects
from kingcell.solver.kernel.bits import EXHAUSTED, FOUND, PAUSED
from kingcell.solver.running import rulebook_for
from kingcell.solver.shortest_win import steps_of
from kingcell.solver.workspace import Workspace
from tests.plain_search import (
    TooBigError,
    can_win,
    cramped_state,
    plain_bound,
    small_positions,
    tight_state,
)
from tests.positions import KINDS_OF_RULES, TABLE_SIZES, any_size, random_state

LIMIT = Limit(None, positions=20_000, memory_mb=16)
WORKSPACE = Workspace(256)

# The wins that are tested need this many extra moves: those besides one home for each card.
EXTRA_MOVES = range(3, 6)
# A win's slack is how far its extra moves exceed the lower bound at the start. With slack, a pass
# of the proof must try moves that the bound can't refute, which is where prunings go wrong.
SHARES = {"lost": 0.35, "slack 0": 0.25, "slack 1": 0.28, "more slack": 0.12}
MOST_CHOICES = 12  # of a first move. With more, the plain search seldom finishes
PATIENCE = 80  # after this many candidates, one is taken even if its class has its share


def classify(state):
    """The class in SHARES and the fewest moves, as the solver has them. None if it is of no use."""
    if not 1 <= sum(not move.reorders for move in legal_moves(state)) <= MOST_CHOICES:
        return None
    limit = Limit(None, positions=500, memory_mb=16)
    if solve(state, "any", limit).verdict == "unwinnable":
        return "lost", None
    bound = WORKSPACE.depth_first.start(state, rulebook_for(state.rules))
    if bound >= EXTRA_MOVES[-1]:
        return None
    best = solve(state, "shortest", limit)
    extra = len(best.moves) - cards_in_play(state)
    if not best.optimal or extra not in EXTRA_MOVES:
        return None
    return {0: "slack 0", 1: "slack 1"}.get(extra - bound, "more slack"), len(best.moves)


def confirmed_position(rng, rules, mix):
    """A cramped state and its fewest moves, in a class of which `mix` has too few. Adds to `mix`.

    The solver only picks the candidates. The plain search shows that nothing shorter wins.
    """
    tries = 0
    while True:
        tries += 1
        state = cramped_state(rng, rules)
        if not (claim := classify(state)):
            continue
        name, fewest = claim
        if mix[name] > SHARES[name] * mix.total() and tries < PATIENCE:
            continue
        too_few = math.inf if fewest is None else fewest - cards_in_play(state) - 1
        with contextlib.suppress(TooBigError):
            assert not can_win(state, too_few, most=100), state
            mix[name] += 1
            return state, fewest


def cards_in_play(state):
    return 52 - sum(state.foundations)


def outcome_of(search, most=10**6):
    """Run a search for up to `most` positions. It may pause sooner, to let the clock be read."""
    while (outcome := search.run(most - search.searched)) == PAUSED and search.searched < most:
        pass
    return outcome


def assert_wins(state, moves):
    """As moves, and as notation: both must be what the readable rules would have written."""
    end, applied = apply(state, [move.notation for move in moves])
    assert end.won
    assert tuple(played.move for played in applied) == moves


def assert_improves(state, fewest):
    """Guided by a win that may be poor, each pass down to par finds a win that is short enough."""
    poor, proof = solve(state, "any", LIMIT).moves, WORKSPACE.depth_first
    for length in range(len(poor), fewest - 1, -1):
        proof.begin_pass(length - cards_in_play(state), steps_of(effects(state, poor)))
        assert outcome_of(proof) == FOUND
        win = WORKSPACE.move_writer.write(state, rulebook_for(state.rules), proof.steps(), True)
        assert len(win) <= length
    assert_wins(state, win)


def assert_true_answers(state, fewest):
    first, best = solve(state, "any", LIMIT), solve(state, "shortest", LIMIT)
    rules, twins = rulebook_for(state.rules), WORKSPACE.twin_search
    twins.start(state, rules)  # by itself, since best-first would decide so small a position
    assert outcome_of(twins) == (EXHAUSTED if fewest is None else FOUND)
    bound = WORKSPACE.depth_first.start(state, rules)
    assert bound == plain_bound(state)
    if fewest is None:
        for solution in (first, best):
            assert (solution[:3], solution.lower_bound) == (("unwinnable", (), False), None)
        return
    assert (len(best.moves), best.lower_bound, best.optimal) == (fewest, fewest, True)
    assert first.lower_bound <= fewest
    assert first.optimal == (first.lower_bound == len(first.moves))
    assert_wins(state, best.moves)
    assert_wins(state, WORKSPACE.move_writer.write(state, rules, twins.steps(), False))

    # The proof by itself, which a beam that finds the win first would spare the work.
    proof = WORKSPACE.depth_first
    extra = fewest - cards_in_play(state)
    assert bound <= extra
    for slack in (2, 1, 0):
        proof.start(state, rules)  # afresh, with nothing refuted
        proof.begin_pass(extra + slack, [])
        assert outcome_of(proof) == FOUND
        assert len(WORKSPACE.move_writer.write(state, rules, proof.steps(), True)) <= fewest + slack
    assert_improves(state, fewest)  # what those passes refute must not mislead the next
    if extra:
        proof.begin_pass(extra - 1, [])
        assert outcome_of(proof) == EXHAUSTED
    proof.begin_pass(extra, [])
    assert outcome_of(proof) == FOUND
    win = WORKSPACE.move_writer.write(state, rules, proof.steps(), True)
    assert len(win) == fewest
    assert_wins(state, win)


def assert_true_on_a_hard_mix(all_rules):
    """One position for each set of rules: about a third lost, and wins of every slack."""
    rng, mix = random.Random(repr(all_rules[0])), Counter()
    rng.shuffle(all_rules)  # tight tables make up for the losses that roomy ones lack
    for rules in all_rules:
        assert_true_answers(*confirmed_position(rng, rules, mix))
    assert 0.3 <= mix["lost"] / mix.total() <= 0.4, mix
    assert all(mix[name] / mix.total() >= share / 2 for name, share in SHARES.items()), mix


def test_cramped_positions_get_the_true_verdict_and_the_shortest_win():
    rng = random.Random(0)
    assert_true_on_a_hard_mix([any_size(rng, kind) for kind in KINDS_OF_RULES * 6])


@pytest.mark.slow
@pytest.mark.parametrize("run_limit", RUN_LIMITS)
def test_the_same_under_every_combination_of_rules(run_limit):
    kinds = [kind for kind in KINDS_OF_RULES if kind.run_limit == run_limit]
    assert_true_on_a_hard_mix([replace(kind, **size) for size in TABLE_SIZES for kind in kinds])


@pytest.mark.parametrize("kind", KINDS_OF_RULES, ids=repr)
def test_the_same_for_endings_with_room_to_spare(kind):
    rng = random.Random(repr(kind))
    for _ in range(2):
        for state, fewest in small_positions(any_size(rng, kind), 1):
            assert_true_answers(state, fewest)


def test_the_two_plain_searches_agree():
    for rules in KINDS_OF_RULES:
        for state, fewest in small_positions(replace(rules, free_cells=1, column_count=4), 2):
            assert can_win(state) == (fewest is not None)
            if fewest is not None:
                extra = fewest - cards_in_play(state)
                assert can_win(state, extra)
                assert not can_win(state, extra - 1)


@pytest.mark.parametrize("kind", KINDS_OF_RULES, ids=repr)
def test_every_win_replays_and_every_small_loss_is_confirmed(kind):
    rng = random.Random(repr(kind))
    for _ in range(30):
        rules = any_size(rng, kind)
        state = rng.choice([random_state(rng, rules), tight_state(rng, rules, most_cards=44)])
        solution = solve(state, limit=Limit(None, positions=2000))
        if solution.verdict == "winnable":
            assert_wins(state, solution.moves)
        elif solution.verdict == "unwinnable" and solution.searched < 50:
            with contextlib.suppress(TooBigError):
                assert not can_win(state, most=100)
