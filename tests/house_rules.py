"""Rules and positions drawn at random from every combination of house rules."""

import random
from dataclasses import replace

from kingcell.game.cards import DECK, RANK, SUIT
from kingcell.game.moves import legal_moves, make_move
from kingcell.game.rules import (
    BUILDS,
    EMPTY_COLUMNS,
    GAMES,
    MAX_CELLS,
    MAX_COLUMNS,
    MIN_COLUMNS,
    RUN_LIMITS,
    Rules,
)
from kingcell.game.state import State


def varied_rules(rng):
    """About a third are a standard game, with only its options changed."""
    options = [GAMES, RUN_LIMITS, (False, True), range(MAX_CELLS + 1)]
    if rng.random() < 2 / 3:
        options += [BUILDS, EMPTY_COLUMNS, range(MIN_COLUMNS, MAX_COLUMNS + 1)]
    return Rules(*(rng.choice(list(choices)) for choices in options))


def varied_states(count, most_cards=52):
    """The same states each time: any arrangement, after a few moves to form runs."""
    rng = random.Random(1)
    for _ in range(count):
        state = _scattered(rng, varied_rules(rng), rng.randint(1, most_cards))
        for _ in range(rng.randint(0, 8)):
            moves = legal_moves(state)
            if builds := [m for m in moves if m.source.kind == m.target.kind == "column"]:
                state = make_move(state, rng.choice(builds))
        yield state


def dead_ends(count):
    """The positions along a few random moves, on tables so cramped that many games end there."""
    rng = random.Random(4)
    for _ in range(count):
        size = {"free_cells": rng.randint(0, 2), "column_count": rng.randint(4, 6)}
        state = _scattered(rng, replace(varied_rules(rng), **size), rng.randint(2, 52))
        for _ in range(8):
            yield state
            if not (moves := [move for move in legal_moves(state) if not move.reorders]):
                break
            state = make_move(state, rng.choice(moves))


def _scattered(rng, rules, in_play):
    heights = [13] * 4
    for _ in range(in_play):
        heights[rng.choice([suit for suit in range(4) if heights[suit]])] -= 1
    cards = [card for card in DECK if RANK[card] > heights[SUIT[card]]]
    rng.shuffle(cards)
    cells = [cards.pop() if cards and rng.random() < 0.5 else None for _ in range(rules.free_cells)]
    columns = [[] for _ in range(rules.column_count)]
    used = rng.sample(columns, rng.randint(1, len(columns)))
    for card in cards:
        rng.choice(used).append(card)
    return State.of(columns, cells, heights, rules)
