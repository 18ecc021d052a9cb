"""Compares a FreeCell census with Theodore Pringle's list of the fewest cells that win each deal.

python -m benchmarks.fewest_cells LIST CELLS CENSUS, where each line of LIST is a deal and a count.
"""

from pathlib import Path

import click

from kingcell import Rules
from kingcell.solver.census import CensusFile

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("listing", type=_FILE)
@click.argument("cells", type=click.IntRange(0, 4))
@click.argument("census", type=_FILE)
def compare(listing: Path, cells: int, census: Path) -> None:
    fewest = dict(map(int, line.split()) for line in listing.read_text().splitlines())
    entries = CensusFile(census, Rules("freecell", free_cells=cells)).entries
    decided = [e for e in entries.values() if e.number in fewest and e.verdict != "unknown"]
    differing = [e for e in decided if (e.verdict == "winnable") != (fewest[e.number] <= cells)]
    click.echo(f"{len(decided):,} of {len(entries):,} deals compared, {len(differing)} differ")
    for entry in differing:
        click.echo(f"deal {entry.number}: {entry.verdict}, listed with {fewest[entry.number]}")
    raise SystemExit(1 if differing or not decided else 0)


if __name__ == "__main__":
    compare()
