"""The report of a won game, and practice."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from kingcell.game.play import apply
from tests.positions import FINISHABLE, UNSAFE_NINE, position
from tests.web.player import PHONE, SIDEWAYS, coded

SMALL_PHONE = PHONE | {"viewport": {"width": 320, "height": 568}}
# Eight cards, each of which can go straight home. A move to a cell costs one.
BY_HAND = coded(FINISHABLE) + ' autoplay="none"'
DETOUR = "Some cards took a detour. Before you move a card, see if it can go home."


def win_in_ten(player):
    """Moves 2 and 4 are mistakes."""
    player.type("1h1a2h2b")
    player.wait().press("Finish")
    return player.board.locator(".victory")


def win_after_a_detour(player):
    """From UNSAFE_NINE. The first move is a mistake."""
    player.play("26 16 b1 31 32 2h 2h ah 4a 4h 1h 1h c1 51 51")
    return player.wait().board.locator(".victory")


def before(moves):
    return apply(position(FINISHABLE), moves).state


def faults(player):
    """What axe-core finds wrong with the board, and its buttons that are too small for a finger."""
    found = Axe().run(player.page, context="kingcell-board").response["violations"]
    buttons = player.board.locator("button:visible:not(.pile *)").all()
    small = [one.inner_text() for one in buttons if min(size_of(one)) < 44]
    return [(fault["id"], node["html"]) for fault in found for node in fault["nodes"]] + small


def size_of(element):
    box = element.bounding_box()
    return box["width"], box["height"]


@pytest.mark.parametrize("screen", [SMALL_PHONE, SIDEWAYS], ids=["upright", "sideways"])
def test_a_won_game_shows_par_and_a_lesson_that_opens_its_move(embed, screen):
    player = embed(BY_HAND, before="<style>body { margin: 0 }</style>", **screen)
    sign = win_in_ten(player)
    expect(sign.locator(".score")).to_have_text("2 moves over par")
    expect(sign).to_contain_text("10 moves. Par is 8.")
    expect(sign).to_contain_text("Your moves: 5. Automatic moves: 5.")
    expect(sign).to_contain_text("Par is the fewest moves that can win this deal.")
    expect(sign.locator(".lessons button")).to_have_text([f"{DETOUR} Cost 2 moves"])
    for name in ("Practice", "New deal"):
        expect(player.button(name)).to_be_in_viewport(ratio=1)
    assert faults(player) == []
    saved = player.saved()

    sign.locator(".lessons button").tap()
    expect(player.message).to_contain_text("Move 2 was Queen of diamonds to cell a. Better by 1")
    expect(player.message).to_contain_text("Queen of diamonds could have gone straight home.")
    assert player.state() == before("1h")
    [target] = player.piles_marked("hinted-target")
    assert target.endswith("foundation")
    assert faults(player) == []

    player.press("Watch the shorter win")
    for _ in range(7):
        player.press("Next")
    assert player.state().won
    expect(player.message).to_have_text("Won in 7 moves from there.")
    player.press("Close")
    player.press("Back to the report")
    expect(sign).to_be_visible()
    assert player.saved() == saved
    assert len(player.events("win")) == 1


def test_any_costly_move_opens_from_the_chart_by_touch_or_keyboard(embed):
    player = embed(BY_HAND, **SMALL_PHONE)
    chart = win_in_ten(player).locator(".chart")
    ends = chart.locator("[data-from]").evaluate_all(
        "axes => axes.map(({ dataset }) => dataset.to)"
    )
    assert ends == ["1", "5"]
    box = chart.locator('[title^="Move 4 cost"]').bounding_box()
    player.page.touchscreen.tap(box["x"] + box["width"] + 9, box["y"] + 9)
    expect(player.message).to_contain_text("Move 4 was Queen of hearts to cell b.")
    expect(player.button("Next")).to_be_disabled()

    player.press("Back to the report")
    chart.focus()
    player.keys("Enter")
    expect(player.message).to_contain_text("Move 2 was")
    player.keys("Enter")  # the focus has gone to Next
    expect(player.message).to_contain_text("Move 4 was")


def test_hints_and_steps_of_the_solution_are_marked_and_are_not_the_players_mistakes(embed):
    player = embed(BY_HAND)
    player.type("1h1a2h2b")
    player.restore(player.saved() | {"help": ["solution", "hint", None, None]})
    player.press("Finish")
    sign = player.board.locator(".victory")
    expect(sign.locator(".lessons button")).to_have_text([f"{DETOUR} Cost 1 move"])
    expect(sign.locator(".score")).to_have_text("Your own moves cost 1")
    expect(sign).to_contain_text("From hints: 1. From the solution: 1.")
    expect(sign).to_contain_text("Moves that weren't yours cost 1.")
    expect(sign.locator(".helped")).to_have_count(2)
    expect(sign).to_contain_text("Hints and solution steps")
    sign.locator('[title^="Move 2 cost"]').click()
    expect(player.message).to_contain_text("This was a hint, not your mistake.")
    player.press("Back to the report")
    player.press("Practice")
    expect(player.message).to_contain_text("Practice 1 of 1. The move played was Queen of hearts")


def test_a_win_and_its_report_outlast_a_reload_an_undo_and_a_restart(embed):
    player = embed(coded(UNSAFE_NINE) + " persist")
    sign = win_after_a_detour(player)
    report = sign.inner_text()
    player.page.reload()
    assert player.wait().board.locator(".victory").inner_text() == report

    player.press("Undo")
    expect(sign).to_be_hidden()
    player.press("Restart")
    player.type("12")
    player.page.reload()
    saved = player.saved()
    player.press("See your win")
    assert sign.inner_text() == report
    player.press("Practice")
    player.press("Back to the report")
    player.press("Close")
    assert player.state() == apply(position(UNSAFE_NINE), "12", "safe").state
    assert player.saved() == saved
    assert player.requests() == []


def test_a_kept_report_that_is_damaged_or_was_cut_short_is_asked_for_again(embed):
    player = embed(BY_HAND)
    win_in_ten(player)
    saved = player.saved()
    cut_short = saved["wins"][0]["review"] | {"par": 9, "final": False}
    for review in ({"par": 8}, "text", None, cut_short):
        player.restore(saved | {"wins": [saved["wins"][0] | {"review": review}]})
        assert player.saved() == saved

    def timed_out(route):
        route.fulfill(json=route.fetch().json() | {"stopped_by": "time"})

    player.page.route("**/v1/review", timed_out)
    win_in_ten(player.replace(BY_HAND))
    assert player.saved()["wins"][0]["review"]["final"] is False


def test_no_button_moves_when_the_report_arrives_and_one_that_fails_is_retried(embed):
    player = embed(BY_HAND, **SMALL_PHONE)
    player.requests_may_fail = True
    player.page.route("**/v1/review", lambda route: route.abort(), times=1)
    sign = win_in_ten(player)
    expect(sign.locator(".score")).to_have_text("10 moves")
    places = [button.bounding_box() for button in sign.locator(".offer").all()]
    player.press("Try again")
    expect(sign.locator(".score")).to_have_text("2 moves over par")
    expect(player.message).to_contain_text("Won in 10 moves")
    assert [button.bounding_box() for button in sign.locator(".offer").all()] == places


def test_what_is_not_proved_is_not_stated_as_fact(embed):
    player = embed(BY_HAND)
    player.press("Finish")
    score = player.board.locator(".score")
    expect(score).to_have_text("A perfect game: no win is shorter.")
    expect(player.button("Practice")).to_be_disabled()

    def unproved(route):
        answer = route.fetch().json()
        answer["report"] |= {"lower_bound": 1, "exact": False}
        for step in answer["report"]["steps"]:
            step["proved"] = False
        route.fulfill(json=answer)

    player.page.route("**/v1/review", unproved)
    player.replace(BY_HAND).press("Finish")
    expect(score).to_have_text("No shorter win was found.")
    sign = win_in_ten(player.replace(BY_HAND))
    expect(score).to_have_text("At least 2 over par")
    expect(sign).to_contain_text("Par is at most 8.")
    expect(sign.locator('[title^="Move 2 cost about"]')).to_have_count(1)
    sign.get_by_text("Cost about 2 moves").click()
    expect(player.message).to_contain_text("Probably better")


def test_the_owner_can_leave_out_practice_or_the_report(embed):
    player = embed(BY_HAND + ' tools="undo"')
    sign = win_in_ten(player)
    expect(sign.locator(".score")).to_have_text("10 moves")
    expect(sign.get_by_role("button")).to_have_count(0)
    player.press("Undo")
    expect(player.button("See your win")).to_be_hidden()
    assert "review" not in player.requests()

    player.set("tools", "undo report").press("Redo")
    expect(sign.locator(".score")).to_have_text("2 moves over par")
    expect(player.button("Practice")).to_be_hidden()


def test_practice_takes_back_worse_moves_and_counts_any_as_good_as_the_coachs(embed):
    player = embed(BY_HAND, **SMALL_PHONE)
    win_in_ten(player)
    saved, events = player.saved(), player.page.evaluate("events.length")
    player.press("Practice")
    expect(player.message).to_have_text(
        "Practice 1 of 2. The move played was Queen of diamonds to cell a. Find a better one."
    )
    assert faults(player) == []
    for card, said in (("QD", "the move that was played"), ("QC", "There is a better move.")):
        player.swipe(card, "cell c")
        expect(player.wait().message).to_contain_text(said)
        expect(player.message).to_contain_text("could have gone straight home.")
        assert player.state() == before("1h")

    praise = set()
    for card in ("QD", "QC"):
        player.tap(card)
        praise.add(player.wait().message.inner_text())
        assert player.state() != before("1h")
        player.press("Answer")
        assert player.state() == before("1h")
        assert len(player.piles_marked("hinted")) == 1
    assert praise == {"Yes! That is the coach's move.", "Yes! That is as good as the coach's move."}

    player.press("Watch the shorter win")
    player.press("Next")
    player.press("Close")
    player.press("Skip")
    assert player.state() == before("1h 1a 2h")
    player.keys("u")
    player.type("2h")
    player.wait().press("Next")
    expect(player.message).to_have_text("That was the last move to practice.")
    expect(player.button("Practice")).to_be_visible()
    assert (player.saved(), player.page.evaluate("events.length")) == (saved, events)


def test_in_practice_a_move_that_loses_says_so_and_an_outage_loses_nothing(embed):
    player = embed(coded(UNSAFE_NINE))
    player.requests_may_fail = True
    win_after_a_detour(player)
    player.press("Practice")
    player.page.route("**/v1/review", lambda route: route.abort(), times=1)
    player.type("2h")
    player.wait().press("Try again")
    expect(player.message).to_contain_text("After this move, the game can't be won.")
    assert player.state() == position(UNSAFE_NINE)


def test_a_mistake_is_tried_where_it_is_explained(embed):
    player = embed(BY_HAND, **SMALL_PHONE)
    win_in_ten(player).locator(".lessons button").tap()
    assert player.state() == before("1h")
    player.tap("QD")
    expect(player.wait().message).to_contain_text("Yes!")
    player.press("Next")
    expect(player.message).to_contain_text("Practice 2 of 2.")


def test_practice_shows_the_position_that_the_player_had_with_autoplay_off(embed):
    start = "KH KC QD QS JC | KD KS QH JH QC | | | | | | |"
    player = embed(coded(start) + ' autoplay="none"')
    player.type("1h2a")
    player.wait().press("Finish")
    player.press("Practice")
    assert player.state() == apply(position(start), "1h").state


def test_a_game_whose_only_waste_is_a_circle_says_why_it_has_no_practice(embed):
    player = embed(coded("KH QH | KS QS | KD | | | | | |") + ' autoplay="none"')
    player.type("3443")
    player.wait().press("Finish")
    expect(player.board.locator(".victory")).to_contain_text("only went round in a circle")
    expect(player.button("Practice")).to_be_disabled()


def test_a_win_that_is_not_the_players_is_not_called_theirs(embed):
    player = embed(BY_HAND)
    title = player.board.get_by_role("heading")
    turns = [[move] for move in ["1h", "1h", "2h", "2h", "1h", "1h", "2h", "2h"]]
    record = player.saved() | {"turns": turns, "help": ["record"] * 8, "played": 7}
    player.restore(record)
    player.press("Redo")
    expect(title).to_have_text("This game is won")

    player.restore(record)
    player.type("2h")
    expect(title).to_have_text("Won with help")
    expect(player.board.locator(".facts")).to_contain_text("From the record: 7.")

    player.replace(coded("| | | | | | | |"))
    expect(title).to_have_text("This game is won")
