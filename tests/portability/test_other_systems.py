"""What Windows and macOS users run, with what their systems lack hidden.

This is still Linux underneath. It finds a missing module, name or file, not a different behaviour.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

import kingcell
from tests.servers import running_server
from tests.shipping.tour import CHECKOUT, tour

HERE = Path(__file__).parent
LINUX = {}
MACOS = {"PYTHONPATH": str(HERE / "as_macos")}
WINDOWS = {
    "PYTHONPATH": str(HERE / "as_windows"),
    "PYTHONIOENCODING": "cp1252",  # for standard input and output
    "LC_ALL": "C",  # with the next two, ASCII for files
    "PYTHONCOERCECLOCALE": "0",
    "PYTHONUTF8": "0",
    "PYTHONWARNDEFAULTENCODING": "1",
}
KINGCELL = Path(sys.executable).with_name("kingcell")

VISIT_THE_APP = """
from kingcell.api import create_app

client = create_app().test_client()
for path in ["/", "/openapi.yaml", "/healthz", "/v1/deals/1", "/v1/deals/daily?date=2027-01-01"]:
    assert client.get(path).status_code == 200, path
for route in ["solve", "hint", "analyze", "rate"]:
    assert client.post(f"/v1/{route}", json={"deal": 1}).status_code == 200, route
assert client.get("/embed/kingcell-board.js").mimetype == "text/javascript"
assert client.get("/docs/swagger-ui.css").mimetype == "text/css"
"""


def attempt(system, *command, stdin=""):
    return subprocess.run(
        command, env=os.environ | system, input=stdin.encode(), capture_output=True
    )


def output(system, *command, stdin=""):
    done = attempt(system, *command, stdin=stdin)
    assert done.returncode == 0, done.stderr.decode(errors="replace")
    assert b"Traceback" not in done.stderr
    return done.stdout


@pytest.mark.parametrize(
    ("system", "script"),
    [
        (WINDOWS, "import fcntl"),
        (WINDOWS, "from os import sysconf"),
        (WINDOWS, "import sys; assert sys.stdout.encoding == 'utf-8'"),
        (MACOS, "from select import epoll"),
        (MACOS, "open('/proc/self/cgroup')"),
        (MACOS, "import pathlib; assert pathlib.Path('/dev/shm').exists()"),
        (MACOS, "import ctypes; ctypes.CDLL(None).prctl"),
        (MACOS, "import multiprocessing as mp; assert mp.get_start_method() != 'spawn'"),
    ],
)
def test_the_hiding_works(system, script):
    assert attempt(LINUX, sys.executable, "-c", script).returncode == 0
    assert attempt(system, sys.executable, "-c", script).returncode == 1


def test_on_windows_the_library_solves_and_rates():
    script = "import kingcell as k; print(k.solve(k.deal(1)).verdict, k.rate(k.deal(1)).level)"
    level = kingcell.rate(kingcell.deal(1)).level
    assert output(WINDOWS, sys.executable, "-c", script).decode().split() == ["winnable", level]


def test_on_windows_the_app_answers():
    output(WINDOWS, sys.executable, "-c", VISIT_THE_APP)


def test_on_windows_openapi_prints_the_same_bytes():
    assert output(WINDOWS, KINGCELL, "openapi") == (CHECKOUT / "openapi.yaml").read_bytes()


def test_on_windows_solve_reads_a_board_with_suit_symbols():
    board = kingcell.format_board(kingcell.deal(1)).replace("S ", "♠ ")
    answer = json.loads(output(WINDOWS, KINGCELL, "solve", "--json", stdin=board))
    assert answer["verdict"] == "winnable"
    assert b"innable" in output(WINDOWS, KINGCELL, "solve", stdin=board)


def test_on_windows_replay_reports_on_a_win():
    win = kingcell.solve(kingcell.deal(1), "any", kingcell.Limit(None))
    record = kingcell.format_record(win.moves)
    report = output(WINDOWS, KINGCELL, "replay", "--deal=1", "--time-limit-ms=100", stdin=record)
    assert b"won" in report.lower()


def test_on_windows_an_error_may_quote_what_the_console_cannot_show():
    done = attempt(WINDOWS, KINGCELL, "replay", "--deal=1", stdin="1a 1♠♠ 2b")
    assert (done.returncode, done.stderr[:6]) == (1, b"Error:")


def test_on_windows_serve_names_a_server_that_runs_there():
    done = attempt(WINDOWS, KINGCELL, "serve", "--port=0")
    assert (done.returncode, done.stderr[:6]) == (1, b"Error:"), done.stderr
    assert b"waitress" in done.stderr


def test_on_macos_the_server_serves_everything():
    with running_server(KINGCELL_WORKERS=2, **MACOS) as server:
        tour(server)
        assert server.said("Exception") == []


def test_on_macos_a_pack_is_made_and_resumed(tmp_path):
    pack = (KINGCELL, "pack", "--max-positions=0")
    for count in (1, 2):
        output(MACOS, *pack, f"--count={count}", "--output", tmp_path / "pack.jsonl")
    assert (tmp_path / "pack.jsonl").read_bytes() == output(LINUX, *pack, "--count=2")


def test_on_macos_a_census_gives_the_same_file(tmp_path):
    output(MACOS, KINGCELL, "census", "1", "20", "--output", tmp_path / "macos.tsv")
    output(LINUX, KINGCELL, "census", "1", "20", "--output", tmp_path / "linux.tsv")
    assert (tmp_path / "macos.tsv").read_bytes() == (tmp_path / "linux.tsv").read_bytes()
