import random
from dataclasses import replace

import pytest

from kingcell import Rules, apply, legal_moves
from kingcell.game.rules import GAMES
from kingcell.game.unordered import layout
from kingcell.solver.single_cards import card_by_card
from tests.positions import position, random_state


def assert_spelled_out(state, move):
    single = replace(state, rules=replace(state.rules, run_limit="single"))
    end = apply(single, card_by_card(single, (move,))).state
    assert layout(end) == layout(apply(state, [move]).state)


@pytest.mark.parametrize("game", GAMES)
def test_every_stepwise_move_can_be_made_card_by_card(game):
    rng = random.Random(game)
    for cells in [0, 1, 2, 3, 4] * 4:
        state = random_state(rng, Rules(game, "stepwise", True, cells))
        for move in legal_moves(state):
            assert_spelled_out(state, move)


@pytest.mark.parametrize("cells", range(5))
def test_long_runs_pass_through_empty_columns(cells):
    text = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS | KH | KD | KC |||||"
    state = position(text, Rules("bakers_game", free_cells=cells))
    runs = [move for move in legal_moves(state) if move.notation.startswith("15")]
    assert len(runs) == min(13, 8 * (cells + 1))
    for move in runs:
        assert_spelled_out(state, move)
