"""Slow, busy and absent servers."""

from playwright.sync_api import expect

from kingcell.game.deals import deal
from tests.positions import FINISHABLE
from tests.web.player import SAVED_V1, WIN_OF_DEAL_1, after, coded

BUSY = {"code": "busy", "detail": "Every search slot is taken."}
NO_ANSWER = "The coach needs the network, and the server did not answer. You can play on."


def test_a_whole_game_is_played_offline_and_the_coach_comes_back_with_the_network(embed):
    player = embed()
    player.requests_may_fail = True
    player.page.context.set_offline(True)
    player.press("Hint")
    expect(player.message).to_have_text(NO_ANSWER)
    player.type("12")
    expect(player.message).to_contain_text("can't go on 9 of clubs")
    player.type("1auru")
    player.play(WIN_OF_DEAL_1)
    assert player.state().won
    expect(player.board.get_by_role("heading", name="You won!")).to_be_visible()
    assert [error["code"] for error in player.events("error")] == ["unreachable"] * 2

    player.page.context.set_offline(False)
    player.press("Try again")
    expect(player.board.locator(".score")).to_contain_text("over par")
    player.press("Restart")
    player.press("Hint")
    expect(player.button("Show the move")).to_be_visible()


def test_a_move_and_its_autoplay_are_drawn_and_kept_before_the_next_frame(embed):
    player = embed('deal="1" persist')
    player.type("6a")
    player.board.evaluate("""board => addEventListener("pointerup", () => {
        const { parentElement } = board.shadowRoot.querySelector('[data-card="AS"]');
        const { game } = JSON.parse(Object.values(localStorage)[0]);
        window.seen = [parentElement.dataset.pile, game.played];
    })""")
    player.click("2C")
    assert player.page.evaluate("seen") == ["spades foundation", 2]


def test_a_busy_search_can_be_retried(embed):
    player = embed()
    player.page.route("**/v1/solve", lambda route: route.fulfill(status=503, json=BUSY), times=1)
    player.press("Can I win?")
    [error] = player.events("error")
    assert error["message"] == BUSY["detail"]
    assert error["text"] == "The game's server could not do that just now."
    expect(player.message).to_have_text(error["text"])
    player.press("Try again")
    expect(player.message).to_contain_text("Yes")
    player.requests_may_fail = True


def test_an_answer_that_is_not_the_services_is_an_error_like_any_other(embed):
    player = embed(coded(FINISHABLE))
    for body in ('{"notice": "Sign in to use this network."}', "null", "<h1>Welcome</h1>"):
        player.page.route("**/v1/**", lambda route, _, body=body: route.fulfill(body=body))
        for button in ("Hint", "Can I win?", "Solution"):
            player.press(button)
        assert not player.board.evaluate("board => board.start({ deal: 2 })")
    player.type("1h")
    expect(player.wait().message).to_have_text(NO_ANSWER)
    assert [error["code"] for error in player.events("error")] == ["unreachable"] * 13


def test_a_deal_that_fails_is_tried_again(embed, server):
    player = embed()
    player.requests_may_fail = True

    def fail_once():
        player.page.route("**/v1/deals/*", lambda route: route.abort(), times=1)

    fail_once()
    player.replace('deal="1"').button("Hint").click(force=True)
    player.press("Try again")
    assert player.state() == deal(1)

    fail_once()
    player.set("deal", "2").type("1a")
    assert player.state() == after("1a")
    player.press("Try again")
    assert player.state() == deal(2)

    fail_once()
    player.set("deal", "3").page.evaluate("dispatchEvent(new Event('online'))")
    assert player.state() == deal(3)

    assert player.replace(f'deal="4" api="{server.url}/wrong"').saved() is None
    assert player.set("api", server.url).state() == deal(4)


def test_a_first_board_that_is_added_during_an_outage_is_drawn(visit_host, server):
    player = visit_host(
        f'<script type="module" src="{server.url}/embed/kingcell-board.js"></script>'
    )
    player.requests_may_fail = True
    player.page.wait_for_load_state("networkidle")
    player.page.context.set_offline(True)
    player.page.evaluate("document.body.innerHTML = '<kingcell-board></kingcell-board>'")
    expect(player.wait().button("Try again")).to_be_visible()
    assert player.restore(SAVED_V1)
    expect(player.card("8C")).to_be_visible()


def test_a_private_server_is_named_and_the_key_is_sent(embed):
    player = embed()
    player.requests_may_fail = True
    refusal = {"code": "unauthorized", "detail": "This service needs a key."}

    def guard(route):
        has_key = "open-sesame" in str(route.request.headers)
        return route.continue_() if has_key else route.fulfill(status=401, json=refusal)

    player.page.route("**/v1/**", guard)
    expect(player.replace('deal="2"').message).to_contain_text("This server is private.")
    expect(player.message).not_to_contain_text(refusal["detail"])
    expect(player.button("New deal")).to_be_hidden()
    assert player.events("error")[0]["message"] == refusal["detail"]
    assert player.set("api-key", "open-sesame").state() == deal(2)


def test_a_slow_hint_is_not_left_on_a_later_position(embed):
    player = embed()
    release = player.hold_requests("hint")
    with player.page.expect_request("**/v1/hint"):
        player.button("Hint").click()
    player.click("8C")
    assert player.state() == after("72")
    release()
    expect(player.wait().message).to_have_text("8 of clubs to column 2.")
    assert player.saved()["used"]["hints"] == 0


def test_a_move_meant_for_the_old_deal_is_not_played_on_the_new(embed):
    player = embed()
    release = player.hold_requests("deals/*")
    player.board.evaluate("board => board.setAttribute('deal', '2')")
    player.type("1a")
    expect(player.message).to_have_text("Another game is on its way.")
    release()
    assert player.state() == deal(2)
