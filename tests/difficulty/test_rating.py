import random
from collections import Counter
from dataclasses import replace
from statistics import fmean

import pytest

from kingcell import InvalidInputError, Limit, Rules, State, apply, deal, solve
from kingcell.difficulty import Rating, rate
from kingcell.difficulty.kernel import Costs, Trial
from kingcell.difficulty.measures import Measures, measure
from kingcell.difficulty.rating import rating_of
from kingcell.difficulty.scales import Scale, scale_for
from kingcell.game.cards import DECK, RANK
from kingcell.game.rules import GAMES
from kingcell.solver.kernel import Rulebook
from tests.house_rules import varied_rules, varied_states
from tests.plain_search import TooBigError, fewest_moves
from tests.threads import lets_other_threads_run

LIMIT = Limit(None, positions=200_000)


def test_a_lost_position_has_no_scores():
    assert rate(deal(11982, Rules("freecell")), LIMIT) == Rating("unwinnable", model=1)


def test_an_undecided_position_has_no_scores():
    assert rate(deal(11982, Rules("freecell")), Limit(None, positions=5)) == Rating("unknown")


def test_the_limit_does_not_change_a_rating():
    assert rate(deal(1), Limit(0, positions=0)) == rate(deal(1), LIMIT)


def test_a_trial_lets_other_threads_run():
    """Not through `rate`, whose new trial releases the GIL anyway as it maps its memory."""
    state, trial, costs = deal(1), Trial(600), Costs({})
    rulebook = Rulebook(state.rules)
    assert lets_other_threads_run(lambda: trial.run(state, rulebook, costs, 1, 32, 0, 600, True))
    assert not lets_other_threads_run(lambda: deal(1))


def test_a_position_that_only_the_solver_wins_is_still_rated():
    state = deal(78, Rules("bath"))
    assert not measure(state).won
    assert rate(state, LIMIT).effort >= 90


def test_a_game_gets_easy_as_it_is_won():
    win = solve(deal(1), limit=LIMIT).moves
    for moves in (win[:-20], win):
        assert rate(apply(deal(1), moves).state) == Rating("winnable", 0, "easy", 0, 0)


def test_fewer_cells_are_harder_on_the_same_scale():
    def mean_score(cells):
        return fmean(rate(deal(n, Rules(free_cells=cells)), LIMIT).score for n in range(1, 9))

    assert mean_score(8) + 15 < mean_score(4) < mean_score(2) - 15


def test_moving_card_by_card_is_no_harder():
    assert rate(deal(3, Rules(run_limit="single"))) == rate(deal(3, Rules(run_limit="stepwise")))


def test_the_order_of_columns_and_cells_does_not_matter():
    rng = random.Random(1)
    for state in varied_states(25, most_cards=40):
        columns = rng.sample(state.columns, len(state.columns))
        shuffled = replace(state, columns=tuple(columns), cells=state.cells[::-1])
        assert measure(shuffled) == measure(state)


def test_the_trials_win_just_the_small_positions_that_can_be_won():
    seen = Counter()
    for state in tight_states():
        try:
            winnable = fewest_moves(state, 60) is not None
        except TooBigError:
            continue
        assert measure(state).won == winnable, state
        seen[winnable] += 1
    assert min(seen[True], seen[False]) >= 10


def tight_states():
    """A few cards with the low ones deep, and little room, under varied rules."""
    rng = random.Random(1)
    for _ in range(100):
        rules = replace(varied_rules(rng), free_cells=rng.randint(0, 1), column_count=4)
        cards = sorted(DECK[28:][::2], key=lambda card: RANK[card] + rng.uniform(0, 8))
        columns = [cards[start::4] for start in range(4)]
        yield State.of(columns, [], [7, 13, 7, 13], rules)


@pytest.mark.parametrize(
    ("score", "level"),
    [(24, "easy"), (25, "medium"), (59, "medium"), (60, "hard"), (89, "hard"), (90, "expert")],
)
def test_where_the_levels_begin(score, level):
    efforts = range(scale_for("kingcell").effort[-1])
    ratings = (rating_of(Measures(effort, 0, True, 0), "kingcell") for effort in efforts)
    assert next(rating.level for rating in ratings if rating.score == score) == level


def test_a_score_is_the_share_of_deals_that_are_easier():
    sample = [Measures(effort, 2 * effort, True, 0) for effort in range(1, 201)]
    scale = Scale.of(sample)
    assert [scale.place(sample[index]) for index in (0, 50, 199)] == [
        (0,) * 3,
        (25,) * 3,
        (99,) * 3,
    ]
    assert scale.place(Measures(201, 402, True, 0)) == (100, 100, 100)
    assert scale.place(Measures(1, 400, True, 0)) == (0, 99, 50)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_a_whole_scale(game):
    for row in scale_for(game):
        assert (len(row), row) == (100, sorted(row))


def test_a_wrong_argument_is_named():
    with pytest.raises(InvalidInputError, match="state must be a State"):
        rate(1)
    with pytest.raises(InvalidInputError, match="limit must be a Limit"):
        rate(deal(1), 1000)
