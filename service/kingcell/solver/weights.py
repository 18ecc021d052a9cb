"""The weights that order the searches. benchmarks/tune.py writes them."""

import hashlib
import json
from functools import cache, lru_cache
from importlib import resources

from kingcell.game.rules import Rules
from kingcell.solver.kernel import Weights
from kingcell.solver.kernel.bits import CARDS
from kingcell.solver.result import Goal

_FOCUS = 120  # about twice what any other loose card costs


def family(goal: Goal, rules: Rules) -> str:
    """Rules that build and fill columns alike share weights, unless a run limit has its own."""
    shared = f"{rules.build}, {rules.empty_column}"
    own = f"{shared}, {rules.run_limit}"
    return own if own in _tuned()[goal] else shared


@lru_cache(maxsize=128)
def weights_for(goal: Goal, rules: Rules) -> Weights:
    return Weights(_tuned()[goal][family(goal, rules)])


@lru_cache(maxsize=256)
def scout_weights(rules: Rules, number: int) -> Weights:
    """Weights for any win that care less for length, and most for freeing certain cards.

    Those are a quarter of the deck, drawn in the same way on every machine. Every other scout has
    FreeCell's weights, which are more sparing with cells.
    """
    tuned = _tuned()["any"][family("any", rules) if number % 2 else "color, any"]
    draws = hashlib.shake_128(bytes([number])).digest(CARDS)
    cards = sum(1 << card for card, draw in enumerate(draws) if draw < 64)
    return Weights(tuned | {"move": tuned["move"] // 3, "focus": _FOCUS, "focus_cards": cards})


@cache
def _tuned() -> dict[str, dict[str, dict[str, int]]]:
    text = resources.files(__package__).joinpath("weights.json").read_text("utf-8")
    return dict(json.loads(text))
