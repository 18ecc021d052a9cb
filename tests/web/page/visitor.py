"""Working the page at / as its visitors do."""

import json
from pathlib import Path

from playwright.sync_api import expect

from kingcell.formats.code import format_code
from tests.positions import position
from tests.web.player import Player

# Its longest column holds 19 cards.
TALL = "?code=1KL040000EVcuSJmyXjIUtfrQCb0AZoDp0NMzLR0aKivW0nlYxk0BOPdq0eFsGT0gHhwIDgph"
# With autoplay, a win is to clear the first three columns' top cards: 1a 2b 3c, in any order.
ENDGAME = position("TS QS | JS KS | KH QH TH JH | | | | | |")
ENDGAME_ADDRESS = f"?code={format_code(ENDGAME)}"
SIZES = {"small": (320, 568), "upright": (360, 640), "sideways": (640, 360), "desktop": (1100, 760)}
DIALOGS = ["Choose", "Recent", "Share", "Rules", "Settings"]
CLIPBOARD = {"permissions": ["clipboard-read", "clipboard-write"]}
LAYOUT_FAULTS = (Path(__file__).parent / "layout-faults.js").read_text().rstrip(";\n")
# The page then fetches no deals ahead, so each request of a test is one that the test caused.
SAVE_DATA = (
    "Object.defineProperty(navigator.connection, 'saveData', { get: () => !window.isLavish })"
)


def touch_screen(size):
    width, height = SIZES[size]
    return {"viewport": {"width": width, "height": height}, "has_touch": True, "is_mobile": True}


class Visitor(Player):
    def __init__(self, page):
        super().__init__(page)
        page.add_init_script(SAVE_DATA)
        self.unsaved = page.locator("#unsaved")
        self.curtain = page.locator("#curtain")
        self.dialog = page.locator("dialog[open]")
        self.alert = self.dialog.get_by_role("alert")

    def wait(self):
        """Until the game that was asked for is on the board."""
        self.page.wait_for_function("document.querySelector('#curtain').hidden", polling=10)
        return super().wait()

    @property
    def address(self):
        return "?" + self.page.url.partition("?")[2]

    @property
    def deal_number(self):
        return int(self.wait().page.locator("#deal-name").inner_text().removeprefix("Deal "))

    def go(self, address):
        self.page.goto(self.page.url.partition("?")[0] + address)
        return self

    def jump(self, address):
        """Come to an address as Back does, which is much quicker than loading the page again."""
        script = "to => { history.pushState(null, '', to); dispatchEvent(new Event('popstate')); }"
        self.page.evaluate(script, address)
        return self

    def type(self, keys):
        """Wherever the focus is."""
        self.wait().page.keyboard.type(keys)
        return self.wait()

    def stored(self):
        return self.page.evaluate("({ ...localStorage })")

    def store(self, key, text):
        self.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [key, text])

    def store_game(self, address, game, at=1):
        self.store(f"kingcell.games.{address}", json.dumps({"at": at, "game": game}))

    def games(self):
        """The stored games, by address."""
        stored = {key.partition("kingcell.games.")[2]: text for key, text in self.stored().items()}
        return {address: json.loads(text)["game"] for address, text in stored.items() if address}

    def open(self, dialog):
        self.page.locator(f"#{dialog.lower()}").click()
        expect(self.alert).to_be_empty()
        return self

    def field(self, name):
        return self.dialog.locator(f"[name={name}]")

    def fill(self, **fields):
        """Fill in the chooser, with its house rules unfolded."""
        self.open("Choose").dialog.locator("details").evaluate("details => details.open = true")
        for name, value in fields.items():
            field = self.field(name)
            if isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("field => field.matches('select')"):
                field.select_option(str(value))
            else:
                field.fill(str(value))

    def submit(self):
        self.dialog.locator("button.primary").click()

    def choose(self, **fields):
        self.fill(**fields)
        self.submit()
        expect(self.dialog).to_be_hidden()
        return self.wait()

    def preview(self, text, **fields):
        """Paste the text, and give what the page says of it, whether it could be read or not."""
        if self.dialog.is_visible():
            self.keys("Escape")
        self.fill(source="paste", text=text, **fields)
        self.submit()
        return self.dialog.locator("figcaption:visible, .failed").inner_text()

    def paste(self, text, **fields):
        self.preview(text, **fields)
        self.submit()
        expect(self.dialog).to_be_hidden()
        return self.wait()

    def set(self, **settings):
        self.open("Settings")
        for name, value in settings.items():
            field = self.field(name)
            field.set_checked(value) if isinstance(value, bool) else field.select_option(value)
        self.keys("Escape")
        return self.wait()

    def copy(self, label):
        button = self.dialog.locator(f"label:has-text('{label}') + button")
        button.click()
        expect(button).to_have_text("Copied")
        expect(self.button("Copied")).to_have_count(1)
        return self.page.evaluate("navigator.clipboard.readText()")

    def fail_requests(self, route, **options):
        self.requests_may_fail = True
        self.page.route(f"**/v1/{route}", lambda request: request.abort(), **options)

    def end_outage(self):
        self.page.unroute_all()

    def stall_request(self, route):
        """The next such request is never answered. It joins the returned list."""
        stalled = []
        self.page.route(
            f"**/v1/{route}",
            lambda request: request.continue_() if stalled else stalled.append(request),
        )
        return stalled
