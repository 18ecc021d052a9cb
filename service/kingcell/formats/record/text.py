"""Finding the moves in a record, among its titles, numbers, comments and boards."""

import re
from collections.abc import Iterator
from itertools import dropwhile, pairwise
from typing import NamedTuple

from kingcell.game.errors import Defect, InvalidInputError, quoted
from kingcell.game.notation import NOTATION, MoveRequest, parse_move
from kingcell.game.piles import CELL_LETTERS, Pile, PileKind


class WrittenMove(NamedTuple):
    line: int  # from 1
    text: str
    request: MoveRequest


# Freecell Solver's prose, which counts piles from 0.
_SENTENCE = re.compile(
    r"move (?:a|([1-9][0-9]?)) cards? from (stack|freecell) ([0-9]{1,2}) "
    r"to (?:the foundations|(stack|freecell) ([0-9]{1,2})\b)",
    re.IGNORECASE,
)
_BROKEN_SENTENCE = re.compile(r"move (a|[0-9]+) card", re.IGNORECASE)
_PILE_KINDS: dict[str, PileKind] = {"stack": "column", "freecell": "cell"}
# The top of a board that Freecell Solver draws in rows. Its cards, such as 4C, look like moves.
_DRAWN_BOARD = re.compile(r"--  --  --  --")

# Each of these, in turn, is removed from a line.
_NOT_MOVES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"^#[0-9]+\b|^[0-9]{5,}:",  # a deal number, which moves may follow
        r"#.*",
        r"^(foundations?|founds|freecells|fc)? ?:.*",  # board text
        r"(this game is solveable|total number of states checked|this scan generated).*",
        r"(?<!\.) (\w\w ){1,13}from (column|cell|the) .*",  # what our own commands say of a move
        r"^lost at move .*",
        r"\((?=[^()]*[a-z]{3})[^()]*\)|\{[^{}]*\}",  # a remark
        r"\b[0-9]+ moves\b:?|^moves: [0-9]+$",  # their number
    )
]
_MOVE_LABEL = re.compile(r"move ?[0-9]*", re.IGNORECASE)
_LETTERS = re.compile(r"[^\W\d_]{3}")
WORD = re.compile(r"[^\s,;|\"'`\[\]]+")
_TOKEN = re.compile(
    rf"{_SENTENCE.pattern}|(?P<number>\(?[0-9]{{1,4}}[.):])|{WORD.pattern}", re.IGNORECASE
)
_ARROW = re.compile(r"(?<=\w)(->|[-→>])(?=\w)")
_PUNCTUATION = ".!?*-=_>"


class _Token(NamedTuple):
    line: int
    text: str  # a word, or a whole sentence of Freecell Solver's
    may_be_number: bool  # it is written like "12." or "12)"


def written_moves(text: str, free_cells: int) -> list[WrittenMove]:
    """The moves of plain text. Prose is skipped only above the first and below the last."""
    lines = list(dropwhile(_is_title, _lines(text)))
    while lines and _is_closing_remark(lines[-1]):
        lines.pop()
    tokens = _without_numbers([token for line in lines for token in line])
    return [WrittenMove(token.line, token.text, _request(token, free_cells)) for token in tokens]


def _lines(text: str) -> Iterator[list[_Token]]:
    has_drawn_boards = _DRAWN_BOARD.search(text)
    for number, raw in enumerate(text.splitlines(), start=1):
        line = " ".join(raw.split())
        if not WORD.search(line) or (has_drawn_boards and not line.lower().startswith("move")):
            continue
        for pattern in _NOT_MOVES:
            line = pattern.sub(" ", line).strip()
        words = _TOKEN.finditer(_without_label(line))
        tokens = [
            _Token(number, word[0].strip(_PUNCTUATION), bool(word["number"])) for word in words
        ]
        if tokens := [token for token in tokens if token.text]:
            yield tokens


def _without_label(line: str) -> str:
    """The line from its colon on, if it starts with a label such as "Solution:"."""
    label, colon, rest = line.partition(":")
    if not colon or not _LETTERS.search(label) or _is_move(label.split()[0]):
        return line
    is_value = rest.strip().isdigit() and not _MOVE_LABEL.fullmatch(label)  # as in "Deal: 24"
    return line if is_value else rest


def _is_title(line: list[_Token]) -> bool:
    """A title may hold what looks like a move, as "Deal 24" does, but not first, nor in a pair."""
    moves = [_is_move(token.text) for token in line]
    if not any(moves) and all(len(token.text) > 2 for token in line):
        return True
    return _has_prose(line) and not moves[0] and not any(map(all, pairwise(moves)))


def _is_closing_remark(line: list[_Token]) -> bool:
    """Here "be" is a word, not a move from cell b to cell e."""
    return _has_prose(line) and not any(_is_move(t.text) and t.text != "be" for t in line)


def _has_prose(line: list[_Token]) -> bool:
    if _BROKEN_SENTENCE.match(" ".join(token.text for token in line)):
        return False
    return any(_LETTERS.search(token.text) and not _is_move(token.text) for token in line)


def _without_numbers(tokens: list[_Token]) -> list[_Token]:
    if _is_numbered(tokens):
        return [token for token in tokens if not token.may_be_number or token is tokens[-1]]
    # A table's numbers have no mark: "1 26 2 76".
    kept: list[_Token] = []
    counted = 0
    for token in tokens:
        if len(kept) == counted and token.text == str(counted + 1):
            counted += 1
        else:
            kept.append(token)
    return kept


def _is_numbered(tokens: list[_Token]) -> bool:
    """Only in a record that starts with "1." or the like is "76." a number, and not a move."""
    numbers = [token.text.strip("(:)") if token.may_be_number else "" for token in tokens[:3]]
    if numbers[:1] == ["01"]:  # also a move, from the tenth column
        return numbers == ["01", "", "02"]
    return any(number and int(number) <= 1 for number in numbers[:1])


def _is_move(word: str) -> bool:
    return bool(NOTATION.fullmatch(_as_notation(word)) or _SENTENCE.fullmatch(word))


def _as_notation(word: str) -> str:
    """Drop the arrow of "2-6", and stand a cell in for the "r" of "1r"."""
    word = _ARROW.sub("", word.lower(), count=1)
    return word[:-1] + CELL_LETTERS[0] if word.endswith("r") else word


def _request(token: _Token, free_cells: int) -> MoveRequest:
    if sentence := _SENTENCE.fullmatch(token.text):
        return _read_sentence(sentence)
    if not _is_move(token.text):
        message = (
            f"Line {token.line}: {quoted(token.text)} is not a move. Write the source, then the "
            "destination, as in 3a or 35v4. Put a title on a line of its own, or a remark after #."
        )
        raise InvalidInputError(Defect("invalid_notation", message))
    request = parse_move(_as_notation(token.text))
    # Some authors name no cell, and write r for "reserve" or f for "free cell".
    any_cell = ("r",) if "f" in CELL_LETTERS[:free_cells] else ("r", "f")
    if request.target_kind == "cell" and token.text.lower().endswith(any_cell):
        return request._replace(target_slot=None)
    return request


def _read_sentence(sentence: re.Match[str]) -> MoveRequest:
    count, source_kind, source_slot, target_kind, target_slot = sentence.groups()
    source = Pile(_PILE_KINDS[source_kind.lower()], int(source_slot))
    if target_kind is None:
        return MoveRequest("foundation", source=source, size=int(count or 1))
    kind = _PILE_KINDS[target_kind.lower()]
    return MoveRequest(kind, int(target_slot), source, size=int(count or 1))
