"""The weights that order the searches. benchmarks/tune.py writes them."""

import json
from functools import cache
from importlib import resources

from kingcell.game.rules import Rules
from kingcell.solver.kernel import Weights
from kingcell.solver.result import Goal


def family(rules: Rules) -> str:
    """Rules that build alike and fill columns alike share their weights."""
    return f"{rules.build}, {rules.empty_column}"


def weights_for(goal: Goal, rules: Rules) -> Weights:
    return _read_weights(goal, family(rules))


@cache
def _read_weights(goal: Goal, name: str) -> Weights:
    text = resources.files(__package__).joinpath("weights.json").read_text("utf-8")
    return Weights(json.loads(text)[goal][name])
