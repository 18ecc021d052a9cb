import random

from kingcell.game.moves import legal_moves
from kingcell.game.validation import validate
from tests.positions import ALL_RULES, random_state


def test_every_legal_move_is_read_back_from_its_notation():
    rng = random.Random(1)
    written = set()
    for rules in ALL_RULES * 3:
        state = random_state(rng, rules)
        for move in legal_moves(state):
            assert validate(state, move.notation) == move
            assert validate(state, move.notation.swapcase()) == move
            written.add(move.notation)
    assert {"0a", "ah", "hS3", "12v2"} <= written
