"""The player's rules, level and settings, and the heading that shows a game's."""

import re
from datetime import date

from playwright.sync_api import expect

from kingcell import Limit, daily_deal
from kingcell.difficulty import LEVELS, rate
from kingcell.game.deals import deal
from kingcell.game.play import apply
from kingcell.game.rules import (
    BUILDS,
    EMPTY_COLUMNS,
    GAMES,
    MAX_CELLS,
    MAX_COLUMNS,
    MIN_COLUMNS,
    RUN_LIMITS,
    Rules,
)
from tests.web.player import after

ENOUGH = Limit(time_ms=None, positions=1_000_000)
EVERYTHING_CHANGED = {
    "game": "freecell",
    "run_limit": "unlimited",
    "take_back": True,
    "free_cells": 8,
    "build": "suit",
    "empty_column": "king",
    "column_count": 6,
}


def rules_of(visitor):
    return Rules(**visitor.saved()["start"]["rules"])


def test_the_chooser_offers_every_value_of_every_rule_with_no_list_from_the_service(visitor):
    visitor.fail_requests("games*")
    visitor.page.reload()
    visitor.wait().open("Choose")
    for name, values in {
        "game": GAMES,
        "run_limit": RUN_LIMITS,
        "build": BUILDS,
        "empty_column": EMPTY_COLUMNS,
        "free_cells": range(MAX_CELLS + 1),
        "column_count": range(MIN_COLUMNS, MAX_COLUMNS + 1),
        "difficulty": ["", *LEVELS],
    }.items():
        offered = visitor.field(name).evaluate("list => [...list].map(option => option.value)")
        assert offered == list(map(str, values))
    for name, game in GAMES.items():
        visitor.field("game").select_option(name)
        expect(visitor.dialog.locator("#game-description")).to_have_text(game.description)


def test_house_rules_are_kept_shown_and_explained(visitor):
    rules = Rules(**EVERYTHING_CHANGED)
    visitor.choose(**EVERYTHING_CHANGED, source="number", deal=5).type("1k").page.reload()
    assert visitor.state(rules) == apply(deal(5, rules), "1k", "safe").state
    expect(visitor.page.get_by_role("heading", level=1)).to_have_text("FreeCell")
    named = "unlimited runs, take-backs, 8 cells, in suit, Kings only, 6 columns"
    expect(visitor.page.locator("#house-rules")).to_have_text(named, use_inner_text=True)
    said = ["52 cards", "6 columns and 8 cells", "in suit", "Only a King", "however", "come back"]
    expect(visitor.open("Rules").dialog.get_by_role("listitem")).to_contain_text(said)
    visitor.keys("Escape")
    assert rules_of(visitor.choose(source="random")) == rules

    assert visitor.choose(game="bath", source="number", deal=1).address == "?deal=1&game=bath"
    expect(visitor.page.locator("#house-rules")).to_be_hidden()


def test_neither_the_daily_nor_a_link_changes_the_players_rules(visitor):
    visitor.choose(free_cells=2, source="random").press("Daily")
    assert rules_of(visitor) == Rules()
    visitor.press("New game")
    assert rules_of(visitor) == Rules(free_cells=2)
    visitor.go("?deal=1&game=bath").wait().press("New game")
    assert rules_of(visitor) == Rules(free_cells=2)
    visitor.choose(free_cells=8, source="random").press("Daily")
    assert visitor.wait().address.endswith("&free_cells=8")


def test_a_deal_number_as_people_type_it(visitor):
    for typed, number in {" #11,982 ": 11982, "11.983": 11983, "ms40000": 40000}.items():
        assert visitor.choose(source="number", deal=typed).address == f"?deal={number}"
    visitor.requests_may_fail = True
    visitor.fill(source="number")
    for typed in ("twelve", "1/2", "0", "1.5", ".."):
        visitor.field("deal").fill(typed)
        visitor.submit()
        expect(visitor.alert).to_have_text(re.compile(r"^There is no deal with that number\."))


