"""What docs/census.md shows is true."""

import re
from pathlib import Path

import pytest

from kingcell import Limit, Rules, parse_board, solve
from kingcell.game.rules import RUN_LIMITS
from tests.batch.command import census

MANUAL = (Path(__file__).parents[2] / "docs" / "census.md").read_text()
FULL, COMPACT, ARRANGEMENT = re.findall(r"^```\n([#:] .*?)^```", MANUAL, re.M | re.S)


@pytest.mark.parametrize("take_back", [False, True])
@pytest.mark.parametrize("run_limit", [limit for limit in RUN_LIMITS if limit != "unlimited"])
def test_the_arrangement_cannot_be_won(run_limit, take_back):
    state = parse_board(ARRANGEMENT, Rules("kingcell", run_limit, take_back))
    assert sorted(map(len, state.columns)) == sorted(state.rules.column_sizes)
    assert solve(state, limit=Limit(None, 1_000_000)).verdict == "unwinnable"


@pytest.mark.parametrize("example", [FULL, COMPACT], ids=["full", "compact"])
def test_the_example_files_open(tmp_path, example):
    (tmp_path / "out").write_text(example)
    run = census(tmp_path, "11981 11983 --game freecell --output out")
    assert "3 deals: 2 winnable, 1 unwinnable" in run.stdout
