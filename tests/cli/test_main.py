from importlib.metadata import version

import pytest
from click.testing import CliRunner

from kingcell.cli import main


def test_version():
    assert CliRunner().invoke(main, ["--version"]).stdout.split()[-1] == version("kingcell")


@pytest.mark.parametrize("command", ["serve", "solve", "census", "openapi"])
def test_each_command_has_help(command):
    result = CliRunner().invoke(main, [command, "--help"], prog_name="kingcell")
    assert result.stdout.startswith(f"Usage: kingcell {command} ")
