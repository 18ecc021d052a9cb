import json
import random
import textwrap
import unicodedata

import pytest

from kingcell.formats.board import format_board, parse_board
from kingcell.formats.record import counts, format_record, parse_record
from kingcell.game.deals import deal
from kingcell.game.errors import IllegalMoveError, InvalidInputError
from kingcell.game.moves import legal_moves, make_move
from kingcell.game.play import apply
from kingcell.game.rules import Rules
from kingcell.game.validation import validate
from tests.formats.test_board import RESPELLINGS
from tests.house_rules import varied_states
from tests.positions import position

FREECELL = Rules("freecell")
START = deal(10913, FREECELL)
# The example of standard notation at freecellgamesolutions.com.
PUBLISHED = "26 76 72 72 5a 27 57 67 1b 61 41 4h 4h 41 45 34 3c 6d 5b"
MOVES = PUBLISHED.split()


def numbered(form, between):
    return between.join(form.format(*pair) for pair in enumerate(MOVES, start=1))


SPELLINGS = {
    "lines of ten": " ".join(MOVES[:10]) + "\r\n" + "\t".join(MOVES[10:]),
    "a line each": "\n\n".join(MOVES),
    "upper case": PUBLISHED.upper(),
    "commas": ", ".join(MOVES) + ".",
    "semicolons": ";".join(MOVES),
    "full stops": ". ".join(MOVES),
    "one full stop": PUBLISHED.replace("76", "76."),
    "JSON": json.dumps(MOVES, indent=2),
    "dashes": " ".join("\u2013".join(move) for move in MOVES),
    "arrows": " ".join("->".join(move) for move in MOVES),
    "numbered": numbered("{}. {}", " "),
    "numbered and wrapped": textwrap.fill(numbered("{}. {}", " "), 17),
    "a count in front": "19 moves: " + PUBLISHED,
    "numbered tightly": numbered("{}.{}", ","),
    "numbered lines": numbered("{:3}) {}", "\n"),
    "numbers in brackets": numbered("({}) {}", " "),
    "numbers with colons": numbered("{}: {}", "\n"),
    "labeled": numbered("Move {}: {}", "\n"),
    "padded numbers": numbered("{:02}. {}", "\n"),
    "widely padded numbers": numbered("{:03}: {}", "\n"),
    "a quoted mail": textwrap.indent(textwrap.fill(PUBLISHED, 30), "> "),
    "a deal number as a label": "10913: " + PUBLISHED,
    "numbered rows": f"1. {' '.join(MOVES[:10])}\n11. {' '.join(MOVES[10:])}",
    "a table": "No.,Move\n" + numbered("{},{}", "\n"),
    "a Markdown table": "| n | move |\n|---|---|\n" + numbered("| {} | {} |", "\n"),
    "a Markdown fence": f"```text\n{PUBLISHED}\n```",
    "a title": "FreeCell #10913, as solved in 1995\n=====\n" + PUBLISHED,
    "a title that holds a move": "Game 24\nDeal: 24\nSaved 2024-01-15 12:30\n" + PUBLISHED,
    "a bare deal number": "10913\n" + PUBLISHED,
    "a deal number in front": "#10913 " + PUBLISHED,
    "a deal number and a colon": "#10913: " + PUBLISHED,
    "a label in front": "FreeCell 10913: " + PUBLISHED,
    "a count": f"19 moves\n{PUBLISHED} (19 moves)\nMoves: 19",
    "remarks": PUBLISHED.replace("5a", "5a (the key move) {or 5b} # not 5c\n") + "\nCan be won!",
    "its board": format_board(START, with_rules=True) + PUBLISHED,
    "colors and a BOM": "\ufeff" + " ".join(f"\x1b[32m{move}\x1b[0m" for move in MOVES),
    "r for any cell": PUBLISHED.replace("5a", "5r").replace("1b", "1R"),
    "f for any cell": PUBLISHED.replace("5a", "5f").replace("3c", "3f"),
}
SPELLINGS |= {
    "FreeCell Pro's heading": "#10913 Attempt: 12 NumFcs=4 (FCPro - Solved)\n" + PUBLISHED,
    "a label like a board's": "Freecells: " + PUBLISHED,
    "a label on the first of many lines": "Solution: " + "\n".join(MOVES),
    "a deal on the first of many lines": "FreeCell 10913: " + "\n".join(MOVES),
    "a count above many lines": "Moves: 69\n" + "\n".join(MOVES),
    "labels in a spreadsheet": numbered('"Move","{}:","{}"', "\n"),
    "labeled steps": numbered("Step {}: {}", "\n"),
    "numbered, with full stops": numbered("{}. {}.", " "),
    "numbered, with one full stop": f"1. {' '.join(MOVES[:9])}. 10. {' '.join(MOVES[9:])}",
    "numbers with gaps": " ".join(f"{2 * at + 1}. {move}" for at, move in enumerate(MOVES[:18]))
    + "\n45. 5b",
    "lost line breaks": "# Dialect: microsoft " + PUBLISHED,
    "after the verdict": "This game is solveable. " + PUBLISHED,
    "a # in a remark": PUBLISHED.replace("5a", "5a (as in deal #1)"),
    "harmless words": "2nd try, with the 4C as key\nms10913\n"
    + PUBLISHED
    + "\nScore:45\nEnd\nbye\n50% done in 45s",
}


