"""The persist attribute."""

import json
from datetime import UTC, datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kingcell.game.deals import deal
from tests.positions import FINISHABLE
from tests.web.player import SAVED_V1, after, coded

KEPT = 'deal="1" persist'
FIRST_KEY = 'kingcell.board.["/#0",{"deal":"1","rules":{"take_back":false}}]'
STORE = "entries => { Object.assign(localStorage, entries); }"
STORED = "() => ({ ...localStorage })"
FILL = """() => {
  for (let size = 1 << 23; size > 0; size >>= 1) {
    try { localStorage[`filler ${size}`] = "x".repeat(size); } catch {}
  }
  for (let key = 0; key < 20; key += 1) try { localStorage[key] = ""; } catch {}
}"""
UNSAVED = "is not saving your games"


def kept_moves(player):
    games = player.wait().board.evaluate("board => board.keptGames()")
    return sorted(" ".join(turn[0] for turn in game["turns"]) for game in games)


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


def test_a_browser_that_forbids_storage_still_plays_and_says_that_it_cannot_save(embed):
    forbid = "Object.defineProperty(window, 'localStorage', { get() { throw new Error('No'); } })"
    player = embed(KEPT, before=f"<script>{forbid}</script>")
    player.type("1a72")
    assert player.state() == after("1a 72")
    expect(player.board.get_by_text(UNSAVED)).to_be_visible()
    assert [error["code"] for error in player.events("error")] == ["not_saved"]


def test_with_full_storage_only_this_names_oldest_games_go_and_only_on_request(embed):
    player = embed('deal="1" persist="ann"')
    old = json.dumps({"at": 0, "game": SAVED_V1})
    games = {f'kingcell.board.["{name}",{n}]': old for name in ("ann", "bo") for n in range(60)}
    player.page.evaluate(STORE, games)
    player.page.evaluate(FILL)
    player.type("1a")
    assert player.wait().board.evaluate("board => board.unsaved")
    assert games.items() <= player.page.evaluate(STORED).items()
    player.press("Erase my oldest games")
    expect(player.board.get_by_text(UNSAVED)).to_be_hidden()
    assert reloaded(player).state() == after("1a")
    erased = set(games) - set(player.page.evaluate(STORED))
    assert ['"ann"' in key for key in erased] == [True] * 10


def test_the_attribute_can_be_added_changed_and_removed(embed):
    player = embed('deal="1" persist="false"')
    player.type("1a")
    assert player.wait().page.evaluate(STORED) == {}
    assert player.set("persist", "alice").state() == after("1a")
    assert player.set("persist", "bob").state() == deal(1)
    player.type("72")

    player.set("persist", None).type("u4a")
    assert player.set("persist", "bob").state() == after("72")
    player.type("1a")
    assert kept_moves(player) == ["4a", "72 1a"]

    player.set("persist", None).type("2b")
    assert player.set("persist", "carol").state() == after("72 1a 2b")
    assert kept_moves(player) == ["72 1a 2b"]
    assert player.set("persist", "alice").state() == after("1a")


def test_a_game_is_still_kept_under_its_name_while_the_next_cannot_be_dealt(embed):
    player = embed('deal="1" persist="alice"')
    player.requests_may_fail = True
    player.type("1a")
    player.page.route("**/v1/**", lambda request: request.abort())
    player.set("persist", "bob").type("72")
    assert reloaded(player).state() == after("1a 72")


def test_new_deal_keeps_the_win_and_a_reload_opens_the_new_game(embed):
    player = embed(f"{coded(FINISHABLE)} persist")
    player.press("Finish")
    player.press("New deal")
    dealt = player.state()
    assert reloaded(player).state() == dealt
    assert player.board.evaluate("board => board.keptGames().map(game => game.won)") == [True]


@pytest.mark.parametrize("release", ["1.1", "1.2"])
def test_the_kept_game_of_each_release_opens_whole(embed, release):
    items = json.loads((Path(__file__).parent / f"stored/{release}.json").read_text())
    player = embed('deal="2"')
    player.page.evaluate(STORE, {key: json.dumps(value) for key, value in items.items()})
    [kept] = (value["game"] for key, value in items.items() if key.startswith("kingcell.board."))
    assert player.replace('deal="1" persist="ann"').saved() == kept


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


def test_a_sixty_first_game_erases_none(embed):
    player = embed('deal="2"')
    entries = {f"kingcell.board.{at}": json.dumps({"at": at, "game": SAVED_V1}) for at in range(60)}
    player.page.evaluate(STORE, entries)
    player.replace(KEPT).type("1a")
    assert set(player.wait().page.evaluate(STORED)) == {*entries, FIRST_KEY}
