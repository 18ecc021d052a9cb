"""A game is never lost: addresses, history, tabs, and loads that fail."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kingcell.formats.board import format_board
from kingcell.formats.code import format_code
from kingcell.game.deals import deal
from kingcell.game.rules import Rules
from tests.web.page.visitor import ENDGAME_ADDRESS
from tests.web.player import SAVED_V1, after

FILL_STORAGE = """game => {
  for (let at = 100; at < 160; at += 1) {
    localStorage[`kingcell.games.?deal=${at}`] = JSON.stringify({ at, game });
  }
  for (let size = 1 << 23; size > 0; size >>= 1) {
    try { localStorage[`filler ${size}`] = "x".repeat(size); } catch {}
  }
}"""
KEY = "kingcell.games.?deal=1"


def test_a_first_visit_deals_an_easy_game_and_the_address_names_the_deal(arrive):
    visitor = arrive("")
    number = visitor.deal_number
    assert visitor.state() == deal(number)
    assert visitor.address == f"?deal={number}"
    expect(visitor.page).to_have_title(f"KingCell: Deal {number}")
    expect(visitor.page.locator("#level")).to_have_text("Easy")


def test_back_and_forward_return_each_game(visitor):
    visitor.type("6a").press("New game")
    second = visitor.type("1a").state()
    assert second != after("6a")
    visitor.page.go_back()
    expect(visitor.page).to_have_title("KingCell: Deal 1")
    assert visitor.state() == after("6a")
    visitor.page.go_forward()
    expect(visitor.page).not_to_have_title("KingCell: Deal 1")
    assert visitor.state() == second


def test_any_way_back_to_a_game_resumes_it_with_its_undone_moves(visitor):
    visitor.type("6a6b72u").go("?game=KingCell&free_cells=4&deal=01&numbering=microsoft&utm_id=x")
    assert (visitor.state(), visitor.address) == (after("6a 6b"), "?deal=1")

    rules = Rules(take_back=True)
    assert visitor.go("?deal=1&take_back=true").state(rules) == deal(1, rules)
    assert visitor.go("").wait().address == "?deal=1&take_back=true"
    assert visitor.choose(source="number", deal=1).type("r").state() == after("6a 6b 72")


def test_two_tabs_play_one_game_together_or_two_games_apart(arrive, visitor):
    other = arrive(beside=visitor).wait()
    visitor.type("6a")
    expect(other.pile("cell a").locator(".card")).to_have_count(1)
    other.type("1b")
    expect(visitor.pile("cell b").locator(".card")).to_have_count(1)
    assert visitor.state() == other.state() == after("6a 1b")

    other.choose(source="number", deal=2).type("1a")
    turns = {address: game["turns"] for address, game in visitor.type("72").games().items()}
    assert turns["?deal=1"] == [["6a"], ["1b"], ["72"]]
    assert turns["?deal=2"][0][0] == "1a"


def test_a_tab_that_has_missed_anothers_moves_does_not_write_over_them(visitor):
    visitor.type("1a").store_game("?deal=1", SAVED_V1)  # a tab hears nothing of its own writing
    assert visitor.type("72").address == "?deal=1&own=1"
    games = visitor.games()
    assert (games["?deal=1"], games["?deal=1&own=1"]["turns"]) == (SAVED_V1, [["1a"], ["72"]])


def test_a_win_and_its_report_outlast_a_new_deal_a_restart_and_an_outage(arrive):
    visitor = arrive(ENDGAME_ADDRESS).type("1a2b3c")
    report = visitor.board.locator(".victory").inner_text()
    visitor.press("New deal")
    assert visitor.wait().address == f"?deal={visitor.deal_number}"

    visitor.fail_requests("**")
    assert visitor.go(ENDGAME_ADDRESS).state().won
    visitor.press("Restart")
    visitor.type("2d").page.reload()
    visitor.wait().press("See your win")
    par = re.search(r".*\bpar\b.*", report, re.IGNORECASE)[0]
    expect(visitor.board.locator(".victory")).to_contain_text(par)


@pytest.mark.parametrize("release", ["1.0", "1.1", "1.2"])
def test_the_games_of_each_release_open_without_the_service(visitor, release):
    items = json.loads((Path(__file__).parents[1] / f"stored/{release}.json").read_text())
    for key, value in items.items():
        visitor.store(key, json.dumps(value))
    visitor.fail_requests("**")
    assert visitor.go("").state() == after("6a 6b" if release == "1.0" else "1a")
    assert visitor.go("?deal=1").type("r").state() == after("6a 6b 72")
    figures = visitor.open("Recent").dialog.locator("#statistics dd")
    expect(figures).to_contain_text(["1", "0"] if release == "1.0" else ["4", "1"])


def test_a_custom_position_that_was_saved_with_no_code_can_be_shared(visitor):
    custom = {key: SAVED_V1[key] for key in ("version", "start", "turns", "played")}
    visitor.store("kingcell.game", json.dumps(custom))
    assert (visitor.go("").state(), visitor.address) == (after("6a 6b"), "?own=1")
    visitor.open("Share")
    expect(visitor.dialog.locator("#start-link")).to_have_value(re.compile(format_code(deal(1))))


def test_a_tab_goes_on_when_the_browser_refuses_to_change_its_address(arrive, visitor):
    """WebKit does, after 100 changes in 10 seconds."""
    other = arrive(beside=visitor).wait()
    other.page.evaluate("""() => {
        history.pushState = history.replaceState = () => { throw new DOMException("Too many."); };
    }""")
    visitor.type("6a")
    expect(other.pile("cell a").locator(".card")).to_have_count(1)
    other.wait().press("New game")
    assert other.deal_number != 1


def test_a_private_server_is_named_and_saved_games_still_open(visitor):
    visitor.requests_may_fail = True
    problem = {"code": "unauthorized", "detail": "No key."}
    visitor.type("6a").page.route("**/v1/**", lambda route: route.fulfill(status=401, json=problem))
    expect(visitor.go("?deal=2").curtain).to_contain_text(re.compile(r"^\s*This server is private"))
    expect(visitor.curtain.get_by_role("button")).to_have_text(["Back to my game"])
    visitor.press("Back to my game")
    assert visitor.state() == after("6a")


def test_new_games_and_puzzles_come_from_the_hand_and_reopen_with_no_network(visitor):
    visitor.page.evaluate("window.isLavish = true; dispatchEvent(new Event('online'))")
    in_hand = "JSON.parse(localStorage['kingcell.hand.puzzle'] ?? '{}').entries?.length === 3"
    visitor.page.wait_for_function(in_hand)
    visitor.fail_requests("**")
    for _ in range(3):
        visitor.press("New game")
        number = visitor.deal_number
    assert visitor.go("").state() == deal(number)
    visitor.button("New game").click()
    expect(visitor.curtain).to_contain_text("needs the network")

    visitor.button("Puzzle").click()
    visitor.press("Play another puzzle")
    assert visitor.saved()["puzzle"]["difficulty"] == "medium"


def test_the_browser_is_asked_to_keep_its_storage_once_there_is_a_move(visitor):
    visitor.page.evaluate("() => { window.asked = 0; navigator.storage.persist = () => asked++; }")
    assert visitor.type("6a1b").page.evaluate("asked") == 1


def test_the_page_opens_whatever_is_stored(visitor):
    visitor.requests_may_fail = True
    names = ["game", "games.?deal=1", "games.?deal=2#record=1a", "last", "language", "rules"]
    for text in ("{not json", "7", '{"version": 1, "turns": []}', '{"game": {"turns": []}}'):
        for name in names:
            visitor.store(f"kingcell.{name}", text)
        number = visitor.go("").deal_number
        assert visitor.state() == deal(number)
        visitor.open("Recent").keys("Escape")
        visitor.open("Choose")


def test_a_new_game_that_fails_can_be_tried_again(visitor):
    before = visitor.type("6a").games()
    visitor.fail_requests("deals/*", times=1)
    visitor.button("New game").click()
    expect(visitor.curtain.get_by_role("button", name="Try again")).to_be_focused()
    visitor.page.keyboard.type("1b")
    visitor.page.keyboard.press("Enter")
    assert visitor.deal_number != 1
    assert visitor.games() == before


def test_a_slow_new_game_takes_no_moves_and_can_be_given_up(visitor):
    stalled = visitor.type("6a").stall_request("deals/random*")
    visitor.button("New game").click()
    visitor.wait_for(stalled)
    visitor.page.keyboard.type("1b")
    visitor.press("Back to my game")
    assert visitor.state() == after("6a")
    assert visitor.type("1b").games()["?deal=1"]["played"] == 2


def test_damaged_moves_are_replaced_only_on_request(visitor):
    damaged = json.dumps({"at": 1, "game": SAVED_V1 | {"turns": [["1h"]], "played": 1}})
    visitor.store(KEY, damaged)
    visitor.requests_may_fail = True
    visitor.page.reload()
    expect(visitor.curtain).to_contain_text(re.compile("are damaged.*erases them"))
    assert visitor.stored()[KEY] == damaged
    visitor.press("Start it over")
    visitor.page.reload()
    assert visitor.state() == deal(1)


def test_a_link_that_leads_nowhere_says_why_and_offers_a_way_on(visitor):
    visitor.requests_may_fail = True
    visitor.type("6a")
    for address, cause in {
        "?code=1KL04lLYx": "damaged or cut short",
        "?code=": "damaged or cut short",
        "?deal=0": "no deal with that number",
        "?deal=../games": "no deal with that number",
        "?deal=daily&date=soon": "no daily deal for that date",
        "?deal=1&game=<b>chess": "“<b>chess” is not a choice for “Game”",
        "?difficulty=brutal": "“brutal” is not a choice for “Level”",
        "?deal=1&game=seahaven_towers&free_cells=1": "needs more cells",
        "?deal=1#record=1a+2a": "Move 2 can.t be played. 6♠ is already in cell a.",
        f"{ENDGAME_ADDRESS}&deal=puzzle": "not a puzzle",
        "?own=4": "saved in another browser",
    }.items():
        expect(visitor.jump(address).curtain).to_contain_text(re.compile(cause))
    visitor.press("Back to my game")
    assert visitor.state() == after("6a")
    visitor.go("?code=").press("Deal a new game")
    assert visitor.state() == deal(visitor.deal_number)


def test_a_link_as_people_write_it_opens(visitor):
    visitor.requests_may_fail = True
    assert visitor.go("?game=FreeCell").wait().address.endswith("&game=freecell")
    assert visitor.jump("?DEAL=5&difficulty=easy").wait().address == "?deal=5"
    assert visitor.jump("?date=2026-12-01").wait().address == "?deal=daily&date=2026-12-01"
    assert visitor.jump("?difficulty=Easy").saved()["rating"]["level"] == "easy"
    assert visitor.jump("?deal=1#record=6A,72").wait().address == "?deal=1#record=6a+72"
    expect(visitor.jump("?deal=daily&free_cells=2").curtain).to_contain_text("4 cells or more")
    visitor.press("Play it with 4 cells")
    assert visitor.wait().address == f"?deal=daily&date={visitor.saved()['date']}"


def test_when_storage_is_full_games_are_erased_only_if_the_player_agrees(visitor):
    visitor.page.evaluate(FILL_STORAGE, SAVED_V1)
    expect(visitor.type("6a").unsaved).to_contain_text(re.compile("no room.*leave your statistics"))
    assert len(visitor.games()) == 60
    visitor.choose(source="number", deal=2).type("1a").press("Erase my 10 oldest games")
    expect(visitor.unsaved).to_be_hidden()
    assert set(visitor.games()) == {f"?deal={number}" for number in [1, 2, *range(110, 160)]}


def test_without_storage_the_page_says_so_and_back_still_works(visitor):
    visitor.before_each_load(
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('no'); } })"
    )
    visitor.page.reload()
    expect(visitor.type("6a").page.get_by_text("not saving your game")).to_be_visible()
    visitor.press("New game")
    visitor.page.go_back()
    expect(visitor.page).to_have_title("KingCell: Deal 1")
    assert visitor.state() == after("6a")


def test_everything_loads_under_a_path_prefix(visitor, server):
    prefix = f"{server.url}/games/kingcell/"
    requested = []
    visitor.page.on("request", lambda request: requested.append(request.url))
    visitor.page.route(
        f"{prefix}**",
        lambda route: route.fulfill(
            response=route.fetch(url=route.request.url.replace(prefix, f"{server.url}/"))
        ),
    )
    visitor.page.goto(f"{prefix}?deal=1")
    assert visitor.type("72").state() == after("72")
    visitor.press("New game")
    assert visitor.page.url == f"{prefix}?deal={visitor.deal_number}"
    visitor.preview(format_board(deal(2)))
    expect(visitor.dialog.locator("img")).not_to_have_js_property("naturalWidth", 0)
    visitor.button("Cancel").click()
    links = visitor.open("Recent").page.locator("a").evaluate_all("all => all.map(a => a.href)")
    assert f"{prefix}docs" in links
    assert [url for url in requested + links if not url.startswith(prefix)] == []
    visitor.page.unroute_all(behavior="ignoreErrors")
