import os
import signal
import subprocess

import pytest

from tests.batch.command import COMMAND, census, rows
from tests.servers import wait_until

FULL = "# deal, verdict, moves, positions searched; "
COMPACT = "# first, last, won, lost, undecided, lost deals, undecided deals; "
KINGCELL = "game=kingcell run_limit=linear take_back=False free_cells=4\n"


def results(path):
    return [row[:2] for row in rows(path)]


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


def test_the_compact_form_keeps_counts_and_the_lost_deals(tmp_path):
    run = census(tmp_path, "10,001 12000 --game freecell --compact")
    assert "2,000 deals: 1,999 winnable, 1 unwinnable, 0 undecided" in run.stdout
    shards = rows(tmp_path / "census-freecell-stepwise-4-cells-compact.tsv")
    assert len(shards) == 1000
    assert [row for row in shards if row[2] != "2"] == [
        ["11981", "11982", "1", "1", "0", "11982", "-"]
    ]


def test_house_rules_are_in_the_name_and_the_heading(tmp_path):
    census(tmp_path, "1 1 --empty-column any")
    file = tmp_path / "census-kingcell-linear-4-cells-empty_column-any.tsv"
    assert file.read_text().startswith(f"{FULL}{KINGCELL.strip()} empty_column=any\n")
    assert "is not a census of these rules" in census(tmp_path, f"1 1 --output {file}").stderr


# The losses in these two files are made up, to show that a result is kept and not searched again.
@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")])
def test_a_file_from_version_1_0_resumes(tmp_path, saved):
    out_of_order = "5\tunknown\t0\t9\n3\tunknown\t0\t2\n9\twinnable\t80\t7\n3\tunwinnable\t0\t5\n"
    cut_off = "2\tunwinnable\t0\t1"
    (out := tmp_path / "out").write_bytes(saved(FULL + KINGCELL + out_of_order + cut_off).encode())
    assert "5 deals: 4 winnable, 1 unwinnable" in census(tmp_path, "1 5 --output out").stdout
    assert out.read_text().startswith(FULL + KINGCELL)
    assert [row[0] for row in rows(out)] == ["1", "2", "3", "4", "5", "9"]
    assert [rows(out)[2], rows(out)[5]] == [
        ["3", "unwinnable", "0", "5"],
        ["9", "winnable", "80", "7"],
    ]


def test_a_compact_file_resumes_and_only_the_range_is_counted(tmp_path):
    (out := tmp_path / "out").write_text(
        f"{COMPACT}{KINGCELL}1\t100\t96\t2\t2\t7,60\t70,80\n101\t2"
    )
    assert "52 deals: 51 winnable, 1 unwinnable" in census(tmp_path, "50 101 --output out").stdout
    assert rows(out) == [
        ["1", "100", "98", "2", "0", "7,60", "-"],
        ["101", "101", "1", "0", "0", "-", "-"],
    ]


def test_all_the_deals_can_be_asked_for(tmp_path):
    (tmp_path / "out").write_text(f"{COMPACT}{KINGCELL}1\t8589934590\t8589934589\t1\t0\t7\t-\n")
    run = census(tmp_path, "1 8589934591 --output out")
    assert "8,589,934,590 winnable, 1 unwinnable" in run.stdout
    assert "Win rate 99.99999999%" in run.stdout


def test_a_symlink_is_written_through_and_the_mode_is_kept(tmp_path):
    (tmp_path / "link").symlink_to(real := tmp_path / "real")
    census(tmp_path, "2 2 --output link")
    real.chmod(0o640)
    census(tmp_path, "1 2 --output link")
    assert results(real) == [["1", "winnable"], ["2", "winnable"]]
    assert ((tmp_path / "link").is_symlink(), real.stat().st_mode & 0o777) == (True, 0o640)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["link", "real"]


@pytest.mark.parametrize(("send", "sign"), [(os.killpg, signal.SIGINT), (os.kill, signal.SIGKILL)])
def test_an_interruption_keeps_what_was_done_and_frees_the_file(tmp_path, send, sign):
    out = tmp_path / "out"
    command = [*COMMAND, "1", "1000000", "--output", out]
    with subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True) as process:
        try:
            wait_until(lambda: len(rows(out)) > 200)
            second_run = census(tmp_path, "1 1 --output out")
        finally:
            send(process.pid, sign)
        assert "in use by another run" in second_run.stderr
        assert b"Traceback" not in process.communicate(timeout=60)[1]  # workers share the pipe
    first = int(results(out)[0][0])
    again = census(tmp_path, f"{first} {first + 99} --output out")
    assert (again.stderr, again.stdout[:23]) == ("", "100 deals: 100 winnable")


def test_the_range_may_have_separators(tmp_path):
    assert census(tmp_path, "1_000 1,001").stdout.startswith("2 deals")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("5 1", "LAST must be FIRST or more"),
        ("1 8589934592", "from 1 to 8589934591"),
        ("1 2 --output notes", "is not a census of these rules"),
        ("1 2 --output unended", "is not a census of these rules"),
        ("1 2 --output huge --compact", "is not a compact census"),
        ("1 2 --output huge", "on line 2, which is not a result"),
        ("1 2 --output miscounted", "on line 2, which is not a result"),
        ("1 2 --output overlapping", "from deal 5 that overlaps"),
        ("1 2 --output fifo", "not an ordinary file"),
        ("1 2 --output no/such/folder", "No such file"),
        ("1 2 --game seahaven_towers --free-cells 1", "at least 2 cells"),
    ],
)
def test_mistakes_are_named_and_harm_nothing(tmp_path, arguments, words):
    files = {
        "notes": "Buy milk\n",
        "unended": "Buy milk",
        "huge": f"{FULL}{KINGCELL}{'9' * 5000}\twinnable\t80\t7\n",
        "miscounted": f"{COMPACT}{KINGCELL}1 9 9 0 0 7 -\n",
        "overlapping": f"{COMPACT}{KINGCELL}1 9 9 0 0 - -\n5 14 10 0 0 - -\n",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    os.mkfifo(tmp_path / "fifo")
    run = census(tmp_path, arguments)
    assert run.returncode > 0
    assert words in run.stderr
    assert "Traceback" not in run.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir() if path.is_file()} == files
