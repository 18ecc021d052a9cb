"""The examples of the board's guide and reference, run at a test server's address."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from kingcell.game.deals import deal
from tests.positions import FINISHABLE
from tests.tools import require, run
from tests.web.node import node_project
from tests.web.player import WIN_OF_DEAL_1, after, coded

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "guides/embed.md").read_text() + (DOCS / "embedding.md").read_text()


def examples(language, server):
    blocks = re.findall(rf"^```{language}\n(.*?)^```", MANUAL, re.DOTALL | re.MULTILINE)
    return [block.replace("http://localhost:8000", server.url) for block in blocks]


def test_the_element_examples(visit_host, server):
    two_lines, keeping, events, colors, words = examples("html", server)
    assert visit_host(two_lines).state() == deal(1)

    player = visit_host(two_lines.replace('deal="1"', coded(FINISHABLE)) + events)
    player.press("Finish")
    expect(player.page.locator("#score")).to_have_text("Won in 8 moves")

    script = two_lines.splitlines()[0]
    player = visit_host(script + keeping).wait()
    player.type("1a")
    played = player.saved()
    player.page.reload()
    assert player.saved()["turns"] == played["turns"]
    assert played["played"] == 1

    expect(visit_host(two_lines + words).button("Help me")).to_be_visible()

    player = visit_host(two_lines + colors)
    expect(player.board.locator(".board")).to_have_css("background-color", "rgb(39, 64, 107)")


@pytest.fixture(scope="module")
def apps(server, tmp_path_factory):
    """A folder with react.js and vue.js, built from the examples."""
    folder = node_project(tmp_path_factory.mktemp("frameworks"))
    shutil.copytree(Path(__file__).parent / "frameworks", folder, dirs_exist_ok=True)
    for language in ("jsx", "vue"):
        [example] = examples(language, server)
        (folder / f"example.{language}").write_text(example)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        run(require("node"), "build.js")
    return folder


@pytest.mark.slow
@pytest.mark.parametrize("framework", ["react", "vue"])
def test_the_framework_examples(visit_host, server, apps, framework):
    player = visit_host("<main></main>")
    page = player.page
    page.add_script_tag(path=apps / f"{framework}.js")
    page.evaluate("show({ deal: 2 })")
    page.add_script_tag(url=f"{server.url}/embed/kingcell-board.js", type="module")
    assert player.state() == deal(2)
    expect(player.button("Help me")).to_be_visible()
    assert page.evaluate("localStorage.length") == 0

    page.evaluate("show({ deal: 1, player: 'alice' })")
    player.wait().type("1a")
    page.evaluate("show({ deal: 1, player: 'bob' })")
    assert player.state() == deal(1)
    player.play(WIN_OF_DEAL_1)
    expect(page.locator("#score")).to_have_text("Won deal 1")

    page.evaluate("show(null)")
    page.evaluate("show({ deal: 1, player: 'alice' })")
    assert player.state() == after("1a")
    assert player.events("error") == []
