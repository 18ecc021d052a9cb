"""Chromium, Firefox and WebKit as Debian ships them, behind one small interface.

Playwright drives only its own builds of the last two, so they are driven by WebDriver. Input is
given as that standard's actions, so the events are real ones.
"""

import base64
import json
import os
import subprocess
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import websocket
from selenium import webdriver

from tests.servers import PATIENCE_S, free_port, wait_until
from tests.tools import require, unavailable

# It stays offline. It draws in software here, so fewer frames and processes save much of its CPU.
FIREFOX_PREFERENCES = {
    "network.proxy.type": 0,
    "network.dns.disabled": True,
    "layout.frame_rate": 10,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}


@contextmanager
def running(*command, stdout=subprocess.DEVNULL):
    with subprocess.Popen(command, stdout=stdout, stderr=subprocess.DEVNULL, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


class Chromium:
    def __init__(self, page):
        self._page = page
        self.open = page.goto
        self.screenshot = page.screenshot

    def evaluate(self, expression):
        return self._page.evaluate(f"() => ({expression})")

    def perform(self, source):
        mouse, keyboard = self._page.mouse, self._page.keyboard
        for action in source["actions"]:
            match action["type"]:
                case "pointerMove":
                    mouse.move(action["x"], action["y"])
                case "pointerDown":
                    mouse.down()
                case "pointerUp":
                    mouse.up()
                case "keyUp":
                    keyboard.press(action["value"])

    def resize(self, width, height):
        self._page.set_viewport_size({"width": width, "height": height})


@contextmanager
def chromium(browser):
    with browser.new_context() as context:
        yield Chromium(context.new_page())


class Firefox:
    """Over WebDriver BiDi, which it speaks with no driver program."""

    def __init__(self, connection):
        self._connection = connection
        self._send("session.new", capabilities={})
        self._tab = {"context": self._send("browsingContext.create", type="tab")["context"]}

    def _send(self, method, **params):
        self._connection.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self._connection.recv())
        assert answer["type"] == "success", answer
        return answer["result"]

    def open(self, url):
        self._send("browsingContext.navigate", url=url, wait="complete", **self._tab)

    def evaluate(self, expression):
        text = f"JSON.stringify(({expression}) ?? null)"
        answer = self._send(
            "script.evaluate", expression=text, target=self._tab, awaitPromise=False
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def perform(self, source):
        self._send("input.performActions", actions=[source], **self._tab)

    def resize(self, width, height):
        viewport = {"width": width, "height": height}
        self._send("browsingContext.setViewport", viewport=viewport, **self._tab)

    def screenshot(self):
        return base64.b64decode(
            self._send("browsingContext.captureScreenshot", **self._tab)["data"]
        )


@contextmanager
def firefox(folder):
    program, port = require("firefox-esr", "firefox"), free_port()
    pairs = [json.dumps(pair).strip("[]") for pair in FIREFOX_PREFERENCES.items()]
    (folder / "user.js").write_text("".join(f"user_pref({pair});\n" for pair in pairs))

    def connect():
        with suppress(OSError, websocket.WebSocketException):
            address = f"ws://127.0.0.1:{port}/session"
            return websocket.create_connection(address, PATIENCE_S, suppress_origin=True)

    flags = ["--headless", "--no-remote", "--profile", folder, f"--remote-debugging-port={port}"]
    with running(program, *flags), closing(wait_until(connect)) as connection:
        yield Firefox(connection)


class WebKit:
    def __init__(self, driver):
        self._driver = driver
        self.open = driver.get
        self.screenshot = driver.get_screenshot_as_png

    def evaluate(self, expression):
        return self._driver.execute_script(f"return ({expression})")

    def perform(self, source):
        self._driver.execute("actions", {"actions": [source]})

    def resize(self, width, height):
        toolbar = self.evaluate("outerHeight - innerHeight")
        self._driver.set_window_size(width, height + toolbar)


@contextmanager
def webkit(folder):
    driver_program, xvfb = require("WebKitWebDriver"), require("Xvfb")
    browsers = list(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser"))
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(browsers[0] if browsers else unavailable("WebKit is missing"))
    options.add_argument("--automation")
    # As it comes, the toolbar keeps the window wider than a phone.
    style = folder / ".config" / "gtk-3.0" / "gtk.css"
    style.parent.mkdir(parents=True)
    style.write_text("* { min-width: 0; margin: 0; padding: 0; }")
    # It has no headless mode. Xvfb picks a free display, and prints its number.
    screen = ["-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with running(xvfb, *screen, stdout=subprocess.PIPE) as display:
        settings = {"DISPLAY": f":{display.stdout.readline().strip()}", "HOME": str(folder)}
        service = webdriver.WebKitGTKService(driver_program, env=os.environ | settings)
        with webdriver.WebKitGTK(options, service) as driver:
            driver.command_executor.client_config.timeout = PATIENCE_S  # or it waits for ever
            yield WebKit(driver)
