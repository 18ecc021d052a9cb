"""Working the board as a player does, and reading it as it is drawn."""

import json
from pathlib import Path

from kingcell.formats.code import format_code
from kingcell.game.rules import DEFAULT_RULES
from kingcell.game.state import State
from tests.positions import position
from tests.servers import PATIENCE_S, wait_until

# Never edit this file: browsers hold games like it.
SAVED_V1 = json.loads((Path(__file__).parent / "saved-game-v1.json").read_text())

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

RECORD_EVENTS = """
window.events = [];
for (const name of ["change", "move", "win", "error"]) {
  addEventListener(`kingcell-${name}`, ({ detail }) => events.push({ name, detail }));
}"""
IS_IDLE = """() => {
  const root = document.querySelector("kingcell-board")?.shadowRoot;
  const styled = root && [...root.querySelectorAll("link")].every(link => link.sheet);
  return styled && root.querySelector(".board:not(.busy) .message:not(:empty)") !== null;
}"""
READ_PILES = """piles => piles.map(pile =>
  [pile.dataset.pile, [...pile.querySelectorAll(".card")].map(card => card.dataset.card)])"""


def coded(text, rules=DEFAULT_RULES):
    """The attribute that opens a position from tests.positions."""
    return f'code="{format_code(position(text, rules))}"'


class Player:
    def __init__(self, page):
        self.page = page
        self.logged = []
        self.requests_may_fail = False
        self.board = page.locator("kingcell-board")
        self.message = self.board.get_by_role("status")
        self.focused = self.board.locator(":focus")
        page.set_default_timeout(PATIENCE_S * 1000)
        page.add_init_script(RECORD_EVENTS)
        page.on("pageerror", lambda error: self.logged.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.logged.append(line.text))

    def wait(self):
        """Until the board has done all that it was asked."""
        self.page.wait_for_function(IS_IDLE, polling=10)
        return self

    def errors(self):
        """Chromium itself logs each failed request, whatever the page does about it."""
        excused = ("Failed to load resource",) if self.requests_may_fail else ()
        return [text for text in self.logged if not text.startswith(excused)]

    def events(self, name):
        return [event["detail"] for event in self.page.evaluate("events") if event["name"] == name]

    def state(self, rules=DEFAULT_RULES):
        """The position on the screen, once the board is idle."""
        self.wait()
        piles = self.board.locator(".pile").evaluate_all(READ_PILES)
        columns = [cards for name, cards in piles if name.startswith("column")]
        cells = [next(iter(cards), None) for name, cards in piles if name.startswith("cell")]
        home = {name[0].upper(): len(cards) for name, cards in piles if name.endswith("foundation")}
        return State.of(columns, cells, home, rules)

    def card(self, card):
        return self.board.locator(f'[data-card="{card}"]')

    def pile(self, name):
        return self.board.locator(f'[data-pile="{name}"]')

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def piles_marked(self, mark):
        marked = self.board.locator(f".pile:has(.{mark})")
        return marked.evaluate_all("piles => piles.map(pile => pile.dataset.pile)")

    def press(self, name):
        self.button(name).click()
        self.wait()

    def click(self, card, **options):
        self.page.mouse.click(*top_edge(self.card(card)), **options)

    def type(self, keys):
        self.board.locator('.table [tabindex="0"]').focus()
        self.page.keyboard.type(keys)

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def lift(self, card):
        x, y = top_edge(self.card(card))
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x, y + 20)

    def drop(self, pile):
        self.page.mouse.move(*top_edge(self.pile(pile)), steps=2)
        self.page.mouse.up()

    def drag(self, card, pile):
        self.lift(card)
        self.drop(pile)

    def wait_for(self, requests):
        """Route handlers run only while Playwright is being called, so a plain sleep won't do."""
        return wait_until(lambda: self.page.evaluate("true") and requests)

    def hold_requests(self, route):
        """Keep requests waiting until the returned function is called."""
        held = []
        pattern = f"**/v1/{route}"
        self.page.route(pattern, lambda request: held.append(request))

        def release():
            self.wait_for(held)
            self.page.route(pattern, lambda request: request.continue_())
            for request in held:
                request.continue_()

        return release


def top_edge(locator):
    """A point on the strip of a card that shows when others lie on it."""
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + 5