def refusal(text, state=START, kind=InvalidInputError, **options):
    with pytest.raises(kind) as error:
        parse_record(state, text, **options)
    return error.value


def notations(record):
    return " ".join(move.notation for move in record.moves)


def test_a_published_solution_wins_with_its_automatic_moves_spelled_out():
    record = parse_record(START, PUBLISHED)
    assert (record.dialect, record.state.won) == ("microsoft", True)
    assert apply(START, record.moves).state == record.state
    assert sum(move.target.kind == "foundation" for move in record.moves) == 52
    assert record.applied == apply(START, PUBLISHED, "microsoft").applied


@pytest.mark.parametrize("text", SPELLINGS.values(), ids=SPELLINGS)
def test_a_pasted_record_is_the_clean_one(text):
    assert parse_record(START, text)._replace(skipped=()) == parse_record(START, PUBLISHED)


@pytest.mark.parametrize("respell", ["lower case", "suit first", "1 for the Ace", "semicolons"])
def test_its_board_is_passed_over_in_any_spelling(respell):
    record = parse_record(START, RESPELLINGS[respell](format_board(START)) + PUBLISHED)
    assert (record.state.won, [entry.reason for entry in record.skipped]) == (True, ["board"])


def test_f_is_the_sixth_cell_where_there_is_one():
    assert notations(parse_record(deal(1, Rules(free_cells=5)), "1f 2r")) == "1a 2b"
    assert notations(parse_record(deal(1, Rules(free_cells=6)), "1f 2r")) == "1f 2a"


def test_microsoft_moves_the_longest_run_that_may_go():
    state = position(
        "9H KS QH JS TH | KH 9S QS JH TS | KD | KC ||||| ", Rules("freecell", "linear")
    )
    assert notations(parse_record(state, "15", "standard")) == "15"
    assert notations(parse_record(state, "15", "microsoft")).startswith("15v4 ")
    assert notations(parse_record(state, "15v2", "microsoft")) == "15v2"
    tight = position(
        "9H KS QH JS TH | KH 9S QS JH TS || KC |", Rules("freecell", None, False, 1, None, None, 4)
    )
    assert notations(parse_record(tight, "13", "microsoft")) == "13v2"


def test_microsoft_sends_nothing_home_before_the_first_move():
    state = position("KH | KS |||||||", FREECELL)
    assert notations(parse_record(state, "1a", "microsoft")) == "1a 2h ah"


def test_microsoft_sends_home_a_2_but_keeps_a_3_that_could_be_built_on():
    buried = " ".join(rank + suit for rank in "23456789TJQK" for suit in "CS")
    hearts = "KH QH JH TH 9H 8H 7H 6H 5H 4H 3H 2H AH"
    state = position(f"AC AS {buried} | {hearts} |||||||", FREECELL)
    assert notations(parse_record(state, "1a", "microsoft")) == "1a 2h 2h"


def test_microsoft_leaves_a_card_that_was_just_taken_back():
    state = position("QS KS ||||||||", Rules("freecell", take_back=True))
    assert notations(parse_record(state, "hHa", "microsoft")) == "hHa"


def test_dialects_that_agree_are_called_standard():
    assert parse_record(deal(1), "1a 2b").dialect == "standard"


