import random
from itertools import accumulate, pairwise

import pytest

from kingcell import InvalidInputError, Limit, Rules, apply, deal, hint, review, solve
from kingcell.coach import best_win, rounds
from kingcell.deals import deal_par
from kingcell.game.moves import make_move
from kingcell.game.unordered import layout
from kingcell.solver.solution import probe
from tests import positions
from tests.hint_player import fallible_game, follow_hints, random_moves
from tests.house_rules import varied_states
from tests.plain_search import TooBigError, fewest_moves, small_positions
from tests.positions import ALL_RULES, position, undecided_position

LIMIT = Limit(None, positions=200_000)
NINE = position(positions.UNSAFE_NINE)


def report_of(state, moves, limit=LIMIT):
    return review(state, moves, limit, "shortest").report


@pytest.mark.parametrize("rules", ALL_RULES[::7], ids=repr)
def test_costs_are_those_of_a_plain_search(rules):
    for seed, (start, par) in enumerate(small_positions(rules, 4)):
        if seed % 2:
            moves = fallible_game(start, 0.6, seed)
        else:
            moves = random_moves(start, random.Random(seed), 8)
        report = report_of(start, moves)
        assert (report.par, report.lower_bound, report.exact) == (par, par, True)
        states = list(accumulate(moves, make_move, initial=start))
        for state, after, step in zip(states, states[1:], report.steps, strict=False):
            try:
                before, rest = fewest_moves(state, 100), fewest_moves(after, 100)
            except TooBigError:
                continue
            assert (step.cost, step.proved) == (None if rest is None else rest + 1 - before, True)
            assert step.plan is None or len(step.plan) == before


@pytest.mark.parametrize(
    "rules",
    [Rules(), Rules("freecell", take_back=True), Rules(run_limit="single"), Rules("bath")],
    ids=repr,
)
@pytest.mark.parametrize("budget", [0, 40, 700, 5000, 60_000])
def test_a_report_holds_together_however_soon_it_is_cut_short(rules, budget):
    for number in (1, 2):
        start = deal(number, rules)
        moves = fallible_game(start, 0.2, number)
        result = review(start, moves, Limit(None, budget), "shortest")
        par, steps, exact, *_ = result.report
        assert len(steps) == (result.last_winnable or 0) + bool(result.losing_move)
        assert result.stopped_by == (None if exact else "positions")
        if result.status == "won":
            assert sum(cost for cost, *_ in steps) == len(moves) - par >= 0
            assert result.report.lower_bound <= par

        state, length = start, par
        for move, step in zip(moves, steps, strict=False):
            after = make_move(state, move)
            assert (step.better_move is None) == (step.reason is None) == (step.cost == 0)
            if step.plan:
                assert (len(step.plan), apply(state, step.plan).state.won) == (length, True)
                assert layout(apply(state, step.plan[0]).state) != layout(after)
            if step.cost is None:
                assert (move, step.plan[0]) == (result.losing_move, result.better_move.notation)
            else:
                assert step.cost >= 0
                state, length = after, length - 1 + step.cost


def test_a_cost_is_called_proved_only_if_it_is_the_true_one():
    start = deal(5016)
    moves = fallible_game(start, 0.25, seed=5016)
    exact, rough = (report_of(start, moves, Limit(None, n)) for n in (20_000_000, 8000))
    assert exact.exact
    assert {step.proved for step in rough.steps} == {True, False}
    for step, true in zip(rough.steps, exact.steps, strict=False):
        assert step.cost == true.cost or not step.proved


def test_an_exact_report_on_a_whole_game_agrees_with_solving_each_position():
    start = deal(5016)
    moves = fallible_game(start, 0.25, seed=5016)
    report = report_of(start, moves, Limit(None, 20_000_000))
    states = list(accumulate(moves, make_move, initial=start))[: len(report.steps) + 1]
    lengths = [len(solve(state, "shortest", Limit(None)).moves) for state in states]
    costs = [
        after + 1 - before if after or before == 1 else None for before, after in pairwise(lengths)
    ]
    assert (report.par, report.exact) == (lengths[0], True)
    assert [cost for cost, *_ in report.steps] == costs


def test_house_rules_are_graded_too():
    for seed, start in enumerate(varied_states(40, most_cards=16)):
        moves = fallible_game(start, 0.5, seed)
        result = review(start, moves, LIMIT, "shortest")
        best = solve(start, "shortest", LIMIT)
        assert (result.report.par, result.report.exact) == (best.lower_bound, True)
        if result.status == "won":
            assert sum(cost for cost, *_ in result.report.steps) == len(moves) - len(best.moves)


def test_the_same_positions_give_the_same_report():
    moves, limit = fallible_game(deal(4), 0.2, 4), Limit(None, 30_000)
    assert report_of(deal(4), moves, limit) == report_of(deal(4), moves, limit)


def test_each_wasted_move_costs_one():
    state = position("QS KS | KH ||||||| QH")
    report = report_of(state, ["ab", "bh", "2h", "1a", "a3", "1h", "3h"])
    assert (report.par, report.exact) == (5, True)
    assert [cost for cost, *_ in report.steps] == [1, 0, 0, 0, 1, 0, 0]


