"""The built files: that they are current, and how they reach a browser."""

import gzip
import re

import pytest
from playwright.sync_api import expect

from kingcell.formats.code import format_code
from tests.tools import run
from tests.web.node import WEB, tool
from tests.web.page.visitor import ENDGAME
from tests.web.player import after

STATIC = WEB.parent / "service/kingcell/static"
STALE = "The committed files are stale. Run `make web`."


def contents(folder):
    files = [file for file in folder.rglob("*") if file.is_file()]
    return {str(file.relative_to(folder)): file.read_bytes() for file in files}


def test_the_committed_bundles_are_what_the_sources_give(tmp_path):
    tool("esbuild")
    run("node", WEB / "build.js", tmp_path)
    built, committed = contents(tmp_path / "static"), contents(STATIC)
    assert [name for name in built | committed if built.get(name) != committed.get(name)] == [], (
        STALE
    )


def test_the_committed_types_are_what_the_spec_gives():
    tool("openapi-typescript")
    run("npm", "run", "--prefix", WEB, "--silent", "types", "--", "--check")


@pytest.mark.parametrize("path", ["/", "/embed/kingcell-board.js", "/service-worker.js"])
def test_text_is_compressed_for_a_client_that_takes_it(server, path):
    plain = server.call(path, headers={"Accept-Encoding": "gzip;q=0"})
    packed = server.call(path, headers={"Accept-Encoding": "br, gzip"})
    assert gzip.decompress(packed.body) == plain.body
    assert packed.getheader("Content-Encoding") == "gzip"
    assert packed.getheader("ETag") != plain.getheader("ETag")
    assert "Accept-Encoding" in plain.getheader("Vary")


def test_the_pages_files_are_kept_for_good_and_another_releases_are_never_swapped_in(server):
    [script] = re.findall(r"page/main-\w+\.js", server.call("/").text)
    assert "max-age=31536000" in server.call(f"/{script}").getheader("Cache-Control")
    assert server.call("/page/main-AAAAAAAA.js").status == 404


def test_a_whole_game_with_its_coach_in_any_language_needs_one_file(embed, server):
    player = embed(f'code="{format_code(ENDGAME)}"')
    player.press("Hint")
    player.play("1a 2b 3c")
    expect(player.board.locator(".report > *").first).to_be_visible()
    player.set("lang", "es")
    names = player.page.evaluate("performance.getEntriesByType('resource').map(one => one.name)")
    files = [name for name in names if "/v1/" not in name]
    assert files == [f"{server.url}/embed/kingcell-board.js"]


def test_the_served_client_calls_the_service_that_served_it(visit_host, server):
    script = """async (address) => {
        const { Client } = await import(address);
        return (await new Client().deal({ deal: 7 })).deal;
    }"""
    assert visit_host("").page.evaluate(script, f"{server.url}/embed/kingcell.js") == "7"


def test_a_host_page_may_require_trusted_types(embed):
    policy = "require-trusted-types-for 'script'; trusted-types 'none'"
    player = embed(before=f'<meta http-equiv="Content-Security-Policy" content="{policy}">')
    player.press("Hint")
    player.click("8C")
    assert player.state() == after("72")


def test_a_first_hint_that_is_never_answered_can_be_tried_again(embed):
    player = embed()
    player.requests_may_fail = True
    player.clock.install()
    player.page.route("**/*", lambda route: None, times=1)
    with player.page.expect_request("**/v1/hint*"):
        player.button("Hint").click()
    player.clock.fast_forward(60_000)
    player.press("Try again")
    expect(player.button("Show the move")).to_be_visible()
