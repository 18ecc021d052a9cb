import contextlib
import random

import pytest

from kingcell import Limit, apply, solve
from tests.plain_search import TooBigError, fewest_moves, small_positions, tight_state
from tests.positions import ALL_RULES, random_state

LIMIT = Limit(None, positions=20_000)


def assert_wins(state, moves):
    """As moves, and as notation: both must be what the readable rules would have written."""
    end, applied = apply(state, [move.notation for move in moves])
    assert end.won
    assert tuple(played.move for played in applied) == moves


@pytest.mark.parametrize("rules", ALL_RULES, ids=repr)
def test_small_positions_get_the_true_verdict_and_the_shortest_win(rules):
    for state, fewest in small_positions(rules, 3):
        first, best = solve(state, "any", LIMIT), solve(state, "shortest", LIMIT)
        if fewest is None:
            assert (first.verdict, best.verdict, best.optimal) == ("unwinnable",) * 2 + (False,)
        else:
            assert (best.verdict, len(best.moves), best.optimal) == ("winnable", fewest, True)
            assert not first.optimal or len(first.moves) == fewest
            assert_wins(state, best.moves)


@pytest.mark.parametrize("rules", ALL_RULES, ids=repr)
def test_every_win_replays_and_every_small_loss_is_confirmed(rules):
    rng = random.Random(repr(rules))
    for _ in range(12):
        state = rng.choice([random_state(rng, rules), tight_state(rng, rules, most_cards=48)])
        solution = solve(state, limit=Limit(None, positions=2000))
        if solution.verdict == "winnable":
            assert_wins(state, solution.moves)
        elif solution.verdict == "unwinnable" and solution.searched < 50:
            with contextlib.suppress(TooBigError):
                assert fewest_moves(state, 100) is None
