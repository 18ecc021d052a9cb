"""Boards as other programs lay them out."""

import json
from itertools import zip_longest

import pytest

from kingcell.formats.board import format_board, parse_board
from kingcell.game.deals import deal
from kingcell.game.errors import InvalidInputError
from kingcell.game.play import apply
from kingcell.game.rules import Rules
from tests.house_rules import varied_states
from tests.positions import position

FREECELL = Rules("freecell")
SEAHAVEN = Rules("seahaven_towers")
PYSOL = "Founds: H-T C-K D-K S-K\nFC: - - - -\nKH\n\nJH QH\n\n\n\n\n\n"
HOME = "Foundations: H-T C-K D-K S-J\n"
FRESH = deal(1, FREECELL)
IN_PLAY = apply(FRESH, "6a 6b 6h 6h bh 3b 3c").state


def refusal(text, rules=FREECELL):
    with pytest.raises(InvalidInputError) as error:
        parse_board(text, rules)
    [defect] = error.value.defects
    return defect.message


def lines(piles, start=""):
    return "".join(start + " ".join(pile) + "\n" for pile in piles)


def headers(state):
    return "".join(format_board(state).splitlines(keepends=True)[:2])


def rows(state, gap=""):
    return list(zip_longest(*state.columns, fillvalue=gap))


def as_pysol_writes(state):
    tops = " ".join(top for top in headers(state).split()[1:5] if top[-1] != "0")
    cells = " ".join(card or "-" for card in state.cells)
    return (tops and f"Founds: {tops}\n") + (cells and f"FC: {cells}\n") + lines(state.columns)


@pytest.mark.parametrize(
    "text", [PYSOL, PYSOL.strip(), PYSOL.replace("\n", "\r\n"), PYSOL.replace("\n", "\n\n")]
)
def test_pysols_blank_line_is_an_empty_column(text):
    state = parse_board(text, FREECELL)
    assert state.columns[:3] == (("KH",), (), ("JH", "QH"))
    assert apply(state, "3a 3h ah 1h").state.won


def test_every_board_of_pysols_is_read_as_it_was():
    for state in varied_states(400, most_cards=40):
        if state.cells:
            assert parse_board(as_pysol_writes(state), state.rules) == state


@pytest.mark.parametrize(
    "text",
    [
        "Founds: H-T C-K D-K S-J\n\nFC: -\n\nKH\n\nQH JH\n\nKS\n\nQS\n",
        "Founds: H-T C-K D-K S-J\n\nKH\n\nQH JH\n\nKS\n\nQS\n",
        HOME + "\nKH\nQH JH\nKS\nQS\n",
        HOME + "Freecells:\n\nKH\n\nQH JH\n\nKS\n\nQS\n\n",
        HOME + ": KH\n\n: QH JH\n: KS\n\n\n: QS\n",
    ],
)
def test_blank_lines_that_are_only_spacing(text):
    assert parse_board(text, FREECELL) == position("KH | QH JH | KS | QS |||||", FREECELL)


def test_a_blank_line_is_no_column_when_the_game_has_no_room_for_it():
    text = lines(FRESH.columns[:3]) + "\n" + lines(FRESH.columns[3:])
    assert parse_board(text, FREECELL) == FRESH


def test_blank_lines_that_could_be_either_are_refused():
    assert "could be empty columns" in refusal(HOME + "KH\n\nQH JH\nKS QS")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("      QH", (None, "QH", None, None)),
        ("              QH", (None, None, None, "QH")),
        ("  QH            ", ("QH", None, None, None)),
        (" QH", ("QH", None, None, None)),
        ("    QH", ("QH", None, None, None)),
        ("   -  QH", (None, "QH", None, None)),
    ],
)
def test_freecell_solver_pads_each_cell_to_four_characters(cells, expected):
    state = parse_board(f"Foundations: H-J C-K D-K S-K\nFreecells:{cells}\n: KH", FREECELL)
    assert state.cells == expected


@pytest.mark.parametrize(
    "text",
    [
        "KH QS JH\n   KS QH",
        "KH\tQS\tJH\n\tKS\tQH",
        "KH,QS,JH\n,KS,QH",
        "🂾 🂭 🂻\n  🂮 🂽",
        "Rows:\nKH QS JH\n- KS QH",
    ],
)
def test_rows_that_are_lined_up(text):
    expected = position("KH | QS KS | JH QH ||||||", FREECELL)
    assert parse_board(HOME + text, FREECELL) == expected


@pytest.mark.parametrize("cell", ["{:<4}", "{:>4}", "{:<6}", "{}\t", '"{}",'])
@pytest.mark.parametrize("indent", ["", "    "])
def test_rows_of_games_in_progress(cell, indent):
    states = [IN_PLAY, position("| KH TH | QS KS | | JH QH |||| ", FREECELL)]
    for state in states:
        table = [[cell.format(card.replace("T", "10")) for card in row] for row in rows(state)]
        text = headers(state) + "".join("".join(row) + "\n" for row in table)
        assert parse_board(indent + text.replace("\n", "\n" + indent), FREECELL) == state


def test_columns_that_are_only_indented_stay_columns():
    state = parse_board(HOME + "   KH QS JH\n   KS QH", FREECELL)
    assert state.columns[:2] == (("KH", "QS", "JH"), ("KS", "QH"))


