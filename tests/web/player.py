"""Working the board as a player does, and reading it as it is drawn."""

import json
import re
import time
from functools import cached_property
from pathlib import Path

from kingcell.formats.code import format_code
from kingcell.game.deals import deal
from kingcell.game.play import apply
from kingcell.game.rules import DEFAULT_RULES
from kingcell.game.state import State
from tests.positions import position
from tests.servers import PATIENCE_S, wait_until

# Never edit this file: browsers hold games like it.
SAVED_V1 = json.loads((Path(__file__).parent / "saved-game-v1.json").read_text())

# The player's own moves. With those of autoplay there are 84, and par is 77.
WIN_OF_DEAL_1 = (
    "72 7a 7b 6c 6d a6 86 26 83 86 8h 8h 53 5a 5h 8h 4h 16 78 48 58 17 15 5h 48 41 57 "
    "15v2 b7 2b 21 2h 3h c7 2c 2d 7h 3h 3h 7h d2 42 6h 6h 34 3h 3h 4h 4h 1h 1h 2h 62"
)

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SIDEWAYS = PHONE | {"viewport": {"width": 640, "height": 360}}

RECORD_EVENTS = """
window.events = [];
for (const name of ["change", "move", "win", "error", "save"]) {
  addEventListener(`kingcell-${name}`, ({ detail }) => events.push({ name, detail }));
}"""
# A search then ends by its count of positions, so a busy machine can't change the answer.
BUDGET_SEARCHES = """{
  const send = fetch;
  const budget = { time_limit_ms: 10000, max_positions: 300000 };
  window.fetch = (url, options) => /v1.(hint|solve|review|rate)$/.test(url)
    ? send(url, { ...options, body: JSON.stringify({ ...JSON.parse(options.body), ...budget }) })
    : send(url, options);
}"""
IS_IDLE = """() => {
  const root = document.querySelector("kingcell-board")?.shadowRoot;
  const styled = root && root.adoptedStyleSheets[0].cssRules.length > 0;
  return styled && root.querySelector(".board:not(.busy) .message:not(:empty)") !== null;
}"""
SET_ATTRIBUTE = """(board, [name, value]) =>
  value === null ? board.removeAttribute(name) : board.setAttribute(name, value)"""
READ_PILES = """piles => piles.map(pile =>
  [pile.dataset.pile, [...pile.querySelectorAll(".card")].map(card => card.dataset.card)])"""


def coded(text, rules=DEFAULT_RULES):
    """The attribute that opens a position from tests.positions."""
    return f'code="{format_code(position(text, rules))}"'


def spoken(message):
    """One of the service's messages, with its cards as the board gives them to a screen reader."""
    ranks = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King"}
    suits = {"♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades"}
    return re.sub(r"(\w+)([♣♦♥♠])", lambda m: f"{ranks.get(m[1], m[1])} of {suits[m[2]]}", message)


def keys_for(moves):
    """Keys can't give a count, so none of these may move part of a run to an empty column."""
    return "".join(move[:2] for move in moves.split())


def record_of(saved):
    return [move for turn in saved["turns"][: saved["played"]] for move in turn]


def after(moves, autoplay="safe"):
    """Deal 1, after these moves."""
    return apply(deal(1), moves, autoplay).state


