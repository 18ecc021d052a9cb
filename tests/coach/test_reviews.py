import random
from itertools import accumulate

import pytest

from kingcell import IllegalMoveError, Limit, Rules, apply, deal, hint, review, solve
from kingcell.coach import rounds
from kingcell.game.moves import make_move
from tests import positions
from tests.hint_player import random_moves
from tests.plain_search import TooBigError, fewest_moves, tight_state
from tests.positions import ALL_RULES, position, undecided_position

LIMIT = Limit(None, positions=200_000)
NINE = position(positions.UNSAFE_NINE)


def test_the_blamed_move_is_the_one_that_a_plain_search_blames():
    rng, blamed = random.Random(1), 0
    for rules in [
        rules for rules in ALL_RULES if rules.free_cells < 2 and not rules.take_back
    ] * 20:
        start = tight_state(rng, rules)
        moves = random_moves(start, rng, 8)
        result = review(start, moves, LIMIT, "any")
        if result.losing_move:
            states = list(accumulate(moves, make_move, initial=start))
            try:
                assert fewest_moves(states[result.last_winnable + 1]) is None
                assert fewest_moves(make_move(result.state, result.better_move)) is not None
            except TooBigError:
                continue
            assert result.state == states[result.last_winnable]
            assert result.losing_move == moves[result.last_winnable]
            blamed += 1
    assert blamed >= 10


def test_a_game_lost_by_its_first_move():
    result = review(NINE, ["2h"], LIMIT)
    assert result[:7:2] == ("winnable", "unwinnable", NINE, result.better_move)
    assert (result.last_winnable, result.losing_move.notation) == (0, "2h")
    assert solve(apply(NINE, [result.better_move]).state).verdict == "winnable"


@pytest.mark.parametrize("goal", ["any", "shortest"])
def test_the_move_that_saves_a_lost_game_is_the_hints(goal):
    result = review(
        deal(2, Rules(free_cells=2)), "1h 1a 86 ah 2a 62 4b 18", goal=goal, autoplay="safe"
    )
    assert result.better_move == hint(result.state, goal=goal).move
    if result.report:
        assert result.report.steps[-1].better_move == result.better_move


def test_a_won_game_blames_nothing():
    moves = solve(deal(1), limit=LIMIT).moves
    end = apply(deal(1), moves).state
    assert review(deal(1), moves, goal="any") == (
        "winnable",
        "won",
        "winnable",
        len(moves),
        end,
        *[None] * 4,
    )


def test_a_game_that_was_never_winnable():
    result = review(position(positions.SHUTTLE), ["12"], LIMIT, "any")
    assert result == ("unwinnable", "stuck", "unwinnable", *[None] * 6)


def test_a_long_game_needs_few_searches(monkeypatch):
    searches, probe = [], rounds.probe
    monkeypatch.setattr(rounds, "probe", lambda *a: searches.append(a) or probe(*a))
    result = review(NINE, ["26", "67"] + ["76", "67"] * 1000 + ["7h"], LIMIT, "any")
    assert result.last_winnable == 2002
    assert len(searches) <= 14


def test_an_unknown_never_gets_a_move_blamed(monkeypatch):
    moves, probe = ["26", "67", "7h"], rounds.probe
    hidden = apply(NINE, moves[:2]).state
    monkeypatch.setattr(
        rounds, "probe", lambda s, *rest: probe(undecided_position() if s == hidden else s, *rest)
    )
    result = review(NINE, moves, Limit(None, memory_mb=1), "any")
    assert (result.verdict, result.last_winnable) == ("unwinnable", 1)
    assert (result.losing_move, result.better_move) == (None, None)


def test_an_illegal_move_is_refused_with_its_index():
    with pytest.raises(IllegalMoveError) as refusal:
        review(deal(1), ["1a", "2a"])
    assert refusal.value.index == 1
