"""Running the browser's sources in Node, and the tools that web/package.json names."""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.tools import require, run, unavailable

WEB = Path(__file__).parents[2] / "web"


def tool(name):
    require("node")
    path = WEB / "node_modules/.bin" / name
    return path if path.exists() else unavailable(f"`make setup` has not installed {name}")


def run_in_node(script, stdin=""):
    """What a module prints. It is a file, or text that names its imports by their full paths.

    It is bundled first, since Node can't follow the sources' imports of styles and languages.
    """
    with TemporaryDirectory() as folder:
        bundle = Path(folder, "bundle.mjs")
        esbuild = [tool("esbuild"), "--bundle", "--format=esm", "--platform=node"]
        if isinstance(script, Path):
            own_address = f'--define:import.meta.url="{script.as_uri()}"'
            run(*esbuild, script, own_address, "--sourcemap=inline", f"--outfile={bundle}")
        else:
            run(*esbuild, f"--outfile={bundle}", stdin=script)
        return run("node", "--enable-source-maps", "--test-reporter=dot", bundle, stdin=stdin)
