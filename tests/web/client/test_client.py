"""Game and Client in Node, and the examples of docs/client.md."""

import re
from pathlib import Path

import pytest

from tests.tools import require, run
from tests.web.node import run_in_node

HERE = Path(__file__).parent
ROOT = HERE.parents[2]
SERVED = ROOT / "service/kingcell/static/embed/kingcell.js"


@pytest.mark.parametrize("name", ["game", "client"])
def test_in_node(name, server, monkeypatch):
    monkeypatch.setenv("KINGCELL_URL", server.url)
    assert "." in run_in_node(HERE / f"{name}.test.js")


def examples(server):
    text = (ROOT / "docs/client.md").read_text().replace("http://localhost:8000", server.url)
    text = text.replace('from "kingcell"', f'from "{SERVED.as_uri()}"')
    return re.findall(r"^```js\n(.*?)^```", text, re.S | re.M)


def test_the_manuals_examples_print_what_they_promise(server):
    """Each example goes on from the ones before it."""
    script = "".join(examples(server))
    printed = run(require("node"), "--input-type=module", stdin=script)
    assert printed.splitlines() == re.findall(r"// prints: (.*)", script) != []


def test_the_manuals_first_example_ends_on_a_deal_that_cannot_be_won(server):
    lost = '{ deal: 11982, rules: { game: "freecell" } }'
    script = examples(server)[0].replace("{ deal: 1 }", lost)
    assert run(require("node"), "--input-type=module", stdin=script) == "playing\n"