def test_the_move_that_lost_is_the_last_step():
    report = report_of(NINE, ["2h"])
    [(cost, better, *_)] = report.steps
    assert (cost, report.exact) == (None, True)
    assert len(solve(apply(NINE, [better]).state, "shortest", LIMIT).moves) == report.par - 1


def test_a_game_with_no_moves_has_only_a_par():
    assert report_of(position("QS KS |||||||| "), []) == (3, (), True, 3, ())
    assert report_of(position("||||||||"), []) == (0, (), True, 0, ())


def test_there_is_no_par_without_a_win():
    assert report_of(position(positions.SHUTTLE), ["12"]) == (None, (), True, None, ())
    assert report_of(undecided_position(), [], Limit(None, 500))[:3] == (None, (), False)


def test_an_undecided_position_leaves_the_moves_before_it_graded(monkeypatch):
    monkeypatch.setattr(rounds, "probe", lambda _, *rest: probe(undecided_position(), *rest))
    result = review(NINE, ["2h"], Limit(None, 50_000), "shortest")
    assert result.report[:3] == (report_of(NINE, []).par, (), False)
    assert (result.verdict, result.stopped_by) == ("unknown", "positions")


def test_it_ends_when_memory_runs_out():
    moves = solve(deal(1), limit=LIMIT).moves
    assert report_of(deal(1), moves, Limit(None, memory_mb=1)).par <= len(moves)


def test_a_very_long_game_is_graded():
    state = position("QS KS |||||||| ")
    report = report_of(state, ["1a"] + ["ab", "ba"] * 2000 + ["1h", "ah"])
    assert (report.par, {cost for cost, *_ in report.steps[1:-2]}) == (3, {1})


def test_a_wandering_game_is_searched_no_more_than_its_distinct_positions_need(monkeypatch):
    searched, shorten = [], rounds.shorten_for_a_turn
    monkeypatch.setattr(
        rounds, "shorten_for_a_turn", lambda s, *rest: searched.append(s) or shorten(s, *rest)
    )
    ending = solve(apply(deal(2), "1a").state).moves
    limit = Limit(None, 2_000_000)
    direct = report_of(deal(2), ["1a", *ending], limit)
    searches = len(searched)
    wandering = report_of(deal(2), ["1a", *["ab", "ba"] * 2400, *ending], limit)
    assert searched == 2 * searched[:searches]
    assert wandering.par == direct.par == 69
    assert {(step.cost, step.proved) for step in wandering.steps[1:4801]} == {(1, True)}
    assert wandering.steps[4801:] == direct.steps[1:]
    assert (wandering.lessons[0].code, wandering.lessons[0].cost) == ("circle", 4800)


def test_the_deal_the_first_hint_and_every_report_have_one_par():
    start = deal(827233817)
    assert deal_par(start)[:2] == (75, 75)
    assert hint(start).moves_to_win == 75
    assert {review(start, moves).report.par for moves in ([], solve(start).moves)} == {75}


def test_a_remembered_par_changes_no_report():
    start, limit = deal(1, Rules("freecell")), Limit(None, 50_000)
    moves = follow_hints(start).moves
    best_win.forget()
    assert review(start, moves, limit) == review(start, moves, limit)


def test_a_game_played_with_autoplay_is_graded_as_if_it_were_spelled_out():
    start = deal(10913, Rules("freecell"))
    moves = "26 76 72 72 5a 27 57 67 1b 61 41 4h 4h 41 45 34 3c 6d 5b"
    applied = apply(start, moves, "microsoft").applied
    result = review(start, moves, LIMIT, autoplay="microsoft")
    steps = result.report.steps
    assert [(step.move, step.auto) for step in steps] == list(applied)
    assert (result.status, len(steps), sum(step.auto for step in steps)) == ("won", 69, 50)
    assert steps == report_of(start, applied).steps


def test_par_is_never_above_a_plan():
    start = deal(3)
    plan, moves = solve(start, "shortest", LIMIT).moves, solve(start).moves
    for budget in (0, 100):
        assert review(start, moves, Limit(None, budget), "shortest").report.par > len(plan)
        assert review(start, moves, Limit(None, budget), "shortest", plan).report.par <= len(plan)
    assert review(start, [], Limit(None, 0), plan=plan).start_verdict == "winnable"


@pytest.mark.parametrize(
    ("plan", "path", "words"),
    [(["1a"], ("plan",), "doesn't win"), (["1a", "2a"], ("plan", 1), "already in cell a")],
)
def test_a_plan_is_checked(plan, path, words):
    with pytest.raises(InvalidInputError, match=words) as error:
        review(deal(1), [], goal="shortest", plan=plan)
    assert error.value.defects[0].path == path


def test_the_goal_any_has_no_report():
    assert review(NINE, [], LIMIT, "any").report is None
    with pytest.raises(InvalidInputError, match="is not a goal"):
        review(NINE, [], goal="best")
