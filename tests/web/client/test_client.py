"""Game and Client in Node, the examples of docs/client.md, and the npm package."""

import json
import re
import shutil
from pathlib import Path

import pytest

from tests.tools import require, run
from tests.web.node import run_in_node

HERE = Path(__file__).parent
ROOT = HERE.parents[2]
EMBED = Path("service/kingcell/static/embed")


@pytest.mark.parametrize("name", ["game", "client"])
def test_in_node(name, server, monkeypatch):
    monkeypatch.setenv("KINGCELL_URL", server.url)
    assert "." in run_in_node(HERE / f"{name}.test.js")


def test_the_manuals_examples_print_what_they_promise(server):
    """Each example goes on from the ones before it."""
    blocks = re.findall(r"^```js\n(.*?)^```", (ROOT / "docs/client.md").read_text(), re.S | re.M)
    script = "".join(blocks).replace("http://localhost:8000", server.url)
    script = script.replace('from "kingcell"', f'from "{(ROOT / EMBED).as_uri()}/kingcell.js"')
    printed = run(require("node"), "--input-type=module", stdin=script)
    assert printed.splitlines() == re.findall(r"// prints: (.*)", script) != []


@pytest.mark.slow
def test_the_package_is_packed_installed_elsewhere_and_played(server, tmp_path, monkeypatch):
    npm, quietly = require("npm"), ["--prefer-offline", "--no-audit", "--no-fund"]
    checkout, app = tmp_path / "checkout", tmp_path / "app"
    for folder in ("npm", EMBED):
        leftovers = shutil.ignore_patterns("node_modules", "dist")
        shutil.copytree(ROOT / folder, checkout / folder, ignore=leftovers)
    app.mkdir()
    monkeypatch.chdir(checkout / "npm")
    run(npm, "ci", *quietly)
    run(npm, "pack", "--pack-destination", app)

    monkeypatch.chdir(app)
    Path("package.json").write_text('{"type": "module"}')
    run(npm, "install", *quietly, *app.glob("kingcell-*.tgz"))
    assert [path.name for path in Path("node_modules").glob("[!.]*")] == ["kingcell"]
    shutil.copy(HERE / "play.ts", app)
    strict = ["--strict", "--exactOptionalPropertyTypes", "--noUncheckedIndexedAccess"]
    run(checkout / "npm/node_modules/.bin/tsc", *strict, "--module", "nodenext", "play.ts")
    script = (
        f"import('./play.js').then(app => app.play({json.dumps(server.url)})).then(console.log)"
    )
    assert run(require("node"), "--eval", script) == "won\n"
