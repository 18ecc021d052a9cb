"""Measuring a position's effort and risk, by running many small searches and simulated players.

Every number here is frozen, because people store ratings and the daily deals depend on them. Only
whole numbers are used, so that every machine gets the same result.
"""

import hashlib
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from kingcell.difficulty.kernel import Costs, Trial
from kingcell.game.state import State
from kingcell.solver.kernel import Rulebook

_COSTS = {
    "in_play": 44,
    "loose": 27,
    "over_lower": 11,
    "over_own_suit": 10,
    "over_next": 14,
    "over_low": 4,
    "used_cell": 95,
    "last_cell": 52,
    "used_column": 48,
    "revisit": 5,
    "stalling": 17,
    "to_home": -21,
    "to_cell": 2,
    "to_column": 46,
    "king_to_column": -22,
    "from_cell": 16,
    "from_home": 300,
    "rearranging": 73,
    "uncovers_next": -66,
    "uncovers_movable": -19,
    "uncovers_base": -26,
}

_SEARCHES = 48  # a third must leave one cell empty, and a third two
_SEARCH_POSITIONS = 600
_SEARCH_NOISE = 32
_LONG_SEARCHES = 2
_LONG_SEARCH_POSITIONS = 16_000
_PLAYERS = 80
_PLAYER_MOVES = 200


class Measures(NamedTuple):
    effort: int  # the logarithms of the positions that each search took, summed
    risk: int  # the cards that each player left in play, summed
    won: bool  # by some search or player, which proves that the position is winnable
    positions: int  # visited in all


def measure(state: State) -> Measures:
    rules = state.rules
    if rules.run_limit == "single":  # the same game as "stepwise", in more clicks
        rules = replace(rules, run_limit="stepwise")
    rulebook, trial = Rulebook(rules), Trial(_LONG_SEARCH_POSITIONS)
    effort = risk = positions = 0
    won = False

    for seed in range(_PLAYERS):
        noise = 32 + 7 * seed  # from careful to careless
        costs = _varied_costs(seed)
        left = trial.run(
            state, rulebook, costs, seed, noise, spare_cells=0, most=_PLAYER_MOVES, backtracks=False
        )
        risk += left
        won = won or not left
        positions += trial.positions

    for seed in range(_SEARCHES + _LONG_SEARCHES):
        if seed < _SEARCHES:
            spare_cells, most = seed % 3, _SEARCH_POSITIONS
        elif won:
            break
        else:  # tell apart the positions that beat every short search
            spare_cells, most = 0, _LONG_SEARCH_POSITIONS
        costs = _varied_costs(seed)
        left = trial.run(
            state, rulebook, costs, seed, _SEARCH_NOISE, spare_cells, most, backtracks=True
        )
        effort += _logarithm(2 * most if left else trial.positions)
        won = won or not left
        positions += trial.positions

    return Measures(effort, risk, won, positions)


def _logarithm(number: int) -> int:
    """The logarithm to base 2, times 16 and rounded down."""
    return (number**16).bit_length() - 1


@cache
def _varied_costs(seed: int) -> Costs:
    """Each cost times something from 0.5 to 1.5, so that no one style of play decides a rating."""
    varied = zip(_COSTS.items(), hashlib.sha256(bytes([seed])).digest(), strict=False)
    return Costs({name: cost * (128 + byte) // 256 for (name, cost), byte in varied})
