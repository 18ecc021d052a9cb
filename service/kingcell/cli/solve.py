"""`kingcell solve`."""

import dataclasses
from collections.abc import Iterator
from typing import BinaryIO, get_args

import click
import orjson
from click.core import ParameterSource

from kingcell import solver
from kingcell.cli.options import rule_options
from kingcell.cli.position_file import Task, read_task
from kingcell.formats.board import format_board
from kingcell.game.deals import Numbering, deal
from kingcell.game.errors import Defect, InvalidInputError
from kingcell.game.moves import Move, make_move
from kingcell.game.rules import GAMES, Rules
from kingcell.game.state import State
from kingcell.game.unordered import base_of

_DEFECTS_SHOWN = 10


@click.command()
@click.argument("file", type=click.File("rb"), default="-")
@click.option("--deal", "number", type=int, metavar="N", help="Solve this deal, and read no file.")
@click.option(
    "--numbering",
    type=click.Choice(get_args(Numbering)),
    default="microsoft",
    show_default=True,
    help="Whose deal numbers.",
)
@rule_options
@click.option(
    "--goal",
    type=click.Choice(get_args(solver.Goal)),
    help="Stop at the first solution, or improve it while time lasts.  [default: any]",
)
@click.option(
    "--time-limit-ms",
    type=click.IntRange(1, 24 * 3_600_000),
    metavar="MS",
    help=f"How long to search.  [default: {solver.Limit().time_ms}]",
)
@click.option("--json", "as_json", is_flag=True, help="Print what POST /v1/solve would answer.")
def solve(
    file: BinaryIO,
    number: int | None,
    numbering: Numbering,
    rules: Rules,
    goal: solver.Goal | None,
    time_limit_ms: int | None,
    as_json: bool,
) -> None:
    """Solve a deal, or the position in FILE or on standard input.

    The position may be board text, a share code, or JSON: a state, a request or an answer of the
    service.
    """
    try:
        task = _task(file, number, numbering, rules)
    except InvalidInputError as error:
        raise click.ClickException(_listed(error.defects)) from None
    limit = solver.Limit(time_ms=time_limit_ms or task.time_limit_ms)
    solution = solver.solve(task.state, goal or task.goal, limit)
    if as_json:
        from kingcell.api.render import solution_json

        click.echo(orjson.dumps(solution_json(solution)).decode())
    else:
        click.echo("\n".join(_report(task.state, solution)))


def _task(file: BinaryIO, number: int | None, numbering: Numbering, rules: Rules) -> Task:
    if number is not None:
        if _given("file"):
            raise click.UsageError("Give --deal or a file, not both.")
        return Task(deal(number, rules, numbering))
    if _given("numbering"):
        raise click.UsageError("--numbering goes only with --deal.")
    if file.isatty() and not _given("file"):
        raise click.UsageError("Give --deal or a file, or - to type a board.")
    chosen = any(_given(rule.name) for rule in dataclasses.fields(rules))
    return read_task(file, rules if chosen else None)


def _given(parameter: str) -> bool:
    source = click.get_current_context().get_parameter_source(parameter)
    return source is ParameterSource.COMMANDLINE


def _listed(defects: tuple[Defect, ...]) -> str:
    lines = []
    for defect in defects[:_DEFECTS_SHOWN]:
        # A path of one step adds nothing to its message. Longer ones may hold the user's own keys.
        place = "/".join(map(str, defect.path))
        lines.append(defect.message + (f" (at {place[:60]!r})" if len(defect.path) > 1 else ""))
    if unshown := defects[_DEFECTS_SHOWN:]:
        lines.append(f"There are {len(unshown)} more errors.")
    return "\n".join(lines)


def _report(state: State, solution: solver.Solution) -> Iterator[str]:
    rules = state.rules
    yield (
        f"{GAMES[rules.game].name} (run limit: {rules.run_limit}, cells: {rules.free_cells}, "
        f"take-back: {'yes' if rules.take_back else 'no'})"
    )
    yield format_board(state)
    for count, move in enumerate(solution.moves, start=1):
        yield f"{count:3}. {move.notation:5} {_in_words(state, move)}"
        state = make_move(state, move)
    if solution.moves:
        yield ""
    yield _conclusion(solution)


def _in_words(state: State, move: Move) -> str:
    start = f"{' '.join(move.cards)} from {move.source}"
    if move.target.kind == "foundation":
        return f"{start} to its foundation"
    base = base_of(state, move)
    return f"{start} to {move.target}" + (f", onto {base}" if base else "")


def _conclusion(solution: solver.Solution) -> str:
    if solution.verdict == "unwinnable":
        return "Unwinnable: no line of play wins under these rules."
    if solution.verdict == "unknown":
        return "Unknown: time or memory ran out. A longer --time-limit-ms may decide it."
    if not solution.moves:
        return "Already won."
    length = "1 move" if len(solution.moves) == 1 else f"{len(solution.moves)} moves"
    return f"Winnable in {length}" + (", the fewest possible." if solution.optimal else ".")
