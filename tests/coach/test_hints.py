from dataclasses import replace
from itertools import pairwise

import pytest

from kingcell import Limit, Rules, apply, deal, hint, legal_moves, parse_code, solve
from kingcell.coach import best_win, hints, no_loops
from kingcell.game.rules import GAMES
from kingcell.game.unordered import effects, layout
from tests import positions
from tests.hint_player import JUDGES, follow_hints, promises
from tests.house_rules import varied_states
from tests.plain_search import small_positions
from tests.positions import ALL_RULES, position, recorded_positions, undecided_position

LIMIT = Limit(None, positions=2_000_000)


@pytest.mark.parametrize(
    ("rules", "numbers"),
    [
        (Rules(), range(1, 41)),
        (Rules(take_back=True), range(1, 21)),
        (Rules(run_limit="single"), range(1, 21)),
        (Rules(run_limit="single", free_cells=2), [88]),
        (Rules(free_cells=1), range(1, 4)),
        (Rules("freecell", take_back=True), range(1, 11)),
        (Rules("bakers_game"), range(1, 11)),
        (Rules("bakers_game", "single"), [21]),
        (Rules("freecell", "single"), [15, 39, 44, 85]),
        (Rules("seahaven_towers"), range(1, 11)),
        (Rules("bath"), range(1, 6)),
    ],
    ids=repr,
)
def test_hints_alone_win_every_winnable_deal(rules, numbers):
    states = [deal(number, rules) for number in numbers]
    endings = {follow_hints(s, LIMIT).ending for s in states if solve(s, limit=LIMIT).moves}
    assert endings == {"won"}


def test_hints_win_mid_game_positions():
    states = [state for known, state in recorded_positions("linear")[::25] if known == "winnable"]
    assert {follow_hints(state, LIMIT).ending for state in states} == {"won"}


@pytest.mark.parametrize("rules", ALL_RULES[::3], ids=repr)
def test_hints_win_exactly_the_small_positions_that_can_be_won(rules):
    for state, fewest in small_positions(rules, 3):
        game = follow_hints(state, LIMIT)
        assert game.ending == ("lost" if fewest is None else "won")


@pytest.mark.parametrize("send_plan", [False, True])
def test_what_a_reason_promises_the_next_hints_do(send_plan):
    starts = [parse_code("1FS04omd0TWjZDqXJi0NtLeykwV0EYcvIbMlx0p0rSsuGK0HhUgfFR0OnPQ0z4F2dG")]
    for rules in (Rules(), Rules("freecell"), Rules(run_limit="single", take_back=True)):
        starts += [deal(number, rules) for number in range(1, 9)]
    outcomes = {each for s in starts for each in promises(follow_hints(s, LIMIT, send_plan))}
    assert outcomes == {(code, True) for code in JUDGES}


def test_hints_keep_their_word_under_house_rules():
    games = [follow_hints(state, LIMIT) for state in varied_states(60, most_cards=24)]
    assert {game.ending for game in games} <= {"won", "lost"}
    assert {kept for game in games for _, kept in promises(game)} == {True}


def test_a_hints_own_plan_keeps_its_promise():
    for state, advice, _ in follow_hints(deal(1, Rules("freecell")), LIMIT).turns:
        if advice.reason.code in JUDGES:
            assert hint(state, [advice.move, *advice.plan], goal="any").reason == advice.reason


def test_a_promise_that_cannot_be_foreseen_is_not_made(monkeypatch):
    monkeypatch.setattr(hints, "_POSITIONS_TO_FORESEE", 0)
    games = [follow_hints(deal(number), LIMIT) for number in range(1, 6)]
    assert {game.ending for game in games} == {"won"}
    assert all(kept for game in games for _, kept in promises(game))


def test_a_plan_is_followed_with_no_search(monkeypatch):
    state = deal(1)
    advice = hint(state, goal="any")
    monkeypatch.delattr(hints, "loop_free_win")
    while advice.plan:
        state, plan = apply(state, [advice.move]).state, advice.plan
        advice = hint(state, plan, goal="any")
        assert (advice.move.notation, *advice.plan) == plan
    assert apply(state, [advice.move]).state.won


