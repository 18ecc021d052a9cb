"""Hints, the solution, and the way back from a lost game."""

from playwright.sync_api import expect

from kingcell import Limit, Rules, review
from kingcell.game.deals import deal
from kingcell.game.play import apply
from tests.positions import FINISHABLE, NO_MOVES, SHUTTLE, UNSAFE_NINE, position
from tests.web.player import coded, record_of, spoken

NEVER_WINNABLE = "No move of yours lost it: this deal could never be won."


def ask(player, button, route):
    """The request that a button sends, and the answer."""
    with player.page.expect_response(f"**/v1/{route}") as exchange:
        player.press(button)
    return exchange.value.request.post_data_json, exchange.value.json()


def test_a_hint_is_a_nudge_and_then_the_move(embed):
    player = embed()
    _, hint = ask(player, "Hint", "hint")
    expect(player.message).to_have_text(spoken(hint["nudge"]["message"]))
    assert player.piles_marked("hinted") == player.piles_marked("hinted-target") == []

    player.press("Hint")
    [(move, _)] = apply(deal(1), [hint["move"]["notation"]]).applied
    assert player.piles_marked("hinted") == [str(move.source)]
    assert player.piles_marked("hinted-target") == [str(move.target)]
    expect(player.message).to_have_text(spoken(hint["reason"]["message"]))

    player.press("Play it")
    assert player.state() == apply(deal(1), [move], "safe").state
    assert player.piles_marked("hinted") == []
    assert player.requests() == ["deals", "hint"]
    assert (player.saved()["help"], player.saved()["used"]["hints"]) == (["hint"], 1)


def test_a_game_played_by_hints_is_won_in_par(embed):
    player = embed(coded(UNSAFE_NINE))
    while not player.state().won:
        for button in ("Hint", "Show the move", "Play it"):
            player.press(button)
    count = len(record_of(player.saved()))
    sign = player.board.locator(".victory")
    expect(sign).to_contain_text(f"{count} moves. Par is {count}.")
    expect(sign.get_by_role("heading")).to_have_text("Won with help")
    expect(sign.locator(".score")).to_have_text("None of the moves was your own")


def test_two_quick_presses_of_hint_show_the_move(embed):
    player = embed()
    release = player.hold_requests("hint")
    player.button("Hint").dblclick()
    release()
    expect(player.wait().button("Play it")).to_be_visible()
    assert (player.requests(), player.saved()["used"]["hints"]) == (["deals", "hint"], 1)


def test_a_hint_must_beat_what_is_left_of_the_win_that_was_shown_even_after_a_reload(embed):
    player = embed('deal="1" persist')
    _, hint = ask(player, "Solution", "hint")
    for button in ("Next", "Next", "Next", "Close"):
        player.press(button)
    player.page.reload()
    request, later = ask(player.wait(), "Hint", "hint")
    assert apply(player.state(), request["plan"]).state.won
    assert later["moves_to_win"] <= len(request["plan"]) == hint["moves_to_win"] - 3


def test_the_board_says_when_the_only_moves_go_round_in_a_circle(embed):
    player = embed('deal="85" game="freecell"')
    player.play("4d 7b 5a 1c 56")
    expect(player.message).to_have_text("The only moves left go round in a circle.")
    expect(player.button("Back to the losing move")).to_be_visible()


def test_a_deal_that_could_never_be_won_says_so_and_offers_another(embed):
    player = embed(coded(NO_MOVES))
    expect(player.message).to_have_text("No moves are left.")
    expect(player.button("New deal")).to_be_visible()

    for button in ("Hint", "Can I win?", "Solution"):
        player.replace(coded(SHUTTLE)).press(button)
        expect(player.message).to_have_text("This deal can't be won, however it is played.")
        assert player.piles_marked("hinted") == []
        player.click("9H")
        player.press(button)
        expect(player.message).to_have_text(NEVER_WINNABLE)

    player.replace(coded(SHUTTLE) + " warn").click("9H")
    expect(player.message).to_have_text(NEVER_WINNABLE)
    player.restore(player.saved() | {"rating": {"verdict": "unwinnable"}})
    expect(player.message).to_have_text(NEVER_WINNABLE)
    player.press("New deal")
    assert player.state().foundations == (0, 0, 0, 0)


def test_the_warning_speaks_only_when_a_move_loses_and_counts_as_help(embed):
    player = embed(coded(UNSAFE_NINE) + " warn")
    player.type("12")
    expect(player.wait().message).to_contain_text("8 of diamonds to column 2.")
    player.type("u2h")
    expect(player.message).to_have_text("That move loses the game.")
    player.type("ur")
    expect(player.wait().message).to_have_text("That move loses the game.")
    player.restore(player.saved())
    player.wait().press("Take it back")
    assert player.state() == position(UNSAFE_NINE)
    assert player.saved()["used"]["checks"] == 2

    player.requests_may_fail = True
    player.page.route("**/v1/solve", lambda route: route.abort(), times=1)
    player.type("12")
    player.wait().press("Try again")
    expect(player.message).to_contain_text("8 of diamonds to column 2.")

    player.type("u")
    player.set("warn", None).type("2h")
    assert player.saved()["used"]["checks"] == 3


