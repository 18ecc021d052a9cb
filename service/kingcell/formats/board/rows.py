"""Boards that are written in rows, as on screen."""

import re
from itertools import pairwise
from math import gcd

from kingcell.formats.board.lines import EMPTY_MARKS, TOKEN, Line
from kingcell.game.errors import InvalidInputError, quoted

Row = dict[int, str]  # the token in each column that reaches this row

_FIELD_SEPARATOR = re.compile("[\t,;]")


def row_sizes(column_sizes: tuple[int, ...]) -> list[int]:
    """How many cards each row has, when the columns have these sizes."""
    return [sum(size > row for size in column_sizes) for row in range(max(column_sizes))]


def aligned_rows(lines: list[Line], margin: int) -> list[Row] | None:
    """The rows, if every card is under another and a gap shows that the alignment is meant."""
    if len(lines) < 2:
        return None
    for rows in (_by_field(lines), _by_edge(lines, margin, 0), _by_edge(lines, margin, 1)):
        if rows and all(below.keys() <= above.keys() for above, below in pairwise(rows)):
            # Text that is only indented has no gap within it.
            first = min(rows[0])
            if any(list(row) != list(range(first, first + len(row))) for row in rows):
                return rows
    return None


def packed_rows(lines: list[Line]) -> list[Row]:
    """The rows, if each starts at the first column and has a mark such as "-" in each gap."""
    rows = [
        {slot: token for slot, token in enumerate(line.tokens) if token not in EMPTY_MARKS}
        for line in lines
    ]
    for line, (above, below) in zip(lines[1:], pairwise(rows), strict=True):
        if loose := [token for slot, token in below.items() if slot not in above]:
            message = f"{quoted(loose[0])} has no card above it. Write - for each gap in a row."
            raise InvalidInputError(line.defect("invalid_board", message))
    return rows


def columns_of(rows: list[Row]) -> list[list[str]]:
    """The columns, given rows in which every card is under one of the first row's."""
    columns: list[list[str]] = [[] for _ in range(max(rows[0], default=-1) + 1)]
    for row in rows:
        for slot, token in row.items():
            if token not in EMPTY_MARKS:
                columns[slot].append(token)
    return columns


def _by_field(lines: list[Line]) -> list[Row] | None:
    """The rows of a spreadsheet, where an empty field is a gap."""
    rows = []
    for line in lines:
        fields = [TOKEN.findall(field) for field in _FIELD_SEPARATOR.split(line.text)]
        if any(len(field) > 1 for field in fields):
            return None
        rows.append({slot: field[0] for slot, field in enumerate(fields) if field})
    # Two separators between all cards are only wide spacing.
    first = min(rows[0], default=0)
    return rows if gcd(*(slot - first for row in rows for slot in row)) == 1 else None


def _by_edge(lines: list[Line], margin: int, edge: int) -> list[Row] | None:
    """The rows, if spaces line up the cards' left edges (`edge` 0) or their right edges (1)."""
    found = [list(TOKEN.finditer(line.text.expandtabs())) for line in lines]
    first = found[0][0]
    offsets = [{t.span()[edge] - first.span()[edge]: t[0] for t in tokens} for tokens in found]
    pitch = gcd(*(offset for row in offsets for offset in row))
    if pitch <= min(len(token[0]) for token in found[0]):
        return None
    empty_columns = max(0, first.start() - margin) // pitch
    return [{empty_columns + at // pitch: token for at, token in row.items()} for row in offsets]
