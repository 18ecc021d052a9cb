"""Tunes the search's weights: python -m benchmarks.tune GOAL [--game ...].

The method is simultaneous perturbation (SPSA): nudge every weight at random, play one deal with the
nudge and with its opposite, and step toward the better. It counts positions and moves, never time,
so a busy machine gives the same weights. It plays deals from 2,000,000 up, which no published
figure uses.
"""

import json
import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice
from pathlib import Path
from statistics import fmean

import click

import kingcell.solver
from kingcell.cli.options import rule_options
from kingcell.game.deals import deal
from kingcell.game.rules import Rules
from kingcell.game.state import State
from kingcell.solver import Goal, Limit, solve
from kingcell.solver.first_win import begin
from kingcell.solver.kernel import Weights
from kingcell.solver.kernel.bits import FOUND
from kingcell.solver.limit import Budget
from kingcell.solver.result import Moves
from kingcell.solver.running import rulebook_for
from kingcell.solver.shortest_win import Shortener
from kingcell.solver.weights import family
from kingcell.solver.workspace import Workspace

WEIGHTS_FILE = Path(kingcell.solver.__file__).with_name("weights.json")
MOST_POSITIONS = 1000
# In loss, so that one unlucky deal can't throw the weights far.
LARGEST_DIFFERENCE = {"any": 10, "shortest": 4}
WORKSPACE = Workspace(64)


def winnable_deals(rules: Rules, first: int) -> Iterator[tuple[State, Moves]]:
    """Deals with a win for each. Every sixteenth has one cell fewer, to meet tight spots too."""
    for number in count(first):
        state = deal(number, replace(rules, free_cells=rules.free_cells - (number % 16 == 0)))
        if win := solve(state, limit=Limit(None, 3000)).moves:
            yield state, win


def loss_for_any(weights: Weights, state: State, win: Moves, move_price: float) -> float:
    budget, search, rules = Budget(Limit(None)), WORKSPACE.best_first, rulebook_for(state.rules)
    if begin(search, state, rules, weights, budget, MOST_POSITIONS) == FOUND:
        win = WORKSPACE.move_writer.write(state, rules, search.steps(), True)
    return budget.searched / 100 + move_price * len(win)


def loss_for_shortest(weights: Weights, state: State, win: Moves, width: int) -> float:
    # Padding the known win keeps it from helping the beam, which would hide poor weights.
    shortener = Shortener(WORKSPACE, state, win + win[:2], 0, Budget(Limit(None)))
    shortener.beam(weights, width)
    return len(shortener.win)


@click.command()
@click.argument("goal", type=click.Choice(["any", "shortest"]))
@rule_options
@click.option("--deals", default=20_000, show_default=True)
@click.option("--first", default=2_000_000, show_default=True, help="The first deal.")
@click.option("--nudge", default=6.0, show_default=True, help="How far each weight is nudged.")
@click.option("--step", default=0.1, show_default=True, help="The first step, per unit of loss.")
@click.option("--width", default=32, show_default=True, help="For goal shortest: of the beam.")
@click.option(
    "--move-price",
    default=0.15,
    show_default=True,
    help="For goal any: the hundreds of positions that are worth one move less.",
)
def tune(
    rules: Rules,
    goal: Goal,
    deals: int,
    first: int,
    nudge: float,
    step: float,
    width: int,
    move_price: float,
) -> None:
    """Start from the weights in weights.json, and write better ones there."""
    start = json.loads(WEIGHTS_FILE.read_text())[goal][family(goal, rules)]

    def rounded(values: list[float]) -> dict[str, int]:
        return dict(zip(start, map(round, values), strict=True))

    def loss(values: list[float], state: State, win: Moves) -> float:
        if goal == "any":
            return loss_for_any(Weights(rounded(values)), state, win, move_price)
        return loss_for_shortest(Weights(rounded(values)), state, win, width)

    rng, samples, values = random.Random(first), winnable_deals(rules, first), [*start.values()]
    for done, sample in enumerate(islice(samples, deals)):
        pairs = list(zip(values, rng.choices((-1, 1), k=len(values)), strict=True))
        gain = loss([value - nudge * sign for value, sign in pairs], *sample)
        gain -= loss([value + nudge * sign for value, sign in pairs], *sample)
        gain = max(-LARGEST_DIFFERENCE[goal], min(gain, LARGEST_DIFFERENCE[goal]))
        values = [value + sign * gain * step * (1 - done / deals) for value, sign in pairs]

    unseen = list(islice(samples, deals // 12))
    before, after = (fmean(loss(v, *s) for s in unseen) for v in ([*start.values()], values))
    click.echo(f"{family(goal, rules)}, {goal}: loss {before:.3f} before, {after:.3f} after")
    if after < before:
        everything = json.loads(WEIGHTS_FILE.read_text())
        everything[goal][family(goal, rules)] = rounded(values)
        WEIGHTS_FILE.write_text(json.dumps(everything, indent=2) + "\n")


if __name__ == "__main__":
    tune()