@pytest.mark.parametrize("rules", [r for r in ALL_RULES if r.free_cells == 4], ids=repr)
def test_a_plan_meets_no_position_twice(rules):
    plans = 0
    for number in [1, 2, 3, 72]:
        state = deal(number, rules)
        advice = hint(state, limit=Limit(None, positions=50_000), goal="any")
        if advice.verdict == "winnable":
            seen = [layout(state)]
            for move in [advice.move, *advice.plan]:
                state = apply(state, [move]).state
                seen.append(layout(state))
            assert (state.won, len(set(seen))) == (True, len(seen))
            plans += 1
    assert plans


def test_a_plan_that_starts_by_reordering_is_not_said_to_free_a_cell():
    advice = hint(position("KS |||||||| QS"), ["ab", "bh", "1h"], goal="any")
    assert (advice.move.notation, advice.reason.code) == ("ab", "keeps_win")


@pytest.mark.parametrize("plan", [["1a"], ["1h"], ["nonsense"]])
def test_a_plan_that_does_not_win_is_ignored(plan):
    assert hint(deal(1), plan, goal="any") == hint(deal(1), goal="any")


@pytest.mark.parametrize("text", [positions.NO_MOVES, positions.SHUTTLE])
def test_a_lost_game_gets_no_move(text):
    advice = hint(position(text), limit=LIMIT)
    assert (advice.verdict, advice.move, advice.reason.code) == ("unwinnable", None, "lost")


def test_a_won_game_gets_no_move():
    advice = hint(position("||||||||"))
    assert (advice.verdict, advice.move, advice.reason.code) == ("winnable", None, "won")


def test_a_needed_card_is_not_sent_home():
    assert hint(position(positions.UNSAFE_NINE), limit=LIMIT).move.notation != "2h"


@pytest.mark.parametrize("budget", [0, 1, 500])
def test_an_undecided_position_gets_a_guess_that_says_so(budget):
    limit = Limit(None, positions=budget)
    safe = hint(undecided_position(), limit=limit)
    assert (safe.verdict, safe.reason.code) == ("unknown", "safe_home")
    state = apply(undecided_position(), [], "safe").state
    advice = hint(state, limit=limit)
    assert (advice.verdict, advice.reason.code, advice.plan) == ("unknown", "best_guess", ())
    assert advice.move in legal_moves(state)


SEESAW = "1KO040k00Z0xlReUuWvHGs0MYKJI00PFQgitfrdpo00LqmzyXjVhTS0nw3zbne"


def test_a_limit_that_one_search_can_use_up_gives_no_loop():
    game = follow_hints(parse_code(SEESAW), Limit(None, 20_000), goal="shortest")
    assert game.ending == "won"


@pytest.mark.parametrize(
    "limit", [*(Limit(None, n) for n in (0, 1, 30, 100, 400, 1500)), Limit(1), Limit(10)], ids=repr
)
def test_hints_never_loop_whatever_the_limit(limit):
    starts = [
        parse_code(SEESAW),
        deal(1, Rules("freecell", "single")),
        deal(2, Rules(take_back=True)),
    ]
    assert "loop" not in {follow_hints(start, limit, goal="shortest").ending for start in starts}


NEED_A_TAKE_BACK = [
    "2KL10RK6TKUGvg0rltZz0jJLWi0IwFyu0MhYXs0VxHkmqW07y",
    "2KL11RK50EJwuGZq0HYDUTgr0KvxmIiy0MWzhtjL0XFVklsCF0H9",
    "2KO11RK40KZWMlwtm0yFsIVjLY0EGTzJUh0vuXHkxiuKXAN",
    "2KO11RK50DjZWMVl0mYyIJvG0xhgruqU0LEkzHiw0KTtsXFq8dTG",
]


