"""The box for pasted text, records, and sharing."""

import re
import sys
from datetime import UTC, datetime
from pathlib import Path

from playwright.sync_api import expect

from kingcell.formats.board import format_board
from kingcell.formats.code import format_code
from kingcell.formats.record import parse_record
from kingcell.game.deals import deal
from kingcell.game.play import apply
from kingcell.game.rules import Rules
from tests.tools import run
from tests.web.page.visitor import CLIPBOARD, ENDGAME, ENDGAME_ADDRESS, touch_screen
from tests.web.player import after, record_of

FREECELL = Rules("freecell")
SOLVE = "solve --deal 2 --game freecell --free-cells 3"
PUBLISHED = "Game #10913\n26 76 72 72 5a 27 57 67 1b 61\n41 4h 4h 41 45 34 3c 6d 5b"


def test_a_published_solution_is_read_and_keeps_its_step_over_a_reload(visitor):
    said = visitor.preview(PUBLISHED, game="freecell")
    assert re.search(r"FreeCell, Deal 10913\..*wins in 69 .*left out.*line 1: .*Game", said, re.S)
    visitor.press("Step through")
    for button in ("Next", "Next", "Next", "Back"):
        visitor.wait().press(button)
    visitor.page.reload()
    start = deal(10913, FREECELL)
    assert visitor.state(FREECELL) == apply(start, parse_record(start, PUBLISHED).moves[:2]).state
    expect(visitor.message).to_contain_text("Step 3 of 69")
    visitor.press("Close")
    visitor.press("Step through")
    expect(visitor.message).to_contain_text("Step 3 of 69")
    assert visitor.paste(PUBLISHED, game="freecell").state(FREECELL) == start


def test_bare_moves_are_played_under_the_rules_on_the_table(arrive):
    said = arrive("?deal=10913&game=freecell").wait().preview(PUBLISHED.partition("\n")[2])
    assert re.search(r"FreeCell, Deal 10913\..*wins in 69", said, re.S)


def test_a_daily_that_is_won_from_a_shared_record_counts_unless_the_record_won_it(arrive):
    visitor = arrive(ENDGAME_ADDRESS).wait()
    today = datetime.now(UTC).date().isoformat()
    daily = f"?deal=daily&date={today}"
    visitor.store_game(daily, visitor.saved() | {"deal": "7", "date": today})
    figures = visitor.dialog.locator("#statistics dd")
    visitor.go(f"{daily}#record=1a+1h+2b+2h").wait()
    for _ in range(4):
        visitor.press("Next")
    visitor.type("3c").open("Recent")
    expect(figures).to_contain_text(["1", "0", "1", "0"])

    visitor.go(f"{daily}#record=3c").type("1a2b3c").open("Recent")
    expect(figures).to_contain_text(["2", "1", "1", "1"])
    expect(visitor.dialog.locator("#dailies em").last).to_have_text("Won")


def test_share_gives_the_win_whose_sign_is_up(arrive):
    visitor = arrive(ENDGAME_ADDRESS).type("1a2b3c")
    won = "+".join(record_of(visitor.saved()))
    visitor.press("Restart")
    visitor.type("2d").press("See your win")
    link = visitor.open("Share").dialog.locator("#moves-link").input_value()
    assert link.endswith(f"#record={won}")


def test_the_box_says_how_it_read_each_text_or_why_it_could_not(visitor, server):
    printed = run(Path(sys.executable).with_name("kingcell"), *SOLVE.split())
    visitor.requests_may_fail = True
    board, code = format_board(deal(2)), format_code(deal(2, FREECELL))
    link = f"{server.url}/?deal=2&game=bath"
    titled = PUBLISHED.replace("Game #10913", "Solution to FreeCell #10,913")
    for text, fields, said in [
        (board, {}, r"a board: KingCell\.$"),
        (board + "# Rules: game=freecell free_cells=2", {}, r"a board: FreeCell \(2 cells\)\.$"),
        (code, {}, r"the code of a position: FreeCell\.$"),
        (f"Look: {link}.", {}, r"a link: Bath, Deal 2\.$"),
        (f"{link}#record=1a", {}, r"a link: Bath, Deal 2\.\s+It has 1 move\.$"),
        (f"> # Start: <{link}>\n> 1a 2b", {}, r"moves: Bath, Deal 2\.\s+It has 2 moves\.$"),
        ("#11,982", {"game": "freecell"}, r"a deal number: FreeCell, Deal 11982\.$"),
        ("1a", {"game": "freecell"}, r"moves: FreeCell, Deal 1\.\s+It has 1 move\.$"),
        ("Game #617", {}, r"a deal number: KingCell, Deal 617\.$"),
        (titled, {}, r"FreeCell, Deal 10913\.\s+It wins in 69"),
        (printed, {}, r"moves: FreeCell \(3 cells\)\.\s+It wins in \d+ moves\."),
        ("1a 2a", {"deal": 7}, r"KingCell, Deal 7\. Move 2 \(2a, on line 1\) can.t be played"),
        ("6a 6b", {}, r"more than one way\. Set “Automatic moves”"),
        (board.rstrip().rpartition("\n")[0], {}, r"a board: KingCell\. Some cards are missing"),
        (board.replace("QD", "<b>X"), {}, r"is not a card\.\s+Line 3: '<b>X'"),
        (code[:-3], {}, r"the code of a position\. .*cut short"),
        ("Good morning", {}, r"doesn.t look like a link"),
    ]:
        assert re.search(said, visitor.preview(text, **fields).strip()), text
    assert (visitor.state(), visitor.games()) == (deal(1), {})


