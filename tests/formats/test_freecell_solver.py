"""Freecell Solver reads our boards, and we read its boards and its solutions."""

import random
import re
import textwrap
from itertools import accumulate

import pytest

from kingcell.api.app import create_app
from kingcell.api.settings import Settings
from kingcell.formats.board import format_board, parse_board
from kingcell.formats.record import parse_record
from kingcell.game.deals import deal
from kingcell.game.errors import InvalidInputError
from kingcell.game.moves import make_move
from kingcell.game.rules import GAMES, Rules
from tests.positions import FULL_CELLS, position, random_state
from tests.tools import require, run


def fc_solve(state, *options):
    rules = state.rules
    return run(
        require("fc-solve"),
        *("--stacks-num", str(len(state.columns)), "--freecells-num", str(rules.free_cells)),
        *("--sequences-are-built-by", rules.build.replace("color", "alternate_color")),
        *("--empty-stacks-filled-by", "kings" if rules.kings_only else "any"),
        *("--sequence-move", "unlimited" if rules.run_limit == "unlimited" else "limited"),
        *options,
        stdin=format_board(state, with_rules=True),
    )


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("cells", range(5))
def test_it_reads_our_boards_and_we_read_its(game, cells):
    rng = random.Random(cells)
    rules = Rules(game, free_cells=cells)
    states = [random_state(rng, rules) for _ in range(8)]
    for state in states:
        if max(map(len, state.columns)) <= 20:  # its own limit
            shown = fc_solve(state, "-p", "-t", "-s", "-i", "-mi", "1")
            seen = parse_board(re.search(r"Foundations:.*?\n\n", shown, re.DOTALL)[0], rules)
            # It sorts the cells and the columns.
            assert sorted(seen.columns) == sorted(state.columns)
            assert set(seen.cells) == set(state.cells)
            assert seen.foundations == state.foundations


@pytest.mark.parametrize("game", GAMES)
def test_its_solutions_win_through_apply(game):
    client = create_app(Settings()).test_client()
    rules = Rules(game, "stepwise", free_cells=4)
    starts = [deal(number, rules) for number in range(1, 11)]
    if game == "kingcell":
        starts.append(position(FULL_CELLS, rules))
    played = []
    for state in starts:
        output = fc_solve(state, "-l", "as", "-m", "-snx", "-mi", "50000")
        if "This game is solveable" in output:
            moves = output.partition("This game")[0].split()[1:]  # after a ruled line
            body = {"board": format_board(state), "rules": rules.as_dict(), "moves": moves}
            answer = client.post("/v1/apply", json=body).json
            assert answer.get("status") == "won", answer
            played.append(moves)
    assert len(played) >= 5
    if game == "seahaven_towers":
        assert any("10" in move for moves in played for move in moves)


@pytest.mark.parametrize(
    "rules",
    [
        Rules("freecell"),
        Rules("freecell", "unlimited", free_cells=3),
        Rules("freecell", column_count=10, free_cells=2),
        Rules("freecell", column_count=6, free_cells=8),
        Rules("bakers_game", free_cells=8, empty_column="king"),
        Rules("seahaven_towers"),
    ],
    ids=repr,
)
def test_all_that_it_prints_is_read_as_one_game(rules):
    won = 0
    for number in range(1, 6):
        start = deal(number, rules)
        extended = fc_solve(start, "-mi", "20000", "-m", "-snx")
        if "This game is solveable" not in extended:
            continue
        record = parse_record(start, extended)
        assert (record.dialect, record.state.won) == ("standard", True)
        won += 1
        for options in ("-m", "-m -sn", "-sam", "-sam -snx", "-p -t -sam", "-p -sam -sn"):
            output = fc_solve(start, "-mi", "20000", *options.split())
            assert parse_record(start, output).moves == record.moves, options
    assert won >= 3


@pytest.mark.parametrize("options", ["-sam -p -t", "-sam", "-m -sn"])
def test_a_long_solution(options):
    start = deal(23, Rules("freecell"))
    record = parse_record(start, fc_solve(start, "-to", "01ABCDE", *options.split()))
    assert (len(record.moves), record.state.won) == (1176, True)


def test_its_output_double_spaced():
    start = deal(1, Rules("freecell", column_count=6, free_cells=8))
    assert parse_record(start, fc_solve(start, "-sam").replace("\n", "\n\n")).state.won


def test_moves_under_its_display_are_not_rows():
    start = deal(1, Rules("freecell"))
    record = parse_record(start, displays(start)[0] + "4C 2D")
    assert [move.notation for move in record.moves] == ["4c", "2d"]
    assert [entry.reason for entry in record.skipped] == ["board"]


def displays(start):
    """Each position of a solution, as it is printed without -p."""
    output = fc_solve(start, "-sam")
    return re.findall(r"^.*H-\w+ C-(?s:.*?)^=+\n\n", output, re.MULTILINE)


@pytest.mark.parametrize(
    "rules",
    [
        Rules("freecell"),
        Rules("freecell", column_count=10, free_cells=2),
        Rules("freecell", column_count=6, free_cells=8),
        Rules("seahaven_towers"),
    ],
    ids=repr,
)
def test_its_display_is_the_same_position_as_with_p(rules):
    start = deal(2, rules)
    moves = parse_record(start, fc_solve(start, "-m")).moves
    states = accumulate(moves, make_move, initial=start)
    for text, state in zip(displays(start), states, strict=True):
        for pasted in (text, text.strip(), "Look:\n" + textwrap.indent(text, "  ")):
            assert parse_board(pasted, rules) == state, pasted


@pytest.mark.parametrize("squeeze", [r"(?m)^ +", r"(?<= ) +"])
def test_its_display_without_its_spacing_is_refused_unless_it_is_a_fresh_deal(squeeze):
    start = deal(2, Rules("freecell"))
    texts = [re.sub(squeeze, "", text) for text in displays(start)]
    assert parse_board(texts[0], start.rules) == start
    with pytest.raises(InvalidInputError, match="does not line up"):
        parse_board(texts[20], start.rules)


def test_its_display_of_another_game_is_refused():
    with pytest.raises(InvalidInputError, match="set column_count to 10"):
        parse_board(displays(deal(2, Rules("seahaven_towers")))[5])


def test_its_output_on_one_line():
    start = deal(24, Rules("freecell"))
    for options in (["-m"], ["-m", "-snx"]):
        assert parse_record(start, " ".join(fc_solve(start, *options).split())).state.won


def test_the_boards_that_it_prints_keep_their_cells():
    start = deal(24, Rules("freecell"))
    output = fc_solve(start, "-p", "-sam")
    boards = re.findall(r"Foundations:.*?\n\n", output, re.DOTALL)
    states = accumulate(parse_record(start, output).moves, make_move, initial=start)
    assert [parse_board(board, start.rules) for board in boards] == list(states)
