"""Python's habits: arguments are taken or refused as one would expect."""

import itertools
from xml.etree import ElementTree

import numpy as np
import pytest

import kingcell
from kingcell import InvalidInputError, Limit, Rules, State, apply, deal, legal_moves
from kingcell.game.play import MOST_MOVES

ENDING = kingcell.parse_board("Foundations: H-T C-K D-K S-K\nJH QH\nKH")


def test_a_state_draws_itself_in_a_notebook():
    assert ElementTree.fromstring(deal(1)._repr_svg_()).tag.endswith("svg")


def test_whole_numbers_may_be_numpys():
    assert deal(np.int64(617)) == deal(617)
    assert deal(np.uint32(40_000), numbering="pysol") == deal(40_000, numbering="pysol")
    rules = Rules(free_cells=np.int8(2), column_count=np.int64(6))
    assert repr(rules) == repr(Rules(free_cells=2, column_count=6))
    assert State.of(ENDING.columns, (), np.array(ENDING.foundations)) == ENDING
    for no_number in (True, np.True_, np.float64(1)):
        with pytest.raises(InvalidInputError):
            deal(no_number)


def test_apply_takes_one_move_as_it_takes_one_string():
    move = legal_moves(deal(1))[0]
    outcome = apply(deal(1), move.notation)
    assert apply(deal(1), move) == apply(deal(1), outcome.applied[0]) == outcome


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: apply(deal(1), Limit()), "moves must be a list of moves, not a Limit"),
        (lambda: apply(deal(1), None), "moves must be a list"),
        (lambda: kingcell.review(deal(1), Limit()), "moves must be a list"),
        (lambda: kingcell.solve(deal(1), Limit()), "is not a goal"),
        (lambda: kingcell.analyze(deal(1), "shortest"), "limit must be a Limit"),
        (lambda: kingcell.validate("28", deal(1)), "state must be a State"),
        (lambda: legal_moves(1), "state must be a State"),
        (lambda: kingcell.status(1), "state must be a State"),
        (lambda: kingcell.can_finish(1), "state must be a State"),
        (lambda: State.of(5), "columns must be a list"),
        (lambda: State.of([5]), "columns must be a list"),
    ],
)
def test_a_misplaced_argument_is_named(mistake, words):
    with pytest.raises(InvalidInputError, match=words):
        mistake()


@pytest.mark.parametrize(
    ("mistake", "words"),
    [
        (lambda: deal("a" + "\u0301" * 500_000 + "\u0316" * 500_000), "is not a deal"),
        (lambda: apply(deal(1), itertools.repeat("1a")), f"at most {MOST_MOVES} moves"),
        (lambda: apply(deal(1), "1a " * (MOST_MOVES + 1)), f"at most {MOST_MOVES} moves"),
        (lambda: kingcell.validate(deal(1), "1a" + " " * 99), "is not a move"),
        (lambda: State.of([["AS"] * 1000]), "over 1000 entries"),
        (lambda: State.of([], [None] * 1001), "over 1000 entries"),
        (lambda: State((("AS",) * 1000,), (), (0, 0, 0, 0)), "over 1000 entries"),
    ],
)
def test_input_past_its_limit_is_refused_unread(mistake, words, monkeypatch):
    monkeypatch.setattr("kingcell.game.deals.unicodedata", None)
    with pytest.raises(InvalidInputError, match=words):
        mistake()
