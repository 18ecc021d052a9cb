import random
from collections import Counter
from functools import cache

import pytest

from kingcell import (
    Limit,
    Rules,
    apply,
    deal,
    legal_moves,
    parse_board,
    parse_code,
    review,
    solve,
    validate,
)
from kingcell.game.messages import templates
from kingcell.game.moves import make_move
from tests.coach import cost_checker
from tests.hint_player import fallible_game, random_moves, short_sighted_game
from tests.house_rules import varied_states
from tests.positions import UNSAFE_NINE, position

LIMIT = Limit(None, 40_000)
TOO_SOON = position(" | | KH | TS | JS QS | | | | KS", Rules(free_cells=1))
NO_SIMPLE_REASON = parse_code("1KL01ZXy0Uz0xY0Wm0T0k0V0wlUnAv7")
AUTOPLAY_ERRS = parse_code("1KL01M000JL00z00KmzZcQ4")


def report_of(state, moves, limit=LIMIT):
    return review(state, moves, limit, "shortest").report


@cache
def graded_games():
    rng, games = random.Random(1), []
    for number in range(1, 13):
        start = deal(number, Rules("freecell" if number % 4 == 0 else "kingcell"))
        games.append((start, short_sighted_game(start, rng) or fallible_game(start, 0.4, number)))
    games += [(state, random_moves(state, rng, 25)) for state in varied_states(150, most_cards=20)]
    games.append((position(UNSAFE_NINE), [validate(position(UNSAFE_NINE), "2h")]))
    games.append((TOO_SOON, [validate(TOO_SOON, "3h")]))
    games.append((NO_SIMPLE_REASON, [validate(NO_SIMPLE_REASON, "14")]))
    graded = [(start, moves, report_of(start, moves)) for start, moves in games]
    automatic = review(AUTOPLAY_ERRS, [], LIMIT, autoplay="microsoft").report
    return [*graded, (AUTOPLAY_ERRS, [step.move for step in automatic.steps], automatic)]


def test_every_kind_of_reason_is_true_of_the_cards():
    codes = Counter()
    for start, moves, report in graded_games():
        codes.update(cost_checker.check(start, [move.notation for move in moves], report.steps))
    assert set(codes) == {key.split(".")[0] for key in templates("cost")}


@pytest.mark.parametrize("code", sorted(set(cost_checker.CHECKS) - {"longer_win", "loses"}))
def test_the_checker_refuses_a_reason_that_belongs_to_another_move(code):
    start, moves, steps, index = next(
        (start, moves, list(report.steps), index)
        for start, moves, report in graded_games()
        for index, step in enumerate(report.steps)
        if step.reason and step.reason.code == code
    )
    reason = steps[index].reason
    stranger = next(card for card in ("KS", "KH") if card not in moves[index].cards)
    steps[index] = steps[index]._replace(
        reason=reason._replace(params=reason.params | {"card": stranger})
    )
    with pytest.raises((AssertionError, ValueError)):
        cost_checker.check(start, [move.notation for move in moves], steps)


def test_lessons_hold_each_cost_once_and_the_largest_comes_first():
    for start, moves, report in graded_games():
        costly = [index for index, step in enumerate(report.steps) if step.cost]
        assert sorted(index for lesson in report.lessons for index in lesson.steps) == costly
        totals = [lesson.cost for lesson in report.lessons]
        assert totals == sorted(totals, reverse=True)
        if apply(start, moves).state.won:
            assert sum(totals) == len(moves) - report.par
        for lesson in report.lessons:
            steps = [report.steps[index] for index in lesson.steps]
            assert {step.reason.code for step in steps} == {lesson.code}
            assert (lesson.cost, lesson.message) == (
                sum(s.cost for s in steps),
                templates("lesson")[lesson.code],
            )
            example = report.steps[lesson.example]
            assert (example.proved, example.cost) == max((s.proved, s.cost) for s in steps)


def test_the_better_move_is_legal_in_place_of_the_move_and_starts_the_shorter_win():
    for state, moves, report in graded_games():
        for move, step in zip(moves, report.steps, strict=False):
            if step.better_move:
                assert step.better_move in legal_moves(state)
                assert step.better_move != move
                assert step.plan is None or step.plan[0] == step.better_move.notation
            state = make_move(state, move)


def test_a_better_move_that_must_wait_for_a_safe_card_is_not_given_before_it():
    state = parse_code("1KL04l0000Zj0xy0zk00m00BhMib")
    [step] = report_of(state, ["a6"]).steps
    assert validate(state, step.better_move.notation) == step.better_move


def test_the_better_move_makes_the_difference_though_an_ace_could_go_home():
    [step] = report_of(deal(2), ["2a"], Limit(None, 5_000_000)).steps
    assert (step.cost, step.proved, len(step.plan)) == (1, True, 69)
    assert step.better_move.cards != ("AS",)


def test_a_card_that_could_have_gone_along_is_not_said_to_move_too_often():
    state = parse_board("Foundations: H-T C-Q D-K S-K\nJH KH QH\nKC")
    reason = report_of(state, "12 13 1h 2h 3h 2h").steps[0].reason
    assert reason.message == "Q♥ could have moved with K♥."


def test_covering_a_lower_card_is_put_in_plain_words():
    [step] = report_of(position("JD KH | QD | QH KD | | | | | |"), ["21"]).steps
    assert step.reason.message == "Q♦ now covers J♦, so it must move again."
    assert (step.reason.cards, step.reason.params) == (("QD", "JD"), {"card": "QD", "other": "JD"})


def test_a_card_that_must_stay_as_a_base_is_not_said_to_be_free_to_go_home():
    state = position(" | 8C KC KH QH QC | | | JC 9C | | JH | | TC", Rules(free_cells=1))
    assert report_of(state, ["7h"]).steps[0].reason.code == "loses"
    [step] = report_of(state, ["72"]).steps
    assert step.reason.message == "J♥ could have stayed in column 7, and gone home after 10♣."


def test_the_reason_for_a_wasted_take_back_fits_a_card_that_was_home():
    [step] = report_of(position("QH KH | | | | | | | |", Rules(take_back=True)), ["hS2"]).steps
    assert (step.cost, step.reason.message) == (2, "K♠ could have stayed home.")


def test_going_round_in_circles_is_one_lesson():
    state = position("JS QS KH | QH KS | | | | | | |")
    moves = ["1a", *["ab", "b3", "3a"] * 2]
    moves += solve(apply(state, moves).state, "shortest").moves
    report = report_of(state, moves)
    [lesson] = [lesson for lesson in report.lessons if lesson.code == "circle"]
    assert (lesson.cost, report.exact) == (6, True)
    assert all(report.steps[index].plan is None for index in lesson.steps)
