"""Fingers and mice: only what was meant is played."""

import time

import pytest
from playwright.sync_api import expect

from kingcell.game.cards import DECK
from kingcell.game.deals import deal
from kingcell.game.rules import Rules
from tests.web.player import PHONE, SIDEWAYS, after, coded, path, top_edge

MOVING = {"reduced_motion": "no-preference"}
IN_FLIGHT = "A card was still moving there. Tap again."
FREEZE_FLIGHTS = """(board, ms) => addEventListener("kingcell-move", () => {
  for (const flight of board.shadowRoot.getAnimations()) {
    flight.pause();
    flight.currentTime = ms;
  }
}, { once: true })"""
CARD_AT = """([x, y]) => document.querySelector("kingcell-board").shadowRoot
  .elementFromPoint(x, y).closest(".card")?.dataset.card"""
SCROLLED_FROM = """async (box, top) => {
  for (let frame = 0; box.scrollTop === top; frame += 1) {
    if (frame > 600) throw new Error("It did not scroll.");
    await new Promise(requestAnimationFrame);
  }
}"""
FINISH_FLIGHTS = "board => board.shadowRoot.getAnimations().forEach(flight => flight.finish())"


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_fingers_tap_and_drag(embed):
    player = embed(**PHONE)
    player.tap("8C")
    assert player.state() == after("72")
    player.swipe("6S", "cell d")
    assert player.state() == after("72 1d")
    expect(player.board.locator(".carried")).to_have_count(0)


def test_a_double_tap_is_one_tap(embed):
    player = embed(**PHONE)
    x, y = top_edge(player.card("6S"))
    for seconds_apart, moves, said in ((0.2, "1a", "counts as one"), (0.6, "1a 1b", "to cell b")):
        player.replace('deal="1"')
        began = time.time()
        player.touch((x, y), at=began)
        player.touch((x + 4, y + 9), at=began + seconds_apart)
        assert player.state() == after(moves)
        expect(player.message).to_contain_text(said)


def test_quick_taps_up_a_column_two_thumbs_and_a_tap_that_slides_are_all_played(embed):
    player = embed(**PHONE)
    x, y = top_edge(player.card("6S"))
    began = time.time()
    for number, up in enumerate((0, 16, 32)):
        player.touch((x, y - up), at=began + 0.35 * number)
    assert player.state() == after("1a 1b 1c")

    player.replace('deal="1"')
    player.touch_together(top_edge(player.card("6S")), top_edge(player.card("8C")))
    assert player.state() == after("1a 72")

    for card, px in (("6H", 10), ("2H", 18)):
        x, y = top_edge(player.card(card))
        player.touch(*path((x, y), (x, y + px)))
    assert player.state() == after("1a 72 4b 36")


def test_a_quick_tap_whose_end_is_delivered_late_is_no_long_press(embed):
    player = embed(**PHONE)
    began = time.time()
    player.touch(top_edge(player.card("8C")), lift=False, at=began)
    expect(player.message).to_contain_text("Holding")
    player.send_touch("touchEnd", [], began + 0.1)
    assert player.state() == after("72")


def test_a_drag_to_no_pile_says_so(embed):
    player = embed()
    for card, said in (("8C", "Put back."), ("4S", "can't move together")):
        player.lift(card)
        player.page.mouse.move(2, 2)
        player.page.mouse.up()
        expect(player.message).to_contain_text(said)
    assert player.state() == deal(1)


def test_a_double_tap_on_new_deal_plays_no_card_of_that_deal(embed):
    long_columns = Rules(column_count=5, free_cells=8)  # the middle one passes under the button
    player = embed(coded("KH | | | | |", long_columns) + ' tools="deal"', has_touch=True)
    player.press("Finish")
    button = middle(player.button("New deal"))
    began = time.time()
    player.touch(button, at=began)
    expect(player.message).to_contain_text("Drag a card")
    card = player.page.evaluate(CARD_AT, button)
    player.touch(button, at=began + 0.2)
    assert card
    assert player.saved()["played"] == 0
    expect(player.message).to_contain_text("Drag a card")


def test_a_double_click_is_one_tap(embed):
    player = embed()
    mouse = player.page.context.new_cdp_session(player.page)
    x, y = top_edge(player.card("6S"))
    began = time.time()
    for count in (1, 2):
        click = {"x": x, "y": y, "button": "left", "clickCount": count}
        for kind in ("mousePressed", "mouseReleased"):
            event = click | {"type": kind, "timestamp": began + count / 5}
            mouse.send("Input.dispatchMouseEvent", event)
        player.wait()
    assert player.state() == after("1a")


def test_a_tap_in_the_path_of_a_flying_card_plays_nothing(embed):
    player = embed(**PHONE, **MOVING)
    player.board.evaluate(FINISH_FLIGHTS)
    x, y = middle(player.card("9C"))
    player.board.evaluate(FREEZE_FLIGHTS, 70)
    player.tap("8C")
    player.wait().touch(middle(player.card("8C")))
    player.touch((x, y + 15))  # where it will land
    assert player.state() == after("72")
    expect(player.message).to_have_text(IN_FLIGHT)

    player.board.evaluate(FINISH_FLIGHTS)
    player.tap("8C")
    assert player.state() == after("72 2a")


