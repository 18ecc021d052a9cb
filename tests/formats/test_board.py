import re
import unicodedata

import pytest

from kingcell.formats.board import format_board, parse_board
from kingcell.game.cards import SUIT, SUIT_NAMES
from kingcell.game.deals import deal
from kingcell.game.errors import InvalidInputError
from kingcell.game.rules import GAMES, Rules
from tests.house_rules import varied_states
from tests.positions import FULL_CELLS, position

BOARD = """\
Foundations: H-8 C-8 D-8 S-8
Freecells: QH QC QD JS
: 9S JH TH
: 9H QS
: 9C KH KC JC TC
: 9D KD KS JD TD TS
:
:
:
:
"""
DEAL_1_ROWS = """\
JD 2D 9H JC 5D 7H 7C 5H
KD KC 9S 5S AD QC KH 3H
2S KS 9D QD JS AS AH 3C
4C 5C TS QH 4H AC 4D 7S
3S TD 4S TH 8H 2C JH 7D
6D 8S 8D QS 6C 3D 8C TC
6S 9C 2H 6H
"""
RANK_WORDS = "ace two three four five six seven eight nine ten jack queen king"


def each_card(replacement):
    return lambda text: re.sub(r"\b([2-9ATJQK])([CDHS])\b", replacement, text)


def symbols(marks):
    by_suit = dict(zip("CDHS", marks, strict=True))
    return lambda text: re.sub(r"(?<=[2-9ATJQK])[CDHS]|[CDHS](?=-)", lambda m: by_suit[m[0]], text)


def picture(card):
    rank, suit = RANK_WORDS.split()["A23456789TJQK".index(card[0])], SUIT_NAMES[SUIT[card]]
    return unicodedata.lookup(f"playing card {rank} of {suit}")


def reordered(order):
    return lambda text: "\n".join(order(*text.split("\n", 2)))


