"""The page as an app: it installs, opens offline, upgrades, and leaves its address to others."""

import re
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.servers import wait_until
from tests.web.page.visitor import Visitor
from tests.web.player import after

PREFIX = "/games/kingcell/"
KEPT_ADDRESSES = """async () => {
  const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
  const requests = await Promise.all(stores.map((store) => store.keys()));
  return requests.flat().map((request) => request.url).join(" ");
}"""


class Gateway(BaseHTTPRequestHandler):
    """Gives each request to the site's `answer`, for a status, headers and a body, or a hang-up."""

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))) or None
        if answer := self.server.answer(self.path, body):
            status, headers, content = answer
            with suppress(ConnectionError):
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content)

    def do_POST(self):
        self.do_GET()

    def log_message(self, *_):
        pass


def page_of(text, status=200):
    return status, {"Content-Type": "text/html"}, text.encode()


def no_network(path, body):
    return None


@pytest.fixture
def this_release(server):
    def answer(path, body):
        if not path.startswith(PREFIX):
            return page_of("Outside")
        served = server.call("/" + path.removeprefix(PREFIX), body)
        kept = ("Content-Type", "Cache-Control", "Access-Control-Allow-Origin")
        headers = {name: served.getheader(name, "") for name in kept}
        return served.status, headers, served.body

    return answer


@pytest.fixture
def next_release(this_release, server):
    """The same, but for its script, which has another hash and sets `window.isNext`."""
    [old] = re.findall(r"main-\w+\.js", server.call("/").text)
    new = "main-NEXT.js"

    def answer(path, body):
        if path.endswith(old):
            return page_of("Gone", 404)
        status, headers, content = this_release(path.replace(new, old), body)
        if path.endswith(new):
            content += b"window.isNext = true;"
        if path.endswith("service-worker.js"):
            content = re.sub(rb"[0-9a-f]{64}", b"next", content)
        return status, headers, content.replace(old.encode(), new.encode())

    return answer


@pytest.fixture
def site(this_release):
    with ThreadingHTTPServer(("127.0.0.1", 0), Gateway) as gateway:
        threading.Thread(target=gateway.serve_forever, args=[0.01], daemon=True).start()
        gateway.answer = this_release
        gateway.home = f"http://127.0.0.1:{gateway.server_port}{PREFIX}"
        yield gateway
        gateway.shutdown()


@pytest.fixture
def visitor(tabs, site):
    """Someone whose browser has the worker, and who has played one move of deal 1."""
    visitor = tabs.open(Visitor, service_workers="allow")
    visitor.is_reusable, visitor.requests_may_fail = False, True
    visitor.page.goto(f"{site.home}?deal=1")
    visitor.type("1a")
    visitor.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    return visitor


def reopen(visitor, address):
    visitor.page.goto("about:blank")
    return visitor.page.goto(address)


def test_it_can_be_installed(visitor, site):
    devtools = visitor.page.context.new_cdp_session(visitor.page)
    found = devtools.send("Page.getAppManifest")
    assert found["errors"] == []
    manifest = found["manifest"]
    assert (manifest["startUrl"], manifest["scope"]) == (site.home, site.home)
    width = """async (src) => {
        const image = Object.assign(new Image(), { src });
        await image.decode();
        return image.width;
    }"""
    icons = {icon["sizes"]: visitor.page.evaluate(width, icon["url"]) for icon in manifest["icons"]}
    assert icons == {"192x192": 192, "512x512": 512}


def test_it_opens_and_plays_through_every_kind_of_outage(visitor, site):
    visitor.page.context.new_cdp_session(visitor.page).send("Network.clearBrowserCache")
    test_is_over = threading.Event()

    def silence(path, body):
        test_is_over.wait()

    for outage in (no_network, lambda *_: page_of("Bad gateway", 502), silence):
        site.answer = outage
        reopen(visitor, site.home)
        assert visitor.state() == after("1a")
    test_is_over.set()
    assert visitor.type("72").state() == after("1a 72")


def test_it_answers_only_for_its_own_files(visitor, site):
    reopen(visitor, site.home)
    visitor.wait()
    site.answer = lambda *_: page_of("Down", 503)
    status = "address => fetch(address, { cache: 'no-store' }).then(answer => answer.status)"
    for path in ("./", "v1/games", "embed/kingcell.js", "page/other.js", "../"):
        assert visitor.page.evaluate(status, path) == 503, path
    assert reopen(visitor, f"{site.home}docs").status == 503


def test_an_upgrade_comes_with_the_next_visit_and_leaves_an_open_game_alone(
    visitor, tabs, site, next_release
):
    visitor.page.evaluate("window.isUndisturbed = true")
    site.answer = next_release
    later = tabs.open_beside(visitor)
    later.requests_may_fail = True
    later.page.goto(f"{site.home}?deal=2")
    assert later.wait().page.evaluate("window.isNext")
    wait_until(lambda: re.findall(r"main-(\w+)", later.page.evaluate(KEPT_ADDRESSES)) == ["NEXT"])

    visitor.press("Hint")
    expect(visitor.button("Show the move")).to_be_visible()
    assert visitor.page.evaluate("window.isUndisturbed && !window.isNext")

    site.answer = no_network
    reopen(visitor, f"{site.home}?deal=1")
    assert visitor.state() == after("1a")
    assert visitor.page.evaluate("window.isNext")


def test_replicas_of_two_releases_are_never_mixed(visitor, site, this_release, next_release):
    site.answer = lambda path, body: (this_release if path == PREFIX else next_release)(path, body)
    outcome = """async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        return new Promise((done) => (installing.onstatechange = () => done(installing.state)));
    }"""
    assert visitor.page.evaluate(outcome) == "redundant"
    site.answer = no_network
    reopen(visitor, site.home)
    assert visitor.state() == after("1a")
    assert not visitor.page.evaluate("window.isNext")


@pytest.mark.parametrize("status", [200, 404])
def test_it_leaves_when_another_program_has_its_address(visitor, site, status):
    site.answer = lambda *_: page_of("Something else", status)
    assert reopen(visitor, site.home).text() == "Something else"
    workers = "navigator.serviceWorker.getRegistrations().then(all => all.length)"
    wait_until(
        lambda: not (visitor.page.evaluate(workers) or visitor.page.evaluate(KEPT_ADDRESSES))
    )
    assert visitor.games()


def test_a_kept_board_is_reloaded_during_an_outage_and_upgraded_after_it(
    visit_host, site, this_release
):
    script = f'<script type="module" src="{site.home}embed/kingcell-board.js"></script>'
    player = visit_host(f'{script}<kingcell-board deal="1" persist></kingcell-board>')
    player.requests_may_fail = True
    player.wait().type("1a")
    site.answer = no_network
    player.page.reload()
    assert player.state() == after("1a")

    asked = []

    def upgraded(path, body):
        status, headers, content = this_release(path, body)
        asked.append(path)
        return status, headers, content + b"window.isNext = true;" * path.endswith(".js")

    site.answer = upgraded
    player.page.reload()
    wait_until(lambda: f"{PREFIX}embed/kingcell-board.js" in asked)
    assert player.state() == after("1a")
    player.page.reload()
    assert player.wait().page.evaluate("window.isNext")