@pytest.mark.parametrize("goal", ["any", "shortest"])
@pytest.mark.parametrize("send_plan", [False, True])
@pytest.mark.parametrize("code", NEED_A_TAKE_BACK)
def test_take_backs_do_not_go_round_with_microsofts_autoplay(code, send_plan, goal):
    assert follow_hints(parse_code(code), None, send_plan, goal, "microsoft").ending == "won"


def test_a_plan_may_be_ahead_by_a_take_back_that_it_builds_on():
    start, cases = parse_code(NEED_A_TAKE_BACK[2]), 0
    win = solve(start, "shortest", LIMIT).moves
    for index, (move, following) in enumerate(pairwise(win)):
        if move.source.kind == "foundation" and following.target == move.target:
            advice = hint(apply(start, win[:index]).state, win[index + 1 :], Limit(None, 0))
            assert (advice.move, advice.moves_to_win) == (move, len(win) - index)
            cases += 1
    assert cases


@pytest.mark.parametrize("autoplay", ["safe", "microsoft"])
@pytest.mark.parametrize(
    "code",
    [
        "2FO02CA500LmrWXzyI0kJoCuGqp0TFYhsEi0KvVtwHx0gMlZDjUq4v3B",
        "2FO12CA500truFjh0yVvKGX0LJkZiW0wlHmM0zsxYIxUe9x",
        "2KO13RK5000VWfZzFwm0jTMhrXuU0YsgHqkG0xvELyDJ0lKStCIis1CVK",
    ],
)
def test_a_plan_is_left_with_no_circle_where_autoplay_has_made_its_moves(code, autoplay):
    assert follow_hints(parse_code(code), None, True, "any", autoplay).ending == "won"


def test_a_hint_that_the_clock_cuts_short_is_never_a_move_that_can_be_undone(monkeypatch):
    turns = follow_hints(deal(1, Rules("freecell", "single"))).turns
    find = no_loops.best_win
    monkeypatch.setattr(no_loops, "best_win", lambda *a: find(*a)._replace(stopped_by="time"))
    codes = set()
    for state, whole, _ in turns:
        advice = hint(state, goal="any")
        codes.add(advice.reason.code)
        if advice.move is None:
            assert (advice.verdict, advice.nudge.code) == ("unknown", "undecided")
        else:
            assert advice.move == whole.move
            assert advice.optimal or no_loops._is_irreversible(state, advice.move)
    assert "undecided" in codes


def test_the_order_of_the_piles_does_not_change_a_search():
    """The argument against loops counts on this."""
    for state, advice, _ in follow_hints(deal(3), Limit(None, 3000), goal="shortest").turns[::4]:
        mirrored = replace(state, columns=state.columns[::-1], cells=state.cells[::-1])
        other = hint(mirrored, limit=Limit(None, 3000))
        wins = [(state, advice), (mirrored, other)]
        first, second = (
            effects(s, [move for move, _ in apply(s, [a.move, *a.plan]).applied]) for s, a in wins
        )
        assert first == second


@pytest.mark.parametrize("game", GAMES)
def test_a_deal_gets_the_search_for_par_even_once_its_safe_cards_are_home(game):
    for number in range(1, 41):
        start = deal(number, Rules(game))
        assert no_loops._may_be_opening(start)
        assert no_loops._may_be_opening(apply(start, [], "safe").state)
    assert not no_loops._may_be_opening(apply(start, "1a").state)


def test_what_is_remembered_changes_no_hint():
    limit = Limit(None, 2000)
    for state, advice, _ in follow_hints(deal(4), limit, goal="shortest").turns:
        best_win.forget()
        assert hint(state, limit=limit) == advice


def test_a_cancelled_search_is_not_remembered():
    state, limit = deal(1, Rules("freecell")), Limit(None, 100_001)
    hint(state, limit=replace(limit, cancelled=lambda: True))
    after_it = hint(state, limit=limit)
    best_win.forget()
    assert after_it == hint(state, limit=limit)
