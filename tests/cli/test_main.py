import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from click.testing import CliRunner

from kingcell.cli import main


def test_version():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    assert CliRunner().invoke(main, ["--version"]).stdout.split()[-1] == project["version"]


@pytest.mark.parametrize("command", ["serve", "solve", "replay", "pack", "census", "openapi"])
def test_each_command_has_help(command):
    result = CliRunner().invoke(main, [command, "--help"], prog_name="kingcell")
    assert result.stdout.startswith(f"Usage: kingcell {command} ")
    assert f"\n  {command} " in CliRunner().invoke(main, ["--help"]).stdout


def test_without_unix_the_help_lists_every_command_and_those_that_need_it_say_so():
    script = "import sys; sys.modules['fcntl'] = None; from kingcell.cli import main; main()"
    runs = [
        subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True)
        for arguments in (["--help"], ["census", "1", "2", "--compact"])
    ]
    assert "solve " in runs[0].stdout
    assert runs[1].stderr.startswith("Error: kingcell census needs Linux, macOS or another Unix.")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux")
@pytest.mark.parametrize("arguments", ["--help", "openapi", "solve --deal 1", "census 1 1"])
def test_a_full_disk_is_one_line(tmp_path, arguments):
    command = [sys.executable, "-c", "from kingcell.cli import main; main()", *arguments.split()]
    with Path("/dev/full").open("w") as full:
        run = subprocess.run(command, cwd=tmp_path, stdout=full, stderr=subprocess.PIPE, text=True)
    assert (run.returncode, "Traceback" in run.stderr) == (1, False)
    assert run.stderr.splitlines()[-1] == "Error: [Errno 28] No space left on device"
