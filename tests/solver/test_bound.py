"""The kernel's lower bound, held to a plain statement of it."""

import random
from dataclasses import replace

import pytest

from kingcell import Limit, Rules, apply, deal, legal_moves, solve
from kingcell.game.cards import DECK
from kingcell.game.moves import make_move
from kingcell.game.unordered import effect
from kingcell.solver.kernel import deadlocks
from kingcell.solver.kernel.bits import EXHAUSTED, FOUND, PAUSED, head_of, target_of
from kingcell.solver.kernel.board import Board
from kingcell.solver.kernel.bound import Bound
from kingcell.solver.kernel.deadlocks import Deadlocks
from kingcell.solver.kernel.depth_first import DepthFirst
from kingcell.solver.kernel.rulebook import Rulebook
from kingcell.solver.running import rulebook_for
from kingcell.solver.shortest_win import steps_of
from kingcell.solver.workspace import Workspace
from tests.plain_search import plain_bound
from tests.positions import KINDS_OF_RULES, any_size, position, random_state

WORKSPACE = Workspace(4)


def bound(state):
    return WORKSPACE.depth_first.start(state, rulebook_for(state.rules))


def played_at_random(rng, state, moves):
    """Builds where it can, which makes runs."""
    for _ in range(moves):
        choices = legal_moves(state)
        builds = [move for move in choices if move.target.kind == "column"]
        state = make_move(state, rng.choice(builds or choices)) if choices else state
    return state


def test_a_run_on_the_floor_can_be_in_a_deadlock():
    board = "TH 9C 8D 7S | 6S JH | KS QS JS TS 9S 8S | KH QH | KD QD JD TD 9D | KC QC JC TC | | |"
    assert bound(position(board)) == plain_bound(position(board)) == 1


@pytest.mark.parametrize("kind", KINDS_OF_RULES, ids=repr)
def test_the_bound_is_the_fewest_cuts(kind):
    rng = random.Random(repr(kind))
    for cards in (20, 26, 32):
        state = played_at_random(rng, random_state(rng, any_size(rng, kind), cards=cards), 8)
        assert bound(state) == plain_bound(state)


@pytest.mark.parametrize("run_limit", ["linear", "single"])
def test_the_same_for_fresh_deals(run_limit):
    for number in range(1, 4):
        state = deal(number, Rules(run_limit=run_limit))
        assert bound(state) == plain_bound(state)


@pytest.mark.parametrize("kind", KINDS_OF_RULES[::5], ids=repr)
def test_the_same_after_moves_with_the_cache_of_the_first_position(kind):
    rng = random.Random(repr(kind))
    start = apply(random_state(rng, replace(kind, column_count=6), cards=30), [], "safe").state
    bound(start)
    for moves in range(1, 20):
        state = played_at_random(rng, start, moves)
        assert WORKSPACE.bound.of(state, rulebook_for(state.rules)) == plain_bound(state)


@pytest.mark.parametrize("run_limit", ["unlimited", "single"])
def test_no_move_is_judged_to_leave_more_than_it_does(run_limit):
    """On the interpreted classes, whose insides can be reached."""
    rng, rules = random.Random(1), Rules(run_limit=run_limit, empty_column="any", take_back=True)
    inner, board, rulebook = (
        Bound(Deadlocks(memoryview(bytearray(1 << 14)))),
        Board(),
        Rulebook(rules),
    )
    for _ in range(100):
        start = random_state(rng, rules, cards=40)
        board.set_up(start, rulebook)
        inner.prepare(board)
        state = played_at_random(rng, start, 10)
        board.set_up(state, rulebook)
        here = inner.measure(board)
        for move in legal_moves(state):
            [step] = steps_of([effect(state, move)])
            truth = bound(make_move(state, move))
            assert inner.after(board, head_of(step), target_of(step), 0, len(DECK)) <= truth
            assert truth >= here - (inner.bound_lowering_cards(0) >> head_of(step) & 1)


TANGLED = position(
    "QS 4C 9C 6H JS 3C TH 4D 2C | 6D KS 5S 7H 3H 2S 8C | 8D 5D 7S AC JD 4S 7D | 3S KH AS TD"
    " | 2D 8S KC | QC QH 9H AD 4H 2H | 7C AH 9D 5H JC 3D | TS TC 6C KD 9S 5C 6S 8H QD JH |"
)


def test_a_position_made_to_tangle_the_bound_is_searched_like_any_other():
    solution = solve(TANGLED, "shortest", Limit(None, 20_000))
    assert len(DECK) + bound(TANGLED) <= solution.lower_bound <= len(solution.moves)


def test_with_too_much_work_the_bound_is_lower_and_the_proof_still_true(monkeypatch):
    """On the interpreted classes, whose constant can be changed."""
    monkeypatch.setattr(deadlocks, "MOST_WORK", 6)
    cache, memory = memoryview(bytearray(1 << 12)), memoryview(bytearray(1 << 20))
    proof, rng, lower = DepthFirst(memory, Bound(Deadlocks(cache))), random.Random(1), 0
    for _ in range(12):
        state = random_state(rng, Rules(), cards=22)
        best = solve(state, "shortest", Limit(None, 10_000))
        extra = len(best.moves) + sum(state.foundations) - len(DECK)
        lower += proof.start(state, Rulebook(state.rules)) < bound(state)
        for allowed, outcome in ((extra - 1, EXHAUSTED), (extra, FOUND)):
            proof.begin_pass(allowed, [])
            assert proof.run(100_000) == outcome
    assert lower


def test_a_search_pauses_for_the_clock_when_the_bound_has_worked_hard():
    proof = WORKSPACE.depth_first
    proof.begin_pass(bound(TANGLED) + 2, [])
    assert proof.run(2048) == PAUSED
    assert proof.searched < 200
