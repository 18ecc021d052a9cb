"""The board on a slow link, beside another version: make bench-board ARGS="CHECKOUT [VISITS]".

CHECKOUT is the other version's folder, with its .venv built. Each version is served through a
proxy that holds every request for 150 ms. The link is HTTP/1.1, so a browser has six requests
under way at most. Visits alternate between the versions, each in a new browser profile.
"""

import shutil
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from tests.servers import SERVE, Server, running_server
from tests.web.player import WIN_OF_DEAL_1, keys_for

DELAY_S = 0.150
PASSED_ON = ("Content-Type", "Content-Encoding")
HOST_PAGE = b"""<!doctype html><link rel="icon" href="data:,">
<script type="module" src="embed/kingcell-board.js"></script>
<kingcell-board deal="1"></kingcell-board>"""
# Times are taken in the page, at the first frame in which a condition holds.
PAGE_HELPERS = """
window.onBoard = (selector) =>
  document.querySelector("kingcell-board")?.shadowRoot?.querySelector(selector);
window.when = (holds) => new Promise((resolve) => {
  const look = () => (holds() ? resolve(performance.now()) : requestAnimationFrame(look));
  requestAnimationFrame(look);
});
window.firstCard = when(() => onBoard(".card")?.checkVisibility({ visibilityProperty: true }));
addEventListener("pointerup", ({ timeStamp }) => {
  window.autoplay = when(() => onBoard(".foundation .card")).then((time) => time - timeStamp);
}, true);"""
SIZES = "performance.getEntriesByType('resource').map((one) => [one.name, one.encodedBodySize])"


@contextmanager
def slow_link(server: Server) -> Iterator[str]:
    """The address of a proxy for the server. It also serves a host page, at /host."""

    class Proxy(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self) -> None:
            due = time.monotonic() + DELAY_S
            status, headers, content = 200, {"Content-Type": "text/html"}, HOST_PAGE
            if self.path != "/host":
                body = self.rfile.read(int(self.headers.get("Content-Length", 0))) or None
                encodings = {"Accept-Encoding": self.headers.get("Accept-Encoding", "identity")}
                answer = server.call(self.path, body, encodings)
                status, content = answer.status, answer.body
                headers = {name: text for name, text in answer.getheaders() if name in PASSED_ON}
            time.sleep(max(0, due - time.monotonic()))
            self.send_response(status)
            for name, text in headers.items():
                self.send_header(name, text)
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

        def handle(self) -> None:
            with suppress(ConnectionError):  # a visit may end before its last answer
                super().handle()

        def do_POST(self) -> None:
            self.do_GET()

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{proxy.server_port}"
        proxy.shutdown()


@contextmanager
def first_visit(browser: Browser, url: str) -> Iterator[Page]:
    with browser.new_context(reduced_motion="reduce") as context:
        page = context.new_page()
        page.add_init_script(PAGE_HELPERS)
        page.goto(url, wait_until="commit")
        yield page


def timings(browser: Browser, address: str) -> dict[str, float]:
    with first_visit(browser, f"{address}/?deal=1") as page:
        on_play_page = page.evaluate("firstCard")
    with first_visit(browser, f"{address}/host") as page:
        embedded = page.evaluate("firstCard")
        # In deal 1, the second of these taps frees two Aces.
        for card in ("3D", "2C"):
            page.wait_for_function("onBoard('.board:not(.busy)')")
            page.locator(f'[data-card="{card}"]').click()
        return {
            "first card, embedded (ms)": embedded,
            "first card, play page (ms)": on_play_page,
            "tap to autoplay (ms)": page.evaluate("autoplay"),
        }


def requests_for_a_win(browser: Browser, address: str) -> dict[str, float]:
    with first_visit(browser, f"{address}/host") as page:
        page.evaluate("firstCard")
        page.locator("kingcell-board").evaluate("board => board.setAttribute('keys', 'page')")
        page.keyboard.type(keys_for(WIN_OF_DEAL_1))
        page.locator(".report > *").first.wait_for()
        sizes = page.evaluate(SIZES)
    files = [size for name, size in sizes if "/v1/" not in name]
    return {
        "API requests for a win": len(sizes) - len(files),
        "files for a win": len(files),
        "their size as sent (kB)": sum(files) / 1000,
    }


def main(checkout: str, visits: str = "9") -> None:
    commands = {"other": (str(Path(checkout) / ".venv/bin/python"), *SERVE[1:]), "this": SERVE}
    with ExitStack() as stack:
        addresses = {
            name: stack.enter_context(slow_link(stack.enter_context(running_server(command=serve))))
            for name, serve in commands.items()
        }
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=program)
        runs = [
            {name: timings(browser, address) for name, address in addresses.items()}
            for _ in range(int(visits))
        ]
        results = {
            name: {figure: median(run[name][figure] for run in runs) for figure in runs[0][name]}
            | requests_for_a_win(browser, address)
            for name, address in addresses.items()
        }
    print(f"| median of {visits} visits | {checkout} | this version | ratio |\n|---|---|---|---|")
    for figure, other in results["other"].items():
        this = results["this"][figure]
        print(f"| {figure} | {other:.0f} | {this:.0f} | {this / other:.2f} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
