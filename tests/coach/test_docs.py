import doctest
from pathlib import Path

import pytest

from kingcell.coach import limits
from kingcell.game.messages import ACTIONS, COSTS, LESSONS, NUDGES, REASONS, REFUSALS, Params

PAGE = Path(__file__).parents[2] / "docs/coach.md"


def test_the_examples():
    result = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)


@pytest.mark.parametrize("catalog", [REFUSALS, REASONS, ACTIONS, NUDGES, COSTS, LESSONS])
def test_the_manual_has_every_template_in_order(catalog):
    rows = "\n".join(f"|{key.replace('.', '|')}|{template}|" for key, template in catalog.items())
    page = PAGE.read_text(encoding="utf-8").replace("`", "").replace("| |", "|")
    assert rows in page.replace("| ", "|").replace(" |", "|")


def test_the_manual_has_the_default_limits():
    page = PAGE.read_text(encoding="utf-8")
    wholes = [limits.SHORTEST_HINT_LIMIT.positions, limits.SHORTEST_REVIEW_LIMIT.positions]
    assert [n for n in (*limits.HINT_ALLOWANCES, *wholes) if f" {n:,} " not in page] == []


def test_the_manual_has_every_param():
    page = PAGE.read_text(encoding="utf-8")
    assert [name for name in Params.__annotations__ if f"`{name}`" not in page] == []
