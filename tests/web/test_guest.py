"""The board inside other people's pages."""

import pytest
from playwright.sync_api import expect

from kingcell.game.deals import deal
from tests.web.player import PHONE, after, top_edge

BOARD = '<kingcell-board deal="1"></kingcell-board>'
TALL = "<style>body { padding-bottom: 3000px }</style>"

# The text of each part against its background, by the WCAG's formula.
CONTRASTS = """board => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = color => {
    canvas.fillStyle = "magenta"; // shows through any color that is not opaque
    canvas.fillRect(0, 0, 1, 1);
    canvas.fillStyle = color;
    canvas.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data]
      .map(value => value / 255)
      .map(value => (value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const style = (part, pseudo) => getComputedStyle(board.shadowRoot.querySelector(part), pseudo);
  const cards = [..."CDHS"].map(suit => `.card.suit-${suit} svg`);
  const parts = [".panel", ".offer", ".slot", ".victory", ...cards];
  return [style(".column", "::before"), ...parts.map(part => style(part))].map(part => {
    const ratio = luminance(part.color) / luminance(part.backgroundColor);
    return Math.max(ratio, 1 / ratio);
  });
}"""

# From 0 to 255, of the first color in a property, drawn over black.
LIGHTNESS = """(element, property) => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d");
  canvas.fillRect(0, 0, 1, 1);
  [canvas.fillStyle] = getComputedStyle(element)[property].match(/\\w+\\(.*?\\)/);
  canvas.fillRect(0, 0, 1, 1);
  return canvas.getImageData(0, 0, 1, 1).data[1];
}"""


@pytest.fixture
def within(visit_host, server):
    """Open a page with this body, in which {} stands for the board."""

    def open_page(body, board=BOARD, **options):
        script = f'<script type="module" src="{server.url}/embed/kingcell-board.js"></script>'
        return visit_host(script + body.replace("{}", board), **options).wait()

    return open_page


def test_only_custom_properties_get_in(embed):
    player = embed()
    plain = player.board.screenshot()
    hostile = """<style>
        html { font: italic 40px/3 monospace; color: red; letter-spacing: 9px; --card: 1px }
        body { margin: 8px; text-transform: uppercase; text-align: right; direction: rtl }
        body { white-space: pre-wrap; text-indent: 40px; word-spacing: 9px }
        button, svg, .card { display: none !important }
    </style>"""
    player.page.evaluate("html => document.head.insertAdjacentHTML('beforeend', html)", hostile)
    assert player.board.screenshot() == plain

    player.page.add_style_tag(content="body { --kingcell-red: rgb(1, 2, 3) }")
    expect(player.card("6H")).to_have_css("color", "rgb(1, 2, 3)")


def test_a_content_security_policy_need_allow_only_the_service(embed, server):
    policy = f"default-src data:; script-src {server.url}; connect-src {server.url}"
    player = embed(before=f'<meta http-equiv="Content-Security-Policy" content="{policy}">')
    player.drag("8C", "column 2")
    assert player.state() == after("72")


@pytest.mark.parametrize(
    ("parent", "visible"),
    [
        ('<div style="visibility: hidden">{}</div>', False),
        ('<dialog style="display: block; visibility: hidden">{}</dialog>', False),
        ('<div style="opacity: 0; pointer-events: none">{}</div>', True),
        ("<div inert>{}</div>", True),
    ],
)
def test_a_parent_hides_or_disables_it(within, parent, visible):
    player = within(parent)
    assert player.card("8C").is_visible() == visible
    box = player.card("8C").evaluate("card => card.getBoundingClientRect().toJSON()")
    player.page.mouse.click(box["x"] + 9, box["y"] + 9)
    assert player.state() == deal(1)


def test_it_keeps_a_size_under_resets_and_in_parents_that_shrink_to_fit(within):
    player = within("<style></style><div>{}</div>", **PHONE)
    for rules in (
        "body * { all: unset; display: revert }",
        "* { min-width: 0; min-height: 0; height: auto }",
        "kingcell-board { height: 100%; min-height: 0 }",
        "div { display: inline-block }",
        "div { float: left }",
        "div { position: absolute }",
        "div { width: fit-content }",
        "body { display: flex }",
        "body { display: grid; place-items: center }",
        "div { display: flex; flex-direction: column; align-items: center } * { width: auto }",
    ):
        sheet = "style { display: none !important }" + rules
        player.page.locator("style").evaluate("(style, text) => style.textContent = text", sheet)
        box = player.board.locator(".board").bounding_box()
        assert 320 <= box["width"] <= 360, rules
        assert box["height"] >= 500, rules


def test_escape_puts_a_card_back_and_then_closes_the_hosts_dialog(within):
    player = within("<dialog>{}</dialog>")
    dialog = player.page.locator("dialog")
    dialog.evaluate("dialog => dialog.showModal()")
    player.click("8C")
    assert player.state() == after("72")
    player.keys("1", "Escape")
    expect(player.message).to_have_text("Put back.")
    expect(dialog).to_be_visible()
    player.keys("Escape")
    expect(dialog).to_be_hidden()


def test_it_leaves_the_focus_and_the_scrolling_alone(embed):
    player = embed(before=f"{TALL}<input autofocus>")
    assert player.board.evaluate("board => board.start({ deal: 2 })")
    expect(player.page.locator("input")).to_be_focused()

    release = player.hold_requests("hint")
    player.button("Solution").click()
    player.page.evaluate("scrollTo(0, 2000)")
    release()
    expect(player.message).to_contain_text("Step 1")
    assert player.page.evaluate("scrollY") == 2000


