"""`--scheduler`, on a real Dask scheduler and workers on loopback."""

import os
import re
import signal
import socketserver
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from importlib.metadata import distribution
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
def dask(monkeypatch):
    # By default Dask tries for 30 s to reach a process that a test has killed.
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "5s")
    if not find_spec("distributed"):
        unavailable("Dask is not installed")


class Cluster:
    """A scheduler, and the workers that a test adds. All end with the test."""

    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        self.log = folder / "log"
        self.stderr = stack.enter_context(self.log.open("a"))

    def start(self, **environment):
        port = free_port()
        self.address = f"tcp://127.0.0.1:{port}"
        scheduler = self._dask("scheduler", "--port", str(port), environment=environment)
        wait_until(lambda: "Scheduler at" in self.log.read_text())
        return scheduler

    def add_workers(self, count=1, *options, **environment):
        expected = self.log.read_text().count("Registered to") + count
        role = ["worker", self.address, "--no-nanny", "--nthreads", "1", *options]
        role += ["--local-directory", self.folder]
        workers = [self._dask(*role, environment=environment) for _ in range(count)]
        wait_until(lambda: self.log.read_text().count("Registered to") == expected)
        return workers

    def _dask(self, *role, environment):
        command = [sys.executable, "-m", "dask", *role, *LOOPBACK]
        process = running(command, stderr=self.stderr, env=os.environ | environment)
        return self.stack.enter_context(process)


@pytest.fixture
def cluster(tmp_path):
    with ExitStack() as stack:
        yield Cluster(tmp_path, stack)


def claiming(folder, package, version):
    """The environment of a process that finds this version of the package installed."""
    metadata = folder / "other" / f"{package}-{version}.dist-info" / "METADATA"
    metadata.parent.mkdir(parents=True)
    metadata.write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: {version}\n")
    (metadata.parent / "entry_points.txt").write_text(
        distribution(package).read_text("entry_points.txt")
    )
    return {"PYTHONPATH": str(folder / "other")}


def preloading(folder, script):
    (folder / "preload.py").write_text(script)
    return "--preload", folder / "preload.py"


def failure(run):
    assert (run.returncode, "Traceback" in run.stderr) == (1, False), run.stderr
    return run.stderr


def test_nothing_is_lost_or_counted_twice_when_a_worker_and_then_the_command_are_killed(
    tmp_path, cluster
):
    cluster.start()
    address, (doomed, survivor) = cluster.address, cluster.add_workers(2)
    out = tmp_path / "out"
    arguments = f"{RULES} --compact --output {out} --scheduler {address}"
    with running([*COMMAND, "11961", "13900", *arguments.split()]) as command:
        wait_until(lambda: rows(out))
        doomed.kill()
        wait_until(lambda: _covered_from(11961, out) > 30)
        os.kill(survivor.pid, signal.SIGSTOP)
        assert command.poll() is None
    kept = rows(out)
    os.kill(survivor.pid, signal.SIGCONT)

    last = max(int(row[0]) for row in kept) + 10
    run = census(tmp_path, f"11961 {last} {arguments}")
    assert f"{last - 11961:,} winnable, 1 unwinnable, 0 undecided" in run.stdout, run.stderr
    assert [int(row[0]) for row in rows(out)] == list(range(11961, last + 1))
    assert [row[5] for row in rows(out) if row[5] != "-"] == ["11982"]
    assert all(row in rows(out) for row in kept)


def _covered_from(first, out):
    """How many deals have results before the first gap."""
    done = {int(row[0]) for row in rows(out)}
    return next(count for count in range(len(done) + 1) if first + count not in done)


def test_a_scheduler_that_dies_is_an_error_that_can_be_resumed(tmp_path, cluster):
    scheduler, address = cluster.start(), cluster.address
    cluster.add_workers()
    out = tmp_path / "out"
    arguments = f"1 1000000 --output {out} --scheduler {address}".split()
    with running([*COMMAND, *arguments], stderr=subprocess.PIPE, text=True) as command:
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
    assert address in failure(run)


DIES_ON_ITS_FIRST_SHARD = """
import os
from kingcell.batch.census import shards
shards.solve = lambda *_, **__: os._exit(1)
"""
SEEMS_INTERPRETED = "import kingcell.solver.kernel as kernel; kernel.COMPILED = False"


def test_a_shard_that_dask_gives_up_on_is_run_again(tmp_path, cluster):
    # By default four workers must die with a task, as when one machine has many of them.
    cluster.start(DASK_DISTRIBUTED__SCHEDULER__ALLOWED_FAILURES="0")
    [doomed] = cluster.add_workers(1, *preloading(tmp_path, DIES_ON_ITS_FIRST_SHARD))
    command = [*COMMAND, "1", "20", "--output", tmp_path / "out", "--scheduler", cluster.address]
    with running(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as run:
        assert doomed.wait(PATIENCE_S) == 1
        assert any("no workers. Waiting" in line for line in run.stderr)
        cluster.add_workers(1, *preloading(tmp_path, SEEMS_INTERPRETED))
        printed, said = run.communicate(timeout=PATIENCE_S)
    assert "marked as failed" in cluster.log.read_text()
    assert printed.startswith("20 deals: 20 winnable"), said
    assert "The solver is interpreted on worker tcp://127.0.0.1:" in said


def test_a_worker_of_another_version_is_named_and_none_of_its_results_is_kept(tmp_path, cluster):
    cluster.start()
    cluster.add_workers(**claiming(tmp_path, "kingcell", "1.0.0"))
    said = failure(census(tmp_path, f"1 2 --output out --scheduler {cluster.address}"))
    assert re.search(r"Worker tcp://\S+ has kingcell 1.0.0, but this command has", said)
    assert rows(tmp_path / "out") == []


def test_a_scheduler_of_another_dask_version_is_named(tmp_path, cluster):
    cluster.start(**claiming(tmp_path, "distributed", "2024.1.0"))
    said = failure(census(tmp_path, f"1 2 --scheduler {cluster.address}"))
    assert "The scheduler has distributed 2024.1.0" in said


@pytest.mark.parametrize("answer", [b"", b"HTTP/1.1 400 Bad Request\r\n\r\n"])
def test_a_web_server_is_not_taken_for_a_scheduler(monkeypatch, answer):
    from kingcell.batch.census import cluster_checks

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            self.request.sendall(answer)
            while not answer and self.request.recv(4096):  # waits for the end of a request
                pass

    monkeypatch.setattr(cluster_checks, "_SECONDS_TO_GREET", 0.3)
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.handle_request, daemon=True).start()
        with pytest.raises(cluster_checks.ClusterError, match="not a Dask scheduler"):
            cluster_checks.check_scheduler(f"tcp://127.0.0.1:{server.server_address[1]}")
