"""Hints with the goal "shortest", plans that come back, and nudges."""

import pytest

from kingcell import InvalidInputError, Limit, Rules, apply, deal, hint, review, solve
from kingcell.coach import hints
from kingcell.game.messages import templates
from tests import positions
from tests.hint_player import JUDGES, follow_hints, promises
from tests.plain_search import small_positions
from tests.positions import ALL_RULES, position, undecided_position

SMALL = Limit(None, 3000)
NO_SEARCH = Limit(None, 0)


@pytest.mark.parametrize("rules", ALL_RULES[::9], ids=repr)
@pytest.mark.parametrize("send_plan", [False, True])
def test_hints_win_small_positions_in_the_fewest_moves(rules, send_plan):
    for state, fewest in small_positions(rules, 3):
        game = follow_hints(state, send_plan=send_plan, goal="shortest")
        assert game.ending == ("lost" if fewest is None else "won")
        lengths = [(a.moves_to_win, a.lower_bound, a.optimal) for _, a, _ in game.turns]
        assert lengths == [(left, left, True) for left in range(fewest or 0, 0, -1)]


def test_the_report_does_not_blame_a_hint():
    moves = ["1h", "1a", "1h"]
    advice = hint(apply(deal(2), moves).state)
    assert review(deal(2), [*moves, advice.move]).report.steps[3].cost == 0


@pytest.mark.parametrize("autoplay", ["none", "safe"])
def test_a_plan_gives_way_only_to_a_shorter_one_and_promises_hold(autoplay):
    outcomes = set()
    for number in range(1, 7):
        game = follow_hints(deal(number), SMALL, True, "shortest", autoplay)
        assert game.ending == "won"
        outcomes.update(promises(game) if autoplay == "none" else ())
        for (state, last, _), (after, advice, _) in zip(game.turns, game.turns[1:], strict=False):
            kept = last.plan[len(apply(state, last.move, autoplay).applied) - 1 :]
            win = (advice.move.notation, *advice.plan)
            assert win == kept or len(win) < len(kept)
            assert advice.lower_bound <= advice.moves_to_win == len(win)
            assert apply(after, win).state.won
    assert {kept for _, kept in outcomes} == ({True} if autoplay == "none" else set())


def test_a_plan_with_a_detour_is_replaced():
    state = apply(deal(1), "1a").state
    plan = ["ab", "ba", *map(str, solve(state).moves)]
    assert hint(state, plan, NO_SEARCH, "shortest").moves_to_win == len(plan)
    assert hint(state, plan, SMALL, "shortest").moves_to_win <= len(plan) - 2


@pytest.mark.parametrize("rules", [Rules(), Rules("freecell", take_back=True)], ids=repr)
def test_hints_with_no_plan_neither_loop_nor_break_their_word(rules):
    for number in range(1, 4):
        game = follow_hints(deal(number, rules), SMALL, goal="shortest")
        assert game.ending == "won"
        assert all(kept for _, kept in promises(game))


def test_a_win_that_is_not_proved_promises_nothing():
    state = deal(1)
    game = follow_hints(state, Limit(None, 200), True, "shortest")
    unproved = {advice.reason.code for _, advice, _ in game.turns if not advice.optimal}
    assert unproved
    assert unproved.isdisjoint(JUDGES)


@pytest.mark.parametrize("goal", ["any", "shortest"])
@pytest.mark.parametrize(
    "rules", [Rules(), Rules("freecell", "single"), Rules(free_cells=2, take_back=True)], ids=repr
)
def test_a_plan_sent_back_unchanged_survives_autoplay(rules, goal, monkeypatch):
    starts = [deal(number, rules) for number in range(1, 5)]
    firsts = [hint(state, limit=Limit(None, 30_000), goal=goal) for state in starts]
    monkeypatch.delattr(hints, "loop_free_win")
    for state, advice in zip(starts, firsts, strict=True):
        while not (state := apply(state, advice.move, "safe").state).won:
            last, advice = advice, hint(state, advice.plan, NO_SEARCH, goal)
            assert len(advice.plan) < len(last.plan)


def test_a_plan_is_followed_in_every_form_and_a_move_behind_or_ahead():
    win = solve(deal(1), "shortest", SMALL).moves
    advice = hint(deal(1), win, NO_SEARCH)
    assert (advice.move, *advice.plan) == (win[0], *map(str, win[1:]))
    for plan in (apply(deal(1), win).applied, " ".join(map(str, win)), advice.plan):
        assert hint(deal(1), plan, NO_SEARCH) == advice
    assert hint(apply(deal(1), win[0]).state, win, NO_SEARCH).move == win[1]


def test_a_game_with_no_known_win_has_no_length():
    lost = hint(position(positions.SHUTTLE), goal="shortest")
    assert (lost.moves_to_win, lost.lower_bound, lost.optimal) == (None, None, False)
    guess = hint(undecided_position(), limit=Limit(None, 100), goal="shortest")
    assert (guess.verdict, guess.moves_to_win, guess.plan) == ("unknown", None, ())
    assert guess.lower_bound >= 52
    won = hint(position("||||||||"), goal="shortest")
    assert (won.moves_to_win, won.lower_bound, won.optimal) == (0, 0, True)


def test_a_misplaced_argument_is_named():
    with pytest.raises(InvalidInputError, match="plan must be a list of moves, not a Limit"):
        hint(deal(1), Limit())
    with pytest.raises(InvalidInputError, match="limit must be a Limit"):
        hint(deal(1), (), "shortest")


def test_a_nudge_names_the_aim_and_never_the_cards_that_move():
    starts = [deal(n, rules) for n in range(1, 6) for rules in (Rules(), Rules("freecell"))]
    advices = [advice for start in starts for _, advice, _ in follow_hints(start).turns]
    advices += [hint(position("||||||||")), hint(position(positions.SHUTTLE))]
    advices.append(hint(position("KS |||||||| QS"), ["ab", "bh", "1h"], goal="any"))
    assert {advice.nudge.code for advice in advices} == set(templates("nudge")) - {"undecided"}
    for advice in advices:
        assert not {"cards", "base", "action"} & set(advice.nudge.params)
        assert not set(advice.nudge.cards) & set(advice.move.cards if advice.move else ())
        assert (
            set(advice.nudge.cards) <= set(advice.reason.cards) or advice.reason.code == "only_move"
        )


def test_a_nudge_in_words():
    nudge = hint(position("JH QH | KH | | | | | | |")).nudge
    assert nudge == ("free_card", "Look for a way to free J♥.", ("JH",), {"card": "JH"})
