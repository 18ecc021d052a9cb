"""`--scheduler`, on a real Dask scheduler and workers on loopback."""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from importlib.util import find_spec

import pytest

from tests.batch.command import COMMAND, census, rows
from tests.servers import PATIENCE_S, free_port, wait_until
from tests.tools import unavailable

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
RULES = "--game freecell --time-limit-ms 600000"  # 11982 is the one lost deal here


@contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture(autouse=True)
def dask():
    if not find_spec("distributed"):
        unavailable("Dask is not installed")


@pytest.fixture
def cluster(tmp_path):
    """The scheduler's address, then its process and those of two workers."""
    port, log = free_port(), tmp_path / "log"
    address = f"tcp://127.0.0.1:{port}"
    scheduler = ["scheduler", "--port", str(port)]
    worker = ["worker", address, "--no-nanny", "--nthreads", "1", "--local-directory", tmp_path]
    with ExitStack() as stack:
        stderr = stack.enter_context(log.open("a"))
        processes = [
            stack.enter_context(
                running([sys.executable, "-m", "dask", *role, *LOOPBACK], stderr=stderr)
            )
            for role in (scheduler, worker, worker)
        ]
        wait_until(lambda: log.read_text().count("Registered to") == 2)
        yield address, *processes


def test_nothing_is_lost_or_counted_twice_when_a_worker_and_then_the_command_are_killed(
    tmp_path, cluster
):
    address, _, doomed, survivor = cluster
    out = tmp_path / "out"
    arguments = f"11901 12500 {RULES} --compact --output {out} --scheduler {address}"
    with running([*COMMAND, *arguments.split()]) as command:
        wait_until(lambda: rows(out))
        doomed.kill()
        wait_until(lambda: _covered_from(11901, out) > 150)
        os.kill(survivor.pid, signal.SIGSTOP)
        assert command.poll() is None
    kept = rows(out)
    os.kill(survivor.pid, signal.SIGCONT)

    run = census(tmp_path, arguments)
    assert "600 deals: 599 winnable, 1 unwinnable, 0 undecided" in run.stdout, run.stderr
    assert [int(row[0]) for row in rows(out)] == list(range(11901, 12501))
    assert [row[5] for row in rows(out) if row[5] != "-"] == ["11982"]
    assert 0 < len(kept) < 600
    assert all(row in rows(out) for row in kept)


def _covered_from(first, out):
    """How many deals have results before the first gap."""
    done = {int(row[0]) for row in rows(out)}
    return next(count for count in range(len(done) + 1) if first + count not in done)


def test_a_scheduler_that_dies_is_an_error_that_can_be_resumed(tmp_path, cluster):
    address, scheduler, *_ = cluster
    out = tmp_path / "out"
    arguments = f"1 1000000 --output {out} --scheduler {address}".split()
    brief = os.environ | {"DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT": "3s"}
    with running([*COMMAND, *arguments], stderr=subprocess.PIPE, text=True, env=brief) as command:
        wait_until(lambda: rows(out))
        scheduler.kill()
        said = command.communicate(timeout=PATIENCE_S)[1]
    assert (command.returncode, "Traceback" in said) == (1, False), said
    assert "Run this again to resume" in said
    first = rows(out)[0][0]
    assert census(tmp_path, f"{first} {first} --output out").stderr == ""


@pytest.mark.parametrize("address", ["bad://127.0.0.1:1", "127.0.0.1:port"])
def test_a_mistyped_address_is_named(tmp_path, address):
    run = census(tmp_path, f"1 2 --scheduler {address}")
    assert (run.returncode, "Traceback" in run.stderr) == (1, False)
    assert address in run.stderr
