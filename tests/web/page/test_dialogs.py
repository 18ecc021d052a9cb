"""Recent, export and import, and what all dialogs have in common."""

import json
from datetime import UTC, datetime

from playwright.sync_api import expect

from tests.web.page.visitor import DIALOGS, ENDGAME_ADDRESS, touch_screen
from tests.web.player import SAVED_V1, after

WON = SAVED_V1 | {"used": {}, "won": True}


def test_recent_reaches_every_game_and_every_levels_dailies_by_touch(arrive):
    visitor = arrive("?deal=2&game=freecell", **touch_screen("small")).type("1a")
    visitor.clock.set_fixed_time(datetime(2030, 1, 31, 23, tzinfo=UTC))
    for day, level in [(29, "hard"), (30, "easy")]:
        daily = {"date": f"2030-01-{day}", "difficulty": level}
        visitor.store_game(f"?deal=daily&date=2030-01-{day}&difficulty={level}", WON | daily, day)
    for number in range(100, 125):
        visitor.store_game(f"?deal={number}", SAVED_V1 | {"deal": str(number)}, at=number)

    visitor.button("Recent").tap()
    expect(visitor.dialog.locator("#statistics dd")).to_contain_text(["28", "2", "0", "2"])
    games, week = visitor.dialog.locator("#games a"), visitor.dialog.locator("#dailies em")
    expect(games.first).to_have_text("Deal 2 FreeCell 2 moves")
    visitor.dialog.get_by_label("Level").select_option("hard")
    expect(week).to_have_text(["", "", "", "", "Won", "", ""])
    visitor.button("Show more").tap()
    expect(games).to_have_count(28)
    visitor.dialog.get_by_role("link", name="Easy daily, 2030-01-30 KingCell, Easy Won").tap()
    assert visitor.state() == after("6a 6b")

    visitor.button("Recent").tap()  # the week follows the game, not the player's own level
    expect(week).to_have_text(["", "", "", "", "", "Won", ""])


def test_recent_reaches_an_earlier_win_and_counts_moves_over_par(arrive):
    visitor = arrive(ENDGAME_ADDRESS).type("1a2b3c")
    [first] = visitor.saved()["wins"]
    visitor.press("Restart")
    [_, second] = visitor.type("1aad2b3c").saved()["wins"]
    over_par = sum(map(len, second["turns"])) - second["review"]["par"]
    statistics = visitor.open("Recent").dialog.locator("#statistics dd")
    expect(statistics).to_have_text(["1", "1", "0", "0", str(over_par), "0"])
    visitor.dialog.get_by_role("link", name="Also won in").click()
    assert visitor.saved()["turns"] == [[move] for turn in first["turns"] for move in turn]


def test_games_go_to_another_browser_in_a_file(arrive):
    first = arrive(ENDGAME_ADDRESS).type("1a2b3c").go("?deal=1").type("6a")
    with first.open("Settings").page.expect_download() as download:
        first.button("Export").click()
    second = arrive().type("1a").open("Settings")
    picker = second.dialog.locator("[type=file]")
    picker.set_input_files(__file__)
    expect(second.alert).to_contain_text("not a file of games")
    picker.set_input_files(download.value.path())
    expect(second.alert).to_have_text("Imported 2 games.")
    games = second.games()
    assert games.pop("?deal=1")["turns"] == [["1a"]]
    assert games == {key.replace("l=1", "l=1&own=1"): game for key, game in first.games().items()}


def test_an_import_that_adds_to_the_game_on_the_table_shows_at_once(visitor):
    game = visitor.type("1a").saved() | {"turns": [["1a"], ["2b"]], "played": 2}
    text = json.dumps({"kingcell_games": 1, "games": {"?deal=1": {"at": 1, "game": game}}})
    file = {"name": "games.json", "mimeType": "application/json", "buffer": text.encode()}
    visitor.open("Settings").dialog.locator("[type=file]").set_input_files(file)
    expect(visitor.alert).to_contain_text("Imported")
    visitor.keys("Escape")
    assert visitor.state() == after("1a 2b")
    assert list(visitor.type("3c").games()) == ["?deal=1"]


def test_the_clock_of_a_game_that_is_left_keeps_its_time(visitor):
    visitor.clock.install(time=0)
    visitor.clock.pause_at(3600)
    visitor.page.evaluate("document.querySelector('kingcell-board').setAttribute('clock', '')")
    visitor.page.keyboard.type("1a")
    visitor.clock.run_for(30_000)
    visitor.press("New game")
    visitor.page.go_back()
    expect(visitor.board.get_by_role("timer")).to_have_text("0:30")


def test_cancel_and_escape_cancel_the_loading(visitor):
    for cancel in (visitor.button("Cancel").click, lambda: visitor.keys("Escape")):
        stalled = visitor.stall_request("deals/2*")
        visitor.fill(game="bath", source="number", deal=2)
        visitor.submit()
        visitor.wait_for(stalled)
        expect(visitor.alert).to_have_text("Loading…")
        with visitor.page.expect_event("requestfailed"):
            cancel()
    assert (visitor.type("6a").state(), visitor.address) == (after("6a"), "?deal=1")
    assert visitor.stored()["kingcell.rules"] == "{}"


def test_keys_play_wherever_the_focus_is_but_not_behind_a_dialog(visitor):
    expect(visitor.page.locator("body")).to_be_focused()
    visitor.type("6a")
    for dialog in DIALOGS:
        visitor.button(dialog).press("Enter")
        visitor.page.keyboard.type("1cu")
        visitor.keys("Escape")
        expect(visitor.button(dialog)).to_be_focused()
    assert visitor.type("1b").state() == after("6a 1b")

    visitor.press("New game")
    visitor.wait().open("Share").page.go_back()
    expect(visitor.dialog).to_be_hidden()


def test_a_solution_stops_behind_a_dialog(visitor):
    visitor.press("Solution")
    visitor.clock.install()
    visitor.press("Play")
    before = visitor.open("Rules").state()
    visitor.clock.run_for(5000)
    assert visitor.state() == before
