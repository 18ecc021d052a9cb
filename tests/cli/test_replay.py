import json

import pytest
from click.testing import CliRunner

from kingcell.cli import main
from kingcell.formats.board import format_board
from kingcell.formats.code import format_code
from kingcell.formats.record import format_record, parse_record
from kingcell.game.deals import deal
from kingcell.game.messages import templates
from kingcell.game.rules import Rules
from kingcell.game.validation import validate
from tests.formats.test_record import PUBLISHED, START
from tests.positions import FULL_CELLS, NO_MOVES, position

CLEAN = format_record(parse_record(START, PUBLISHED).moves)
PATIENT = "--time-limit-ms 60000"


def run(arguments, stdin, command="replay"):
    return CliRunner().invoke(main, [command, *arguments.split()], stdin, catch_exceptions=False)


@pytest.fixture
def saved(tmp_path):
    def save(text):
        (tmp_path / "start").write_text(text)
        return f"--position {tmp_path / 'start'}"

    return save


def test_the_report_says_what_each_move_cost(saved):
    state = position("QH KH ||||||||")
    lines = run(f"{saved(format_board(state))} {PATIENT}", "1a ab 1h bh").stdout.splitlines()
    assert lines[0] == "KingCell (run limit: linear, cells: 4, take-back: no)"
    assert lines[-9:] == [
        "  1. 1a    KH from column 1 to cell a",
        "  2. ab    KH from cell a to cell b  (costs 1; better: 1h. This move changed nothing but "
        "the order of the piles.)",
        "  3. 1h    QH from column 1 to its foundation",
        "  4. bh    KH from cell b to its foundation",
        "",
        "Read in the standard dialect.",
        "Won in 4 moves.",
        "Par is 3 moves.",
        f"Lesson (costs 1 in all; see move 2): {templates('lesson')['circle']}",
    ]


def test_a_better_move_is_legal_where_it_is_given():
    output = run("--deal 2 --dialect standard", "2a 1b").stdout
    first, second = (line for line in output.splitlines() if "better: " in line)
    assert validate(deal(2), first.partition("better: ")[2].partition(".")[0])
    assert "better: 1h. A♠ could have gone straight home." in second
    assert run("--deal 2 --dialect standard --moves-only", output).stdout.endswith("2a 1b\n")


def test_a_lesson_is_no_surer_than_its_steps():
    output = run("--deal 1 --game FreeCell --dialect Standard", "1a 1b 1c").stdout
    assert "(may cost " in output.partition("Lesson")[0]
    assert "Lesson (may cost " in output


def test_the_move_that_lost_is_marked(saved):
    rules = Rules("bakers_game", free_cells=0, column_count=4)
    start = saved(format_code(position("TH QH KH | QS 9H JH KC |  | QC KS |", rules)))
    output = run(f"{start} --dialect standard {PATIENT}", "23").stdout
    assert "column count: 4)" in output
    assert "(loses; better: " in output
    assert "Lost at move 1." in output


@pytest.mark.parametrize(
    ("state", "outcome"),
    [(position(NO_MOVES), "Lost from the start"), (position(FULL_CELLS), "still winnable")],
)
def test_a_game_with_no_moves_yet(state, outcome, saved):
    assert outcome in run(f"{saved(format_code(state))} {PATIENT}", format_record([])).stdout


@pytest.mark.parametrize("deal", ["10913", "ms10913 --numbering pysol", "#10,913"])
def test_a_published_solution_is_rewritten_in_full(deal):
    result = run(f"--game freecell --moves-only --deal {deal}", PUBLISHED.encode("utf-16"))
    assert result.stdout == CLEAN


def test_the_start_may_be_any_saved_position(saved):
    for text in (format_board(START, with_rules=True), format_code(START)):
        assert run(f"{saved(text)} --moves-only", PUBLISHED).stdout == CLEAN
    solvitaire = json.dumps({"tableau piles": START.columns})
    assert run(f"{saved(solvitaire)} --game freecell --moves-only", PUBLISHED).stdout == CLEAN


def test_what_the_commands_print_is_a_record():
    solved = run(f"--deal 1 {PATIENT}", None, "solve").stdout
    record = parse_record(deal(1), solved)
    assert record.state.won
    replayed = run("--deal 1", solved).stdout
    assert "Lesson" in replayed
    assert parse_record(deal(1), replayed).moves == record.moves


def test_what_is_passed_over_is_named_apart_from_the_answer():
    result = run("--deal 1 --moves-only", "My game\n1a 2b # so far")
    assert result.stdout == "# Dialect: standard\n1a 2b\n"
    assert result.stderr.splitlines() == [
        "Line 1: passed over a title: My game",
        "Line 2: passed over a remark: # so far",
    ]


@pytest.mark.parametrize(
    ("arguments", "stdin", "status", "cause"),
    [
        ("", "1a", 2, "either --deal or --position"),
        ("--deal 1 --position -", "1a", 2, "either --deal or --position"),
        ("--position -", "1a", 2, "can't both be on standard input"),
        ("--deal one", "1a", 2, "'one' is not a valid integer"),
        ("--deal -1", "1a", 1, "a joke"),
        ("--deal 1", "1a 1x", 1, "Line 1: '1x' is not a move"),
        ("--deal 1", "1a\n2a", 1, "Move 2 (2a, on line 2) fails"),
        ("--deal 1", "6a 6b", 1, "Name the dialect"),
        ("--deal 1", b"\x89PNG\r\n\x1a\n\0\0", 1, "not text"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, stdin, status, cause):
    result = run(arguments, stdin)
    assert (result.exit_code, result.stdout) == (status, "")
    assert cause in result.stderr
