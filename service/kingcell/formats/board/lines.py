"""Splitting board text, as people paste it, into lines of tokens."""

import re
from typing import Literal, NamedTuple

from kingcell.game.cards import PLAYING_CARDS, RANK, SUIT_LETTERS, Card
from kingcell.game.errors import Defect

# A "column" line starts with ":" or "Column 1:", and a "row" line comes after "Rows:". Any other
# line of cards is "bare", and could be a column or a row.
LineKind = Literal["title", "blank", "foundations", "cells", "column", "row", "bare"]

EMPTY_MARKS = ("-", "--", "*")

_HEADERS: dict[str, LineKind] = {
    "": "column",
    "rows": "row",
    **dict.fromkeys(("freecells", "freecell", "fc"), "cells"),
    **dict.fromkeys(
        ("foundations", "foundation", "founds", "found", "decks", "deck"), "foundations"
    ),
}
_NUMBERED = re.compile(r"(?P<word>column|col\.?|stack|pile|cascade|row|)(?P<number>10|0?[0-9])")
_PICTURES = "\U0001f0a0-\U0001f0ff"  # Unicode's playing cards need no space between them
TOKEN = re.compile(f'[{_PICTURES}]|[^\\s,;"`{_PICTURES}]+')
_DIVIDER = re.compile(r"\s*={4,}\s*")  # Freecell Solver prints one under each board


class Line(NamedTuple):
    name: str  # what a message calls it, such as "Line 4"
    kind: LineKind
    tokens: list[str]
    label: str = ""  # the word before a header's colon, in lower case
    text: str = ""  # after the header's colon, with its spacing
    indent: int = 0
    number: int | None = None  # the 3 of "Column 3:"

    @property
    def where(self) -> str:
        return f"{'on' if self.name.startswith('Line') else 'in'} {self.name.lower()}"

    def defect(self, code: str, message: str) -> Defect:
        return Defect(code, f"{self.name}: {message}")


def split_lines(text: str) -> list[Line]:
    """Every line but those that are only a comment or a divider."""
    lines: list[Line] = []
    in_title = True
    unlabeled: LineKind = "bare"
    for number, raw in enumerate(text.splitlines(), start=1):
        content, comment, _ = raw.partition("#")
        line = _read_line(f"Line {number}", content, unlabeled)
        if (line.kind == "blank" and comment) or _DIVIDER.fullmatch(content):
            continue
        if in_title and _is_title(line):
            line = Line(line.name, "title", TOKEN.findall(content), text=content)
        in_title = in_title and line.kind in ("title", "blank")
        if line.kind == "row":
            unlabeled = "row"
        lines.append(line)
    return lines


def _read_line(name: str, content: str, unlabeled: LineKind) -> Line:
    before, colon, rest = content.partition(":")
    label = "".join(TOKEN.findall(before)).lower()
    indent = len(content.expandtabs()) - len(content.expandtabs().lstrip())
    if colon and label in _HEADERS:
        return Line(name, _HEADERS[label], TOKEN.findall(rest), label, rest, indent)
    if colon and (numbered := _NUMBERED.fullmatch(label)):
        is_row = numbered["word"] == "row" or (unlabeled == "row" and not numbered["word"])
        kind: LineKind = "row" if is_row else "column"
        return Line(name, kind, TOKEN.findall(rest), label, rest, indent, int(numbered["number"]))
    tokens = TOKEN.findall(content)
    return Line(name, unlabeled if tokens else "blank", tokens, "", content, indent)


def read_card(token: str) -> Card | None:
    """A card with its rank or its suit first, 10 or T for ten, and 1 or A for the Ace."""
    if token in PLAYING_CARDS:
        return PLAYING_CARDS[token]
    name = token.translate(SUIT_LETTERS).upper().replace("10", "T").replace("1", "A")
    return next((card for card in (name, name[::-1]) if card in RANK), None)


def _is_title(line: Line) -> bool:
    """Whether a line above the board is prose. "FreeCell: deal 1" only looks like a header."""
    if line.kind == "cells":
        return any(len(token) > 3 and token.isalnum() for token in line.tokens) and not any(
            token in EMPTY_MARKS or read_card(token) for token in line.tokens
        )
    cards = sum(read_card(token) is not None for token in line.tokens)
    if line.tokens and (line.kind == "row" or line.number is not None):  # "Rows: 7", or "9:30"
        return cards == 0
    return line.kind == "bare" and cards * 2 <= len(line.tokens)