def test_the_dialect_that_wins_is_preferred():
    record = parse_record(position("QH KH ||||||||", FREECELL), "1a")
    assert (record.dialect, notations(record)) == ("microsoft", "1a 1h ah")


def test_dialects_that_end_differently_must_be_named():
    [defect] = refusal("6a 6b", deal(1)).defects
    assert (defect.code, defect.path) == ("missing_field", ("dialect",))
    assert notations(parse_record(deal(1), "6a 6b", "standard")) == "6a 6b"
    assert notations(parse_record(deal(1), "# Dialect: Microsoft\n6a 6b")) == "6a 6b 6h 6h bh"
    assert parse_record(deal(1), "# Dialect: microsoft\n6a 6b", "standard").dialect == "standard"


def test_an_illegal_record_fails_where_the_further_dialect_does():
    error = refusal(PUBLISHED.replace("6d", "\n6c"), kind=IllegalMoveError)
    assert (error.index, error.code, error.params["variant"]) == (17, "cell_occupied", "named")
    assert str(error).startswith("Move 18 (6c, on line 2) fails in the microsoft dialect: ")


def test_a_named_dialect_is_the_only_one_tried():
    error = refusal(PUBLISHED, kind=IllegalMoveError, dialect="standard")
    assert "fails in the standard dialect" in str(error)


def test_a_dropped_count_is_restored_when_only_one_wins():
    state = position("JH KH QS | QH KS |||||||", FREECELL)
    assert notations(parse_record(state, "13 1h 3h 2a 2h ah 3h")) == "13v2 1h 3h 2a 2h ah 3h"


def test_a_dropped_count_is_named_when_several_win():
    state = position("TH KH QS JH | QH KS |||||||", FREECELL)
    error = refusal("15 51 15 1h 5h 5h 2h 2h 5h", state)
    assert str(error).startswith("Move 1 (15, on line 1) goes to an empty column with no count")


def test_a_failure_names_the_count_that_may_be_missing():
    state = position("JH KH QS | QH KS |||||||", FREECELL)
    error = refusal("13 1h", state, IllegalMoveError, dialect="standard")
    assert "Move 1 (13) has no count" in str(error)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no moves"),
        ("I could not solve this game.\nTotal number of states checked is 15.", "No moves could"),
        ("26 7x 72", "Line 1: '7x' is not a move"),
        ("2x\n76", "Line 1: '2x' is not a move"),
        ("26 76\n7272", "Line 2: '7272' is not a move"),
        ("26 76\nand then 72", "Line 2: 'and' is not a move"),
        ("My way to win this one is 26 76\n72", "Line 1: 'My' is not a move"),
        ("26-76-72", "'26-76-72' is not a move"),
        ("26 76\n72 wins", "Line 2: 'wins' is not a move"),
        ("26 76 (72)", "is not a move"),
        ("26 76\nundo\n72", "Line 2: 'undo' is not a move"),
        ("26\nMove a card from stack 6 to", "Line 2: 'Move' is not a move"),
        ("1,26\n2,n/a\n3,72", "Line 2: 'n/a' is not a move"),
        ("26 76 then: 72", "'then:' is not a move"),
        ("26 r6", "'r6' is not a move"),
        ("1a 2b 3c from the book", "Line 1: 'from' is not a move"),
        ("1a 3c from column 3 to cell c", "Line 1: 'from' is not a move"),
        ("1aa\n2a\n3b", "Line 1: '1aa' is not a move"),
        ("1a\n2b\nahh", "Line 3: 'ahh' is not a move"),
        ("1a\n2b\n3x oops", "Line 3: '3x' is not a move"),
        ("1a\n2b\nthen 3cc", "Line 3: 'then' is not a move"),
        ("1a2b\n3c", "Line 1: '1a2b' is not a move"),
        ("Start with 1a\n2b", "Line 1: 'Start' is not a move"),
        ("Opening 26 76: 72", "Line 1: 'Opening' is not a move"),
        ("26\nLost at move 1, so play 5a", "Line 2: 'so' is not a move"),
        ("1. 26 76. 72", "Line 1: '76.' could be a move or a move's number"),
        ("Moves: 26\n76\n72", "Line 1: '26' could be a move or the number of moves"),
        ("Dialect: pysol\n26", "'pysol' is not a dialect"),
    ],
)
def test_nothing_that_could_be_a_move_is_skipped(text, cause):
    assert cause in str(refusal(text))


