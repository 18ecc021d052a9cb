"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from kingcell.game.rules import GAMES, MAX_CELLS, RUN_LIMITS, Rules, RunLimit


def rule_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add an option for each rule, and pass them to the command as `rules`."""

    @click.option("--game", type=click.Choice(list(GAMES)), default="kingcell", show_default=True)
    @click.option(
        "--run-limit",
        type=click.Choice(RUN_LIMITS),
        help="How many cards may move as one.  [default: the game's]",
    )
    @click.option("--take-back", is_flag=True, help="Let cards return from the foundations.")
    @click.option(
        "--free-cells",
        type=click.IntRange(0, MAX_CELLS),
        help="The number of cells, if not the game's.",
    )
    @wraps(command)
    def with_rules(
        game: str, run_limit: RunLimit | None, take_back: bool, free_cells: int | None, **rest: Any
    ) -> None:
        command(rules=Rules(game, run_limit, take_back, free_cells), **rest)

    return with_rules
