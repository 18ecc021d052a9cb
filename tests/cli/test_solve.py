import json
import os
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from kingcell import solver
from kingcell.api.app import create_app
from kingcell.api.settings import Settings
from kingcell.cli import main
from kingcell.formats.board import format_board, parse_board
from kingcell.formats.code import format_code
from kingcell.game.deals import deal
from kingcell.game.play import apply
from kingcell.game.rules import Rules
from tests.positions import FULL_CELLS, NO_MOVES, position

ENDGAME = position(FULL_CELLS)
BOARD = format_board(ENDGAME)


@pytest.fixture(scope="module")
def client():
    return create_app(Settings()).test_client()


@pytest.fixture
def searches(monkeypatch):
    """The (state, goal, time) of each search, none of which is allowed to run."""
    calls = []

    def record(state, goal, limit, progress):
        calls.append((state, goal, limit.time_ms))
        return solver.Solution("unknown", (), False, 0, 0.0)

    monkeypatch.setattr(solver, "solve", record)
    return calls


def solve(arguments="", stdin=None):
    arguments = arguments.split() if isinstance(arguments, str) else arguments
    return CliRunner().invoke(main, ["solve", *arguments], stdin, catch_exceptions=False)


def test_the_printed_moves_win():
    lines = solve("--deal 1 --time-limit-ms 60000").stdout.splitlines()
    moves = [line.split()[1] for line in lines if line[3:5] == ". "]
    assert apply(deal(1), moves).state.won
    assert lines[-1] == f"Winnable in {len(moves)} moves."


def test_the_report_puts_each_move_in_words(monkeypatch):
    board = "Foundations: H-J C-K D-K S-Q\nFreecells: -\n: QH KH\n: KS\n" + ":\n" * 6
    applied = apply(parse_board(board, Rules(free_cells=1)), "1a 12 2h a1 1h 2h").applied
    solution = solver.Solution("winnable", tuple(step.move for step in applied), False, 0, 0.0)
    monkeypatch.setattr(solver, "solve", lambda *_, progress: solution)
    assert solve("--free-cells 1", board).stdout == (
        "KingCell (run limit: linear, cells: 1, take-back: no)\n"
        f"{board}\n"
        "  1. 1a    KH from column 1 to cell a\n"
        "  2. 12    QH from column 1 to column 2, onto KS\n"
        "  3. 2h    QH from column 2 to its foundation\n"
        "  4. a1    KH from cell a to column 1\n"
        "  5. 1h    KH from column 1 to its foundation\n"
        "  6. 2h    KS from column 2 to its foundation\n"
        "\nWinnable in 6 moves.\n"
    )


@pytest.mark.parametrize(
    ("board", "conclusion"),
    [
        (format_board(position(NO_MOVES)), "Unwinnable: no line of play wins under these rules."),
        ("Foundations: H-K C-K D-K S-K", "Already won."),
        ("Foundations: H-Q C-K D-K S-K\nKH", "Winnable in 1 move, the fewest possible."),
    ],
)
def test_conclusions(board, conclusion):
    result = solve("--time-limit-ms 60000", board)
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (0, conclusion)


def test_giving_up_is_not_called_a_loss(searches):
    assert solve("--deal 1").stdout.splitlines()[-1].startswith("Unknown: ")


def test_a_search_that_is_cut_short_gives_a_range_and_names_the_limit():
    printed = json.loads(solve("--deal 1 --goal shortest --max-positions 900 --json").stdout)
    assert (printed["searched"], printed["stopped_by"]) == (900, "positions")
    last = solve("--deal 1 --goal shortest --max-positions 900").stdout.splitlines()[-1]
    assert last.startswith(f"No win has under {printed['lower_bound']}; the positions ran out.")


def test_a_long_search_shows_progress_apart_from_its_answer(monkeypatch):
    monkeypatch.setattr("kingcell.cli.solve._MS_BETWEEN_LINES", 0)
    monkeypatch.setattr("kingcell.solver.limit._SECONDS_BETWEEN_POLLS", 0)
    result = solve("--deal 1 --goal shortest --max-positions 5000 --json")
    assert re.search(r"[\d,]+ positions: the shortest win has 7\d to \d\d moves\n$", result.stderr)
    assert json.loads(result.stdout)["verdict"] == "winnable"


def test_json_is_the_answer_of_the_service(client):
    printed = json.loads(solve("--deal 2 --time-limit-ms 10000 --json").stdout)
    answered = client.post("/v1/solve", json={"deal": 2, "time_limit_ms": 10_000}).json
    assert printed["verdict"] == "winnable"
    assert printed | {"elapsed_ms": 0} == answered | {"elapsed_ms": 0}


