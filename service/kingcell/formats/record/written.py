"""Telling the moves of a record from its titles, remarks, boards and move numbers.

Whatever could be a move, or a slip for one, is kept as a move or refused. The rest is listed.
A lenient reading (not `strict`) also passes over such doubtful text where it stands among prose.
The caller accepts that reading only if it wins the game, which shows that no move was missed.
"""

import re
from itertools import pairwise
from typing import NamedTuple

from kingcell.formats.record.numbers import without_numbers
from kingcell.formats.record.skipped import Skipped, SkipReason
from kingcell.formats.record.tokens import Kind, Line, Token
from kingcell.formats.record.words import (
    could_be_slip,
    is_move,
    is_prose,
    read_move,
    stands_out_as_move,
)
from kingcell.game.cards import DECK
from kingcell.game.errors import Defect, InvalidInputError, quoted
from kingcell.game.notation import MoveRequest

WHAT_IS_READ = (
    "A record is in standard notation, the source and then the destination, as in 26 3a 35v4, or "
    "is what Freecell Solver prints with -m after a win."
)

_REASONS: dict[Kind, SkipReason] = {
    "board": "board",
    "display": "board",
    "deal": "title",
    "count": "remark",
    "phrase": "remark",
    "remark": "remark",
}
_WORDS: tuple[Kind, ...] = ("word", "number", "described")
_MOVE_NUMBER = re.compile(r"(move|step) ?[0-9]* ?:", re.IGNORECASE)
_SOLUTION = re.compile(r"\b(solution|(deal|game|freecell) [0-9]+) ?:", re.IGNORECASE)
_BROKEN_SENTENCE = re.compile(r"move (a|[0-9]+) card", re.IGNORECASE)


class WrittenMove(NamedTuple):
    line: int  # from 1
    text: str
    request: MoveRequest


def written_moves(
    lines: list[Line], free_cells: int, strict: bool
) -> tuple[list[WrittenMove], list[Skipped]]:
    """The moves of a record, and all that was passed over."""
    # Only the first line that names a dialect is obeyed.
    dialects = [line.tokens[0] for line in lines if line.tokens[0].kind == "dialect"]
    skipped = [Skipped(token.line, token.text, "remark") for token in dialects[1:]]
    is_displayed = any(line.tokens[0].kind == "display" for line in lines)
    rest = [Line(line.text, words) for line in lines if (words := _words(line, skipped, strict))]
    kept, prose = _without_prose(rest, is_displayed, strict)
    # A line of prose is listed once, whole, in place of any labels and remarks within it.
    prose_lines = {entry.line for entry in prose}
    skipped = [entry for entry in skipped if entry.line not in prose_lines] + prose
    tokens = without_numbers(kept, strict)
    if strict:
        _check_counts(lines, tokens)
    if stranger := next((token for token in tokens if not is_move(token.text)), None):
        raise _not_a_move(stranger, lines)
    return [WrittenMove(t.line, t.text, read_move(t.text, free_cells)) for t in tokens], skipped


def _words(line: Line, skipped: list[Skipped], strict: bool) -> list[Token]:
    """The line's words, less its label and its remarks, which are added to `skipped`."""
    tokens = _with_phrase_joined(line, strict)
    words = [token for token in tokens if token.kind in _WORDS]
    label = _label(line, words, strict)
    if label and not _MOVE_NUMBER.fullmatch(text := _text(line, label)):
        skipped.append(Skipped(label[0].line, text, "title"))
    skipped += [Skipped(t.line, t.text, _REASONS[t.kind]) for t in tokens if t.kind in _REASONS]
    return words[len(label) :]


def _with_phrase_joined(line: Line, strict: bool) -> list[Token]:
    """The tokens, with the prose after a known phrase or a described move joined into a remark."""
    tokens = line.tokens
    kinds = [token.kind for token in tokens]
    at = next((at for at, kind in enumerate(kinds) if kind in ("phrase", "described")), None)
    if at is None:
        return tokens
    words = [token for token in tokens[at + 1 :] if token.kind in _WORDS]
    if not words or (strict and _could_hide_move(words, strict)):
        return tokens
    start = at if kinds[at] == "phrase" else at + 1
    return [*tokens[:start], Token(words[0].line, "remark", _text(line, tokens[start:]))]