def test_a_board_is_shown_as_read_and_one_that_was_won_keeps_its_win(arrive):
    visitor = arrive(**touch_screen("upright")).wait()
    visitor.preview(format_board(deal(2)))
    picture = visitor.dialog.get_by_role("img")
    expect(picture).to_be_in_viewport(ratio=0.9)
    expect(picture).not_to_have_js_property("naturalWidth", 0)
    expect(picture).to_have_accessible_name(re.compile("^Column 1: QD 4D TD 7S AH 3H AS"))
    visitor.field("text").fill(format_board(ENDGAME))
    expect(picture).to_be_hidden()
    visitor.button("Preview").tap()
    visitor.button("Play").tap()
    won = visitor.type("1a2b3c").games()[ENDGAME_ADDRESS]

    assert "You have won this game" in visitor.preview(format_board(ENDGAME))
    visitor.button("Play afresh").tap()
    assert visitor.state() == ENDGAME
    assert visitor.type("1d").games()[ENDGAME_ADDRESS] == won
    visitor.preview(f"# Start: {ENDGAME_ADDRESS}\n# Dialect: standard\n")
    visitor.button("Open my game").tap()
    assert visitor.state().won


def test_playing_on_from_a_record_makes_a_game_of_your_own(arrive):
    record = f"{ENDGAME_ADDRESS}#record=1a+2b"
    visitor = arrive(ENDGAME_ADDRESS).type("3d").go(record).wait()
    visitor.press("Next")
    visitor.type("2c3b")
    assert (visitor.state().won, visitor.address) == (True, f"{ENDGAME_ADDRESS}&own=1")
    expect(visitor.page.locator("#deal-name")).to_have_text("Custom position, your game 1")
    before = visitor.games()

    visitor.page.go_back()
    expect(visitor.message).to_contain_text("Step 2 of 2")
    assert visitor.paste("1a 2b", dialect="standard").saved()["turns"] == [["1a"], ["2b"]]
    assert visitor.games() == before
    assert before[ENDGAME_ADDRESS]["turns"][0][0] == "3d"


def test_all_that_is_shared_opens_for_a_friend_under_its_own_rules(arrive, visitor):
    rules = Rules("freecell", take_back=True, free_cells=6)
    start = deal(32000, rules, "pysol")
    address = "?deal=32000&numbering=pysol&game=freecell&take_back=true&free_cells=6"
    author = arrive(address, **CLIPBOARD).wait().open("Share")
    expect(author.dialog.locator("[data-copy=moves-link]")).to_be_disabled()
    expect(author.dialog.get_by_placeholder("No moves yet")).to_have_count(2)
    author.keys("Escape")
    now = author.type("1a2f3bu").state(rules)
    author.open("Share")
    for label, shown, last in [
        ("Link to the start", start, start),
        ("Link to the moves", start, now),
        ("Link to this position", now, now),
        ("as text", now, now),
        ("as a record", start, now),
    ]:
        saved = visitor.paste(author.copy(label)).saved()
        assert (visitor.state(rules), Rules(**saved["start"]["rules"])) == (shown, rules), label
        assert apply(shown, [move for [move] in saved["turns"]]).state == last, label
    assert arrive(author.copy("Link to the moves")).saved()["turns"] == saved["turns"]


def test_without_the_service_the_moves_can_still_be_shared_and_opened(visitor):
    visitor.type("6a").fail_requests("**")
    visitor.button("Share").click()
    expect(visitor.alert).to_have_class("failed")
    expect(visitor.dialog.locator("[data-copy=position-link]")).to_be_disabled()
    visitor.page.evaluate("""() => {
        navigator.clipboard.writeText = () => Promise.reject(new Error("not allowed"));
        document.execCommand = () => false;
    }""")
    visitor.button("Copy").first.click()
    expect(visitor.button("Selected")).to_be_visible()  # "Copied" would not be true
    visitor.page.goto(visitor.dialog.locator("#moves-link").input_value())
    visitor.wait().press("Next")
    assert (visitor.state(), visitor.address) == (after("6a"), "?deal=1#record=6a")
