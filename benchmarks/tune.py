"""Tunes the search's weights with CMA-ES: python -m benchmarks.tune GAME GOAL.

It counts positions and moves, never time, so a busy machine gives the same weights. It plays only
deals from 2,000,000 up, which no published figure uses.
"""

import json
import math
import random
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import click
import cma

import kingcell.solver
from kingcell.game.deals import deal
from kingcell.game.moves import Move
from kingcell.game.rules import GAMES, Rules
from kingcell.game.state import State
from kingcell.solver import Goal, Limit, solve
from kingcell.solver.kernel.bits import FOUND
from kingcell.solver.kernel.score import Weights
from kingcell.solver.limit import Budget
from kingcell.solver.searches import beam_search, find_any
from kingcell.solver.workspace import Workspace

WEIGHTS_FILE = Path(kingcell.solver.__file__).with_name("weights.json")
FIRST_DEAL = 2_000_000
GIVE_UP_AT = 10_000  # positions
FIXED_COST = 40  # what a solve costs besides its search, in positions
BEAM_WIDTH = 40
ANCHOR = "loose_over"  # held still, since scaling all weights together changes nothing


class Sample(NamedTuple):
    state: State
    moves: tuple[Move, ...]  # a known win


def winnable_deals(game: str, size: int) -> list[Sample]:
    """Mostly with the game's own cells; every sixteenth with one fewer, to meet tight spots too."""
    samples: list[Sample] = []
    number = FIRST_DEAL
    while len(samples) < size:
        number += 1
        cells = GAMES[game].free_cells - (number % 16 == 0)
        state = deal(number, Rules(game, "stepwise", free_cells=cells))
        solution = solve(state, limit=Limit(None, 5 * GIVE_UP_AT))
        if solution.moves:
            samples.append(Sample(state, solution.moves))
    return samples


def loss_for_any(
    workspace: Workspace, weights: Weights, samples: list[Sample], move_price: float
) -> float:
    positions, lengths = [], []
    for state, known in samples:
        budget = Budget(Limit(None, GIVE_UP_AT))
        outcome, moves = find_any(workspace, state, weights, budget)
        positions.append(budget.searched)
        lengths.append(len(moves if outcome == FOUND else known))
    return math.log(fmean(positions) + FIXED_COST) + move_price * fmean(lengths)


def loss_for_shortest(workspace: Workspace, weights: Weights, samples: list[Sample]) -> float:
    budget = Budget(Limit(None))
    # Padding the known win keeps it from helping the beam, which would hide poor weights.
    found = [
        beam_search(workspace, state, known + known[:8], weights, BEAM_WIDTH, budget)[0]
        for state, known in samples
    ]
    return fmean(map(len, found))


@click.command()
@click.argument("game", type=click.Choice(list(GAMES)))
@click.argument("goal", type=click.Choice(["any", "shortest"]))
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
    game: str, goal: Goal, generations: int, deals: int, spread: float, move_price: float
) -> None:
    """Start from the weights in weights.json, and write better ones there."""
    start = json.loads(WEIGHTS_FILE.read_text())[goal][game]
    names = [name for name in start if name != ANCHOR]
    pool, rng, workspace = winnable_deals(game, 20 * deals), random.Random(1), Workspace(64)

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
    click.echo(f"{game} {goal}: loss {before:.3f} before, {after:.3f} after")
    if after < before:
        everything = json.loads(WEIGHTS_FILE.read_text())
        everything[goal][game] = costs(tuned)
        WEIGHTS_FILE.write_text(json.dumps(everything, indent=2) + "\n")


if __name__ == "__main__":
    tune()