def test_a_tap_on_a_card_that_waits_to_fly_home_spares_the_one_under_it(embed):
    player = embed(**PHONE, **MOVING)
    player.type("6a")
    player.wait().board.evaluate(FINISH_FLIGHTS)
    under_the_aces = top_edge(player.card("AC"))
    player.board.evaluate("""board => board.addEventListener("kingcell-move", () => {
        for (const flight of board.shadowRoot.getAnimations()) flight.pause();
    })""")
    player.type("6b")
    player.wait().touch(under_the_aces)
    assert player.state() == after("6a 6b")
    expect(player.message).to_have_text(IN_FLIGHT)


def test_a_tap_just_after_a_brisk_drag_is_played(embed):
    player = embed(**PHONE)
    flick = path(top_edge(player.card("6S")), top_edge(player.pile("cell d")), steps=6)
    tap = top_edge(player.card("8C"))
    began = time.time()
    player.touch(*flick, at=began)
    player.touch(tap, at=began + 0.12)
    assert player.state() == after("1d 72")


def test_a_button_works_just_after_a_brisk_drag(embed):
    player = embed(**PHONE)
    flick = path(top_edge(player.card("6S")), top_edge(player.pile("cell d")), steps=6)
    undo = middle(player.button("Undo"))
    began = time.time()
    player.touch(*flick, at=began)
    player.touch(undo, at=began + 0.3)
    expect(player.message).to_have_text("Back at the start.")


def test_a_drop_on_a_pile_that_refuses_is_not_played_to_its_neighbor(embed):
    player = embed(**PHONE)
    (taker, y), (refuser, _) = top_edge(player.card("9C")), top_edge(player.card("2H"))
    player.touch(*path(top_edge(player.card("8C")), (refuser + (taker - refuser) / 3, y)))
    assert player.state() == deal(1)
    expect(player.message).to_have_text("8 of clubs can't go on 2 of hearts, which takes an Ace.")


@pytest.mark.parametrize(("card", "scrolls"), [("4S", True), ("2H", False)])
def test_a_swipe_scrolls_the_page_unless_its_card_can_move(embed, card, scrolls):
    player = embed(before="<style>body { height: 3000px }</style>", **PHONE)
    x, y = top_edge(player.card(card))
    player.touch(*path((x, y), (x, y - 70), steps=7), lift=False)
    if scrolls:
        player.page.wait_for_function("scrollY > 0")
        expect(player.message).to_contain_text("Drag a card")
    expect(player.board.locator(".carried")).to_have_count(0 if scrolls else 1)
    assert (player.page.evaluate("scrollY") > 0) == scrolls
    assert player.state() == deal(1)


def test_a_swipe_on_a_long_column_only_scrolls(embed):
    column = " ".join(card for card in DECK[::-1] if card[0] not in "A2") + " 2H AH"
    cards = f"{column} | AC | AD | AS | 2C | 2D | 2S | |"
    player = embed(coded(cards), **SIDEWAYS)
    scroller, start = player.board.locator(".scroller"), player.state()
    for card, top, px in (("9H", 0, -90), ("2H", 9999, 90)):  # the second heads a run that can move
        before = scroller.evaluate("(box, top) => (box.scrollTop = top, box.scrollTop)", top)
        x, y = top_edge(player.card(card))
        player.touch(*path((x, y), (x, y + px), steps=9))
        scroller.evaluate(SCROLLED_FROM, before)
        assert player.state() == start
        expect(player.message).to_have_text("Every card can now go home.")


def test_a_card_that_is_lifted_a_little_and_put_back_later_is_not_played(embed):
    player = embed(**PHONE)
    x, y = top_edge(player.card("8C"))
    began = time.time()
    player.touch((x, y), (x, y - 12), (x, y), lift=False, at=began)
    player.send_touch("touchEnd", [], began + 1)
    expect(player.message).to_have_text("Put back.")
    assert player.state() == deal(1)


def test_the_tap_that_wins_does_not_press_what_the_sign_puts_under_it(embed):
    screen = PHONE | {"viewport": {"width": 740, "height": 320}}
    code = 'code="1KL040000zyxwv0mlkji000ZYMLKJIXVW000aHTbr"'
    player = embed(code, before="<style>body { margin: 0 }</style>", **screen)
    player.tap("TD")
    button = player.wait().button("New deal").bounding_box()
    card = player.replace(code).card("TD").bounding_box()
    point = (max(button["x"], card["x"]) + 4, max(button["y"], card["y"]) + 12)
    assert player.page.evaluate(CARD_AT, point) == "TD"
    player.page.evaluate("addEventListener('click', () => events.push({ name: 'click' }))")
    player.page.touchscreen.tap(*point)
    expect(player.wait().board.get_by_role("heading", name="You won!")).to_be_visible()
    assert player.page.evaluate("events.filter(({ name }) => name === 'click')") == []


def test_a_screen_readers_click_picks_a_card_up(embed):
    player = embed()
    player.card("6S").dispatch_event("click", {"detail": 1})
    player.pile("cell c").locator(".slot").dispatch_event("click", {"detail": 1})
    assert player.state() == after("1c")