RESPELLINGS = {
    "lower case": str.lower,
    "upper case": str.upper,
    "10 for ten": lambda text: text.replace("T", "10"),
    "1 for the Ace": lambda text: text.replace("A", "1"),
    "suit first": each_card(r"\2\1"),
    "suit first, with 10": lambda text: each_card(r"\2\1")(text).replace("T", "10"),
    "suit symbols": symbols("♣♦♥♠"),
    "outlined symbols": symbols("♧♢♡♤"),
    "emoji": symbols([mark + "\ufe0f" for mark in "♣♦♥♠"]),
    "stars for empty cells": lambda text: text.replace(" -", " *"),
    "typeset dashes": lambda text: text.replace("-", "\u2013"),
    "commas": lambda text: text.replace(" ", ", "),
    "semicolons": lambda text: text.replace(" ", ";"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "zero-width spaces": lambda text: text.replace(" ", " \u200b"),
    "a spreadsheet's export": lambda text: re.sub(r"\S+", r'"\g<0>",', text) + ",,,\n",
    "indented and padded": lambda text: "  " + text.replace("\n", "  \n  "),
    "no space after the colon": lambda text: text.replace(": ", ":"),
    "a space before the colon": lambda text: text.replace(":", " :"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "Unicode line ends": lambda text: text.replace("\n", "\u2028"),
    "no last line end": str.rstrip,
    "a BOM": lambda text: "\ufeff" + text,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "comments": lambda text: "# AS dealt: KH\n" + text.replace("\n", " # 2C\n"),
    "a title": lambda text: "KingCell deal #1\n=====\nSaved: 5 May\n" + text,
    "a title like a header": lambda text: "FreeCell: game 11982\n" + text,
    "a Markdown fence": lambda text: f"```text\n{text}```\n",
    "headers swapped": reordered(lambda homes, cells, columns: (cells, homes, columns)),
    "headers last": reordered(lambda homes, cells, columns: (columns, homes, cells)),
    "Unicode's playing cards": each_card(lambda card: picture(card[0])),
    "colors": each_card("\x1b[1;31m\\g<0>\x1b(B\x1b[m"),
    "colors in a pager": each_card(r"^[[38;5;196m\g<0>^[[0m"),
    "empty columns left off": lambda text: text.rstrip(":\n"),
}


def refusal(text, rules=None):
    with pytest.raises(InvalidInputError) as error:
        parse_board(text, rules or Rules())
    return error.value.defects


def test_a_board_is_written_in_freecell_solvers_layout():
    assert format_board(position(FULL_CELLS)) == BOARD
    assert format_board(deal(1)).startswith("Foundations: H-0 C-0 D-0 S-0\nFreecells: - - - -\n")


def test_round_trip_under_every_rule():
    for state in varied_states(600):
        assert parse_board(format_board(state), state.rules) == state
        assert parse_board(format_board(state, with_rules=True)) == state


def test_a_won_board():
    assert parse_board("Foundations: H-K C-K D-K S-K").won


@pytest.mark.parametrize("respell", RESPELLINGS.values(), ids=RESPELLINGS)
def test_a_pasted_board_is_the_clean_one(respell):
    for state in [deal(1), *varied_states(20)]:
        assert parse_board(respell(format_board(state)), state.rules) == state
        assert parse_board(respell(format_board(state, with_rules=True))) == state


@pytest.mark.parametrize(
    ("header", "spellings"),
    [
        ("Freecells", ["FC", "Freecell", "Free cells"]),
        ("Foundations", ["Foundation", "Founds", "Found", "Decks", "Deck"]),
    ],
)
def test_other_names_of_the_headers(header, spellings):
    for spelling in spellings:
        assert parse_board(BOARD.replace(header, spelling)) == position(FULL_CELLS)


def test_a_foundation_may_be_its_top_card():
    assert parse_board(BOARD.replace("H-8 C-8", "8H C8")) == position(FULL_CELLS)


@pytest.mark.parametrize("title", ["", "Deal 1\n"])
def test_colons_and_headers_are_optional(title):
    assert parse_board(title + "\n".join(map(" ".join, deal(1).columns))) == deal(1)


def test_lines_in_the_shape_of_a_deal_are_rows():
    assert parse_board(DEAL_1_ROWS) == deal(1)


@pytest.mark.parametrize("game", GAMES)
def test_rows_of_every_game(game):
    state = deal(7, Rules(game))
    rows = [[card for column in state.columns for card in column[n : n + 1]] for n in range(8)]
    cells = " ".join(card or "-" for card in state.cells)
    assert parse_board("\n".join([f"FC: {cells}", *map(" ".join, rows)]), state.rules) == state


def test_colons_always_mean_columns():
    lines = DEAL_1_ROWS.splitlines()
    state = parse_board("\n".join(": " + line for line in lines))
    assert state.columns == (*(tuple(line.split()) for line in lines), ())


def test_the_rules_decide_how_many_empty_cells_there_are():
    rules = Rules(free_cells=1)
    assert parse_board(format_board(deal(1)), rules) == deal(1, rules)


@pytest.mark.parametrize(
    ("old", "new", "code", "message"),
    [
        ("9H QS", "9H QX", "invalid_card", "Line 4: 'QX' is not a card."),
        ("9H QS", "9HQS", "invalid_card", "Line 4: '9HQS' is not a card."),
        ("9H QS", "9H - QS", "invalid_card", "Line 4: '-' is not a card."),
        ("QH QC", "11H QC", "invalid_card", "Line 2: '11H' is not a card."),
        ("9H QS", "9H th", "duplicate_card", "Line 4: 'th' is also on line 3."),
        ("9H QS", "8H QS", "duplicate_card", "Line 4: '8H' is also on its foundation, on line 1."),
        ("9H QS", "9H", "missing_card", "QS is missing."),
        ("C-8", "C-X", "invalid_board", "Line 1: 'C-X' is not a foundation."),
        ("C-8", "H-8", "invalid_board", "Line 1: 'H-8' repeats a suit."),
        ("Freecells:", "Freecells: -", "too_many_cells", "Line 2: 'JS' has no cell"),
        (" QD JS", "\nFC: QD JS", "invalid_board", "Line 3: Line 2 already has the cells."),
        (" TS\n", "\n:\n:\n:\n:\n: TS\n", "wrong_column_count", "Line 11: 'TS' would be column 9"),
        (" TS\n", " TS\nGood luck\n", "invalid_card", "Line 7: 'Good' is not a card."),
    ],
)
def test_a_fault_is_named_with_its_line_and_token(old, new, code, message):
    first = refusal(BOARD.replace(old, new))[0]
    assert (first.code, first.message[: len(message)]) == (code, message)


def test_lines_count_as_in_an_editor():
    text = "Title\r\n\r\n# note\r\n" + BOARD.replace("QS", "Q5")
    assert [defect.message[:12] for defect in refusal(text)] == ["Line 7: 'Q5'", "QS is missin"]


def test_a_first_column_that_passes_for_a_title_is_named():
    defects = refusal("9H QX\n" + BOARD.replace(": 9H QS\n", ""))
    assert defects[0].message.startswith("Line 1: '9H QX'")


def test_another_games_board_is_not_read_as_kingcell():
    [defect] = refusal(format_board(deal(1, Rules("seahaven_towers"))))
    assert "name it in the rules" in defect.message


@pytest.mark.parametrize("text", ["", " \n", "# nothing"])
def test_no_board(text):
    assert refusal(text)[-1].message == "The board has no cards."


@pytest.mark.parametrize("text", ["hello", "KH to temp", "<card>KH</card>"])
def test_a_form_that_is_not_read_is_quoted(text):
    [defect] = refusal(f"\n{text}\n{text}")
    assert defect.message.startswith(f"Line 2: No cards could be read, from {text!r} on. A board")


def test_the_size_limit_counts_bytes():
    room = 8192 - len(BOARD) - 1
    assert parse_board(BOARD + "#" + "x" * room) == position(FULL_CELLS)
    assert [defect.code for defect in refusal(BOARD + "#" + "x" * (room - 1) + "é")] == ["too_long"]


def test_unicodes_cards_need_no_spaces():
    assert parse_board("Foundations: H-T C-K D-K S-K\n🂾🂽🂻").columns[0] == ("KH", "QH", "JH")


def test_unicodes_knight_is_named():
    assert "Knight" in refusal("Foundations: H-T C-K D-K S-K\n🂾 🂼 🂻")[0].message


def test_the_rules_line_is_last_and_has_the_keys_of_json():
    state = position(FULL_CELLS, Rules("freecell", build="suit"))
    line = "# Rules: game=freecell run_limit=stepwise take_back=false free_cells=4 build=suit\n"
    assert format_board(state, with_rules=True) == BOARD + line
    assert parse_board(BOARD + line, state.rules) == state


def test_a_rules_line_may_be_short_and_anywhere():
    state = parse_board("Rules: game=freecell, take_back=True\n" + BOARD)
    assert state.rules == Rules("freecell", take_back=True)


def test_a_remark_about_rules_is_only_a_comment():
    assert parse_board("# Rules: as in FreeCell\n" + BOARD).rules == Rules()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("game=freecell", "with game=freecell, but game=kingcell was also given"),
        ("gmae=freecell", "'gmae' is not a rule"),
        ("free_cells=9", "from 0 to 8"),
        ("free_cells=4 free_cells=3", "set twice"),
    ],
)
def test_a_rules_line_is_never_ignored(settings, cause):
    [defect] = refusal(f"{BOARD}# Rules: {settings}")
    assert defect.message.startswith("Line 11: ")
    assert cause in defect.message
