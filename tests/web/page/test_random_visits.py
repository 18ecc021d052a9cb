"""Whatever a player does, in whatever order, every game begun or won can still be reached."""

import json
import random
from collections import Counter
from urllib.parse import parse_qs

import pytest
from playwright.sync_api import expect

from kingcell.formats.board import format_board
from kingcell.game.moves import legal_moves
from kingcell.game.play import apply
from tests.api.calls import as_json
from tests.servers import wait_until
from tests.web.page.visitor import ENDGAME, ENDGAME_ADDRESS
from tests.web.test_persist import UNSAVED

CODE = ENDGAME_ADDRESS.removeprefix("?code=")
DAILY = "?deal=daily&date=2030-01-31"
# The daily deal is made an endgame too, so that a few random moves can win it.
DAILY_ANSWER = {"state": as_json(ENDGAME), "deal": "7", "date": "2030-01-31"}
# Outages are not by Playwright's routes, which turn the browser's cache off and so slow every load.
FAULTS = """{
  const send = fetch;
  window.fetch = async (url, options) => {
    if (url.includes("/v1/") && document.cookie === "down=true") throw new TypeError("Down.");
    return url.includes("/deals/daily") ? Response.json(ANSWER) : send(url, options);
  };
  const { setItem } = Storage.prototype;
  Storage.prototype.setItem = function (key, text) {
    const grows = text.length > (this.getItem(key)?.length ?? 0);
    if (grows && this.getItem("full")) throw new DOMException("Full.", "QuotaExceededError");
    setItem.call(this, key, text);
  };
}""".replace("ANSWER", json.dumps(DAILY_ANSWER | {"moves": [], "status": "playing"}))
STARTS = [ENDGAME_ADDRESS, DAILY]
RECORDS = ["1a 2b", "3c 1a 2b"]
LINKS = [
    *STARTS,
    *(f"{start}#record={record.replace(' ', '+')}" for start in STARTS for record in RECORDS),
    f"{DAILY}&own=1",
    "?deal=1&game=freecell",
    "?code=cut",
    "",
]
TEXTS = [
    format_board(ENDGAME),
    CODE,
    *(
        f"# Start: {start}\n# Dialect: standard\n{moves}"
        for start in STARTS
        for moves in ["", *RECORDS]
    ),
]
IS_SETTLED = "document.querySelector('#curtain').matches('[hidden], .failed')"
SHOWS_WHAT_IS_STORED = """() => {
  const stored = localStorage[`kingcell.games.${location.search}${location.hash}`];
  const shown = document.querySelector("kingcell-board")?.save();
  const moves = ({ turns, played }) => String([turns, played]);
  const isOwn = !location.hash && !document.querySelector(":is(#curtain, #unsaved):not([hidden])");
  return !stored || !isOwn || moves(JSON.parse(stored).game) === moves(shown);
}"""


def wins_of(game):
    return {json.dumps([game["start"], win["turns"]]) for win in game.get("wins", ())}


