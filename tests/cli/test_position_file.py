"""What the commands take as a position. test_solve.py has the other forms."""

import json

import pytest
from click.testing import CliRunner

from kingcell.cli.pack import pack
from kingcell.cli.solve import solve


@pytest.mark.parametrize("options", ["--puzzles", "--max-positions 0"])
def test_a_line_of_a_pack_is_a_position(options):
    line = CliRunner().invoke(pack, f"--count 1 {options}").stdout
    state = json.dumps(json.loads(line)["state"])
    by_line, by_state = (CliRunner().invoke(solve, input=text) for text in (line, state))
    assert (by_line.exit_code, by_line.stdout) == (0, by_state.stdout)
