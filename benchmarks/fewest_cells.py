"""Compares a FreeCell census with Theodore Pringle's list of the fewest cells that win each deal.

python -m benchmarks.fewest_cells LIST CELLS CENSUS, where each line of LIST is a deal and a count.
"""

from pathlib import Path

import click

from kingcell import Rules
from kingcell.batch.census.results import ResultsFile
from kingcell.batch.output_file import OutputFile

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("listing", type=_FILE)
@click.argument("cells", type=click.IntRange(0, 4))
@click.argument("census", type=_FILE)
def compare(listing: Path, cells: int, census: Path) -> None:
    fewest = dict(map(int, line.split()) for line in listing.read_text().splitlines())
    shards = ResultsFile(OutputFile(census), Rules("freecell", free_cells=cells)).shards()
    wins = {
        number: number not in shard.lost
        for shard in shards
        for number in range(shard.first, shard.last + 1)
        if number in fewest and number not in shard.undecided
    }
    differing = [number for number, won in wins.items() if won != (fewest[number] <= cells)]
    click.echo(f"{len(wins):,} decided deals compared, {len(differing)} differ")
    for number in differing:
        click.echo(
            f"deal {number}: {'won' if wins[number] else 'lost'}, listed with {fewest[number]}"
        )
    raise SystemExit(1 if differing or not wins else 0)


if __name__ == "__main__":
    compare()
