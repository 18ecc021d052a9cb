"""The real server, short of memory, files, folders and readers for its logs."""

import os
import signal
import subprocess
import sys
from contextlib import ExitStack, suppress
from http.client import HTTPResponse
from pathlib import Path

import pytest

from tests.servers import (
    PATIENCE_S,
    WITH_METRICS,
    after_python,
    in_shell,
    running_server,
    wait_until,
)

SOLVE = {"deal": 1, "time_limit_ms": 10_000}

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")


def replace_worker(server):
    children = Path(f"/proc/{server.process.pid}/task/{server.process.pid}/children")
    [worker] = children.read_text().split()
    os.kill(int(worker), signal.SIGKILL)
    wait_until(lambda: children.read_text().split() not in ([], [worker]))


@pytest.mark.parametrize("limit", ["-v 450000", "-d 400000"])
def test_with_little_memory_searches_get_less_and_the_log_says_so(limit):
    with running_server(command=in_shell(f"ulimit -s 8192; ulimit {limit}")) as server:
        assert server.call("/v1/solve", SOLVE).json["verdict"] == "winnable"
        wait_until(lambda: server.said("KINGCELL_SEARCH_MEMORY_MB"))
        [worker] = server.workers()
        assert len(list(Path(f"/proc/{worker}/task").iterdir())) > 16  # none is left to fail later


@pytest.mark.parametrize(
    ("limit", "words"),
    [("-v 200000", "Raise the limit on memory"), ("-n 40", "Raise the limit on open files")],
)
def test_with_too_little_it_refuses_to_start(limit, words):
    command = [*in_shell(f"ulimit -s 8192; ulimit {limit}"), "--port", "0"]
    run = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_S)
    assert (run.returncode, words in run.stderr, "Traceback" in run.stderr) == (1, True, False)


def test_more_connections_than_open_files_wait_their_turn():
    request = b"GET / HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n"
    with running_server(command=in_shell("ulimit -n 100")) as server, ExitStack() as stack:
        clients = [stack.enter_context(server.connect()) for _ in range(300)]
        for client in clients:
            client.sendall(request)
            with client, HTTPResponse(client) as response:
                response.begin()
                assert response.status == 200
        assert len(server.workers()) == 1


def test_it_keeps_no_file_and_outlives_its_temporary_folder(tmp_path):
    script = f"from kingcell.server import machine; machine.FOLDERS[0] = {str(tmp_path)!r}"
    with running_server(command=after_python(script), **WITH_METRICS) as server:
        server.call("/v1/solve", SOLVE)
        tmp_path.rmdir()
        replace_worker(server)
        assert 'verdict="winnable"} 1.0' in server.metrics()


def test_it_serves_where_no_byte_can_be_written():
    with running_server(command=in_shell("ulimit -f 0"), **WITH_METRICS) as server:
        assert server.call("/v1/solve", SOLVE).status == 200
        assert 'verdict="winnable"} 1.0' in server.metrics()


def test_a_blocked_log_stops_neither_play_nor_a_new_worker_nor_the_exit(tmp_path):
    os.mkfifo(fifo := tmp_path / "log")
    with fifo.open("r+b", buffering=0) as unread:
        os.set_blocking(unread.fileno(), False)
        with suppress(BlockingIOError):
            while True:
                os.write(unread.fileno(), b"\n" * 4096)
        with running_server(command=in_shell(f"exec >{fifo} 2>&1")) as server:
            replace_worker(server)
            assert server.call("/v1/solve", SOLVE).status == 200
            server.process.terminate()
            assert server.process.wait(10) == 0