def test_keys_play_nothing_while_it_is_off_screen(embed):
    player = embed(before=TALL)
    player.type("1a")
    player.wait().page.evaluate("scrollTo(0, 2000)")
    player.keys("7", "2", "u", "Enter", "Enter")
    assert player.state() == after("1a")
    assert player.page.evaluate("scrollY") == 2000


def test_keys_from_the_whole_page_are_taken_only_when_asked_for(embed):
    player = embed(before="<input><dialog>News</dialog>")
    player.keys("1", "a")
    assert player.state() == deal(1)

    player.board.evaluate("board => board.setAttribute('keys', 'page')")
    player.keys("1", "a")
    assert player.state() == after("1a")
    player.page.locator("input").press_sequentially("72u")
    expect(player.page.locator("input")).to_have_value("72u")
    player.page.locator("dialog").evaluate("dialog => dialog.showModal()")
    player.page.evaluate("document.activeElement.blur()")
    player.keys("7", "2", "Escape")
    assert player.state() == after("1a")

    player.page.evaluate("document.activeElement.blur()")
    player.keys("ArrowDown")
    expect(player.focused).to_have_accessible_name("6 of spades, cell a")


def test_a_host_that_stops_pointer_events_does_not_strand_a_drag(within):
    player = within('<div onpointerup="event.stopPropagation()">{}</div>')
    player.page.mouse.click(*top_edge(player.card("8C")))
    assert player.state() == after("72")


def test_any_theme_has_the_contrast_of_wcag_aa(embed):
    player = embed()
    for theme in (
        "",
        "--kingcell-felt: #f0ead8; --kingcell-text: #222",
        "--kingcell-felt: white",
        "--kingcell-felt: #767676; --kingcell-text: white",
        "--kingcell-felt: #777; --kingcell-accent: #767676",
        "--kingcell-felt: #747474; --kingcell-accent: navy",
        "--kingcell-felt: hsl(200 80% 60%); --kingcell-accent: crimson",
        "--kingcell-felt: transparent",
        "--kingcell-felt: transparent; --kingcell-text: #222",
        "--kingcell-felt: rgb(255 255 255 / 20%)",
        "--kingcell-felt: rgb(23 102 74 / 40%)",
        "--kingcell-card: #222",
        "color-scheme: dark; --kingcell-felt: light-dark(white, rgb(1, 2, 3))",
    ):
        player.board.evaluate("(board, theme) => { board.style.cssText = theme; }", theme)
        for colors in ("false", "true"):
            assert min(player.set("four-color", colors).board.evaluate(CONTRASTS)) >= 4.5, theme
    expect(player.board.locator(".board")).to_have_css("background-color", "rgb(1, 2, 3)")


def test_dark_cards_have_light_edges_and_a_clear_felt_has_no_black_cells(embed):
    player = embed()
    theme = "--kingcell-felt: #111; --kingcell-card: #222"
    player.board.evaluate("(board, theme) => { board.style.cssText = theme; }", theme)
    assert player.card("8C").locator("svg").evaluate(LIGHTNESS, "boxShadow") > 120
    player.board.evaluate("board => { board.style.cssText = '--kingcell-felt: transparent'; }")
    assert player.pile("cell a").locator(".slot").evaluate(LIGHTNESS, "backgroundColor") > 200


def test_a_drag_follows_the_pointer_under_a_rotated_parent(within):
    player = within('<div style="width: 600px; margin: auto; transform: rotate(90deg)">{}</div>')
    box, target = (player.card(card).bounding_box() for card in ("8C", "9C"))
    player.page.mouse.move(box["x"] + 20, box["y"] + 20)
    player.page.mouse.down()
    player.page.mouse.move(target["x"] + 20, target["y"] + 20, steps=2)
    assert player.card("8C").bounding_box() == pytest.approx(target, abs=1.5)
    player.page.mouse.up()
    assert player.state() == after("72")


def test_a_drag_follows_the_pointer_under_a_scaled_parent(within):
    player = within("<div>{}</div>")
    for style in ("transform: scale(0.8)", "zoom: 0.7", "scale: 0.9 0.6"):
        player.page.locator("body > div").evaluate("(div, css) => div.style.cssText = css", style)
        x, y = top_edge(player.replace('deal="1"').card("8C"))
        player.lift("8C")
        player.page.mouse.move(x - 300, y + 40)
        assert top_edge(player.card("8C")) == pytest.approx((x - 300, y + 40), abs=1.5), style
        player.drop("column 2")
        assert player.state() == after("72"), style


def test_a_click_on_bare_felt_gives_that_board_the_keys(within):
    board = '<kingcell-board deal="1" keys="page" style="height: 360px"></kingcell-board>'
    player = within("{}{}", board)
    played = "boards => boards.map(board => board.save()?.played)"
    for each in player.board.all():
        each.locator('[data-card="8C"]').click()
    assert player.board.evaluate_all(played) == [1, 1]
    player.page.evaluate("document.activeElement.blur()")
    player.board.last.click(position={"x": 4, "y": 300})
    player.keys("u", "u")
    assert player.board.evaluate_all(played) == [1, 0]
