import ast
import subprocess
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "service" / "kingcell"
MAY_IMPORT = {
    "game": set(),
    "formats": {"game"},
    "solver": {"game"},
    "coach": {"game", "solver"},
    "api": {"game", "formats", "solver", "coach"},
}


def imported_folders(path):
    for node in ast.walk(ast.parse(path.read_text())):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("kingcell"):
            yield from node.module.split(".")[1:2] or [name.name for name in node.names]


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_imports_go_one_way(folder):
    found = {name for path in (PACKAGE / folder).rglob("*.py") for name in imported_folders(path)}
    assert found - {folder} == MAY_IMPORT[folder]


def test_the_library_loads_no_web_framework():
    script = "import sys, kingcell; print({'flask', 'marshmallow'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
