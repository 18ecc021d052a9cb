import ast
import re
import subprocess
import sys
import tomllib
from collections import defaultdict
from dataclasses import replace
from functools import cache
from importlib.util import resolve_name
from pathlib import Path

import pytest

import kingcell
from kingcell import InvalidInputError, Limit, State, apply, deal

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "service" / "kingcell"
# Each part of the package may import only those before it.
LAYERS = [
    *("game", "formats", "solver", "difficulty", "coach", "deals", "puzzles", "batch"),
    *("schemas", "api", "server", "cli"),
]
LIBRARIES_USED_ONLY_BY = {
    "flask": {"api", "server"},
    "werkzeug": {"api", "server"},
    "marshmallow": {"schemas", "api"},
    "gunicorn": {"server"},
    "prometheus_client": {"server"},
}


def imported(path):
    """The full name of everything that a file imports, even inside a function."""
    package = ".".join(path.relative_to(PACKAGE.parent).parts[:-1])
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@cache
def imports_by_part():
    found = defaultdict(set)
    for path in PACKAGE.rglob("*.py"):
        found[path.relative_to(PACKAGE).parts[0].removesuffix(".py")].update(imported(path))
    del found["__init__"]
    return found


def test_the_top_of_the_package_holds_only_its_layers():
    files = (path for path in PACKAGE.rglob("[!.]*.*") if path.suffix not in (".pyc", ".so"))
    found = {path.relative_to(PACKAGE).parts[0] for path in files}
    assert found == {*LAYERS, "static", "__init__.py", "py.typed"}


def test_the_architecture_lists_the_layers_in_order():
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    introduction = page.partition("The top-level")[0]
    assert re.findall(r"^\| `(\w+)/` \|", introduction, re.MULTILINE) == [*LAYERS, "static"]


def test_the_version_is_the_projects():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert kingcell.__version__ == project["version"], "Install the package again: make setup"


def test_imports_go_one_way():
    for part, names in imports_by_part().items():
        used = {name.split(".")[1] for name in names if name.startswith("kingcell.")}
        assert used <= set(LAYERS[: LAYERS.index(part) + 1]), part
        assert "kingcell" not in names, part  # which would bring in every layer


@pytest.mark.parametrize(("library", "parts"), LIBRARIES_USED_ONLY_BY.items())
def test_a_framework_stays_in_its_layer(library, parts):
    imports = imports_by_part().items()
    users = {part for part, names in imports if library in {name.split(".")[0] for name in names}}
    assert users
    assert users <= parts


WEB_LIBRARIES = ["flask", "werkzeug", "marshmallow"]
IMPORT_EVERY_SCHEMA = "; ".join(
    f"import kingcell.schemas.{path.stem}" for path in sorted(PACKAGE.glob("schemas/[!_]*.py"))
)


def run_command(*arguments):
    return f"from kingcell.cli import main; main({list(arguments)}, standalone_mode=False)"


@pytest.mark.parametrize(
    ("script", "loaded"),
    [
        ("import kingcell", []),
        ("from kingcell.api import create_app; create_app()", WEB_LIBRARIES),
        pytest.param(IMPORT_EVERY_SCHEMA, ["marshmallow"], id="every schema"),
        (run_command("solve", "--deal", "1"), ["marshmallow"]),
        (run_command("openapi"), WEB_LIBRARIES),
    ],
)
def test_no_more_is_loaded_than_is_used(script, loaded):
    report = f"import sys; print([n for n in {list(LIBRARIES_USED_ONLY_BY)} if n in sys.modules])"
    output = subprocess.check_output([sys.executable, "-c", f"{script}; {report}"], text=True)
    assert output.splitlines()[-1] == str(loaded)


def test_results_can_be_handed_back():
    end, record = apply(deal(1), ["6a", "6b"], "safe")
    assert apply(deal(1), record).state == end
    assert kingcell.review(deal(1), record, Limit(None)).state == end
    assert State.of(end.columns, end.cells, end.foundations, end.rules) == end


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: deal(1, "freecell"), "rules must be a Rules, not a str"),
        (lambda: kingcell.solve(1), "state must be a State, not an int"),
        (lambda: kingcell.hint(apply(deal(1), [])), "state must be a State, not a"),
        (lambda: kingcell.analyze(deal(1), 5000), "limit must be a Limit"),
        (lambda: kingcell.review(1, []), "state must be a State"),
        (lambda: kingcell.daily_deal("2027-01-01"), "day must be a date"),
        (lambda: kingcell.validate(deal(1), 28), "28 is not a move"),
        (lambda: apply(deal(1), [{"to": 1}]), "dict is not a move"),
        (lambda: State.of(deal(1).columns, (), [0, 0]), "foundations must count"),
        (lambda: State.of(deal(1).columns, (), None), "foundations must count"),
        (lambda: replace(deal(1), rules="freecell"), "rules must be a Rules, not a str"),
        (lambda: kingcell.random_deal(winnable="hard"), "winnable must be True or False"),
        (lambda: kingcell.daily_puzzle("2027-01-01"), "day must be a date"),
        (lambda: kingcell.random_puzzle("klondike"), "'klondike' is not a game"),
        (lambda: kingcell.random_puzzle(difficulty="tough"), "'tough' is not a difficulty"),
        (lambda: kingcell.ladder(-1), "count must be"),
        (lambda: kingcell.ladder(1, "freecell"), "rules must be a Rules"),
        (lambda: Limit("5"), "time_ms must be"),
    ],
)
def test_a_wrong_argument_is_named(mistake, words):
    with pytest.raises(InvalidInputError, match=words):
        mistake()
