import pytest

from kingcell.game.deals import deal
from kingcell.game.errors import IllegalMoveError, InvalidInputError
from kingcell.game.notation import MoveRequest, parse_move
from kingcell.game.piles import CELLS, COLUMNS, Pile
from kingcell.game.rules import Rules
from kingcell.game.validation import validate
from tests.positions import FULL_CELLS, position

FULL = position(FULL_CELLS)
STEPWISE = position(FULL_CELLS, Rules(run_limit="stepwise"))
TAKE_BACK = position(FULL_CELLS, Rules(take_back=True))


@pytest.mark.parametrize(
    ("state", "move", "code", "words"),
    [
        (position("||||||||"), "9a", "game_over", "already won"),
        (FULL, "91", "no_such_pile", "no column 9"),
        (FULL, MoveRequest("column", -1, COLUMNS[0]), "no_such_pile", "no column 0"),
        (FULL, MoveRequest("column", 1, Pile("cell", 7)), "no_such_pile", "no cell 8"),
        (deal(1, Rules(free_cells=2)), "1c", "no_such_pile", "no cell c"),
        (deal(1, Rules(free_cells=0)), MoveRequest("cell", card="6S"), "no_such_pile", "no cells"),
        (FULL, "55", "same_pile", "different pile"),
        (FULL, "hSh", "same_pile", "different pile"),
        (FULL, "hS1", "take_back_not_allowed", "can't leave"),
        (FULL, MoveRequest("column", 0, card="8S"), "take_back_not_allowed", "can't leave"),
        (FULL, "51", "empty_source", "column 5"),
        (deal(1, Rules(take_back=True)), "hSa", "empty_source", "spades foundation"),
        (FULL, MoveRequest("column", 1, COLUMNS[0], card="JC"), "card_not_there", "JC"),
        (FULL, MoveRequest("column", 1, cards=("JH",)), "card_not_there", "not JH"),
        (FULL, MoveRequest("column", 1, cards=("JH", "TH"), card="TH"), "card_not_there", "TH"),
        (FULL, MoveRequest("column", 1, CELLS[0], cards=("JS", "TS")), "card_not_there", "JS TS"),
        (TAKE_BACK, MoveRequest("column", 0, card="7S"), "card_not_there", "7S"),
        (FULL, "15v4", "card_not_there", "4 cards"),
        (FULL, MoveRequest("column", 4, card="KC"), "not_a_run", "JC does not build on KC"),
        (FULL, MoveRequest("cell", card="JH"), "one_card_only", "a cell"),
        (FULL, "1hv2", "one_card_only", "a foundation"),
        (FULL, "1a", "cell_occupied", "QH is already in cell a"),
        (FULL, MoveRequest("cell", card="TH"), "cell_occupied", "Every cell"),
        (FULL, "15", "king_required", "Only a King can fill an empty column."),
        (FULL, "13", "wrong_rank", "TH can't go on TC, which takes a 9."),
        (FULL, "1h", "wrong_rank", "is 9H, not TH"),
        (
            position("KS | KH |||||||"),
            MoveRequest("foundation", 0, card="KS"),
            "wrong_rank",
            "comp",
        ),
        (position("KS | KH |||||||"), MoveRequest("foundation", 2, card="KS"), "wrong_suit", "hea"),
        (position("QS | KH | KS ||||||", Rules("bakers_game")), "12", "wrong_suit", "only hearts"),
        (position("QS | KH | KS ||||||", Rules("freecell")), "13", "wrong_color", "a red card"),
        (STEPWISE, "12", "run_too_long", "Only one card"),
    ],
)
def test_refusals(state, move, code, words):
    with pytest.raises(IllegalMoveError, match=words) as refusal:
        validate(state, move)
    assert refusal.value.code == code
    assert refusal.value.max_run == (1 if code == "run_too_long" else None)


def test_a_move_between_columns_takes_as_many_cards_as_fit():
    assert validate(FULL, "12").cards == ("JH", "TH")


def test_into_an_empty_column_means_one_card_or_the_kings_run():
    text = "JS KS QH | KH QS |||||||"
    assert validate(position(text), "13").notation == "13v2"
    assert validate(position(text, Rules("freecell")), "13").cards == ("QH",)
    assert validate(position(text, Rules("freecell")), "13V2").cards == ("KS", "QH")


def test_a_cell_with_no_index_is_the_first_empty_one():
    state = position("JS | KS ||||||| QS")
    assert validate(state, MoveRequest("cell", card="KS")).notation == "2b"


@pytest.mark.parametrize(
    ("text", "same_as"),
    [("105", "05"), ("d10", "d0"), ("110", "10"), ("10h", "0h"), (" HS3 ", "hs3"), ("3A", "3a")],
)
def test_spellings_of_notation(text, same_as):
    assert parse_move(text) == parse_move(same_as)


def test_ten_alone_is_from_the_first_column_to_the_tenth():
    assert parse_move("10") == MoveRequest("column", 9, COLUMNS[0])


@pytest.mark.parametrize("text", ["", "1", "h3", "1e", "12v", "12v0", "123", "1 2", "\u0661\u0662"])
def test_unreadable_notation(text):
    with pytest.raises(InvalidInputError, match="is not a move"):
        parse_move(text)
