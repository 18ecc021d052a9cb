"""Which pile each card of a board is in, from what the layout shows.

A line that starts with ":" is always one column. Other programs write no colons, so their blank
lines, padding and alignment have to tell. Where those can't, the board is refused.
"""

from itertools import pairwise

from kingcell.formats.board.lines import EMPTY_MARKS, TOKEN, Line
from kingcell.formats.board.rows import aligned_rows, columns_of, packed_rows, row_sizes
from kingcell.game.cards import DECK, KING
from kingcell.game.deals import dealt_columns
from kingcell.game.errors import InvalidInputError, quoted
from kingcell.game.rules import MAX_COLUMNS, MIN_COLUMNS, Rules, plain_column_sizes

Columns = list[list[str]]

_CELL_WIDTH = 4  # characters, in Freecell Solver's output
_PYSOL_HEADERS = ("founds", "fc")
_ROWS_OR_COLUMNS = (
    "Start each line with ':' if they are columns, or put a line 'Rows:' above them if not."
)
# For each number of columns, the sizes of the columns in a fresh deal.
_DEALS = {count: plain_column_sizes(count) for count in range(MIN_COLUMNS, MAX_COLUMNS + 1)}


def with_cells_labeled(lines: list[Line], rules: Rules) -> list[Line]:
    """Patsolve writes Seahaven's cells on a line after the columns, with no header."""
    bare = [line for line in lines if line.kind == "bare"]
    if (
        sum(rules.column_sizes) < len(DECK)
        and len(bare) == rules.column_count + 1
        and len(bare[-1].tokens) <= rules.free_cells
        and not any(line.kind in ("cells", "column") for line in lines)
    ):
        return [line._replace(kind="cells") if line is bare[-1] else line for line in lines]
    return lines


def cell_tokens(line: Line, rules: Rules) -> list[str]:
    """A token for each cell. Freecell Solver pads each to four characters, and marks no gap."""
    ends = {token.end(): token[0] for token in TOKEN.finditer(line.text)}
    slots = range(1, rules.free_cells + 1)
    padded = [ends.pop(_CELL_WIDTH * slot, "-") for slot in slots]
    is_marked = any(token in EMPTY_MARKS for token in line.tokens)
    return padded if line.label == "freecells" and not ends and not is_marked else line.tokens


def arrange(lines: list[Line], rules: Rules) -> Columns:
    """The tokens of each of the game's columns."""
    listed = [
        line
        for line in lines
        if line.kind in ("column", "bare") or (line.kind == "row" and line.tokens)
    ]
    kinds = {line.kind for line in listed}
    if "row" in kinds:
        columns = _from_rows(listed, lines, rules)
    elif any(line.number is not None for line in listed):
        columns = _from_numbered(listed, rules)
    elif kinds == {"bare"}:
        columns = _from_bare_lines(listed, lines, rules)
    else:
        columns = _from_columns(listed, rules)
    if len(columns) > rules.column_count:
        raise _too_many(listed[0], f"This row reaches column {len(columns)}", rules)
    return columns + [[]] * (rules.column_count - len(columns))


def _from_rows(listed: list[Line], lines: list[Line], rules: Rules) -> Columns:
    if stray := [line for line in listed if line.kind != "row"]:
        raise _unclear(stray[0], "A board is written in rows or in columns, not in both.")
    tokens = [token for line in listed for token in line.tokens]
    is_one_line = len(listed) == 1 and len(tokens) == sum(rules.column_sizes)
    is_marked = any(token in EMPTY_MARKS for token in tokens)
    if rows := aligned_rows(listed, _margin(lines)):
        return columns_of(rows)
    if not is_marked and (is_one_line or _sizes(listed) == row_sizes(rules.column_sizes)):
        return dealt_columns(tokens, rules.column_sizes)
    return columns_of(packed_rows(listed))


def _from_bare_lines(listed: list[Line], lines: list[Line], rules: Rules) -> Columns:
    rows = aligned_rows(listed, _margin(lines))
    if rows and max(rows[0]) < rules.column_count:
        return columns_of(rows)
    if _sizes(listed) == row_sizes(rules.column_sizes):
        return dealt_columns(
            [token for line in listed for token in line.tokens], rules.column_sizes
        )
    _check_not_rows(listed, rules)
    columns = _from_columns(listed, rules)
    return _with_empty_columns(lines, rules) or columns


def _from_columns(listed: list[Line], rules: Rules) -> Columns:
    count = len(listed)
    if count > rules.column_count:
        extra = listed[rules.column_count]
        cards = quoted(" ".join(extra.tokens) or ":")
        raise _too_many(extra, f"{cards} would be column {rules.column_count + 1}", rules)
    if count < rules.column_count and tuple(_sizes(listed)) == _DEALS.get(count):
        message = (
            f"This looks like a deal of {count} columns, but {rules.name} has "
            f"{rules.column_count}. Set column_count to {count} in the rules, or add a line with "
            "only ':' for each empty column."
        )
        raise InvalidInputError(listed[-1].defect("wrong_column_count", message))
    return [line.tokens for line in listed]


