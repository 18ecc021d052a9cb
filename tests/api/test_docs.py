"""The manual's examples and tables, and the try-it page."""

import dataclasses
import json
import re
import shlex
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import get_args

import pytest
from playwright.sync_api import expect, sync_playwright

from kingcell.api import Settings
from kingcell.schemas.problem import ProblemCode
from tests.servers import PATIENCE_S
from tests.tools import require
from tests.web.conftest import OFFLINE_FLAGS

DOCS = Path(__file__).parents[2] / "docs"
GUIDE = (DOCS / "api.md").read_text()
PAGES = "".join(
    page.read_text() for page in [DOCS.parent / "README.md", *sorted(DOCS.rglob("*.md"))]
)
EXAMPLES = re.findall(r"^\$ (curl .*)\n([^$`]+)", PAGES, re.MULTILINE)
PREFIX = "/games/kingcell"


def shortened(answer, shown):
    """The parts of an answer that the guide shows."""
    if isinstance(shown, dict) and isinstance(answer, dict):
        return {key: shortened(answer[key], part) for key, part in shown.items()}
    if isinstance(shown, list) and isinstance(answer, list):
        if shown[-1:] == ["..."] and len(answer) >= len(shown):
            answer = [*answer[: len(shown) - 1], "..."]
        return [shortened(*pair) for pair in zip(answer, shown, strict=True)]
    return answer


@pytest.mark.parametrize(("command", "output"), EXAMPLES, ids=[c[:50] for c, _ in EXAMPLES])
def test_an_example_gives_what_the_guide_shows(server, command, output):
    _, url, *data = shlex.split(command)
    response = server.call(url.removeprefix("localhost:8000"), data[1].encode() if data else None)
    shown = json.loads(output)
    assert shortened(response.json, shown) == shown


def test_the_guide_has_every_code_and_no_example_is_missed():
    assert len(EXAMPLES) == PAGES.count("$ curl ") > 0
    assert [code for code in get_args(ProblemCode) if f"`{code}`" not in GUIDE] == []


def test_the_guide_mounts_the_app():
    [example] = re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL)
    exec(example, {"__name__": __name__})
    assert all(f"`{field.name}`" in GUIDE for field in dataclasses.fields(Settings))


@pytest.fixture
def prefixed_url(server):
    """A proxy that strips a prefix and sends no word of it."""

    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            path = self.path.removeprefix(PREFIX) if self.path.startswith(PREFIX) else "/nowhere"
            response = server.call(path, body or None)
            self.send_response_only(response.status)
            for name, value in response.getheaders():
                self.send_header(name, "close" if name == "Connection" else value)
            self.end_headers()
            self.wfile.write(response.body)

        def do_POST(self):
            self.do_GET()

    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{proxy.server_port}{PREFIX}"
        proxy.shutdown()


def test_the_try_it_page_works_under_a_prefix_with_no_other_host(prefixed_url):
    chromium = require("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium, args=OFFLINE_FLAGS).new_page()
        requested = []
        page.on("request", lambda request: requested.append(request.url))
        page.goto(f"{prefixed_url}/docs/")
        page.get_by_text("List the legal moves").click()
        page.get_by_role("button", name="Execute").click()
        answer = page.locator(".live-responses-table")
        expect(answer).to_contain_text('"can_finish": false', timeout=PATIENCE_S * 1000)
    assert f"{prefixed_url}/v1/moves" in requested
    assert [url for url in requested if not url.startswith(prefixed_url)] == []