def test_full_rows_with_no_gap_could_be_columns():
    state = apply(FRESH, "4a").state
    table = lines(rows(state))
    assert "could be rows or columns" in refusal(headers(state) + table)
    assert parse_board(headers(state) + "Rows:\n" + table, FREECELL) == state


def test_a_row_that_has_lost_its_gaps_is_refused():
    assert "'KS' has no card above it" in refusal(HOME + "Rows:\nKH QS\nJH QH KS")


def test_a_deal_on_one_line():
    cards = [card for row in rows(FRESH) for card in row if card]
    assert "could be rows or columns" in refusal(lines([cards]))
    assert "could be rows or columns" in refusal(lines([cards[:26], cards[26:]]))
    assert parse_board(lines([cards], ": "), FREECELL).columns[0] == tuple(cards)
    assert parse_board(lines([cards], "Rows: "), FREECELL) == FRESH


@pytest.mark.parametrize("start", ["", ": "])
@pytest.mark.parametrize("count", [4, 5, 6, 7])
def test_a_deal_of_fewer_columns_is_not_given_empty_ones(count, start):
    state = deal(1, Rules("freecell", column_count=count))
    text = lines(state.columns, start)
    assert f"Set column_count to {count}" in refusal(text)
    assert parse_board(text, state.rules) == state
    assert parse_board(text + ":\n", FREECELL).columns == state.columns + ((),) * (8 - count)


@pytest.mark.parametrize("count", [4, 5, 6, 7, 9, 10])
def test_the_rows_of_another_number_of_columns(count):
    state = deal(1, Rules("freecell", column_count=count))
    assert f"Set column_count to {count}" in refusal(lines(rows(state)))
    assert parse_board(lines(rows(state)), state.rules) == state


def test_patsolves_eleventh_line_is_seahavens_cells():
    state = deal(1, SEAHAVEN)
    read = parse_board(lines([*state.columns, ["2H", "6H"]]), SEAHAVEN)
    assert (read.columns, read.cells) == (state.columns, ("2H", "6H", None, None))


def test_a_ninth_line_is_not_freecells_cells():
    *columns, last = FRESH.columns
    assert "would be column 9" in refusal(lines([*columns, last[:4], last[4:]]))


def solvitaire(state, **fields):
    text = json.dumps({"tableau piles": state.columns} | fields, indent=1)
    return text.replace('"T', '"10')


def test_solvitaires_json():
    assert parse_board(solvitaire(FRESH), FREECELL) == FRESH
    assert parse_board(solvitaire(FRESH).replace('"K', '"13'), FREECELL) == FRESH
    assert parse_board(f"```json\n{solvitaire(FRESH, stock=[])}\n```", FREECELL) == FRESH
    state = deal(1, SEAHAVEN)
    assert parse_board(solvitaire(state, cells=["", "2H", "6H", ""]), SEAHAVEN) == state


@pytest.mark.parametrize("home", [[["AC", "2C"], [], [], ["AS"]], ["AC", "AS", "2C"]])
def test_solvitaires_foundations(home):
    text = solvitaire(IN_PLAY, cells=IN_PLAY.cells, foundations=home)
    assert parse_board(text, FREECELL) == IN_PLAY


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (solvitaire(FRESH, cells=["JD"]), "Pile 1: 'JD' is also in the cells."),
        (solvitaire(FRESH, stock=["JD"]), "no 'stock'"),
        (solvitaire(FRESH, cells="JD"), "cells must be a list"),
        (solvitaire(FRESH)[:-1], "not JSON"),
        (solvitaire(FRESH) * 2, "more than one deal"),
        ('{"tableau piles": [[1]]}', "Pile 1 must hold only cards"),
        ('{"tableau piles": [], "tableau piles": []}', "same key twice"),
        pytest.param('{"tableau piles": ' + "[" * 8000, "nested too deeply", id="deep"),
    ],
)
def test_bad_json_is_refused_with_its_cause(text, cause):
    assert cause in refusal(text)


THREE_LEFT = "Foundations: H-T C-K D-K S-K\n"


@pytest.mark.parametrize("label", ["Column {}:", "{}:", "col. {} :", "Stack {:02}:"])
@pytest.mark.parametrize("first", [0, 1])
def test_columns_may_be_numbered(label, first):
    text = f"9:30 am\n{THREE_LEFT}{label.format(first + 2)} KH\n{label.format(first)} JH QH"
    assert parse_board(text).columns[:4] == (("JH", "QH"), (), ("KH",), ())


def test_numbered_lines_are_rows_only_if_they_say_so():
    rows = [" ".join(filter(None, row)) for row in zip_longest(*deal(1).columns)]
    lines = [f"{number}: {row}\n" for number, row in enumerate(rows, start=1)]
    assert parse_board("Rows:\n" + "".join(lines)) == deal(1)
    assert parse_board("".join(f"Row {line}" for line in lines)) == deal(1)
    with pytest.raises(InvalidInputError, match="could be rows or columns"):
        parse_board("".join(lines))


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        ("1: JH QH\n1: KH", "Line 3: Give each column a number of its own"),
        ("1: JH QH\nKH", "Line 3: Give each column a number of its own"),
        ("1: JH QH\n9: KH", "Line 3: This would be column 9, but KingCell has 8"),
    ],
)
def test_wrong_numbers_of_columns_are_refused(columns, cause):
    with pytest.raises(InvalidInputError, match=cause):
        parse_board(THREE_LEFT + columns)
