"""The page in all three engines. For screenshots of each view, set SCREENSHOTS to a folder."""

import os
from pathlib import Path

import pytest

from kingcell.game.deals import deal
from kingcell.game.play import apply
from tests.servers import running_server, wait_until
from tests.web.page.engines import chromium, firefox, webkit
from tests.web.page.visitor import DIALOGS, LAYOUT_FAULTS, SIZES, TALL
from tests.web.player import WIN_OF_DEAL_1, keys_for

pytestmark = [
    pytest.mark.slow,
    # Selenium's WebKitGTK class itself does what this warns of.
    pytest.mark.filterwarnings("ignore:setting remote_server_addr:DeprecationWarning"),
]

BOARD = "document.querySelector('kingcell-board')"
MOTIONS = f"""{BOARD}?.shadowRoot.getAnimations()
  .filter(motion => motion.effect.getTiming().iterations !== Infinity)"""
FINISH_MOTIONS = f"{MOTIONS}.forEach(motion => motion.finish())"
# WebKit calls an animation finished a frame before the card is in place, but lists it until then.
IS_STILL = f"""document.querySelector("#curtain")?.hidden
  && {BOARD}.shadowRoot.querySelector(".board:not(.busy) .card")?.checkVisibility()
  && {MOTIONS}.length === 0"""
AFTER_TWO_FRAMES = "requestAnimationFrame(() => requestAnimationFrame(() => window.isDrawn = true))"
DRAGGED_MOVES = 10


@pytest.fixture(scope="module", params=["firefox", "webkit", "chromium"])
def engine(request, browser, tmp_path_factory):
    launch = {"chromium": lambda _: chromium(browser), "firefox": firefox, "webkit": webkit}
    with launch[request.param](tmp_path_factory.mktemp("profile")) as started:
        yield started


def settle(engine):
    wait_until(lambda: engine.evaluate(f"({FINISH_MOTIONS}, {IS_STILL})"))


def resize(engine, size):
    engine.resize(*SIZES[size])
    wait_until(lambda: engine.evaluate("[innerWidth, innerHeight]") == list(SIZES[size]))
    # The board learns of its new size during the next frame, so it has adapted by the one after.
    engine.evaluate(f"(window.isDrawn = false, {AFTER_TWO_FRAMES})")
    wait_until(lambda: engine.evaluate("window.isDrawn"))


def move_to(engine, element):
    """The action that takes the mouse to the top edge, which shows when other cards lie on it."""
    box = engine.evaluate(f"{element}.getBoundingClientRect().toJSON()")
    return {"type": "pointerMove", "x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + 8)}


def drag(engine, source, target):
    down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
    actions = [move_to(engine, source), down, move_to(engine, target), up]
    engine.perform({"type": "pointer", "id": "mouse", "actions": actions})


def click(engine, element):
    drag(engine, element, element)


def type_keys(engine, keys):
    actions = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
    engine.perform({"type": "key", "id": "keyboard", "actions": actions})


def on_board(selector):
    return f"{BOARD}.shadowRoot.querySelector('{selector}')"


def wait_for_turns(engine, moves):
    wait_until(lambda: engine.evaluate(f"{BOARD}.save().turns.map(([move]) => move)") == moves)
    settle(engine)


# In Chromium, test_play.py and test_network.py play whole games.
@pytest.mark.parametrize("engine", ["firefox", "webkit"], indirect=True)
def test_a_whole_game_by_mouse_and_keys_with_the_server_stopped_after_the_deal(engine):
    state, moves = deal(1), WIN_OF_DEAL_1.split()
    with running_server() as server:
        engine.open(f"{server.url}/?deal=1")
        resize(engine, "upright")
        settle(engine)

    for count, notation in enumerate(moves[:DRAGGED_MOVES], 1):
        state, [(move, _), *_] = apply(state, notation, "safe")
        card = on_board(f'[data-card="{move.cards[0]}"]')
        pile = str(move.target).removeprefix("the ")
        drag(engine, card, on_board(f'[data-pile="{pile}"]'))
        wait_for_turns(engine, moves[:count])
    type_keys(engine, keys_for(" ".join(moves[DRAGGED_MOVES:])))
    wait_for_turns(engine, moves)
    assert "You won" in engine.evaluate(f"{on_board('.board')}.innerText")

    with running_server(server.port) as server:
        engine.open(f"{server.url}/")
        wait_until(lambda: engine.evaluate(f"{BOARD}?.save()?.wins[0].review?.par"))


@pytest.mark.parametrize("size", ["upright", "sideways", "desktop"])
def test_the_page_and_its_dialogs_fit(engine, server, size):
    engine.open(f"{server.url}/{TALL}")
    resize(engine, size)
    settle(engine)
    for view in ["board", *map(str.lower, DIALOGS)]:
        if view != "board":
            click(engine, f"document.querySelector('#{view}')")
            wait_until(
                lambda: engine.evaluate(
                    "document.querySelector('[open] [role=alert]:empty') !== null"
                )
            )
        # Only on request, since WebKit's driver sometimes fails to take one.
        if folder := os.environ.get("SCREENSHOTS"):
            name = f"{type(engine).__name__}-{size}-{view}.png"
            Path(folder, name).write_bytes(engine.screenshot())
        assert engine.evaluate(f"(\n{LAYOUT_FAULTS})(36)") == [], view
        engine.evaluate("document.querySelector('dialog[open]')?.close()")