def _label(line: Line, words: list[Token], strict: bool) -> list[Token]:
    """The words up to the first colon, if they are a label such as "Solution:"."""
    end = next((at for at, word in enumerate(words, 1) if word.text.endswith(":")), 0)
    label, rest = words[:end], words[end:]
    if not any(is_prose(word.text) for word in label) or _could_hide_move(label, strict):
        return []
    text = " ".join(word.text for word in label)
    is_value = len(rest) == 1 and line.text[rest[0].start : rest[0].end].isdigit()  # "Deal: 24"
    names_moves = _MOVE_NUMBER.fullmatch(text) or _SOLUTION.search(text)
    return label if not is_value or (names_moves and is_move(rest[0].text)) else []


def _without_prose(
    lines: list[Line], is_displayed: bool, strict: bool
) -> tuple[list[Token], list[Skipped]]:
    """The words from the first move to the last, and the lines of prose around them.

    Prose between moves stays, to be refused, since it may say "undo". Between the boards of
    Freecell Solver's display it is passed over, since there each move is marked as one.
    """
    start, stop = 0, len(lines)
    while start < stop and _is_title(lines[start].tokens, strict):
        start += 1
    while start < stop and _is_remark(lines[stop - 1].tokens, strict):
        stop -= 1
    words: list[Token] = []
    prose: list[Skipped] = []
    for at, line in enumerate(lines):
        if start <= at < stop and not (is_displayed and _is_remark(line.tokens, strict)):
            words += line.tokens
        else:
            reason: SkipReason = "title" if at < start else "remark"
            prose.append(Skipped(line.tokens[0].line, line.text, reason))
    return words, prose


def _is_title(words: list[Token], strict: bool) -> bool:
    """Whether a line above the moves is prose. It may hold a lone number, as "Deal 24" does."""
    is_long = all(len(word.text) > 2 and not is_move(word.text) for word in words)  # a date, say
    return (is_long or _has_prose(words)) and not _could_hide_move(words, strict)


def _is_remark(words: list[Token], strict: bool) -> bool:
    """Whether a line is prose with no move in it. "be" and the 45 of "Score:45" don't count."""
    ends = {word.end for word in words if is_prose(word.text)}
    words = [w for w in words if w.text != "be" and not (w.text.isdigit() and w.start in ends)]
    has_move = strict and any(is_move(word.text) for word in words)
    return _has_prose(words) and not has_move and not _could_hide_move(words, strict)


def _has_prose(words: list[Token]) -> bool:
    if _BROKEN_SENTENCE.match(" ".join(word.text for word in words[:3])):
        return False
    return any(is_prose(word.text) for word in words)


def _could_hide_move(words: list[Token], strict: bool) -> bool:
    """Whether passing over these words might lose a move."""
    # A colon ends a label, as in "1a: then", unless it is inside a time, as in "12:30".
    starts = {word.start for word in words}
    texts = [word.text if word.end in starts else word.text.removesuffix(":") for word in words]
    if any(map(all, pairwise(map(is_move, texts)))):
        return True
    return strict and (
        is_move(texts[0])
        or (could_be_slip(texts[0]) and texts[0].isalnum() and not texts[0].isalpha())
        or all(map(could_be_slip, texts))
        or any(map(stands_out_as_move, texts))
    )


def _check_counts(lines: list[Line], moves: list[Token]) -> None:
    """Refuse "Moves: 26" above a move on each line, where 26 could be the first of them."""
    # The number is a true count if it matches the moves as written, or with all 52 moves home.
    in_play = sum(not move.text.lower().endswith("h") for move in moves)
    counts = (str(len(moves)), str(in_play + len(DECK)))
    for line, below in pairwise(lines):
        token, value = line.tokens[0], line.text.rpartition(" ")[2]
        is_unclear = token.kind == "count" and is_move(value) and value not in counts
        if is_unclear and below.tokens == moves[:1]:
            message = (
                f"Line {token.line}: {quoted(value)} could be a move or the number of moves. "
                "Put a move on a line of its own, or a remark after #."
            )
            raise InvalidInputError(Defect("invalid_notation", message))


def _not_a_move(token: Token, lines: list[Line]) -> InvalidInputError:
    line = next(line for line in lines if line.tokens[0].line == token.line)
    place = f", in {quoted(line.text)}" if len(line.tokens) > 1 else ""
    message = (
        f"Line {token.line}: {quoted(token.text)} is not a move{place}. {WHAT_IS_READ} Put # "
        "before a title or a remark."
    )
    return InvalidInputError(Defect("invalid_notation", message))


def _text(line: Line, tokens: list[Token]) -> str:
    return line.text[tokens[0].start : tokens[-1].end]
