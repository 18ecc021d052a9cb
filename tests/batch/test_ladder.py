import pytest

from kingcell import InvalidInputError, Limit, Rules, apply, deal, ladder, rate, solve


def test_a_ladder_rises_across_the_scale_with_proved_pars():
    deals = list(ladder(5, positions=30_000))
    scores = [each.rating.score for each in deals]
    assert scores == sorted(set(scores))
    assert [score // 34 for score in scores[::2]] == [0, 1, 2]
    for number, state, rating, par, lower_bound, solution in deals:
        assert (state, rating) == (deal(number), rate(state))
        assert apply(state, solution).state.won
        assert lower_bound == par == len(solution)
    assert len(solve(deals[0].state, "shortest", Limit(None)).moves) == deals[0].par


def test_a_par_that_cannot_be_proved_is_never_shipped():
    with pytest.raises(InvalidInputError, match="has a par that 0 positions prove"):
        list(ladder(1, Rules("freecell"), positions=0))
