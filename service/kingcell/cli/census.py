"""`kingcell census`."""

import sys
from collections import Counter
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

import click

from kingcell.batch.census.run import Census
from kingcell.batch.census.shards import Shard
from kingcell.batch.census.tally import win_rate_interval
from kingcell.batch.output_file import OutputFile
from kingcell.cli.options import rule_options, written_deal
from kingcell.game.deals import deal, parse_deal
from kingcell.game.rules import Rules
from kingcell.solver import Limit, Verdict


def _deal_number(text: str) -> int:
    return parse_deal(written_deal(text))[0]


@click.command()
@click.argument("first", type=_deal_number)
@click.argument("last", type=_deal_number)
@rule_options
@click.option(
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write, or to resume.  [default: census-RULES.tsv]",
)
@click.option(
    "--compact",
    is_flag=True,
    help="Keep only counts for each shard of deals, and the lost and undecided deals.",
)
@click.option(
    "--time-limit-ms",
    type=click.IntRange(1, 3_600_000),
    default=1000,
    show_default=True,
    metavar="MS",
    help="How long to search each deal at first.",
)
@click.option(
    "--retries",
    type=click.IntRange(0, 3),
    default=2,
    show_default=True,
    help="Passes over undecided deals, each with 8 times the time and 4 times the memory.",
)
@click.option("--scheduler", metavar="ADDRESS", help="Search on this Dask cluster, and not here.")
def census(
    first: int,
    last: int,
    rules: Rules,
    output: Path | None,
    compact: bool,
    time_limit_ms: int,
    retries: int,
    scheduler: str | None,
) -> None:
    """Find how many of the deals FIRST to LAST can be won, using all cores.

    Writes results as they come. Run it again to resume after an interruption.
    """
    if last < first:
        raise click.UsageError("LAST must be FIRST or more.")
    if scheduler and not find_spec("distributed"):
        raise click.ClickException("--scheduler needs Dask. Install kingcell[dask].")
    deal(first, rules)  # some rules can't be dealt
    with OutputFile(output or _default_path(rules, compact)) as file:
        run = Census(file, range(first, last + 1), rules, compact, scheduler, _notify)
        _search(run, *run.new_shards(), Limit(time_limit_ms))
        for retry in range(1, retries + 1):
            limit = Limit(time_limit_ms * 8**retry, memory_mb=Limit().memory_mb * 4**retry)
            _search(run, *run.unfinished_shards(), limit)
        run.results.tidy()
    click.echo(_summary(run.tally.counts))
    kept = "Each lost or undecided deal" if run.results.compact else "Each deal's verdict"
    click.echo(f"{kept} is in {file.path}")


def _search(run: Census, count: int, shards: Iterable[Shard], limit: Limit) -> None:
    if not count:
        return
    label = f"Up to {limit.time_ms} ms and {limit.memory_mb} MB a deal"
    with click.progressbar(length=count, label=label, show_pos=True, file=sys.stderr) as bar:
        for searched in run.search(shards, limit):
            bar.update(searched)


def _notify(message: str) -> None:
    start = "\n" if sys.stderr.isatty() else ""  # a terminal is partway along the progress bar
    click.echo(start + message, err=True)


def _default_path(rules: Rules, compact: bool) -> Path:
    parts = ["census", rules.game, rules.run_limit, f"{rules.free_cells}-cells"]
    parts += ["take-back"] * rules.take_back
    parts += [f"{name}-{value}" for name, value in rules.house_rules.items()]
    return Path("-".join(parts + ["compact"] * compact) + ".tsv")


def _summary(counts: Counter[Verdict]) -> str:
    low, high = win_rate_interval(counts)
    total = counts.total()
    places = max(4, len(str(total)) - 2)  # enough decimal places for one deal to show
    return (
        f"{total:,} deals: {counts['winnable']:,} winnable, "
        f"{counts['unwinnable']:,} unwinnable, {counts['unknown']:,} undecided\n"
        f"Win rate {counts['winnable'] / total:.{places}%}, "
        f"95% interval {low:.{places}%} to {high:.{places}%}"
    )
