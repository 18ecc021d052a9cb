"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple, get_args

import click
from click.core import ParameterSource

from kingcell.game.deals import WRITTEN_DEAL, Numbering
from kingcell.game.errors import MAX_WORD_LENGTH, quoted
from kingcell.game.rules import (
    BUILDS,
    EMPTY_COLUMNS,
    GAMES,
    MAX_CELLS,
    MAX_COLUMNS,
    MIN_COLUMNS,
    RULE_NAMES,
    RUN_LIMITS,
    Rules,
)


class DealOption(NamedTuple):
    number: str  # as it was typed
    numbering: Numbering


def given(parameter: str) -> bool:
    """Whether the parameter is on the command line, and not left to its default."""
    source = click.get_current_context().get_parameter_source(parameter)
    return source is ParameterSource.COMMANDLINE


def written_deal(text: str) -> str:
    """A deal on the command line, which may also be written as Python would, as in 1_000."""
    if len(text) > MAX_WORD_LENGTH:
        raise click.BadParameter(f"{quoted(text)} is too long for a deal's number.")
    if WRITTEN_DEAL.fullmatch(text):
        return text
    return str(click.INT(text))


def deal_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add --deal and --numbering, and pass them to the command as `deal`, or None."""

    @click.option(
        "--deal", type=written_deal, metavar="N", help="Start from this deal, such as 617 or ms617."
    )
    @click.option(
        "--numbering",
        type=click.Choice(get_args(Numbering), case_sensitive=False),
        default="microsoft",
        show_default=True,
        help="Whose deal numbers.",
    )
    @wraps(command)
    def with_deal(deal: str | None, numbering: Numbering, **options: Any) -> None:
        if deal is None and given("numbering"):
            raise click.UsageError("--numbering goes only with --deal.")
        command(deal=None if deal is None else DealOption(deal, numbering), **options)

    return with_deal


def rule_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add an option for each rule, and pass them to the command as `rules`."""

    @click.option(
        "--game",
        type=click.Choice(list(GAMES), case_sensitive=False),
        default="kingcell",
        show_default=True,
    )
    @click.option(
        "--run-limit",
        type=click.Choice(RUN_LIMITS, case_sensitive=False),
        help="How many cards may move as one.  [default: the game's]",
    )
    @click.option("--take-back", is_flag=True, help="Let cards return from the foundations.")
    @click.option(
        "--free-cells",
        type=click.IntRange(0, MAX_CELLS),
        help="The number of cells, if not the game's.",
    )
    @click.option(
        "--build",
        type=click.Choice(BUILDS, case_sensitive=False),
        help="Build down in any suit, in alternating colors or in suit.  [default: the game's]",
    )
    @click.option(
        "--empty-column",
        type=click.Choice(EMPTY_COLUMNS, case_sensitive=False),
        help="What may fill an empty column.  [default: the game's]",
    )
    @click.option(
        "--column-count",
        type=click.IntRange(MIN_COLUMNS, MAX_COLUMNS),
        help="The number of columns, if not the game's.",
    )
    @wraps(command)
    def with_rules(**options: Any) -> None:
        rules = Rules(**{name: options.pop(name) for name in RULE_NAMES})
        command(rules=rules, **options)

    return with_rules
