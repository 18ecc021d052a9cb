"""`kingcell pack`."""

import sys
from collections.abc import Callable, Generator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import click
import orjson

from kingcell.batch import packs
from kingcell.batch.output_file import OutputFile
from kingcell.cli.options import rule_options
from kingcell.difficulty import LEVELS, Level
from kingcell.game.rules import Rules

_WHOLE = click.IntRange(0, 2**53)  # what JSON holds exactly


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

    deals = partial(
        packs.pack, rules=rules, difficulty=difficulty, seed=seed, positions=max_positions
    )
    fresh = deals(count)  # checks the options before any file is made
    if output is None or output == Path("-"):
        _write(fresh, count, options, click.echo, quiet=sys.stdout.isatty())
        return
    with OutputFile(output) as file:
        numbers = _numbers_in(file, rules, options)
        if len(numbers) > count:
            raise file.error(f"already has {len(numbers):,} deals, which is more than --count.")
        missing = count - len(numbers)
        rest = deals(missing, after=numbers[-1]) if numbers else fresh
        _write(rest, missing, options, lambda line: file.append([line]))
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
    # Imported late, because the schemas load Flask and would slow every command's start.
    from kingcell.schemas.move import Move
    from kingcell.schemas.state import State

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


def _numbers_in(file: OutputFile, rules: Rules, options: dict[str, Any]) -> list[int]:
    """The deals that an earlier run wrote, which must have had the same options."""
    numbers = []
    for index, line in enumerate(file.lines(), 1):
        if not line.strip():
            continue
        try:
            entry = orjson.loads(line)
            numbers.append(int(entry["deal"]))
            made_with = {**entry["options"], **entry["state"]["rules"]}
        except (KeyError, TypeError, ValueError):
            raise file.error(f"is not a pack: line {index} is not one of its deals.") from None
        wanted = options | rules.as_dict()
        if other := [
            name for name in wanted | made_with if wanted.get(name) != made_with.get(name)
        ]:
            flag = "--" + other[0].replace("_", "-")
            raise file.error(f"was made with another {flag}. Use the same, or choose another file.")
    return numbers
