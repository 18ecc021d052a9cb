"""Splitting board text, as people paste it, into lines of tokens."""

import re
import unicodedata
from typing import Literal, NamedTuple

from kingcell.game.cards import RANK, SUIT_LETTERS, Card

LineKind = Literal["title", "foundations", "cells", "column", "bare"]  # bare: cards with no ":"

EMPTY_MARKS = ("-", "*")

_HEADERS: dict[str, LineKind] = {
    "": "column",
    **dict.fromkeys(("freecells", "freecell", "fc"), "cells"),
    **dict.fromkeys(
        ("foundations", "foundation", "founds", "found", "decks", "deck"), "foundations"
    ),
}
_TOKEN = re.compile(r"[^\s,;\"`]+")
# What word processors and web pages slip in: typeset dashes, and marks that don't show.
_PLAIN = str.maketrans("\u2010\u2012\u2013\u2014\u2212", "-----", "\ufeff\u200b\u200e\u200f\u2060")


class Line(NamedTuple):
    number: int  # from 1
    kind: LineKind
    tokens: list[str]


def split_lines(text: str) -> list[Line]:
    """The lines that are neither blank nor a comment."""
    lines: list[Line] = []
    plain = unicodedata.normalize("NFKC", text).translate(_PLAIN)
    for number, raw in enumerate(plain.splitlines(), start=1):
        content = raw.partition("#")[0]
        label, colon, rest = content.partition(":")
        kind = _HEADERS.get("".join(_TOKEN.findall(label)).lower()) if colon else None
        line = Line(number, kind or "bare", _TOKEN.findall(rest if kind else content))
        if (not lines or lines[-1].kind == "title") and _is_title(line):
            line = Line(number, "title", _TOKEN.findall(content))
        if kind or line.tokens:
            lines.append(line)
    return lines


def read_card(token: str) -> Card | None:
    """A card with its rank or its suit first, 10 or T for ten, and 1 or A for the Ace."""
    name = token.translate(SUIT_LETTERS).upper().replace("10", "T").replace("1", "A")
    return next((card for card in (name, name[::-1]) if card in RANK), None)


def _is_title(line: Line) -> bool:
    """Whether a line above the board is prose. "FreeCell: deal 1" only looks like a header."""
    if line.kind == "cells":
        return any(len(token) > 3 and token.isalnum() for token in line.tokens) and not any(
            token in EMPTY_MARKS or read_card(token) for token in line.tokens
        )
    cards = sum(read_card(token) is not None for token in line.tokens)
    return line.kind == "bare" and cards * 2 <= len(line.tokens)
