"""Running the browser's sources in Node, and the tools that web/package.json names."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.tools import require, run, unavailable

WEB = Path(__file__).parents[2] / "web"


def tool(name):
    require("node")
    path = WEB / "node_modules/.bin" / name
    return path if path.exists() else unavailable(f"`make setup` has not installed {name}")


def run_in_node(script, stdin=""):
    """What a module prints. It is a file, or text whose imports are relative to web/.

    It is bundled first, since Node can't follow the sources' imports of styles and languages.
    """
    tool("esbuild")
    with TemporaryDirectory() as folder:
        outfile = f"{folder}/bundle.mjs"
        if isinstance(script, Path):
            own_address = {"import.meta.url": json.dumps(script.as_uri())}
            source = {"entryPoints": [str(script)], "define": own_address}
        else:
            source = {"stdin": {"contents": script, "resolveDir": str(WEB)}}
        options = source | {"outfile": outfile, "platform": "node", "sourcemap": "inline"}
        builder = f"""import {{ bundle }} from "{WEB.as_uri()}/bundle.js";
            await bundle({json.dumps(options)});"""
        run("node", "--input-type=module", stdin=builder)
        return run("node", "--enable-source-maps", "--test-reporter=dot", outfile, stdin=stdin)


def node_project(folder):
    """Make the folder a project of modules, with all the packages of web/ installed."""
    tool("esbuild")
    (folder / "package.json").write_text('{"type": "module"}')
    (folder / "node_modules").symlink_to(WEB / "node_modules")
    return folder