@pytest.mark.parametrize(
    "text", ["Column 0 -> Freecell 0", "KH to temp", "<moves><m>KH</m></moves>"]
)
def test_a_form_that_is_not_read_is_quoted(text):
    message = str(refusal(f"\n{text}\n{text}"))
    assert "Line 2" in message
    assert repr(text) in message
    assert "standard notation" in message


def test_a_move_with_a_slip_is_played_or_refused_wherever_it_stands():
    rng = random.Random(1)
    moves = ["1a", "2b", "3c", "4d"]
    for _ in range(500):
        at, place = rng.choice([0, 1, 3]), rng.randrange(3)
        typed = moves.copy()
        typed[at] = moves[at][:place] + rng.choice("1279abhqxz/)+") + moves[at][place:]
        text = rng.choice(["\n", " ", ", "]).join(typed)
        try:
            record = parse_record(deal(1), text, "standard")
        except (InvalidInputError, IllegalMoveError):
            continue
        assert len(record.moves) == len(moves), text


def test_all_that_is_passed_over_is_listed():
    text = f"My game\n{format_board(START)}Solution: 26 (a good start) 76 # or 5a\n\nThat is all"
    record = parse_record(START, f"# Dialect: standard\n{text}\n# Dialect: microsoft")
    assert [(entry.line, entry.text, entry.reason) for entry in record.skipped] == [
        (2, "My game", "title"),
        (3, "Foundations: H-0 C-0 D-0 S-0", "board"),
        (13, "Solution:", "title"),
        (13, "(a good start)", "remark"),
        (13, "# or 5a", "remark"),
        (15, "That is all", "remark"),
        (16, "# Dialect: microsoft", "remark"),
    ]
    assert (len(record.moves), record.dialect) == (2, "standard")


def test_a_line_of_prose_is_listed_once_and_whole():
    record = parse_record(deal(1), "KingCell (four cells)\n1a\nWinnable in 73 moves.")
    assert record.skipped == (
        (1, "KingCell (four cells)", "title"),
        (3, "Winnable in 73 moves.", "remark"),
    )


def test_the_list_is_bounded_and_prefers_remarks_to_boards():
    text = "1a\n" + ": KS\nab\n: KS\nba\n" * 100 + "# \x07" + "x" * 500
    *boards, remark, more = parse_record(deal(1), text).skipped
    assert (len(boards), more) == (98, (198, "102 more", "more"))
    assert remark == (402, "# \ufffd" + "x" * 76 + "…", "remark")


def test_combining_marks_are_normalized_only_in_short_slices(monkeypatch):
    lengths = []
    normalize = unicodedata.normalize
    monkeypatch.setattr(
        unicodedata,
        "normalize",
        lambda form, text: lengths.append(len(text)) or normalize(form, text),
    )
    assert refusal("a" + "\u0301" * 25_000 + "\u0316" * 25_000).defects[0].code == "too_long"
    assert not lengths
    assert "No moves" in str(refusal("a" + "\u0301" * 4000 + "\u0316" * 4000))
    assert max(lengths) <= 64


def test_the_search_for_dropped_counts_is_bounded(monkeypatch):
    tried = []
    monkeypatch.setattr(counts, "_MOST_TRIES", 500)
    monkeypatch.setattr(counts, "validate", lambda *given: tried.append(1) or validate(*given))
    state = position(
        "KH QH JH TH 9H ||||||||||", Rules("bakers_game", "unlimited", column_count=10)
    )
    refusal("15 51 " * 1000 + "8h " * 5, state, IllegalMoveError)
    assert len(tried) == 500


RUNS = parse_board(
    "Foundations: H-9 C-9 D-9 S-9\nFreecells: KH KD KC KS\n"
    ": TH QS JD\n: QH JC TS\n: QC JH TC\n: QD JS TD",
    FREECELL,
)


def test_freecell_pro_moves_no_more_cards_than_the_cells_allow():
    record = parse_record(RUNS, "15 16")
    assert (record.dialect, record.state.won) == ("freecell_pro", True)
    assert notations(record).startswith("15 2h ")
    assert not parse_record(RUNS, "15 16", "standard").state.won
    state = position("9H KS QH JS TH | KH 9S QS JH TS |||||||", Rules("freecell", free_cells=1))
    assert notations(parse_record(state, "15", "freecell_pro")) == "15v2"