class Player:
    def __init__(self, page):
        self.page = page
        self.logged = []
        self.requests_may_fail = False
        self.is_reusable = True  # false once the tab has a change that `forget_all` can't undo
        self.board = page.locator("kingcell-board")
        self.message = self.board.get_by_role("status")
        self.focused = self.board.locator(":focus")
        page.set_default_timeout(PATIENCE_S * 1000)
        page.add_init_script(RECORD_EVENTS + BUDGET_SEARCHES)
        page.on("pageerror", lambda error: self.logged.append(str(error)))
        page.on("console", lambda line: line.type == "error" and self.logged.append(line.text))

    @property
    def clock(self):
        """The page's clock, to set or stop."""
        self.is_reusable = False
        return self.page.clock

    def before_each_load(self, script):
        self.is_reusable = False
        self.page.add_init_script(script)

    def forget_all(self):
        """Leave the page, and drop all that the browser has kept of it but its cached files."""
        page, origin = self.page, self.page.evaluate("origin")
        page.evaluate("sessionStorage.clear()")
        page.goto("about:blank")
        page.unroute_all(behavior="ignoreErrors")
        page.context.set_offline(False)
        self._devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "all"})
        self._devtools.send("Page.resetNavigationHistory")

    def wait(self):
        """Until the board has done all that it was asked."""
        self.page.wait_for_function(IS_IDLE, polling=10)
        return self

    def replace(self, attributes):
        """Put a new board in this one's place, which is much quicker than opening a new page."""
        markup = f"<kingcell-board {attributes}></kingcell-board>"
        self.board.evaluate("(board, html) => { events = []; board.outerHTML = html; }", markup)
        return self.wait()

    def set(self, name, value=""):
        """Set an attribute, or remove it if the value is None."""
        self.board.evaluate(SET_ATTRIBUTE, [name, value])
        return self.wait()

    def restore(self, saved):
        return self.board.evaluate("(board, saved) => board.restore(saved)", saved)

    def requests(self):
        """The routes of the API that this page has had an answer from, in order."""
        names = self.page.evaluate("performance.getEntriesByType('resource').map(one => one.name)")
        return re.findall(r"/v1/(\w+)", " ".join(names))

    def take_errors(self):
        """Chromium itself logs each failed request, whatever the page does about it."""
        excused = ("Failed to load resource",) if self.requests_may_fail else ()
        logged, self.logged, self.requests_may_fail = self.logged, [], False
        return [text for text in logged if not text.startswith(excused)]

    def events(self, name):
        return [event["detail"] for event in self.page.evaluate("events") if event["name"] == name]

    def state(self, rules=DEFAULT_RULES):
        """The position on the screen, once the board is idle."""
        return self.wait().shown(rules)

    def shown(self, rules=DEFAULT_RULES):
        """The position on the screen now."""
        piles = self.board.locator(".pile").evaluate_all(READ_PILES)
        columns = [cards for name, cards in piles if name.startswith("column")]
        cells = [next(iter(cards), None) for name, cards in piles if name.startswith("cell")]
        home = {name[0].upper(): len(cards) for name, cards in piles if name.endswith("foundation")}
        return State.of(columns, cells, home, rules)

    def saved(self):
        """It comes as JSON text, which Playwright hands over in half the time."""
        return json.loads(self.wait().board.evaluate("board => JSON.stringify(board.save())"))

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

    def play(self, moves):
        """Type the moves, all at once."""
        self.type(keys_for(moves))

    @cached_property
    def _devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def touch(self, *points, lift=True, at=None):
        """A real finger: down at the first point, through the rest, and up.

        The events are dated from `at`, so that a busy machine can't turn a tap into a long press,
        or a double tap into two. A date before the page was opened reads as its time 0.
        """
        at = at or time.time()
        self.is_reusable &= lift
        steps = [("touchMove" if index else "touchStart", [p]) for index, p in enumerate(points)]
        for number, (kind, touching) in enumerate(steps + [("touchEnd", [])] * lift):
            self.send_touch(kind, [{"x": x, "y": y} for x, y in touching], at + number / 100)

    def touch_together(self, *points):
        """A finger on each point, all down before the first is lifted."""
        fingers = [{"x": x, "y": y, "id": number} for number, (x, y) in enumerate(points)]
        steps = [("touchStart", fingers[: count + 1]) for count in range(len(fingers))]
        at = time.time()
        for kind, touching in steps + [("touchEnd", [finger]) for finger in fingers]:
            self.send_touch(kind, touching, at)

    def send_touch(self, kind, fingers, at):
        event = {"type": kind, "touchPoints": fingers, "timestamp": at}
        self._devtools.send("Input.dispatchTouchEvent", event)

    def tap(self, card):
        self.touch(top_edge(self.card(card)))

    def swipe(self, card, pile):
        self.touch(*path(top_edge(self.card(card)), top_edge(self.pile(pile))))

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


def path(start, end, steps=3):
    return [
        tuple(one + (other - one) * step / steps for one, other in zip(start, end, strict=True))
        for step in range(steps + 1)
    ]


def top_edge(locator):
    """A point on the strip of a card that shows when others lie on it."""
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + 5
