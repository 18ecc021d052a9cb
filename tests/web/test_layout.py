"""The board on small screens, under every shape of game."""

import pytest
from playwright.sync_api import expect

from kingcell.game.cards import DECK
from kingcell.game.deals import deal
from kingcell.game.rules import Rules
from tests.web.player import PHONE, SIDEWAYS, coded, path

# Its first column has 18 cards.
LONG_COLUMN = 'code="1KL040000EVcuSJmyXjIUtfrQCb0AZoDp0NMzLR0aKivW0nlYxk0BOPdq0eFsGT0gHhwIDgph"'
SCREENS = {
    "upright": PHONE,
    "sideways": SIDEWAYS,
    "laptop": {"viewport": {"width": 1280, "height": 620}},
}
UNDER_A_HEADER = "<style>body { margin: 0 } kingcell-board { height: calc(100vh - 44px) }</style>"
BOXES = "elements => elements.map(element => element.getBoundingClientRect().toJSON())"

# The cards and empty piles that can't be touched just under their top edge, or have a rank and
# suit that are tiny or are cut off by the next card.
UNUSABLE = """board => [...board.shadowRoot.querySelectorAll(".pile > button:not([inert])")]
  .filter(spot => {
    const { left, top, width } = spot.getBoundingClientRect();
    const shows = (x, y) => spot.contains(board.shadowRoot.elementFromPoint(x, y));
    if (width < 28 || !shows(left + width / 2, top + 12)) return true;
    const corners = [...spot.querySelectorAll(".corner")].map(one => one.getBoundingClientRect());
    const suit = corners.find(box => box.height);
    return suit && (suit.height < 9 || !shows(left + width / 2, suit.bottom - 1));
  })
  .map(spot => spot.ariaLabel)"""


ARROWS = """box =>
  ["::before", "::after"].map(edge => getComputedStyle(box, edge).content !== "none")"""
# The words of the buttons that are split between lines, or stick out of their button or the board.
CUT_LABELS = """board => [...board.shadowRoot.querySelectorAll(".tools :not([hidden]) span")]
  .flatMap(label => [...label.textContent.matchAll(/\\S+/g)].filter(({ 0: word, index }) => {
    const range = new Range();
    range.setStart(label.firstChild, index);
    range.setEnd(label.firstChild, index + word.length);
    const [box, ...rest] = range.getClientRects();
    const frames = [label.parentElement, board].map(frame => frame.getBoundingClientRect());
    return rest.length > 0 || frames.some(({ left, right, bottom }) =>
      box.left < left - 1 || box.right > right + 1 || box.bottom > bottom + 2);
  }).map(([word]) => word))"""


@pytest.mark.parametrize("screen", SCREENS)
def test_every_card_and_button_can_be_read_and_reached(embed, screen):
    player = embed(LONG_COLUMN, before=UNDER_A_HEADER, **SCREENS[screen])
    assert player.board.evaluate(UNUSABLE) == []
    [frame] = player.board.evaluate_all(BOXES)
    for box in player.board.locator(".tools button:visible").evaluate_all(BOXES):
        assert frame["left"] <= box["left"] <= box["right"] - 44 <= frame["right"] - 44
        assert frame["top"] <= box["top"] <= box["bottom"] - 44 <= frame["bottom"] - 44

    for columns, cells in ((4, 0), (4, 8), (7, 2), (8, 8), (10, 0), (10, 5), (10, 8)):
        rules = {"column_count": columns, "free_cells": cells}
        assert player.board.evaluate("(board, rules) => board.start({ deal: 1, rules })", rules)
        assert player.state(Rules(**rules)) == deal(1, Rules(**rules))
        assert player.board.evaluate(UNUSABLE) == [], rules


def test_the_layout_follows_a_phone_as_it_turns(embed):
    player = embed(LONG_COLUMN, before=UNDER_A_HEADER, **PHONE)
    player.page.set_viewport_size(SIDEWAYS["viewport"])
    player.page.wait_for_function(
        f"({UNUSABLE})(document.querySelector('kingcell-board')).length === 0"
    )


def test_a_column_too_long_to_fit_scrolls_and_shows_that_it_does(embed):
    player = embed(coded(" ".join(DECK) + " |" * 8), before=UNDER_A_HEADER, **SIDEWAYS)
    last, scroller = player.card(DECK[-1]), player.board.locator(".scroller")
    expect(last).not_to_be_in_viewport()
    assert scroller.evaluate(ARROWS) == [False, True]
    for _ in range(3):
        player.touch(*path((250, 290), (250, 20)))
    expect(last).to_be_in_viewport()
    expect(scroller).to_have_class("scroller more-above")
    assert scroller.evaluate(ARROWS) == [True, False]


def test_no_label_is_cut_off_or_broken_on_the_smallest_screens(embed):
    player = embed(before=UNDER_A_HEADER, **PHONE)
    for width, height in ((320, 568), (568, 314), (667, 344)):
        player.page.set_viewport_size({"width": width, "height": height})
        for language in ("en", "es"):
            player.replace(f'deal="1" lang="{language}"')
            assert player.board.evaluate(CUT_LABELS) == [], (width, language)


@pytest.mark.parametrize("screen", SCREENS)
def test_a_message_never_resizes_the_table(embed, screen):
    player = embed(before=UNDER_A_HEADER, **SCREENS[screen])
    before = player.board.locator(".card, .panel").evaluate_all(BOXES)
    player.board.evaluate("""board => {
        board.messages = { "error.coach": "Long words. ".repeat(90) };
        window.fetch = () => Promise.reject(new TypeError());
    }""")
    player.press("Hint")
    expect(player.message).to_contain_text("Long words.")
    assert player.board.locator(".card, .panel").evaluate_all(BOXES) == before
    expect(player.button("Try again")).to_be_in_viewport(ratio=1)
    assert player.button("Try again").bounding_box()["height"] >= 44
