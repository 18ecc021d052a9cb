"""Freecell Solver reads our boards, and we read its boards and its solutions."""

import random
import re
from dataclasses import asdict

import pytest

from kingcell.api.app import create_app
from kingcell.api.settings import Settings
from kingcell.formats.board import format_board, parse_board
from kingcell.game.deals import deal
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
        *options,
        stdin=format_board(state),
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
            body = {"board": format_board(state), "rules": asdict(rules), "moves": moves}
            answer = client.post("/v1/apply", json=body).json
            assert answer.get("status") == "won", answer
            played.append(moves)
    assert len(played) >= 5
    if game == "seahaven_towers":
        assert any("10" in move for moves in played for move in moves)
