"""The npm package, as someone else's app installs, checks and bundles it."""

import json
import shutil
from importlib.metadata import version
from pathlib import Path

import pytest

from tests.tools import require, run
from tests.web.node import WEB, node_project, tool

HERE = Path(__file__).parent
MAIN = """
import { Client } from "kingcell";
import { play } from "./play.js";
new Client().deal().catch(async (error) => console.log(error.name, await play("%s")));
"""
PRINTED = "KingCellError won\n"


@pytest.fixture(scope="module")
def app(server, tmp_path_factory):
    """Its folder is the current one. Its tools are in the folder above, apart from its packages."""
    app = node_project(tmp_path_factory.mktemp("npm")) / "app"
    app.mkdir()
    (app / "package.json").write_text('{"type": "module"}')
    (app / "main.js").write_text(MAIN % server.url)
    for name in ("play.ts", "bundlers.js"):
        shutil.copy(HERE / name, app)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(app)
        run(require("npm"), "pack", WEB)
        run("npm", "install", "--offline", "--no-audit", "--no-fund", *app.glob("kingcell-*.tgz"))
        strict = ["--strict", "--exactOptionalPropertyTypes", "--noUncheckedIndexedAccess"]
        run(tool("tsc"), *strict, "--skipDefaultLibCheck", "--module", "nodenext", "play.ts")
        yield app


def test_it_has_the_services_version():
    assert json.loads((WEB / "package.json").read_text())["version"] == version("kingcell")


@pytest.mark.slow
def test_it_has_no_dependencies_and_plays_in_node(app):
    assert [path.name for path in (app / "node_modules").glob("[!.]*")] == ["kingcell"]
    assert run("node", "main.js") == PRINTED


@pytest.mark.slow
def test_it_plays_through_esbuild_vite_and_webpack(app):
    run("node", "bundlers.js")
    bundles = sorted((app / "out").iterdir())
    assert len(bundles) == 5
    for bundle in bundles:
        assert run("node", bundle) == PRINTED, bundle.name
        assert str(app) not in bundle.read_text(), bundle.name
