"""The weights that order the searches. benchmarks/tune.py writes them."""

import hashlib
import json
from functools import cache, lru_cache
from importlib import resources

from kingcell.game.rules import Rules
from kingcell.solver.kernel import Weights
from kingcell.solver.result import Goal


def family(rules: Rules) -> str:
    """Rules that build alike and fill columns alike share their weights."""
    return f"{rules.build}, {rules.empty_column}"


@lru_cache(maxsize=128)
def weights_for(goal: Goal, rules: Rules) -> Weights:
    return Weights(_tuned()[goal][family(rules)])


@lru_cache(maxsize=256)
def scout_weights(rules: Rules, number: int) -> Weights:
    """Weights for any win, varied in the same way on every machine, and caring less for length.

    Every other set starts from FreeCell's, which are more sparing with cells.
    """
    tuned = _tuned()["any"][family(rules) if number % 2 else "color, any"]
    tuned = tuned | {"move": tuned["move"] // 3}
    noise = hashlib.shake_128(bytes([number])).digest(len(tuned))
    varied = zip(tuned.items(), noise, strict=True)
    return Weights({name: cost * (100 + byte) // 228 for (name, cost), byte in varied})


@cache
def _tuned() -> dict[str, dict[str, dict[str, int]]]:
    text = resources.files(__package__).joinpath("weights.json").read_text("utf-8")
    return dict(json.loads(text))