def _from_numbered(listed: list[Line], rules: Rules) -> Columns:
    """Columns that give their numbers, from 0 or from 1. Any that is left out is empty."""
    if all(line.label.isdigit() for line in listed):
        _check_not_rows(listed, rules)
    first = 0 if any(line.number == 0 for line in listed) else 1
    by_slot: dict[int, list[str]] = {}
    for line in listed:
        if line.number is None or line.number - first in by_slot:
            raise _unclear(line, "Give each column a number of its own, or number none of them.")
        if line.number - first >= rules.column_count:
            raise _too_many(line, f"This would be column {line.number - first + 1}", rules)
        by_slot[line.number - first] = line.tokens
    return [by_slot.get(slot, []) for slot in range(rules.column_count)]


def _check_not_rows(listed: list[Line], rules: Rules) -> None:
    """Refuse lines that are as likely to be rows as columns."""
    sizes = _sizes(listed)
    if tuple(sizes) in (rules.column_sizes, _DEALS.get(len(sizes))):
        return
    for count, deal in _DEALS.items():
        if sizes == row_sizes(deal) and count != rules.column_count:
            advice = f"Set column_count to {count} if so, or else start each line with ':'."
            raise _unclear(listed[0], f"These look like the rows of {count} columns. {advice}")
    are_full_rows = sizes[:2] == [rules.column_count] * 2 and sizes == sorted(sizes, reverse=True)
    # Play can add no more to a column than a run from Queen to Ace.
    is_too_long = max(sizes) >= max(rules.column_sizes) + KING
    if are_full_rows or (is_too_long and sum(sizes) >= sum(rules.column_sizes)):
        raise _unclear(listed[0], f"These cards could be rows or columns. {_ROWS_OR_COLUMNS}")


def _with_empty_columns(lines: list[Line], rules: Rules) -> Columns | None:
    """The columns, if blank lines stand for empty ones, as PySolFC writes them."""
    board = [(at, line) for at, line in enumerate(lines) if line.kind not in ("title", "blank")]
    headers = [line for _, line in board if line.kind != "bare"]
    # The distance from each line of the board to the next. In double-spaced text it is 2 or more.
    steps = [after - before for (before, _), (after, _) in pairwise(board)]
    spacing = min(steps, default=1)
    is_even = len(set(steps)) <= 1 and len(lines) - board[-1][0] <= spacing
    is_complete = _has_a_line_for_each_column(lines, rules) and not is_even

    columns: Columns = []
    for step, (_, line) in zip([0, *steps], board, strict=True):
        if line.kind == "bare":
            empty = max(0, (step if is_complete else step // spacing) - 1)
            columns += [*[[]] * empty, line.tokens]
    if all(columns) or len(columns) > rules.column_count:
        return None
    if is_complete or any(line.label in _PYSOL_HEADERS for line in headers):
        return columns
    filled = [slot for slot, column in enumerate(columns) if column]
    if len({after - before for before, after in pairwise(filled)}) <= 1:
        return None  # a gap under the headers, or the same gap under every column
    raise _unclear(
        next(line for _, line in board if line.kind == "bare"),
        "The blank lines among these columns could be empty columns. Start each column with ':', "
        "and write an empty one as only ':'.",
    )


def _has_a_line_for_each_column(lines: list[Line], rules: Rules) -> bool:
    """Whether the text is its headers, one after the other, and then exactly the columns."""
    headers, columns = lines[: -rules.column_count], lines[-rules.column_count :]
    labeled = [at for at, line in enumerate(headers) if line.kind not in ("title", "blank")]
    return (
        len(columns) == rules.column_count
        and all(line.kind in ("bare", "blank") for line in columns)
        and all(headers[at].kind != "bare" for at in labeled)
        and labeled == list(range(len(headers) - len(labeled), len(headers)))
    )


def _sizes(lines: list[Line]) -> list[int]:
    return [len(line.tokens) for line in lines]


def _margin(lines: list[Line]) -> int:
    """How far the whole board is indented."""
    return min(line.indent for line in lines if line.kind not in ("title", "blank"))


def _too_many(line: Line, finding: str, rules: Rules) -> InvalidInputError:
    message = (
        f"{finding}, but {rules.name} has {rules.column_count}. If this is another game, name it "
        "in the rules, or set column_count."
    )
    if line.kind == "bare":
        message += " If these lines are rows, put a line 'Rows:' above them."
    return InvalidInputError(line.defect("wrong_column_count", message))


def _unclear(line: Line, message: str) -> InvalidInputError:
    return InvalidInputError(line.defect("invalid_board", message))