class TwoTabs:
    """A player with two tabs, whose network may fail and whose storage may be full."""

    def __init__(self, tab, other, rng):
        self.tab, self.other, self.rng = tab, other, rng
        for each in (tab, other):
            each.requests_may_fail = True
            each.before_each_load(FAULTS)
            each.page.evaluate(f"() => {FAULTS}")
        self.is_down = self.is_full = False
        self.times_warned = 0

    def set_outage(self, is_down):
        self.is_down = is_down
        self.tab.page.evaluate("isDown => { document.cookie = `down=${isDown}`; }", is_down)

    def begin_or_end_outage(self):
        self.set_outage(not self.is_down and self.rng.random() < 0.7)

    def fill_storage(self):
        self.is_full = True
        self.tab.page.evaluate("localStorage.full = true")
        self.other.page.wait_for_function("localStorage.full", polling=10)

    def make_room(self):
        """As a player who has been warned does before leaving. Each tab hears it from the other."""
        if self.is_full:
            self.is_full = False
            self.other.page.evaluate("delete localStorage.full")
            expect(self.warning(self.tab)).to_be_hidden()
            self.tab.page.wait_for_function("!localStorage.full", polling=10)
            self.tab.page.evaluate("localStorage.nudge = Math.random()")
            expect(self.warning(self.other)).to_be_hidden()

    def is_warned(self):
        is_warned = any(self.warning(tab).is_visible() for tab in (self.tab, self.other))
        self.times_warned += is_warned
        return is_warned

    def reload(self):
        self.make_room()
        self.tab.page.reload()

    def change_tab(self):
        self.tab, self.other = self.other, self.tab

    def some_move(self, state):
        """Mostly one that brings the endgame nearer to its win."""
        moves = [move for move in legal_moves(state) if not move.reorders]
        home = sum(state.foundations)
        good = [
            move for move in moves if sum(apply(state, [move], "safe").state.foundations) > home
        ]
        return self.rng.choice(good * 6 + moves[:3]).notation

    def act(self, weights):
        actions = list(Counter(weights).elements()) * 2
        self.rng.shuffle(actions)
        for action in actions:
            getattr(self, action)()
            self.check()
        self.make_room()
        self.check()
        assert self.times_warned > 0


class PageVisit(TwoTabs):
    """It has a list of what was played, which the page can't change."""

    def __init__(self, arrive, rng):
        tab = arrive(ENDGAME_ADDRESS).wait()
        super().__init__(tab, arrive(ENDGAME_ADDRESS, beside=tab).wait(), rng)
        self.begun = {}  # by address, the turns as the player last left them
        self.wins = set()

    def warning(self, tab):
        return tab.unsaved

    def has_game(self):
        self.tab.page.wait_for_function(IS_SETTLED, polling=10)
        self.tab.page.wait_for_function(SHOWS_WHAT_IS_STORED, polling=10)
        return self.tab.curtain.is_hidden()

    def move(self):
        if not self.has_game() or (before := self.tab.saved())["start"] != DAILY_ANSWER["state"]:
            return self.follow_link()
        if (state := self.tab.state()).won:
            return self.restart()
        address = self.tab.address
        move = self.some_move(state)
        after = self.tab.type(move[:2]).saved()
        assert after["turns"][:-1] == before["turns"][: before["played"]]
        assert after["turns"][-1][0] == move
        if "#record=" not in self.tab.address:
            assert self.tab.address == address or self.tab.address not in self.begun
            self.begun[self.tab.address] = after["turns"]
        self.wins |= wins_of(after)
        return None

    def restart(self):
        button = self.tab.button("Restart")
        if self.has_game() and self.tab.wait() and button.is_visible() and button.is_enabled():
            button.click()

    def undo_or_redo(self):
        if self.has_game():
            self.tab.type(self.rng.choice("ur"))

    def follow_link(self):
        self.make_room()
        self.tab.go(self.rng.choice(LINKS))

    def paste(self):
        self.tab.preview(self.rng.choice(TEXTS))
        buttons = self.tab.dialog.locator("footer button:visible").all()
        self.rng.choice(buttons[:1] if self.is_down else buttons[1:]).click()

    def new_game(self):
        self.tab.button(self.rng.choice(["New game", "Daily"])).click()

    def go_back(self):
        self.make_room()
        if self.tab.page.evaluate("navigation.canGoBack"):
            self.tab.page.go_back()

    def change_tab(self):
        self.make_room()  # or one address could stand for two games, each in a tab's memory
        super().change_tab()

    def check(self):
        if self.has_game():
            address, turns = self.tab.address, self.tab.saved()["turns"]
            for record in parse_qs(address.partition("#")[2]).get("record", ()):
                assert [move for turn in turns for move in turn] == record.split()
            assert turns == self.begun.get(address, turns)
        if self.is_warned():
            return
        games = self.tab.games()
        assert {address: games[address]["turns"] for address in self.begun} == self.begun
        assert self.wins <= set().union(*map(wins_of, games.values()))

    def reachable(self):
        """The turns of each game that Recent opens while the service is down, and all its wins."""
        self.set_outage(True)
        turns, wins = {}, set()
        for address in self.begun:
            self.tab.open("Recent")
            while self.tab.button("Show more").is_visible():
                self.tab.button("Show more").click()
            self.tab.dialog.locator(f'#games [href="{address}"]').click()
            saved = self.tab.saved()
            turns[address] = saved["turns"]
            wins |= wins_of(saved)
        return turns, wins


