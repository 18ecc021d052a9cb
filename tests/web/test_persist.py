"""The persist attribute."""

import json
from datetime import UTC, datetime

from playwright.sync_api import expect

from kingcell.game.deals import deal
from tests.web.player import SAVED_V1, after

KEPT = 'deal="1" persist'
FIRST_KEY = 'kingcell.board.["/#0",{"deal":"1","rules":{"take_back":false}}]'
STORE = "entries => { Object.assign(localStorage, entries); }"
STORED = "() => ({ ...localStorage })"


def reloaded(player):
    player.page.reload()
    return player.wait()


def test_each_deal_keeps_its_own_game_and_the_owners_deal_wins(embed, host):
    player = embed(KEPT)
    player.type("1a72u")
    saved = player.saved()
    assert reloaded(player).saved() == saved

    host.body = host.body.replace('deal="1"', 'deal="2"')
    assert reloaded(player).state() == deal(2)
    player.board.evaluate("board => board.setAttribute('deal', '1')")
    assert player.saved() == saved


def test_the_keys_are_those_that_browsers_already_hold(embed):
    player = embed(KEPT)
    assert list(player.page.evaluate(STORED)) == [FIRST_KEY]


def test_a_random_deal_is_kept_before_its_first_move(embed):
    player = embed("persist")
    dealt = player.state()
    assert reloaded(player).state() == dealt


def test_without_the_attribute_nothing_is_stored(embed):
    player = embed()
    player.type("1a")
    assert player.wait().page.evaluate(STORED) == {}


def test_the_daily_turns_over_at_midnight_utc(embed):
    player = embed('deal="daily" persist', timezone_id="America/Los_Angeles")
    player.clock.set_fixed_time(datetime(2030, 1, 31, 23, 59, tzinfo=UTC))
    reloaded(player).type("1a")
    saved = player.saved()
    assert (saved["date"], saved["played"]) == ("2030-01-31", 1)
    assert reloaded(player).saved() == saved

    player.clock.set_fixed_time(datetime(2030, 2, 1, 0, 1, tzinfo=UTC))
    saved = reloaded(player).saved()
    assert (saved["date"], saved["played"]) == ("2030-02-01", 0)


def test_two_boards_with_one_deal_keep_two_games(embed):
    player = embed(KEPT, before=f"<kingcell-board {KEPT}></kingcell-board>")
    player.card("8C").first.click()
    player.wait().page.reload()
    both = "[...document.querySelectorAll('kingcell-board')].map(board => board.save()?.played)"
    player.page.wait_for_function(f"{both}.every(Number.isInteger)")
    assert player.page.evaluate(both) == [1, 0]


def test_a_second_tab_follows_the_first_instead_of_overwriting_it(embed, tabs):
    first = embed(KEPT)
    second = tabs.open_beside(first)
    second.page.goto(first.page.url)
    second.wait()
    first.type("1a72")
    expect(second.pile("column 2").locator(".card")).to_have_count(8)
    first.wait()
    second.wait().type("4b")
    second.wait()
    assert reloaded(first).state() == after("1a 72 4b")


def test_moves_are_kept_and_reopened_while_the_service_hangs(embed):
    player = embed(KEPT)
    player.page.route("**/v1/**", lambda _: None)
    player.type("1a724b6c")
    assert reloaded(player).state() == after("1a 72 4b 6c")


def test_a_damaged_game_is_replaced_only_when_the_player_says_so(embed):
    player = embed(KEPT)
    [(key, text)] = player.page.evaluate(STORED).items()
    later = {key: text.replace('"version":1', '"version":2')}
    player.page.evaluate(STORE, later)
    expect(reloaded(player).message).to_contain_text("later version")
    assert player.page.evaluate(STORED) == later
    player.press("Start over")
    assert reloaded(player).state() == deal(1)


def test_a_browser_that_forbids_storage_still_plays(embed):
    forbid = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('No'); } })"
    player = embed(KEPT, before=f"<script>{forbid}</script>")
    player.type("1a")
    assert player.state() == after("1a")


def test_the_attribute_can_be_added_changed_and_removed(embed):
    player = embed('deal="1" persist="false"')
    player.type("1a")
    assert player.wait().page.evaluate(STORED) == {}

    assert player.set("persist", "alice").state() == after("1a")
    assert player.set("persist", "bob").state() == deal(1)
    player.type("72")
    player.set("persist", None).type("4a")
    assert player.state() == after("72 4a")
    assert player.set("persist", "carol").state() == deal(1)
    assert player.set("persist", "alice").state() == after("1a")

    player.replace('deal="1"').type("6a")
    assert player.set("persist", "bob").state() == after("72")


def test_a_board_that_was_detached_catches_up_with_another(embed):
    player = embed('deal="1" persist="mine"')
    player.type("1a")
    player.board.evaluate("board => { window.first = board; }")
    player.replace('deal="1" persist="mine"').type("72")
    player.board.evaluate("board => board.replaceWith(first)")
    player.wait().type("4b")
    assert reloaded(player).state() == after("1a 72 4b")


def test_boards_in_shadow_roots_keep_their_own_games_and_open_one_from_release_1_1(embed):
    player = embed('deal="2"')
    boards = f"""() => [...document.querySelectorAll("p")].map(host => {{
        host.attachShadow({{ mode: "open" }}).innerHTML = '<kingcell-board {KEPT}>';
    }})"""

    def open_both():
        reloaded(player).page.evaluate("document.body.innerHTML = '<p></p><p></p>'")
        player.page.evaluate(boards)
        expect(player.card("8C")).to_have_count(2)
        return player.board.evaluate_all("boards => boards.map(board => board.save().played)")

    player.page.evaluate(STORE, {FIRST_KEY: json.dumps({"at": 1, "game": SAVED_V1})})
    assert open_both() == [2, 2]
    player.card("8C").first.click()
    assert open_both() == [3, 2]


def test_a_site_keeps_sixty_games_and_drops_unplayed_deals_first(embed):
    player = embed('deal="2"')
    entries = {
        f"kingcell.board.{at}": json.dumps({"at": at, "game": {"turns": [["1a"]] * (at != 30)}})
        for at in range(61)
    }
    player.page.evaluate(STORE, entries)
    player.replace(KEPT)
    dropped = {"kingcell.board.0", "kingcell.board.30"}
    assert set(player.page.evaluate(STORED)) == {*entries, FIRST_KEY} - dropped
