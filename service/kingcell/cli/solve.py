"""`kingcell solve`."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO, get_args

import click
import orjson

from kingcell import solver
from kingcell.cli.options import DealOption, deal_options, given, rule_options
from kingcell.cli.position_file import chosen_task
from kingcell.cli.words import heading, move_count, move_line
from kingcell.game.moves import make_move
from kingcell.game.rules import Rules
from kingcell.game.state import State
from kingcell.schemas import answers
from kingcell.solver.limit import MAX_MEMORY_MB

_DEAL = re.compile(r"(ms)?[0-9]+", re.IGNORECASE)
_MS_BETWEEN_LINES = 2000
_ADVICE = {
    None: "",
    "time": "time ran out. A longer --time-limit-ms",
    "positions": "the positions ran out. A higher --max-positions",
    "memory": "memory ran out. A higher --memory-mb",
}


class _PositionFile(click.File):
    """A file, with advice for someone who gave a deal's number in its place."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if isinstance(value, str) and _DEAL.fullmatch(value) and not Path(value).exists():
            self.fail(
                f"There is no file {value!r}. For the deal, write --deal {value}.", param, ctx
            )
        return super().convert(value, param, ctx)


@click.command()
@click.argument("file", type=_PositionFile("rb"), default="-")
@deal_options
@rule_options
@click.option(
    "--goal",
    type=click.Choice(get_args(solver.Goal), case_sensitive=False),
    help="Stop at the first solution, or look for the shortest.  [default: any]",
)
@click.option(
    "--time-limit-ms",
    type=click.IntRange(1, 24 * 3_600_000),
    metavar="MS",
    help=f"How long to search.  [default: {solver.Limit().time_ms}]",
)
@click.option(
    "--max-positions",
    type=click.IntRange(1),
    metavar="N",
    help="How many positions to search. Alone, it lifts the time limit, and every machine gives "
    "the same answer.",
)
@click.option(
    "--memory-mb",
    type=click.IntRange(1, MAX_MEMORY_MB),
    default=solver.Limit().memory_mb,
    show_default=True,
    metavar="MB",
    help="How much memory to search in.",
)
@click.option("--json", "as_json", is_flag=True, help="Print what POST /v1/solve would answer.")
def solve(
    file: BinaryIO,
    deal: DealOption | None,
    rules: Rules,
    goal: solver.Goal | None,
    time_limit_ms: int | None,
    max_positions: int | None,
    memory_mb: int,
    as_json: bool,
) -> None:
    """Solve a deal, or the position in FILE or on standard input.

    The position may be board text, a share code, or JSON: a state, a request or an answer of the
    service.
    """
    if deal and given("file"):
        raise click.UsageError("Give --deal or a file, not both.")
    if not deal and file.isatty() and not given("file"):
        raise click.UsageError("Give --deal or a file, or - to type a board.")
    task = chosen_task(file, deal, rules)
    if not (time_limit_ms or max_positions):
        limit = solver.Limit(task.time_limit_ms, task.max_positions, memory_mb)
    else:
        limit = solver.Limit(time_limit_ms, max_positions or task.max_positions, memory_mb)
    solution = solver.solve(task.state, goal or task.goal, limit, progress=_Progress())
    if as_json:
        click.echo(orjson.dumps(answers.Solution().dump(solution)).decode())
    else:
        click.echo("\n".join(_report(task.state, solution)))


class _Progress:
    """Writes a line to standard error every few seconds."""

    def __init__(self) -> None:
        self.last_ms = 0.0

    def __call__(self, so_far: solver.Solution) -> None:
        if so_far.elapsed_ms < self.last_ms + _MS_BETWEEN_LINES:
            return
        self.last_ms = so_far.elapsed_ms
        found = "no win yet"
        if so_far.moves:
            found = f"the shortest win has {so_far.lower_bound} to {len(so_far.moves)} moves"
        seconds = so_far.elapsed_ms / 1000
        click.echo(f"{seconds:.0f} s, {so_far.searched:,} positions: {found}", err=True)


def _report(state: State, solution: solver.Solution) -> Iterator[str]:
    yield heading(state)
    for count, move in enumerate(solution.moves, start=1):
        yield move_line(count, state, move)
        state = make_move(state, move)
    if solution.moves:
        yield ""
    yield _conclusion(solution)


def _conclusion(solution: solver.Solution) -> str:
    if solution.verdict == "unwinnable":
        return "Unwinnable: no line of play wins under these rules."
    advice = _ADVICE[solution.stopped_by]
    if solution.verdict == "unknown":
        return f"Unknown: {advice} may decide it."
    if not solution.moves:
        return "Already won."
    winnable = f"Winnable in {move_count(len(solution.moves))}"
    if solution.optimal:
        return f"{winnable}, the fewest possible."
    if solution.stopped_by:
        return f"{winnable}.\nNo win has under {solution.lower_bound}; {advice} may close the gap."
    return f"{winnable}."
