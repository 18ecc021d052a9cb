import os
import signal
import subprocess
import sys
import time
from collections import Counter

import pytest

from kingcell.solver.census import win_rate_interval

COMMAND = [sys.executable, "-c", "from kingcell.cli import main; main()", "census"]


def census(folder, arguments):
    command = [*COMMAND, *arguments.split()]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def results(path):
    return [line.split("\t")[:2] for line in path.read_text().splitlines()[1:]]


def test_a_line_for_each_deal_and_a_summary(tmp_path):
    run = census(tmp_path, "11981 11983 --game freecell")
    assert "3 deals: 2 winnable, 1 unwinnable, 0 undecided" in run.stdout
    assert "Win rate 66.6667%, 95% interval 20.7660% to 93.8508%" in run.stdout
    assert results(tmp_path / "census-freecell-stepwise-4-cells.tsv") == [
        ["11981", "winnable"],
        ["11982", "unwinnable"],
        ["11983", "winnable"],
    ]


def test_undecided_deals_are_retried_with_more(tmp_path):
    arguments = "11982 11982 --game freecell --time-limit-ms 1 --output out --retries"
    assert "1 undecided" in census(tmp_path, f"{arguments} 0").stdout
    run = census(tmp_path, f"{arguments} 2 --time-limit-ms 1000")
    assert run.stderr.splitlines() == ["Up to 8000 ms and 1024 MB a deal"]
    assert results(tmp_path / "out") == [["11982", "unwinnable"]]


def test_it_resumes_and_drops_a_line_that_was_cut_off(tmp_path):
    census(tmp_path, "1 1 --output out")
    with (tmp_path / "out").open("a") as file:
        file.write("3\tunwinnable\t0\t5\n2\tunwinnable\t0\t1")
    assert "2 winnable, 1 unwinnable" in census(tmp_path, "1 3 --output out").stdout
    assert results(tmp_path / "out") == [["1", "winnable"], ["2", "winnable"], ["3", "unwinnable"]]


@pytest.mark.parametrize(("send", "sign"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGKILL)])
def test_an_interruption_keeps_what_was_done_and_leaves_no_worker(tmp_path, send, sign):
    out = tmp_path / "out"
    command = [*COMMAND, "1", "1000000", "--output", out]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as process:
        while process.poll() is None and (not out.exists() or len(results(out)) < 200):
            time.sleep(0.02)
        send(process.pid, sign)
        assert b"Traceback" not in process.communicate(timeout=60)[1]  # workers share the pipe
    first = int(results(out)[0][0])
    again = census(tmp_path, f"{first} {first + 99} --output out")
    assert (again.stderr, again.stdout[:23]) == ("", "100 deals: 100 winnable")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("5 1", "LAST must be FIRST or more"),
        ("1 2 --output notes", "is not a census of these rules"),
        ("1 2 --output no/such/folder", "No such file"),
        ("1 2 --game seahaven_towers --free-cells 1", "at least 2 cells"),
    ],
)
def test_mistakes_are_named_and_harm_nothing(tmp_path, arguments, words):
    (tmp_path / "notes").write_text("Buy milk\n")
    run = census(tmp_path, arguments)
    assert (run.returncode > 0, words in run.stderr, "Traceback" in run.stderr) == (
        True,
        True,
        False,
    )
    assert (tmp_path / "notes").read_text() == "Buy milk\n"


def test_undecided_deals_widen_the_interval_upward():
    # Wilson's intervals for 80 and for 90 out of 100.
    counts = Counter(winnable=80, unwinnable=10, unknown=10)
    assert win_rate_interval(counts) == pytest.approx((0.7112, 0.9448), abs=1e-4)
