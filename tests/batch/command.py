"""Running `kingcell census`, and reading what it writes."""

import subprocess
import sys

COMMAND = [sys.executable, "-c", "from kingcell.cli import main; main()", "census"]


def census(folder, arguments):
    command = [*COMMAND, *arguments.split()]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)


def rows(path):
    """The whole lines after the heading, if the file is there yet."""
    lines = path.read_text().split("\n")[1:-1] if path.exists() else []
    return [line.split("\t") for line in lines]