def test_options_reach_the_search(searches):
    solve("--deal 1")
    solve(
        "--deal 99999999999999999999 --numbering pysol --game bath --run-limit single --take-back "
        "--free-cells 3 --goal shortest --time-limit-ms 20000"
    )
    solve("--game freecell", BOARD)
    assert searches == [
        (deal(1), "any", 1000),
        (deal(10**20 - 1, Rules("bath", "single", True, 3), "pysol"), "shortest", 20_000),
        (position(FULL_CELLS, Rules("freecell")), "any", 1000),
    ]


def test_options_override_those_of_a_request(searches):
    request = '{"deal": 1, "goal": "shortest", "time_limit_ms": 50}'
    solve("", request)
    solve("--goal any --time-limit-ms 70", request)
    assert searches == [(deal(1), "shortest", 50), (deal(1), "any", 70)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_every_form_in_every_encoding(encoding, client, searches, tmp_path):
    converted = client.post("/v1/convert", json={"board": BOARD}).json
    texts = [
        "Partie gagnée\n" + BOARD.replace(" ", "\u00a0"),
        format_code(ENDGAME),
        json.dumps(converted["state"], indent=2),
        json.dumps({"state": converted["state"]}),
        json.dumps({"board": "Partie gagnée\n" + BOARD}, ensure_ascii=False),
        json.dumps(converted),
        f"```json\n{json.dumps(converted)}\n```",
        client.post("/v1/moves", json={"board": BOARD}).text,
    ]
    file = tmp_path / "my position.txt"
    for text in texts:
        file.write_bytes(f"\n{text}\n".replace("\n", "\r\n").encode(encoding))
        solve([str(file)])
        solve("-", file.read_bytes())
    assert searches == [(ENDGAME, "any", 1000)] * 2 * len(texts)


@pytest.mark.parametrize(
    ("arguments", "stdin", "status", "cause"),
    [
        ("", "", 1, "The board has no cards."),
        ("", BOARD.replace("QS", "QX"), 1, "Line 4: 'QX' is not a card."),
        ("", BOARD.replace("QS", "\x1b[2J"), 1, r"Line 4: '\x1b[2J' is not a card."),
        ("", "AS", 1, "There are 41 more errors."),
        ("", format_code(ENDGAME)[:-1], 1, "mistyped"),
        ("", b"\x89PNG\r\n\x1a\n\0\0", 1, "not text"),
        ("", BOARD.encode("utf-16")[:-1], 1, "not text"),
        ("", b": J\xe9", 1, "is not a card"),
        pytest.param("--deal " + "1" * 5000, None, 2, "too long", id="long deal"),
        pytest.param("", " " * 2**21, 1, "over 1 MiB", id="huge"),
        ("", '{"deal": 1,\n oops}', 1, "at line 2, column 2"),
        pytest.param("", '{"a":' * 100_000, 1, "nested too deeply", id="deep"),
        ("", '// mine\n{"deal": 1}', 1, "The input is not JSON"),
        ("", '[\n{"deal": 1}]', 1, "one object"),
        ("", '{"dael": 1}', 1, "Did you mean deal?"),
        ("", '{"columns": [[], ["ZZ"]]}', 1, "(at 'state/columns/1/0')"),
        ("--game kingcell", '{"deal": 1}', 1, "hold their own rules"),
        ("--take-back", format_code(ENDGAME), 1, "hold their own rules"),
        ("--deal 0", None, 1, "from 1 to 8589934591"),
        ("--deal 1 --game seahaven_towers --free-cells 1", None, 1, "at least 2 cells"),
        ("--deal one", None, 2, "'one' is not a valid integer"),
        ("--deal 1 -", BOARD, 2, "not both"),
        ("--numbering pysol", BOARD, 2, "only with --deal"),
        ("--deal 1 --time-limit-ms 0", None, 2, "--time-limit-ms"),
        ("1", None, 2, "write --deal 1."),
        ("ms617", None, 2, "write --deal ms617."),
        ("--deal 1 --max-positions 0", None, 2, "--max-positions"),
        ("no-such-file", None, 2, "No such file"),
        (".", None, 2, "Is a directory"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, stdin, status, cause):
    result = solve(arguments, stdin)
    assert (result.exit_code, result.stdout) == (status, "")
    assert cause in result.stderr


def test_at_a_terminal_it_does_not_wait_in_silence():
    ours, terminal = os.openpty()
    command = [sys.executable, "-c", "from kingcell.cli import main; main(['solve'])"]
    done = subprocess.run(command, stdin=terminal, capture_output=True, text=True, timeout=60)
    os.close(ours)
    os.close(terminal)
    assert done.returncode == 2
    assert "Give --deal or a file" in done.stderr