def test_freecell_pro_does_not_make_an_unfinished_record_unclear():
    state = position("9H KS QH JS TH | KH 9S QS JH TS |||||||", Rules("freecell", free_cells=1))
    assert notations(parse_record(state, "15 5a 56", "freecell_pro")) == "15v2 5a 56"
    assert parse_record(state, "15 5a 56").dialect == "microsoft"


def test_the_limit_counts_automatic_moves():
    length = len(parse_record(START, PUBLISHED).moves)
    assert parse_record(START, PUBLISHED, max_moves=length).state.won
    assert refusal(PUBLISHED, max_moves=length - 1).defects[0].code == "too_long"
    assert refusal(PUBLISHED, max_moves="9").defects[0].path == ("max_moves",)
    assert refusal("11 " * 20, max_moves=19).defects[0].code == "too_long"


@pytest.mark.parametrize(
    "padding",
    [
        "\n" * 250_000,
        "a " * 60_000,
        "1." * 199_000,
        "# " * 200_001,
        "# long enough to pass 4 MiB\n" * 150_000,
        "# \ufdfa\n" * 130_000,
    ],
    ids=["lines", "words", "numbers", "one line", "bytes", "bytes once normalized"],
)
def test_a_huge_text_is_refused_unread(padding):
    assert refusal(f"{PUBLISHED}\n{padding}").defects[0].code == "too_long"


def test_a_game_is_written_in_lines_of_ten():
    applied = apply(deal(1), "1a" + " ab ba" * 5).applied
    assert format_record(applied) == "# Dialect: standard\n1a ab ba ab ba ab ba ab ba ab\nba\n"


def test_a_first_move_from_the_tenth_column_is_not_a_number():
    state = position("KH QH ||||||||| JH |", Rules("seahaven_towers"))
    assert notations(parse_record(state, "01. 1a.", "standard")) == "01 1a"


def test_a_game_may_be_given_as_notation():
    assert format_record("1a  2b") == format_record(["1a", "2b"]) == "# Dialect: standard\n1a 2b\n"


@pytest.mark.parametrize("moves", [["1x"], [None], apply(START, "1a")])
def test_only_moves_are_written(moves):
    with pytest.raises(InvalidInputError, match=r"not a move|must be a Move"):
        format_record(moves)


def test_any_game_reads_back_as_it_was_played():
    rng = random.Random(1)
    for start in varied_states(200):
        state, moves = start, []
        while len(moves) < rng.randrange(60) and (legal := legal_moves(state)):
            moves.append(rng.choice(legal))
            state = make_move(state, moves[-1])
        assert parse_record(start, format_record(moves))[:3] == (tuple(moves), "standard", state)


@pytest.mark.parametrize(
    ("form", "doubtful"),
    [
        ("Version 2.1b\n{}", "Version 2.1b"),
        ("First free the 4c\n{}", "First free the 4c"),
        ("add\n{}", "add"),
        ("Moves: 71\n{}", "Moves: 71"),
    ],
)
def test_what_only_looks_like_a_move_is_passed_over_if_the_game_is_won_without_it(form, doubtful):
    moves = PUBLISHED.split()
    record = parse_record(START, form.format("\n".join(moves)))
    assert record.moves == parse_record(START, PUBLISHED).moves
    assert [entry.text for entry in record.skipped] == [doubtful]
    with pytest.raises(InvalidInputError, match="Line 1"):
        parse_record(START, form.format("\n".join(moves[:5])))


@pytest.mark.parametrize(
    "title",
    [
        *("#10913 Cave route", "Gave up twice", "Be careful here", "24 hours later"),
        *("FreeCell deal 10913:", "Game 10,913", "Solution to FreeCell #10913"),
    ],
)
def test_a_title_may_have_words_that_spell_moves(title):
    record = parse_record(START, f"{title}\n{PUBLISHED}\nAh well, 19 steps")
    assert record.moves == parse_record(START, PUBLISHED).moves
    assert record.skipped == ((1, title, "title"), (3, "Ah well, 19 steps", "remark"))


def test_a_word_such_as_cave_is_no_move_in_an_unfinished_game_either():
    assert notations(parse_record(deal(1), "Gave up twice\n1a 2b\nDave agrees")) == "1a 2b"
