import random
from types import SimpleNamespace

import pytest

from kingcell import legal_moves
from kingcell.game.autoplay import is_safe
from kingcell.game.cards import DECK
from kingcell.game.rules import MAX_CELLS, MAX_COLUMNS
from kingcell.game.unordered import effect
from kingcell.solver.kernel import Board, Rulebook, bits
from tests.positions import KINDS_OF_RULES, any_size, random_state

PILES = {bits.FLOOR: "column", bits.CELL: "cell", bits.HOME: "foundation"}


def kernel_moves(state):
    for move in Board().moves_of(state, Rulebook(state.rules)):
        head, top, target = bits.head_of(move), bits.top_of(move), bits.target_of(move)
        base = None if target in PILES else DECK[target]
        yield (DECK[head], PILES.get(target, "column"), base), DECK[top]


def readable_moves(state):
    """Less what the kernel leaves out on purpose: reordering, and taking back a safe card."""
    return {
        (effect(state, move), move.cards[-1])
        for move in legal_moves(state)
        if not move.reorders
        and not (move.source.kind == "foundation" and is_safe(state, move.cards[0]))
    }


@pytest.mark.parametrize("kind", KINDS_OF_RULES, ids=repr)
def test_the_kernel_lists_the_moves_of_the_readable_rules(kind):
    rng = random.Random(repr(kind))
    for _ in range(25):
        state = random_state(rng, any_size(rng, kind))
        assert sorted(kernel_moves(state), key=str) == sorted(readable_moves(state), key=str)


@pytest.mark.parametrize(("columns", "cells"), [(MAX_COLUMNS + 1, 4), (8, MAX_CELLS + 1), (8, -1)])
def test_rules_that_the_kernel_has_no_room_for_are_refused(columns, cells):
    with pytest.raises(ValueError, match="no room"):
        Rulebook(SimpleNamespace(column_count=columns, free_cells=cells))