class HostVisit(TwoTabs):
    """Someone else's site, with a board whose player signs in and out."""

    def __init__(self, embed, tabs, rng):
        tab = embed(f'code="{CODE}" persist="ann" tools="undo restart deal"')
        other = tabs.open_beside(tab)
        other.page.goto(tab.page.url)
        super().__init__(tab, other.wait(), rng)
        self.lines = set()  # each series of moves that was played under a name, and not taken back

    def warning(self, tab):
        return tab.board.get_by_text(UNSAVED)

    def is_named(self):
        return self.tab.board.get_attribute("persist") is not None

    def move(self):
        if self.tab.saved()["start"] != DAILY_ANSWER["state"]:
            return self.start()
        if (state := self.tab.state()).won:
            return self.rng.choice([self.restart, self.start, self.new_deal])()
        before = self.tab.saved()
        self.tab.type(self.some_move(state)[:2])
        if self.is_named():
            self.lines = self.lines - {line_of(before)} | lines_of(self.tab.saved())
        return None

    def restart(self):
        if self.tab.wait().button("Restart").is_enabled():
            self.tab.press("Restart")

    def undo(self):
        self.tab.wait().keys("u")

    def start(self):
        self.tab.board.evaluate("board => board.start()")

    def new_deal(self):
        self.tab.press("New deal")

    def change_name(self):
        self.tab.wait().set("persist", self.rng.choice([None, "ann", "ann", "bo"]))
        if self.is_named():
            self.lines |= lines_of(self.tab.saved())

    def reload(self):
        self.set_outage(False)
        super().reload()

    def check(self):
        self.tab.wait()
        self.other.page.evaluate("new Promise(done => setTimeout(done))")
        if not self.is_warned():
            wait_until(lambda: not self.lost_lines())

    def lost_lines(self):
        stored = self.tab.page.evaluate("({ ...localStorage })")
        games = [json.loads(text)["game"] for key, text in stored.items() if "board" in key]
        kept = set().union(*map(lines_of, games))
        return {line for line in self.lines if not any(each.startswith(line) for each in kept)}


def line_of(attempt):
    return "".join(f"{move} " for turn in attempt["turns"] for move in turn)


def lines_of(game):
    others = [each for name in ("wins", "earlier_attempts") for each in game.get(name, ())]
    return {line_of(attempt) for attempt in [game, *others, *game.get("later_attempts", ())]} - {""}


SEEDS = [1, pytest.param(2, marks=pytest.mark.slow)]
ANYWHERE = {"move": 14, "change_tab": 2, "restart": 1, "reload": 1, "begin_or_end_outage": 1}


@pytest.mark.parametrize("seed", SEEDS)
def test_every_game_begun_or_won_on_the_page_can_still_be_reached(arrive, seed):
    visit = PageVisit(arrive, random.Random(seed))
    own = {"follow_link": 3, "paste": 2, "undo_or_redo": 1, "new_game": 1, "go_back": 1}
    visit.act(ANYWHERE | own | {"fill_storage": 2})
    assert visit.reachable() == (visit.begun, visit.wins)
    assert min(len(visit.begun), len(visit.wins)) >= 3


@pytest.mark.parametrize("seed", SEEDS)
def test_every_move_on_a_board_that_persists_is_kept_or_the_player_is_warned(embed, tabs, seed):
    visit = HostVisit(embed, tabs, random.Random(seed))
    visit.act(ANYWHERE | {"change_name": 3, "start": 1, "undo": 1, "fill_storage": 1})
    assert len(visit.lines) >= 3
