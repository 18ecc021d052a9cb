import threading
from contextlib import closing
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.servers import PATIENCE_S, running_server
from tests.tools import require
from tests.web.player import Player
from tests.web.tabs import Tabs

OFFLINE_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


class HostPage(BaseHTTPRequestHandler):
    """Someone else's site. It has a port of its own, and so is another origin than the service."""

    def do_GET(self):
        head = '<!doctype html><meta name="viewport" content="width=device-width">'
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(f'{head}<link rel="icon" href="data:,">{self.server.body}'.encode())

    def log_message(self, *_):
        pass


# Not for the whole session: Playwright keeps an event loop running, which other tests would meet.
@pytest.fixture(scope="package")
def browser():
    chromium = require("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    expect.set_options(timeout=PATIENCE_S * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE_FLAGS)


@pytest.fixture(scope="package")
def server():
    with running_server() as running:
        yield running


@pytest.fixture(scope="package")
def host():
    with ThreadingHTTPServer(("127.0.0.1", 0), HostPage) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield site
        site.shutdown()


@pytest.fixture(scope="module")
def tabs_of_module(browser):
    with closing(Tabs(browser)) as tabs:
        yield tabs


@pytest.fixture
def tabs(tabs_of_module):
    """An error in the console of any tab that a test opens fails the test."""
    yield tabs_of_module
    assert tabs_of_module.take_back() == []


@pytest.fixture
def visit_host(tabs, host):
    def open_page(body, **options):
        host.body = body
        player = tabs.open(Player, **options)
        player.page.goto(f"http://127.0.0.1:{host.server_port}/")
        return player

    return open_page


@pytest.fixture
def embed(visit_host, server):
    """Open a page of another origin that has the two lines, with these attributes."""

    def open_page(attributes='deal="1"', service=server, before="", **options):
        script = f'<script type="module" src="{service.url}/embed/kingcell-board.js"></script>'
        body = f"{before}{script}<kingcell-board {attributes}></kingcell-board>"
        return visit_host(body, **options).wait()

    return open_page
