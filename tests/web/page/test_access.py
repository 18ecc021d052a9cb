"""The page fits a phone in both languages, and axe-core finds no fault in it."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from kingcell.formats.board import format_board
from tests.web.page.visitor import (
    DIALOGS,
    ENDGAME,
    ENDGAME_ADDRESS,
    LAYOUT_FAULTS,
    TALL,
    touch_screen,
)
from tests.web.player import SAVED_V1

LONGEST_NAME = "?deal=12345678901234567890&numbering=pysol&game=seahaven_towers&build=rank"


def every_view(visitor):
    """Go through the page's views, and name each as it is shown."""
    visitor.type("1a").store_game(ENDGAME_ADDRESS, SAVED_V1)
    yield "the board"
    for dialog in DIALOGS:
        visitor.open(dialog)
        yield dialog
        visitor.keys("Escape")
    visitor.preview(format_board(ENDGAME))
    yield "a preview of a game that was begun"
    visitor.requests_may_fail = True
    visitor.preview("AS\nAS " + "X" * 200)
    yield "a refused board"


@pytest.mark.parametrize(
    ("size", "locale"), [("small", "en"), ("small", "es"), ("upright", "en"), ("sideways", "es")]
)
def test_every_view_fits_a_phone_with_buttons_for_fingers(arrive, size, locale):
    visitor = arrive(LONGEST_NAME, locale=locale, **touch_screen(size)).wait()
    assert visitor.page.evaluate(LAYOUT_FAULTS, 44) == []
    table = visitor.board.bounding_box()
    for view in every_view(visitor.go(TALL)):
        assert visitor.page.evaluate(LAYOUT_FAULTS, 44) == [], view
    assert visitor.board.bounding_box() == table


def violations(visitor):
    found = Axe().run(visitor.page).response["violations"]
    return [(fault["id"], node["html"]) for fault in found for node in fault["nodes"]]


@pytest.mark.parametrize(
    "options",
    [touch_screen("small") | {"locale": "es"}, pytest.param({}, marks=pytest.mark.slow)],
    ids=["phone", "desktop"],
)
def test_axe_passes_every_view(arrive, options):
    visitor = arrive("?deal=1&free_cells=3", **options)
    for view in every_view(visitor):
        assert violations(visitor) == [], view


def test_axe_passes_a_win_and_a_damaged_link(arrive):
    visitor = arrive(ENDGAME_ADDRESS).type("1aad2b3c")
    assert violations(visitor) == []
    visitor.requests_may_fail = True
    expect(visitor.go("?code=1").button("Deal a new game")).to_be_visible()
    assert violations(visitor) == []