def test_the_level_is_shown_and_is_remembered_for_new_games_and_the_daily(visitor):
    level = visitor.page.locator("#level")
    expect(level).to_have_text(rate(deal(1), ENOUGH).level.title())
    visitor.choose(difficulty="easy").go("?deal=1").wait().press("New game")
    assert rate(visitor.state(), ENOUGH).level == "easy"
    expect(level).to_have_text("Easy")

    visitor.press("Daily")
    day = date.fromisoformat(visitor.saved()["date"])
    assert visitor.address == f"?deal=daily&date={day}&difficulty=easy"
    expect(visitor.page).to_have_title(f"KingCell: Easy daily, {day}")
    assert visitor.state() == deal(daily_deal(day, limit=ENOUGH, difficulty="easy"))
    visitor.type("1a").choose(source="daily", difficulty="").press("Daily")
    assert visitor.state() == deal(daily_deal(day, limit=ENOUGH))


def test_a_level_too_rare_to_deal_is_told_from_a_busy_service(visitor):
    visitor.requests_may_fail = True
    visitor.type("6a").store("kingcell.difficulty", '"easy"')
    answer = {"status": 503, "json": {"code": "busy", "detail": "No time."}}
    visitor.page.route("**/*difficulty=*", lambda route: route.fulfill(**answer))
    visitor.button("New game").click()
    expect(visitor.curtain).to_contain_text("just now")
    answer.update(status=422, json={"code": "no_such_deal", "detail": "No deal."})
    visitor.button("Try again").click()
    expect(visitor.curtain).to_contain_text(re.compile("level “Easy”.*change the level"))
    visitor.press("Deal at any level")
    assert visitor.deal_number != 1
    assert visitor.go("?deal=1").state() == after("6a")


def test_a_deal_that_cannot_be_won_says_so_and_a_pending_level_is_dropped_quietly(visitor):
    stalled = visitor.stall_request("rate")
    visitor.choose(source="number", deal=2).wait_for(stalled)
    visitor.choose(game="freecell", source="number", deal=11982)
    expect(visitor.page.locator("#level")).to_have_text(re.compile("Can.t be won"))
    expect(visitor.message).to_contain_text(re.compile("can.t be won"))
    visitor.press("New deal")
    assert visitor.deal_number != 11982


def test_settings_take_effect_at_once_in_every_tab_and_are_kept(arrive, visitor):
    other = arrive(beside=visitor).wait()
    visitor.set(autoplay=False, four_color=True, warn=True, clock=True, speed="fast")
    expected = {"autoplay": "none", "four-color": "", "warn": "", "clock": "", "speed": "fast"}
    visitor.page.reload()
    for tab in (visitor.wait(), other):
        for attribute, value in expected.items():
            expect(tab.board).to_have_attribute(attribute, value)
    assert visitor.type("6a6b").state().foundations == (0, 0, 0, 0)


def test_the_page_follows_the_browsers_language_unless_another_is_chosen(arrive):
    visitor = arrive("?deal=1&free_cells=2", locale="es-MX").wait()
    expect(visitor.page).to_have_title("KingCell (2 celdas): Reparto 1")
    visitor.requests_may_fail = True
    said = visitor.preview("1a 2a")
    assert "la jugada 2 (2a, en la línea 1). 6♠ ya está en la celda a." in said
    visitor.keys("Escape")
    expect(visitor.button("Deshacer")).to_be_visible()

    visitor.set(language="en")
    expect(visitor.page).to_have_title("KingCell (2 cells): Deal 1")
    expect(visitor.button("Undo")).to_be_visible()
    expect(visitor.go("?code=1").button("Back to my game")).to_be_visible()
    visitor.open("Settings").field("language").select_option("")
    expect(visitor.curtain).to_contain_text("Este enlace no lleva a ninguna partida.")
