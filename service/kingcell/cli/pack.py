"""`kingcell pack`."""

import itertools
import sys
from collections.abc import Callable, Container, Generator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

import click
import orjson

from kingcell.batch import packs
from kingcell.batch.ladder import rungs
from kingcell.batch.output_file import OutputFile
from kingcell.batch.pack_file import PackFile
from kingcell.batch.pool import in_parallel
from kingcell.cli.options import given, rule_options
from kingcell.difficulty import LEVELS, Level
from kingcell.game.deals import deal
from kingcell.game.rules import RULE_NAMES, Rules
from kingcell.puzzles import puzzle_for
from kingcell.schemas.move import Move
from kingcell.schemas.puzzles import PackedPuzzle
from kingcell.schemas.state import State
from kingcell.solver.limit import Budget, Limit

Entry = dict[str, Any]
Entries = Generator[Entry, None, None]

_WHOLE = click.IntRange(0, 2**53)  # JavaScript reads no larger number from JSON exactly
# A ladder has every level, and a puzzle's level sets its columns and cells.
_NOT_WITH = {
    "ladder": ["difficulty", "puzzles"],
    "puzzles": ["max_positions", *(name for name in RULE_NAMES if name != "game")],
}


@click.command()
@click.option("--ladder", is_flag=True, help="Order deals from easiest to hardest, pars proved.")
@click.option("--puzzles", is_flag=True, help="Write puzzles, not deals.")
@click.option(
    "--difficulty",
    type=click.Choice(LEVELS, case_sensitive=False),
    help="The level.  [default: any]",
)
@click.option("--count", type=click.IntRange(1), default=100, show_default=True, help="How many.")
@click.option("--seed", type=_WHOLE, default=0, show_default=True, help="Picks them.")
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
    ladder: bool,
    puzzles: bool,
    difficulty: Level | None,
    count: int,
    seed: int,
    rules: Rules,
    max_positions: int,
    output: Path | None,
) -> None:
    """Write rated and solved deals, or puzzles, as JSON Lines, using all cores.

    The same options give the same file. Run it again with --output to resume after an
    interruption or, unless it is a ladder, with a larger --count to extend the file.
    """
    for flag, others in _NOT_WITH.items():
        if given(flag) and (other := next(filter(given, others), None)):
            raise click.UsageError(f"--{other.replace('_', '-')} does not go with --{flag}.")
    deal(1, rules)  # some rules can't be dealt, and then no file should be made
    options: Entry = {"difficulty": difficulty, "seed": seed}
    if puzzles:
        options |= {"puzzles": True, "game": rules.game}
        missing = partial(_puzzles, count, rules.game, difficulty, seed)
    elif ladder:
        options |= {"max_positions": max_positions, "ladder": True, "count": count}
        missing = partial(_ladder, count, rules, seed, max_positions)
    else:
        options |= {"max_positions": max_positions}
        missing = partial(_deals, count, rules, difficulty, seed, max_positions)

    if output is None or output == Path("-"):
        _write(missing(frozenset()), count, options, click.echo, quiet=sys.stdout.isatty())
        return
    noun = "puzzle" if puzzles else "deal"
    with OutputFile(output) as file:
        written = PackFile(file, None if puzzles else rules, options)
        known = written.keys
        if len(known) > count:
            raise file.error(f"already has {len(known):,} {noun}s, which is more than --count.")
        _write(missing(known), count - len(known), options, lambda line: file.append([line]))
        written.tidy()
    click.echo(f"{output} has {count:,} {noun}{'' if count == 1 else 's'}.", err=True)


def _deals(
    count: int, rules: Rules, level: Level | None, seed: int, positions: int, known: frozenset[int]
) -> Entries:
    # The search starts from the beginning, since a file that was sorted and then cut can lack
    # any of its deals. Those that it has are passed over without a search.
    start = packs.starting_index(seed)
    deals = packs.deals_from(start, count - len(known), rules, level, positions, known)
    with closing(deals):
        yield from map(_deal_entry, deals)


def _ladder(count: int, rules: Rules, seed: int, positions: int, known: frozenset[int]) -> Entries:
    with closing(rungs(count, rules, seed, positions, known)) as deals:
        for packed, place in zip(deals, _free_places(known), strict=False):
            yield {"place": place, **_deal_entry(packed)}


def _puzzles(
    count: int, game: str, level: Level | None, seed: int, known: frozenset[int]
) -> Entries:
    places = itertools.islice(_free_places(known), count - len(known))
    return in_parallel(partial(_puzzle_entry, game, level, seed), places)


def _free_places(known: Container[int]) -> Generator[int, None, None]:
    return (place for place in itertools.count(1) if place not in known)


def _deal_entry(packed: packs.PackedDeal) -> Entry:
    return {
        "deal": str(packed.number),
        "state": State().dump(packed.state),
        "rating": packed.rating._asdict(),
        "par": packed.par,
        "lower_bound": packed.lower_bound,
        "solution": [Move().dump(move) for move in packed.solution],
    }


def _puzzle_entry(game: str, level: Level | None, seed: int, place: int) -> Entry:
    level = level or LEVELS[(place - 1) % len(LEVELS)]
    puzzle = puzzle_for(f"pack {seed} {place}", game, level, Budget(Limit(None)))
    return {"place": place, **PackedPuzzle().dump(puzzle)}


def _write(
    entries: Entries, count: int, options: Entry, write: Callable[[str], None], quiet: bool = False
) -> None:
    progress = click.progressbar(
        entries, count, label="Searching", show_pos=True, file=sys.stderr, hidden=quiet
    )
    with closing(entries), progress:
        for entry in progress:
            write(orjson.dumps(entry | {"options": options}).decode())