def test_with_the_warning_on_a_win_still_gets_its_report(embed):
    player = embed(coded(FINISHABLE) + " warn")
    player.press("Finish")
    expect(player.board.locator(".score")).to_contain_text("A perfect game")
    assert player.saved()["used"]["checks"] == 0


def test_going_back_to_the_losing_move(embed):
    player = embed(coded(UNSAFE_NINE))
    player.press("Can I win?")
    expect(player.message).to_have_text("Yes, this game can still be won.")
    player.click("9H")
    player.press("Can I win?")
    expect(player.message).to_have_text("No win is left from here.")

    player.press("Back to the losing move")
    assert player.state() == position(UNSAFE_NINE)
    expect(player.message).to_contain_text("Moving 9 of hearts to its foundation lost the game.")
    suggested = player.piles_marked("hinted"), player.piles_marked("hinted-target")
    player.press("Hint")
    assert (player.piles_marked("hinted"), player.piles_marked("hinted-target")) == suggested
    player.press("Play it")
    _, solution = ask(player, "Can I win?", "solve")
    assert solution["verdict"] == "winnable"


def test_the_way_back_suggests_a_move_that_the_report_does_not_blame(embed):
    rules = Rules(free_cells=2)
    player = embed('deal="2" free-cells="2"')
    player.play("1h 1a 86 ah 2a 62 4b 18")
    if not player.wait().button("Back to the losing move").is_visible():
        player.press("Can I win?")
    player.press("Back to the losing move")
    before = record_of(player.saved())
    player.press("Play it")
    moves = record_of(player.saved())
    report = review(deal(2, rules), moves, limit=Limit(time_ms=None, positions=300_000)).report
    assert report.steps[len(before)].cost == 0


def test_a_search_that_gave_up_is_not_called_a_loss(embed):
    player = embed()
    answer = {"verdict": "unknown", "moves": []}
    player.page.route("**/v1/solve", lambda route: route.fulfill(json=answer))
    player.press("Can I win?")
    expect(player.message).to_contain_text("Too hard to tell")

    why = {"code": "moon", "message": "Ask later.", "params": {}, "cards": []}
    hint = {"verdict": "unknown", "move": None, "plan": [], "reason": why, "nudge": why}
    player.page.route("**/v1/hint", lambda route: route.fulfill(json=hint))
    player.press("Hint")
    expect(player.message).to_have_text("Ask later.")


def test_stepping_through_the_solution_and_taking_over(embed):
    player = embed()
    _, hint = ask(player, "Solution", "hint")
    moves = [hint["move"]["notation"], *hint["plan"]]
    expect(player.message).to_contain_text(f"Step 1 of {len(moves)}")
    player.keys("Enter", "Enter", "Enter")  # the focus has gone to Next
    assert player.state() == apply(deal(1), moves[:3]).state
    player.press("Back")
    assert player.state() == apply(deal(1), moves[:2]).state
    expect(player.message).to_contain_text("Step 3 of")

    state = player.state()
    other = "2d" if moves[2].startswith("1") else "1d"
    player.type(other)
    assert player.state() == apply(state, other, "safe").state
    expect(player.button("Next")).to_be_hidden()
    assert player.saved()["help"] == ["solution", "solution", None]


def test_the_solution_plays_and_pauses(embed):
    player = embed(coded(UNSAFE_NINE))
    player.clock.install(time=0)
    player.clock.pause_at(3600)
    player.press("Solution")
    player.press("Play")
    player.press("Pause")
    player.clock.run_for(5000)
    expect(player.wait().message).to_contain_text("Step 2 of")

    player.press("Play")
    while not player.state().won:
        played = len(player.events("move"))
        player.clock.run_for(1000)
        assert len(player.wait().events("move")) > played
    expect(player.button("Hint")).to_be_visible()


def test_a_double_click_opens_plays_and_closes_the_solution_once(embed):
    player = embed()
    for button, then in (("Solution", "Play"), ("Play", "Pause"), ("Close", "Hint")):
        player.button(button).hover()
        for count in (1, 2):
            player.page.mouse.down(click_count=count)
            player.page.mouse.up(click_count=count)
            expect(player.button(then)).to_be_visible()
        expect(player.wait().button(then)).to_be_visible()
    assert player.saved()["used"]["checks"] == 0


def test_the_solution_stops_playing_behind_a_dialog(embed):
    player = embed(before="<dialog>News</dialog>")
    player.clock.install(time=0)
    player.clock.pause_at(3600)
    player.press("Solution")
    player.press("Play")
    player.page.evaluate("document.querySelector('dialog').showModal()")
    player.clock.run_for(5000)
    player.keys("Escape")
    assert player.saved()["played"] == 1
    expect(player.button("Play")).to_be_visible()
