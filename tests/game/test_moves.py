import random
from collections import Counter

import pytest

from kingcell.formats.code import parse_code
from kingcell.game.deals import deal
from kingcell.game.errors import IllegalMoveError
from kingcell.game.moves import legal_moves, make_move, status
from kingcell.game.notation import MoveRequest
from kingcell.game.piles import CELLS, COLUMNS, FOUNDATIONS, cards_in
from kingcell.game.play import apply
from kingcell.game.rules import Rules
from kingcell.game.validation import validate
from tests.house_rules import dead_ends
from tests.plain_search import fewest_moves
from tests.positions import ALL_RULES, FULL_CELLS, NO_MOVES, SHUTTLE, position, random_state

PILES = COLUMNS + CELLS + FOUNDATIONS


def notations(state):
    return [move.notation for move in legal_moves(state)]


def sequences(state, depth):
    moves = legal_moves(state)
    if depth == 1:
        return len(moves)
    return sum(sequences(make_move(state, move), depth - 1) for move in moves)


@pytest.mark.parametrize(
    ("game", "counts"),
    [
        ("kingcell", [35, 1_081, 28_192, 602_702]),
        ("freecell", [32, 888, 19_812, 326_856]),
        ("bakers_game", [34, 986, 22_844, 391_940]),
    ],
)
def test_move_sequences_from_deal_one(game, counts):
    assert [sequences(deal(1, Rules(game)), depth) for depth in (1, 2, 3, 4)] == counts


@pytest.mark.parametrize(
    ("rules", "longest"),
    [
        (Rules(), 12),
        (Rules(run_limit="doubling"), 24),
        (Rules(run_limit="stepwise"), 3),
        (Rules("freecell"), 24),
        (Rules(run_limit="single"), 1),
    ],
)
def test_longest_run_with_two_cells_and_three_columns(rules, longest):
    assert rules.longest_run(2, 3) == longest


def test_empty_columns_lengthen_runs_under_linear_only():
    assert notations(position(FULL_CELLS)) == ["d2", "12", "32"]
    assert notations(position(FULL_CELLS, Rules(run_limit="stepwise"))) == ["d2"]


def test_status():
    assert status(position(NO_MOVES)) == "stuck"
    assert (status(position(SHUTTLE)), len(legal_moves(position(SHUTTLE)))) == ("stuck", 3)
    won = position("||||||||", Rules(take_back=True))
    assert (status(won), legal_moves(won)) == ("won", [])


def test_a_card_that_can_only_go_to_and_fro_leaves_a_game_stuck():
    before, _ = apply(deal(85, Rules("freecell")), "4d 7b 5a 1c")
    assert (status(before), status(apply(before, "56").state)) == ("playing", "stuck")
    code = "1FS04WrQjY0LXKVvUt0MxHzJgse0CfFGoPkw0DyuT0BSqdp0ZORAim0EIlhzsnxP"
    assert status(parse_code(code)) == "stuck"


def test_a_win_within_a_small_circle_is_not_stuck():
    assert status(position("KS ||||||||", Rules(take_back=True, free_cells=0))) == "playing"


def test_a_stuck_game_is_lost_under_any_rules():
    stuck = [state for state in dead_ends(150) if status(state) == "stuck"]
    circles = [state for state in stuck if not all(move.reorders for move in legal_moves(state))]
    assert len(circles) >= 10
    assert {fewest_moves(state) for state in stuck} == {None}


def test_moves_that_only_reorder_leave_a_game_stuck():
    state = position("TS QS JS | KS | | | | | | |", Rules("kingcell", "single", False, 0))
    assert [move.reorders for move in legal_moves(state)] == [True] * 6
    assert status(state) == "stuck"


def test_order_of_moves():
    rules = Rules(take_back=True, free_cells=1)
    state = position("KH | JS KS | QS | | KC | QD KD | QH | JH QC |", rules)
    home, in_suit, builds = "8h", "32 71 85", "31 35 36 72 75 76 81 82 86"
    empty_column, cell, reorders = "24 64", "1a 2a 3a 5a 6a 7a 8a", "14 54"
    take_backs = "hC8 hC3 hC7 hD3 hD7 hD8 hCa hDa hHa hSa"
    groups = [home, in_suit, builds, empty_column, cell, take_backs, reorders]
    assert notations(state) == " ".join(groups).split()


def every_request(state):
    for source in PILES:
        exists = source.kind != "column" or source.slot < len(state.columns)
        height = len(cards_in(state, source)) if exists and source.kind == "column" else 1
        for target in PILES:
            for size in range(1, min(height, 13) + 2):
                yield MoveRequest(*target, source=source, size=size)


def accepted(state, requests):
    for request in requests:
        try:
            yield validate(state, request)
        except IllegalMoveError:
            continue


@pytest.mark.parametrize("rules", ALL_RULES, ids=repr)
def test_a_move_validates_exactly_when_it_is_listed(rules):
    rng = random.Random(repr(rules))
    for _ in range(3):
        state = random_state(rng, rules)
        moves = legal_moves(state)
        assert Counter(accepted(state, every_request(state))) == Counter(set(moves))
        assert len(set(moves)) == len(moves)
        for move in moves:
            grabbed = MoveRequest(*move.target, card=move.cards[0])
            spellings = [move, move.notation, move.notation.swapcase(), grabbed]
            assert [validate(state, spelling) for spelling in spellings] == [move] * 4


@pytest.mark.parametrize("rules", ALL_RULES, ids=repr)
def test_a_move_shifts_its_cards_and_no_others(rules):
    def places(state):
        found = {card: COLUMNS[i] for i, column in enumerate(state.columns) for card in column}
        found |= {card: CELLS[i] for i, card in enumerate(state.cells) if card}
        for pile, suit, height in zip(FOUNDATIONS, "CDHS", state.foundations, strict=True):
            found |= {rank + suit: pile for rank in "A23456789TJQK"[:height]}
        return found

    rng = random.Random(repr(rules))
    state = random_state(rng, rules)
    for _ in range(30):
        if moves := legal_moves(state):
            move = rng.choice(moves)
            expected = places(state) | dict.fromkeys(move.cards, move.target)
            state = make_move(state, move)
            assert (places(state), len(expected)) == (expected, 52)
