"""`kingcell replay`."""

from collections.abc import Iterator
from typing import BinaryIO

import click

from kingcell.cli.options import DealOption, deal_options, given, rule_options
from kingcell.cli.position_file import chosen_task
from kingcell.cli.text_file import read_text
from kingcell.cli.words import heading, move_count, move_line
from kingcell.coach import Report, Review, review
from kingcell.formats.record import DIALECTS, Dialect, Record, format_record, parse_record
from kingcell.game.moves import make_move
from kingcell.game.rules import Rules
from kingcell.game.state import State
from kingcell.solver import Limit

_MOST_MOVES = 10_000


@click.command()
@click.argument("file", type=click.File("rb"), default="-")
@click.option(
    "--position",
    type=click.File("rb"),
    help="A file with the start: board text, a share code or JSON.",
)
@deal_options
@rule_options
@click.option(
    "--dialect",
    type=click.Choice(DIALECTS, case_sensitive=False),
    help="Which moves and counts the record leaves out.  [default: whichever fits]",
)
@click.option(
    "--time-limit-ms",
    type=click.IntRange(1, 24 * 3_600_000),
    metavar="MS",
    help="How long to search for shorter wins.  [default: a fixed number of positions]",
)
@click.option("--moves-only", is_flag=True, help="Print only the record, in the standard dialect.")
def replay(
    file: BinaryIO,
    position: BinaryIO | None,
    deal: DealOption | None,
    rules: Rules,
    dialect: Dialect | None,
    time_limit_ms: int | None,
    moves_only: bool,
) -> None:
    """Play the record in FILE or on standard input, and say what each move cost, and why.

    The record may be in our notation, Freecell Solver's output, or a published FreeCell solution.
    """
    if (deal is None) == (position is None):
        raise click.UsageError("Give the start as either --deal or --position.")
    if position is file:
        raise click.UsageError("The record and the position can't both be on standard input.")
    if file.isatty() and not given("file"):
        raise click.UsageError("Give a file, or - to type a record.")
    start = chosen_task(position or file, deal, rules).state
    record = parse_record(start, read_text(file), dialect, _MOST_MOVES)
    for line, text, reason in record.skipped:
        what = text if reason == "more" else f"a {reason}: {text}"
        click.echo(f"Line {line}: passed over {what}", err=True)
    if moves_only:
        click.echo(format_record(record.moves), nl=False)
    else:
        limit = Limit(time_limit_ms) if time_limit_ms else None
        reviewed = review(start, record.applied, limit)
        click.echo("\n".join(_report(start, record, reviewed)))


def _report(state: State, record: Record, reviewed: Review) -> Iterator[str]:
    report = reviewed.report
    assert report is not None
    yield heading(state)
    for index, move in enumerate(record.moves):
        yield move_line(index + 1, state, move) + _grade(report, index)
        state = make_move(state, move)
    if record.moves:
        yield ""
    yield f"Read in the {record.dialect} dialect."
    yield _outcome(len(record.moves), reviewed)
    if report.par is not None:
        doubt = "" if report.par == report.lower_bound else ", by the shortest win found"
        yield f"Par is {move_count(report.par)}{doubt}."
    for lesson in report.lessons:
        example = f"see move {lesson.example + 1}"
        costs = "costs" if all(report.steps[i].proved for i in lesson.steps) else "may cost"
        yield f"Lesson ({costs} {lesson.cost} in all; {example}): {lesson.message}"


def _grade(report: Report, index: int) -> str:
    step = report.steps[index] if index < len(report.steps) else None
    if step is None or step.reason is None or step.better_move is None:
        return ""
    if step.cost is None:
        return f"  (loses; better: {step.better_move})"
    costs = "costs" if step.proved else "may cost"
    return f"  ({costs} {step.cost}; better: {step.better_move}. {step.reason.message})"


def _outcome(count: int, reviewed: Review) -> str:
    if reviewed.status == "won":
        return f"Won in {move_count(count)}."
    if reviewed.start_verdict == "unwinnable":
        return "Lost from the start: no line of play wins under these rules."
    if reviewed.losing_move and reviewed.last_winnable is not None:
        return f"Lost at move {reviewed.last_winnable + 1}."
    if reviewed.verdict == "unwinnable":
        return "Lost. A long --time-limit-ms may find the move that lost."
    if reviewed.verdict == "winnable":
        return "Unfinished, and still winnable."
    return "Unfinished. A long --time-limit-ms may show whether it can be won."
