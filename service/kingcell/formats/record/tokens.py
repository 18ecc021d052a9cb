"""Splitting a record into tokens. Only separators and punctuation belong to no token."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple, cast

from kingcell.formats.board.display import is_column_ruler, is_top_line
from kingcell.formats.board.lines import TOKEN, read_card
from kingcell.formats.record.words import CARD, SENTENCE, is_move
from kingcell.game.cards import DECK
from kingcell.game.errors import Defect, InvalidInputError

# There is room for 10,000 moves with a board after each, or for 5,000 moves with ten words each.
MOST_LINES = 250_000
MOST_WORDS = 60_000

Kind = Literal[
    "word",  # a move, or anything that no other kind fits
    "number",  # such as "12." or "12)", which may also be a move and a full stop
    "described",  # a move, with what our commands print to describe it
    "dialect",  # "# Dialect: standard"
    "deal",  # a deal's number at the start of a line
    "count",  # "Moves: 19"
    "phrase",  # something that Freecell Solver or our commands print, besides moves
    "remark",  # a comment, or words in brackets
    "board",  # the first line of one, which stands for all its lines
    "display",  # likewise, for a board as Freecell Solver prints it without -p
]


class Token(NamedTuple):
    line: int  # from 1
    kind: Kind
    text: str
    start: int = 0  # its place in the line's text
    end: int = 0


class Line(NamedTuple):
    text: str  # with one space between words
    tokens: list[Token]


_SEPARATORS = r"""\s,;|"'`\[\]"""
_PUNCTUATION = ".!?*-=_>"
_BRACKETS = r"\((?=[^()]*[a-z]{3})[^()]*+\)|\{[^{}]*+\}"
_COUNT = r"\b[0-9]++ moves\b:?"
_LESSON = r"^lesson \(costs [^()]*+\):.*"  # from `kingcell replay`
_PATTERNS: dict[Kind, str] = {
    # Moves may follow it, if line breaks were lost. With any other words the line is a comment.
    "dialect": r'^[# "]*+dialect ?: ?\w+(?=(?: \w\w(?:\w|v\w)?)*+[",]*$)',
    "deal": r"^#[0-9]+\b(?::| attempt: [0-9]+ numfcs=[0-9]+)?|^[0-9]{5,}:",
    "count": r"^moves: [0-9]+$",
    "remark": rf"#.*|{_BRACKETS}|{_COUNT}|{_LESSON}",
    "phrase": (
        r"this game is solveable|total number of states checked(?: is [0-9]+)?"
        r"|this scan generated(?: [0-9]+)?|^lost at move [0-9]+|^no win has under [0-9]+"
        # The start of a move's description, as in "1a KS from column 1", if no card is also a move.
        r"|(?<=\w )(?:(?:10|[atjqk](?=s)|[tjq]|[2-9](?=s))[cdhs] ){1,13}"
        r"from (?:column [0-9]+|cell|the)\b"
    ),
    # The piles that the words name must be those of the move, or "3c" could pass for a card.
    "described": (
        rf"(?P<move>(?P<source>h[cdhs]|\w)(?P<target>\w)(?:v\w)?) (?:{CARD} ){{1,13}}"
        r"from (?:(?:column|cell) 1?(?P=source)|the \w+ foundation) "
        rf"to (?:(?:column|cell) 1?(?P=target)|its foundation)\b(?:, onto {CARD})?"
    ),
    "number": r"\(?[0-9]{1,4}[.):]",
    # A word ends after a colon, so that a label is never joined to the move after it.
    "word": rf"{SENTENCE}|(?:[^{_SEPARATORS}:#({{]++|(?!{_BRACKETS})[({{])++:?|:",
}
_TOKEN = re.compile(
    "|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _PATTERNS.items()), re.IGNORECASE
)
_LABELED_PILE = re.compile(
    r"(?:foundations?|founds|freecells|fc|column [0-9]+)? ?:([^#]*)", re.IGNORECASE
)
_ONLY_CARDS = re.compile(rf"(?:(?:{CARD}|[CDHS]-(?:10|\w)|[-*]++) ?)*+", re.IGNORECASE)


def tokenize(text: str) -> Iterator[Line]:
    """Each line that has a token."""
    lines = text.splitlines()
    if len(lines) > MOST_LINES:
        raise _too_long(f"{MOST_LINES:,} lines")
    room = MOST_WORDS
    for number, line, board in _with_boards_marked(lines):
        if board:
            yield Line(line, [Token(number, board, line)])
            continue
        # Not `list(...)`, which would keep other threads waiting until the whole line is done.
        matches = [match for match in islice(_TOKEN.finditer(line), room + 1)]  # noqa: C416
        room -= len(matches)
        if room < 0:
            raise _too_long(f"{MOST_WORDS:,} words, not counting those of its boards")
        if tokens := [token for match in matches if (token := _token(number, match)).text]:
            yield Line(line, tokens)


def _token(line: int, match: re.Match[str]) -> Token:
    kind, text = cast(Kind, match.lastgroup), match[0]
    if kind in ("word", "number"):
        text = text.strip(_PUNCTUATION)
    return Token(line, kind, match["move"] or text, *match.span())


def _with_boards_marked(lines: list[str]) -> Iterator[tuple[int, str, Kind | None]]:
    """The number and text of each line that isn't blank, and the kind of board that it starts.

    The other lines of a board are left out. The rows of Freecell Solver's display have no label,
    and cards such as 4C look like moves. So a row counts only under the top of such a display, and
    after a blank line only if it is padded as the display is.
    """
    last_displayed = None  # the number of the line before, if that belongs to such a display
    board: Kind | None = None
    for number, raw in enumerate(lines, start=1):
        if not (line := " ".join(raw.split())):
            continue
        is_padded = raw.startswith((" ", "10", "---")) or "  " in raw  # 10H fills its place
        could_be_row = last_displayed is not None and (last_displayed == number - 1 or is_padded)
        is_displayed = is_top_line(line) or is_column_ruler(line)
        is_displayed = is_displayed or (could_be_row and bool(_ONLY_CARDS.fullmatch(line)))
        last_displayed = number if is_displayed else None
        above = board
        board = "display" if is_displayed else "board" if _is_labeled_pile(line) else None
        if board is None or board != above:
            yield number, line, board


def _is_labeled_pile(line: str) -> bool:
    """Whether it is a line of board text. "FC: 26 76" is not, since 26 is a move and no card."""
    if not (pile := _LABELED_PILE.match(line)):
        return False
    if _ONLY_CARDS.fullmatch(rest := pile[1].strip()):
        return True
    # A pile may have a mistyped card, but no pile has so many words.
    words = [word[0] for word in islice(TOKEN.finditer(rest), len(DECK) + 1)]
    return len(words) <= len(DECK) and all(_is_card(word) or not is_move(word) for word in words)


def _is_card(word: str) -> bool:
    """Whether it is a card in any spelling, or a foundation such as C-0."""
    return bool(read_card(word) or _ONLY_CARDS.fullmatch(word))


def _too_long(limit: str) -> InvalidInputError:
    return InvalidInputError(Defect("too_long", f"A record has at most {limit}."))
