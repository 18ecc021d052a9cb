import pickle
from contextlib import suppress
from itertools import product
from typing import get_args

import pytest

from kingcell.game.deals import deal
from kingcell.game.errors import IllegalMoveError, InvalidInputError, RefusalCode
from kingcell.game.messages import params_by_code, templates
from kingcell.game.moves import legal_moves
from kingcell.game.notation import MoveRequest, parse_move
from kingcell.game.piles import CELLS, COLUMNS, FOUNDATIONS, Pile, cards_in
from kingcell.game.rules import Rules
from kingcell.game.validation import validate
from tests.house_rules import varied_states
from tests.positions import FULL_CELLS, position

FULL = position(FULL_CELLS)
STEPWISE = position(FULL_CELLS, Rules(run_limit="stepwise"))
TAKE_BACK = position(FULL_CELLS, Rules(take_back=True))
ACE = position("KC QC JC TC 9C 8C 7C 6C 5C 4C 3C 2C AC | KS |||||||")
NINE = position("KS | KH QH JH TH 9H |||||||")

REFUSED = [
    (position("||||||||"), "9a", "game_over", "already won"),
    (FULL, "91", "no_such_pile", "no column 9"),
    (FULL, MoveRequest("column", -1, COLUMNS[0]), "no_such_pile", "no column 0"),
    (FULL, MoveRequest("column", 1, Pile("cell", 8)), "no_such_pile", "no cell 9"),
    (deal(1, Rules(free_cells=2)), "1c", "no_such_pile", "no cell c"),
    (deal(1, Rules(free_cells=0)), MoveRequest("cell", card="6S"), "no_such_pile", "no cells"),
    (FULL, "55", "same_pile", "different pile"),
    (FULL, "hSh", "same_pile", "different pile"),
    (FULL, "hS1", "take_back_not_allowed", "can't leave"),
    (FULL, MoveRequest("column", 0, card="8S"), "take_back_not_allowed", "can't leave"),
    (FULL, "51", "empty_source", "column 5"),
    (deal(1, Rules(take_back=True)), "hSa", "empty_source", "spades foundation"),
    (FULL, MoveRequest("column", 1, COLUMNS[0], card="JC"), "card_not_there", "J♣"),
    (FULL, MoveRequest("column", 1, cards=("JH",)), "card_not_there", "not J♥"),
    (FULL, MoveRequest("column", 1, cards=("JH", "TH"), card="TH"), "card_not_there", "10♥"),
    (FULL, MoveRequest("column", 1, CELLS[0], cards=("JS", "TS")), "card_not_there", "J♠ 10♠"),
    (TAKE_BACK, MoveRequest("column", 0, card="7S"), "card_not_there", "7♠"),
    (FULL, "15v4", "card_not_there", "4 cards"),
    (FULL, MoveRequest("column", 4, card="KC"), "not_a_run", "J♣ does not build on K♣"),
    (FULL, MoveRequest("cell", card="JH"), "one_card_only", "a cell"),
    (FULL, "1hv2", "one_card_only", "a foundation"),
    (FULL, "1a", "cell_occupied", "Q♥ is already in cell a"),
    (FULL, MoveRequest("cell", card="TH"), "cell_occupied", "Every cell"),
    (FULL, "15", "king_required", "Only a King can fill an empty column."),
    (FULL, "13", "wrong_rank", "10♥ can't go on 10♣, which takes a 9."),
    (FULL, "1h", "wrong_rank", "is 9♥, not 10♥"),
    (
        position("KS | KH |||||||"),
        MoveRequest("foundation", 0, card="KS"),
        "wrong_rank",
        "comp",
    ),
    (position("KS | KH |||||||"), MoveRequest("foundation", 2, card="KS"), "wrong_suit", "hea"),
    (position("QS | KH | KS ||||||", Rules("bakers_game")), "12", "wrong_suit", "only hearts"),
    (
        position("QS | KH | KS ||||||", Rules("freecell")),
        "13",
        "wrong_color",
        "only diamonds or hearts",
    ),
    (STEPWISE, "12", "run_too_long", "only 1 can move"),
    (ACE, "21", "wrong_rank", "K♠ can't go on A♣: nothing builds on an Ace."),
    (NINE, "12", "wrong_rank", "K♠ can't go on 9♥, which takes an 8."),
]


def refusal_of(state, move):
    with pytest.raises(IllegalMoveError) as refusal:
        validate(state, move)
    return refusal.value


@pytest.mark.parametrize(("state", "move", "code", "words"), REFUSED)
def test_refusals(state, move, code, words):
    refusal = refusal_of(state, move)
    assert refusal.code == code
    assert words in refusal.message
    assert refusal.max_run == (1 if code == "run_too_long" else None)


def test_every_sentence_is_used_and_comes_with_the_params_listed_for_it():
    seen = {}
    for state, move, code, _ in REFUSED:
        params = refusal_of(state, move).params
        seen[".".join(filter(None, [code, params.get("variant")]))] = set(params)
    assert seen == {key: set(names) for key, names in params_by_code(templates("refusal")).items()}
    assert {key.split(".")[0] for key in seen} == set(get_args(RefusalCode))


@pytest.mark.parametrize(
    ("state", "move", "params"),
    [
        (FULL, "13", {"variant": "column", "card": "TH", "base": "TC", "rank": 9}),
        (FULL, "1a", {"variant": "named", "blocker": "QH", "target": CELLS[0]}),
        (STEPWISE, "12", {"max_run": 1, "count": 2}),
    ],
)
def test_params_keep_the_plain_form_even_through_a_pickle(state, move, params):
    assert pickle.loads(pickle.dumps(refusal_of(state, move))).params == params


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


@pytest.mark.parametrize("text", ["", "1", "h3", "1i", "12v", "12v0", "123", "1 2", "\u0661\u0662"])
def test_unreadable_notation(text):
    with pytest.raises(InvalidInputError, match="is not a move"):
        parse_move(text)


def test_under_house_rules_a_move_is_accepted_exactly_when_it_is_listed():
    for state in varied_states(150):
        piles = [*COLUMNS[: len(state.columns)], *CELLS[: len(state.cells)], *FOUNDATIONS]
        accepted = set()
        for source, target in product(piles, piles):
            for size in range(1, len(cards_in(state, source)[:13]) + 1):
                with suppress(IllegalMoveError):
                    accepted.add(validate(state, MoveRequest(*target, source, size=size)))
        assert accepted == set(legal_moves(state))
        assert all(validate(state, move.notation) == move for move in accepted)
