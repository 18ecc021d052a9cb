"""Tunes the search's weights with CMA-ES: python -m benchmarks.tune GOAL [--game ...].

It counts positions and moves, never time, so a busy machine gives the same weights. It plays only
deals from 2,000,000 up, which no published figure uses.
"""

import json
import math
import random
from dataclasses import replace
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import click
import cma

import kingcell.solver
from kingcell.cli.options import rule_options
from kingcell.game.deals import deal
from kingcell.game.moves import Move
from kingcell.game.rules import Rules
from kingcell.game.state import State
from kingcell.solver import Goal, Limit, solve
from kingcell.solver.first_win import TURN, best_first
from kingcell.solver.kernel import Weights
from kingcell.solver.limit import Budget
from kingcell.solver.shortest_win import Shortener
from kingcell.solver.weights import family
from kingcell.solver.workspace import Workspace

WEIGHTS_FILE = Path(kingcell.solver.__file__).with_name("weights.json")
FIRST_DEAL = 2_000_000
FIXED_COST = 40  # what a solve costs besides its search, in positions
BEAM_WIDTH = 40
ANCHOR = "loose_over"  # held still, since scaling all weights together changes nothing


class Sample(NamedTuple):
    state: State
    moves: tuple[Move, ...]  # a known win


def winnable_deals(rules: Rules, size: int) -> list[Sample]:
    """Mostly with the game's own cells; every sixteenth with one fewer, to meet tight spots too."""
    samples: list[Sample] = []
    number = FIRST_DEAL
    while len(samples) < size:
        number += 1
        state = deal(number, replace(rules, free_cells=rules.free_cells - (number % 16 == 0)))
        solution = solve(state, limit=Limit(None, 20_000))
        if solution.moves:
            samples.append(Sample(state, solution.moves))
    return samples


def loss_for_any(
    workspace: Workspace, weights: Weights, samples: list[Sample], move_price: float
) -> float:
    positions, lengths = [], []
    for state, known in samples:
        budget = Budget(Limit(None))
        result = best_first(workspace, state, weights, budget, TURN)
        won = result.verdict == "winnable"
        positions.append(budget.searched * (1 if won else 2))  # it would go on
        lengths.append(len(result.moves if won else known))
    return math.log(fmean(positions) + FIXED_COST) + move_price * fmean(lengths)


def loss_for_shortest(workspace: Workspace, weights: Weights, samples: list[Sample]) -> float:
    lengths = []
    for state, known in samples:
        # Padding the known win keeps it from helping the beam, which would hide poor weights.
        shortener = Shortener(workspace, state, known + known[:4], 0, Budget(Limit(None)))
        shortener.beam(weights, BEAM_WIDTH)
        lengths.append(len(shortener.win))
    return fmean(lengths)


@click.command()
@click.argument("goal", type=click.Choice(["any", "shortest"]))
@rule_options
@click.option("--generations", default=150, show_default=True)
@click.option("--deals", default=300, show_default=True, help="Deals in each generation.")
@click.option("--spread", default=3.0, show_default=True, help="The first step size.")
@click.option(
    "--move-price",
    default=0.15,
    show_default=True,
    help="For goal any: the share of search effort that is worth one move less.",
)
def tune(
    rules: Rules, goal: Goal, generations: int, deals: int, spread: float, move_price: float
) -> None:
    """Start from the weights in weights.json, and write better ones there."""
    start = json.loads(WEIGHTS_FILE.read_text())[goal][family(rules)]
    names = [name for name in start if name != ANCHOR]
    pool, rng, workspace = winnable_deals(rules, 8 * deals), random.Random(1), Workspace(64)

    def costs(vector: list[float]) -> dict[str, int]:
        return start | {name: round(value) for name, value in zip(names, vector, strict=True)}

    def loss(vector: list[float], samples: list[Sample]) -> float:
        if goal == "any":
            return loss_for_any(workspace, Weights(costs(vector)), samples, move_price)
        return loss_for_shortest(workspace, Weights(costs(vector)), samples)

    options = {"seed": 1, "verbose": -9, "popsize": 20}
    strategy = cma.CMAEvolutionStrategy([start[name] for name in names], spread, options)
    means = []
    for _ in range(generations):
        samples, candidates = rng.sample(pool, deals), strategy.ask()
        strategy.tell(candidates, [loss(candidate, samples) for candidate in candidates])
        means.append(list(strategy.mean))
    # The losses are noisy, so an average of late generations beats the very last.
    tuned = [fmean(values) for values in zip(*means[-1 - generations // 4 :], strict=True)]

    before, after = loss([start[name] for name in names], pool), loss(tuned, pool)
    click.echo(f"{family(rules)}, {goal}: loss {before:.3f} before, {after:.3f} after")
    if after < before:
        everything = json.loads(WEIGHTS_FILE.read_text())
        everything[goal][family(rules)] = costs(tuned)
        WEIGHTS_FILE.write_text(json.dumps(everything, indent=2) + "\n")


if __name__ == "__main__":
    tune()
