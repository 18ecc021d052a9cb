"""Whatever a player does, in whatever order, every game begun or won can still be reached."""

import json
import random
from collections import Counter
from urllib.parse import parse_qs

import pytest

from kingcell.formats.board import format_board
from kingcell.game.moves import legal_moves
from tests.api.calls import as_json
from tests.web.page.visitor import ENDGAME, ENDGAME_ADDRESS

DAILY = "?deal=daily&date=2030-01-31"
# The daily deal is made an endgame too, so that a few random moves can win it.
DAILY_ANSWER = {"state": as_json(ENDGAME), "deal": "7", "date": "2030-01-31"}
# Not by Playwright's routes, which turn the browser's cache off and so slow every load.
NETWORK = """{
  const send = fetch;
  window.fetch = async (url, options) => {
    if (url.includes("/v1/") && document.cookie === "down=true") throw new TypeError("Down.");
    return url.includes("/deals/daily") ? Response.json(ANSWER) : send(url, options);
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
    ENDGAME_ADDRESS.removeprefix("?code="),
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
  const isOwn = !location.hash && document.querySelector("#curtain").hidden;
  return !stored || !isOwn || moves(JSON.parse(stored).game) === moves(shown);
}"""


def wins_of(game):
    return {json.dumps([game["start"], win["turns"]]) for win in game.get("wins", ())}


class Visit:
    """A player with two tabs, and a list of what they have played that the page can't change."""

    def __init__(self, arrive, rng):
        self.rng = rng
        self.tab = arrive(ENDGAME_ADDRESS).wait()
        self.other = arrive(ENDGAME_ADDRESS, beside=self.tab).wait()
        self.tab.requests_may_fail = self.other.requests_may_fail = True
        for tab in (self.tab, self.other):
            tab.before_each_load(NETWORK)
            tab.page.evaluate(f"() => {NETWORK}")
        self.is_down = False
        self.begun = {}  # by address, the turns as the player last left them
        self.wins = set()

    def set_outage(self, is_down):
        self.is_down = is_down
        self.tab.page.evaluate("isDown => { document.cookie = `down=${isDown}`; }", is_down)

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
        moves = [move for move in legal_moves(state) if not move.reorders]
        to_cells = [
            move for move in moves if move.notation[0] in "123" and move.target.kind == "cell"
        ]
        move = self.rng.choice(to_cells or moves).notation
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
        self.tab.go(self.rng.choice(LINKS))

    def paste(self):
        self.tab.preview(self.rng.choice(TEXTS))
        buttons = self.tab.dialog.locator("footer button:visible").all()
        self.rng.choice(buttons[:1] if self.is_down else buttons[1:]).click()

    def new_game(self):
        self.tab.button(self.rng.choice(["New game", "Daily"])).click()

    def reload(self):
        self.tab.page.reload()

    def go_back(self):
        if self.tab.page.evaluate("navigation.canGoBack"):
            self.tab.page.go_back()

    def change_tab(self):
        self.tab, self.other = self.other, self.tab

    def begin_or_end_outage(self):
        self.set_outage(not self.is_down and self.rng.random() < 0.7)

    def check(self):
        if self.has_game():
            address, turns = self.tab.address, self.tab.saved()["turns"]
            for record in parse_qs(address.partition("#")[2]).get("record", ()):
                assert [move for turn in turns for move in turn] == record.split()
            assert turns == self.begun.get(address, turns)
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


ACTIONS = {
    Visit.move: 12,
    Visit.follow_link: 3,
    Visit.paste: 2,
    Visit.change_tab: 2,
    Visit.restart: 1,
    Visit.undo_or_redo: 1,
    Visit.new_game: 1,
    Visit.reload: 1,
    Visit.go_back: 1,
    Visit.begin_or_end_outage: 1,
}


@pytest.mark.parametrize("seed", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_every_game_begun_or_won_can_still_be_reached(arrive, seed):
    rng = random.Random(seed)
    actions = list(Counter(ACTIONS).elements()) * 3
    rng.shuffle(actions)
    visit = Visit(arrive, rng)
    for action in actions:
        action(visit)
        visit.check()
    assert visit.reachable() == (visit.begun, visit.wins)
    assert min(len(visit.begun), len(visit.wins)) >= 3
