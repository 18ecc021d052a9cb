import ast
import subprocess
import sys
from pathlib import Path

import pytest

import kingcell
from kingcell import InvalidInputError, Limit, State, apply, deal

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


def test_results_can_be_handed_back():
    end, record = apply(deal(1), ["6a", "6b"], "safe")
    assert apply(deal(1), record).state == end
    assert kingcell.review(deal(1), record, Limit(None)).state == end
    assert State.of(end.columns, end.cells, end.foundations, end.rules) == end


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: deal(1, "freecell"), "rules must be a Rules, not a str"),
        (lambda: kingcell.solve(1), "state must be a State"),
        (lambda: kingcell.hint(apply(deal(1), [])), "state must be a State, not a"),
        (lambda: kingcell.analyze(deal(1), 5000), "limit must be a Limit"),
        (lambda: kingcell.review(1, []), "state must be a State"),
        (lambda: kingcell.daily_deal("2027-01-01"), "day must be a date"),
        (lambda: kingcell.validate(deal(1), 28), "28 is not a move"),
        (lambda: apply(deal(1), [{"to": 1}]), "dict is not a move"),
        (lambda: State.of(deal(1).columns, (), [0, 0]), "foundations must count"),
        (lambda: Limit("5"), "time_ms must be"),
    ],
)
def test_a_wrong_argument_is_named(mistake, words):
    with pytest.raises(InvalidInputError, match=words):
        mistake()
