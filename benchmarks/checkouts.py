"""Measuring the coach of this checkout beside that of another, in one run."""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from kingcell import Rules

FIRST_UNTUNED_DEAL = 5_000_001
WORKER = Path(__file__).with_name("coach_worker.py")


class Coach:
    def __init__(self, name: str, worker: subprocess.Popen[str]) -> None:
        self.name, self._worker = name, worker

    def ask(self, **task: object) -> Any:
        print(json.dumps(task), file=self._worker.stdin, flush=True)
        return json.loads(self._worker.stdout.readline())


@contextmanager
def coaches(other: Path | None) -> Iterator[list[Coach]]:
    pythons = {"this": sys.executable} | ({"other": other / ".venv/bin/python"} if other else {})
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with ExitStack() as stack:
        yield [
            Coach(name, stack.enter_context(subprocess.Popen([python, "-P", WORKER], **pipes)))
            for name, python in pythons.items()
        ]


def arguments(description: str, games: int) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("games", type=int, nargs="?", default=games)
    parser.add_argument("first", type=int, nargs="?", default=FIRST_UNTUNED_DEAL, help="deal")
    parser.add_argument("--game", type=Rules, default=Rules(), dest="rules")
    parser.add_argument("--beside", type=Path, help="another checkout, with its .venv built")
    return parser.parse_args()


def print_row(cells: Iterable[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_heading(columns: list[str]) -> None:
    print_row(columns)
    print("|---" * len(columns) + "|")
