"""`kingcell pack`."""

import sys
from collections.abc import Callable, Generator
from contextlib import closing
from pathlib import Path
from typing import Any

import click
import orjson

from kingcell.batch import packs
from kingcell.batch.output_file import OutputFile
from kingcell.batch.pack_file import PackFile
from kingcell.cli.options import rule_options
from kingcell.difficulty import LEVELS, Level
from kingcell.game.deals import deal
from kingcell.game.rules import Rules
from kingcell.schemas.move import Move
from kingcell.schemas.state import State

_WHOLE = click.IntRange(0, 2**53)  # JavaScript reads no larger number from JSON exactly


@click.command()
@click.option("--difficulty", type=click.Choice(LEVELS), help="The level.  [default: any]")
@click.option(
    "--count", type=click.IntRange(1), default=100, show_default=True, help="How many deals."
)
@click.option("--seed", type=_WHOLE, default=0, show_default=True, help="Picks the deals.")
@rule_options
@click.option(
    "--max-positions",
    type=_WHOLE,
    default=packs.DEFAULT_POSITIONS,
    show_default=True,
    help="How far to search for each deal's par.",
)
@click.option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write, or to resume.  [default: standard output]",
)
def pack(
    difficulty: Level | None,
    count: int,
    seed: int,
    rules: Rules,
    max_positions: int,
    output: Path | None,
) -> None:
    """Write rated and solved deals as JSON Lines, using all cores.

    The same options give the same file. Run it again with --output to resume after an
    interruption, or with a larger --count to extend the file.
    """
    options = {"difficulty": difficulty, "seed": seed, "max_positions": max_positions}
    start = packs.starting_index(seed)
    deal(1, rules)  # some rules can't be dealt, and then no file should be made
    if output is None or output == Path("-"):
        deals = packs.deals_from(start, count, rules, difficulty, max_positions)
        _write(deals, count, options, click.echo, quiet=sys.stdout.isatty())
        return
    with OutputFile(output) as file:
        written = PackFile(file, rules, options)
        known = written.numbers
        if len(known) > count:
            raise file.error(f"already has {len(known):,} deals, which is more than --count.")
        # The search starts from the beginning, since a file that was sorted and then cut can lack
        # any of its deals. Those that it has are passed over without a search.
        missing = count - len(known)
        deals = packs.deals_from(start, missing, rules, difficulty, max_positions, known)
        _write(deals, missing, options, lambda line: file.append([line]))
        written.tidy()
    click.echo(f"{output} has {count:,} {'deal' if count == 1 else 'deals'}.", err=True)


def _write(
    deals: Generator[packs.PackedDeal, None, None],
    count: int,
    options: dict[str, Any],
    write: Callable[[str], None],
    quiet: bool = False,
) -> None:
    progress = click.progressbar(
        deals, count, label="Finding deals", show_pos=True, file=sys.stderr, hidden=quiet
    )
    with closing(deals), progress:
        for packed in progress:
            write(_line(packed, options))


def _line(packed: packs.PackedDeal, options: dict[str, Any]) -> str:
    entry = {
        "deal": str(packed.number),
        "state": State().dump(packed.state),
        "rating": packed.rating._asdict(),
        "par": packed.par,
        "lower_bound": packed.lower_bound,
        "solution": [Move().dump(move) for move in packed.solution],
        "options": options,
    }
    return orjson.dumps(entry).decode()
