"""The display that Freecell Solver prints without -p, as the lines of a board.

     KD      7H             H-0 C-0 D-0 S-A
    --- --- --- ---

     --  --  --  --  --  --  --  --
     3D  2D  8H  AC  3H  AD  5D  8D
     7D 10S      2C  5C      5S  6D

Each place is four characters wide. Cells after the fourth come on a second line.
"""

import re

from kingcell.formats.board.lines import TOKEN, Line
from kingcell.formats.board.rows import row_sizes
from kingcell.game.errors import InvalidInputError
from kingcell.game.rules import Rules

_WIDTH = 4
_CELLS_PER_LINE = 4
_FOUNDATIONS_AT = 24  # characters from the start of the top line

_FOUNDATIONS = re.compile(r"H-\w\w? +C-\w\w? +D-\w\w? +S-\w\w?", re.IGNORECASE)
_TOP_LINE = re.compile(rf"(?:\w{{2,3}} ){{0,4}}{_FOUNDATIONS.pattern}", re.IGNORECASE)
_COLUMN_RULER = re.compile(r"--(?: --){3,9}")


def is_top_line(words: str) -> bool:
    """Whether these words, with one space between them, are the cells and the foundations."""
    return bool(_TOP_LINE.fullmatch(words))


def is_column_ruler(words: str) -> bool:
    """Whether these words, with one space between them, are the dashes over the columns."""
    return bool(_COLUMN_RULER.fullmatch(words))


def with_display_labeled(lines: list[Line], rules: Rules) -> list[Line]:
    """The lines with each labeled for what it holds, if they are this display."""
    words = [" ".join(line.tokens) if not line.label else "" for line in lines]
    top = next((at for at, text in enumerate(words) if is_top_line(text)), len(lines))
    ruler = next((at for at in range(top, len(lines)) if is_column_ruler(words[at])), None)
    if ruler is None:
        return lines
    rows = [line for line in lines[ruler + 1 :] if line.tokens]
    places = [_places(row, lines[ruler]) for row in rows]
    if None in places and [len(row.tokens) for row in rows] == row_sizes(rules.column_sizes):
        places = [row.tokens for row in rows]  # a fresh deal's rows have gaps only at the end
    _check_column_count(lines[ruler], rules)
    cell_lines = [line for line in lines[top + 1 : ruler] if set(line.tokens) - {"---"}]
    return [
        *lines[:top],
        Line(lines[top].name, "foundations", lines[top].tokens[-4:]),
        Line(lines[top].name, "cells", _cells(lines[top], cell_lines, lines[ruler])),
        *map(_row, rows, places),
    ]


def _places(row: Line, ruler: Line) -> list[str] | None:
    """What stands in each column of a row, with "--" for a gap, or None if the spacing is lost."""
    if len(row.tokens) == len(ruler.tokens):
        return row.tokens
    if not ruler.text.startswith(" "):  # the lines were trimmed, so a row may have shifted left
        return None
    ends = {token.end(): token[0] for token in TOKEN.finditer(row.text)}
    places = [ends.pop(mark.end(), "--") for mark in TOKEN.finditer(ruler.text)]
    return None if ends or "  " not in ruler.text.strip() else places


def _row(line: Line, places: list[str] | None) -> Line:
    if places is None:
        message = (
            "This does not line up under the dashes of Freecell Solver's display. Copy one "
            "position with its spacing, or run fc-solve with -p."
        )
        raise InvalidInputError(line.defect("invalid_board", message))
    return Line(line.name, "row", places, text="".join(place.rjust(_WIDTH) for place in places))


def _cells(top: Line, further: list[Line], ruler: Line) -> list[str]:
    # The top line is measured from its foundations, since pasting often trims its start.
    foundations = _FOUNDATIONS.search(top.text)
    end = foundations.start() if foundations else 0
    cells = _padded(top.text[:end], end - _FOUNDATIONS_AT) or top.tokens[:-4]
    for line in further:
        cells += _padded(line.text, len(ruler.text) - len(ruler.text.lstrip()) - 1) or line.tokens
    return cells


def _padded(text: str, margin: int) -> list[str] | None:
    """The card in each cell of a line, with "-" for none, or None if the spacing is lost."""
    ends = {token.end() - margin: token[0] for token in TOKEN.finditer(text)}
    cells = [ends.pop(_WIDTH * slot + 3, "-") for slot in range(_CELLS_PER_LINE)]
    return None if ends else cells


def _check_column_count(ruler: Line, rules: Rules) -> None:
    if (count := len(ruler.tokens)) != rules.column_count:
        message = (
            f"This board has {count} columns, but {rules.name} has {rules.column_count}. If this "
            f"is another game, name it in the rules, or set column_count to {count}."
        )
        raise InvalidInputError(ruler.defect("wrong_column_count", message))
