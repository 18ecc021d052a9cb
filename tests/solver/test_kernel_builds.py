"""The same source, run interpreted and run with every check on, must act as the fast build does."""

import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.tools import require, run

ROOT = Path(__file__).parents[2]
SCRIPT = """
import random, sys
from dataclasses import replace
import kingcell
from kingcell.game.cards import DECK
from tests.plain_search import tight_state
from tests.positions import KINDS_OF_RULES, any_size, random_state

kingcell.solver.first_win.TURN = 20  # so that even short searches use the twin search

print(kingcell.solver.COMPILED, kingcell.solver.workspace.__file__)
rng, positions = random.Random(1), int(sys.argv[1])
for kind in KINDS_OF_RULES * 3 * int(sys.argv[2]):
    extreme = replace(kind, free_cells=rng.choice([0, 8]), column_count=rng.choice([4, 10]))
    rules = rng.choice([extreme, any_size(rng, kind)])
    width = rules.column_count
    one_column = kingcell.State.of([rng.sample(DECK, 52)] + [[]] * (width - 1), rules=rules)
    long_runs = kingcell.State.of([DECK[s::4][::-1][1:] + (DECK[48 + s],) for s in range(4)]
                                  + [[]] * (width - 4), rules=rules)
    odd = [random_state(rng, rules), tight_state(rng, rules, 44), one_column, long_runs]
    state = rng.choice([*odd, kingcell.deal(rng.randint(1, 1000), rules)])
    limit = kingcell.Limit(None, positions, memory_mb=rng.choice([1, 8]))
    solution = kingcell.solve(state, rng.choice(["any", "shortest"]), limit)
    print(solution[:4], solution.lower_bound, solution.stopped_by)
    if positions > 1000:  # too slow interpreted
        print(kingcell.difficulty.measures.measure(state))
"""


def answers(source, positions, rounds, **environment):
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT, str(positions), str(rounds)],
        env=os.environ | {"PYTHONPATH": f"{source}{os.pathsep}{ROOT}"} | environment,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
    header, *lines = done.stdout.splitlines()
    compiled, location = header.split(" ", 1)
    assert location.startswith(str(source))
    return compiled == "True", lines, done.stderr


@pytest.fixture
def unbuilt(tmp_path):
    skip = shutil.ignore_patterns("*.so", "__pycache__", "*.egg-info")
    return shutil.copytree(ROOT / "service", tmp_path / "service", ignore=skip)


def test_interpreted_it_gives_the_same_answers_and_warns(unbuilt):
    compiled, lines, log = answers(unbuilt, 150, 1)
    assert not compiled
    assert "running interpreted" in log
    assert (True, lines, "") == answers(ROOT / "service", 150, 1)


def test_the_build_refuses_a_name_that_two_modules_define(unbuilt):
    for name in ("setup.py", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, unbuilt.parent)
    with (unbuilt / "kingcell/solver/kernel/queue.py").open("a") as module:
        module.write("def _kind(): ...\n")
    build = [sys.executable, "setup.py", "-q", "build_ext", "--inplace"]
    done = subprocess.run(build, cwd=unbuilt.parent, capture_output=True, text=True)
    assert done.returncode
    assert "The kernel defines _kind twice" in done.stderr


@pytest.mark.slow
@pytest.mark.skipif(platform.machine() != "x86_64", reason="POPCNT is an x86-64 instruction")
def test_a_processor_without_popcnt_gives_the_same_answers():
    script = """
from kingcell import Limit, deal, solve, solver
print(solver.COMPILED, solve(deal(4), "shortest", Limit(None, 2000))[:4])
"""
    command = [sys.executable, "-c", script]
    assert run(require("qemu-x86_64"), "-cpu", "qemu64", *command) == run(*command)


@pytest.mark.slow
def test_bounds_checks_and_sanitizers_find_nothing(unbuilt):
    for name in ("setup.py", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, unbuilt.parent)
    setup = unbuilt.parent / "setup.py"
    checked = setup.read_text().replace('"boundscheck": False', '"boundscheck": True')
    assert checked != setup.read_text()
    setup.write_text(checked.replace("-O3", "-O1"))
    compiler = require("gcc")
    flags = "-fsanitize=address,undefined -fno-sanitize-recover=all"
    build = [sys.executable, "setup.py", "-q", "build_ext", "--inplace"]
    environment = os.environ | {"CC": compiler, "CFLAGS": flags}
    subprocess.run(build, cwd=unbuilt.parent, env=environment, check=True)

    runtime = subprocess.check_output([compiler, "-print-file-name=libasan.so"], text=True).strip()
    checks = {"LD_PRELOAD": runtime, "ASAN_OPTIONS": "detect_leaks=0", "PYTHONMALLOC": "malloc"}
    sanitized = answers(unbuilt, 40_000, 5, **checks)
    assert sanitized == (True, answers(ROOT / "service", 40_000, 5)[1], "")
