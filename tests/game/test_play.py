import pytest

from kingcell.game.autoplay import can_finish
from kingcell.game.deals import deal
from kingcell.game.errors import IllegalMoveError, InvalidInputError
from kingcell.game.moves import legal_moves
from kingcell.game.play import apply
from kingcell.game.rules import Rules
from tests.positions import FINISHABLE, UNSAFE_NINE, UNSAFE_SEVEN, position


def record(outcome):
    return [(move.notation, auto) for move, auto in outcome.applied]


def test_autoplay_follows_each_move_and_its_record_replays():
    outcome = apply(deal(1), ["6a", "6b"], "safe")
    assert record(outcome) == [
        ("6a", False),
        ("6b", False),
        ("6h", True),
        ("6h", True),
        ("bh", True),
    ]
    assert apply(deal(1), [move for move, _ in outcome.applied]).state == outcome.state


def test_a_refusal_names_the_index_among_the_given_moves():
    with pytest.raises(IllegalMoveError) as refusal:
        apply(deal(1), "6a 6b 6a", "safe")
    assert (refusal.value.index, refusal.value.code) == (2, "cell_occupied")


def test_autoplay_finishes_a_game_that_only_needs_foundation_moves():
    assert can_finish(position(FINISHABLE))
    outcome = apply(position(FINISHABLE), [], "safe")
    assert (outcome.state.won, len(outcome.applied), can_finish(outcome.state)) == (True, 8, False)


def test_finishing_plays_cards_that_are_not_safe_by_rank():
    state = position("KS QS JS TS 9S QH | KH |||||||")
    assert apply(state, [], "safe").state.won


def test_autoplay_leaves_a_card_that_is_still_needed():
    assert "2h" not in dict(record(apply(position(UNSAFE_NINE), [], "safe")))


def test_take_back_makes_fewer_cards_safe():
    one_way = position(UNSAFE_SEVEN, Rules("freecell", free_cells=0))
    two_way = position(UNSAFE_SEVEN, Rules("freecell", take_back=True, free_cells=0))
    assert ("1h", True) in record(apply(one_way, [], "safe"))
    assert record(apply(two_way, [], "safe")) == []


def test_no_autoplay_follows_a_take_back():
    state = position(FINISHABLE, Rules(take_back=True))
    assert record(apply(state, ["hSa"], "safe")) == [("hSa", False)]


def test_an_unknown_autoplay_is_refused():
    with pytest.raises(InvalidInputError, match="none, safe or microsoft"):
        apply(deal(1), [], "all")


def test_microsoft_autoplay_plays_a_published_solution():
    written = "26 76 72 72 5a 27 57 67 1b 61 41 4h 4h 41 45 34 3c 6d 5b"
    state, applied = apply(deal(10913, Rules("freecell")), written, "microsoft")
    assert (state.won, len(applied)) == (True, 69)
    assert [move.notation for move, auto in applied if not auto] == written.replace(
        "27", "27v4"
    ).split()


def test_microsoft_autoplay_keeps_the_meaning_of_our_own_notation():
    state, _ = apply(deal(10913, Rules("freecell")), "26 76 72 72 5a", "microsoft")
    for move in legal_moves(state):
        assert apply(state, move.notation, "microsoft").applied[0].move == move


def test_microsoft_autoplay_blames_the_move_that_fails_in_either_reading():
    with pytest.raises(IllegalMoveError) as refusal:
        apply(deal(10913, Rules("freecell")), "26 76 72 72 5a 27 57 67 1b 1b", "microsoft")
    assert (refusal.value.index, refusal.value.code) == (9, "cell_occupied")
