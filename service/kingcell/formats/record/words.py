"""What one word of a record could be: a move, a slip of the keyboard for one, or prose."""

import re

from kingcell.game.notation import NOTATION, MoveRequest, parse_move
from kingcell.game.piles import CELL_LETTERS, Pile, PileKind

CARD = "(?:10|[2-9ATJQK])[CDHS]"
# A move in Freecell Solver's prose, which counts piles from 0. It is treated as one word.
SENTENCE = (
    r"move (?:a|([1-9][0-9]?)) cards? from (stack|freecell) ([0-9]{1,2}) "
    r"to (?:the foundations|(stack|freecell) ([0-9]{1,2})\b)"
)

_SENTENCE = re.compile(SENTENCE, re.IGNORECASE)
_PILE_KINDS: dict[str, PileKind] = {"stack": "column", "freecell": "cell"}
_ARROW = re.compile(r"(?<=\w)(->|[-→>])(?=\w)")
_LETTERS = re.compile(r"[^\W\d_]{3}")
_DIGIT_AND_LETTER = re.compile(r"[0-9]\W{0,2}[a-z]|[a-z]\W{0,2}[0-9]", re.IGNORECASE)
_CARD_OR_ORDINAL = re.compile(rf"{CARD}|(?i:[0-9]+(?:st|nd|rd|th))")
_PILE = f"[0-9{CELL_LETTERS}hr]"
_ONLY_PILES = re.compile(f"{_PILE}{{3}}", re.IGNORECASE)
# Moves with nothing or only punctuation between them, as in 1a2b, 1a/2b and (1a).
_RUN_TOGETHER = re.compile(rf"(?![0-9]{{3}})(?:\W*+{_PILE}{{2}}(?:v[0-9a-f])?)++\W*", re.IGNORECASE)
_NUMERIC_SLIP = re.compile(r"[0-9]{2}(?:-[0-9]{2})+|\(?[0-9]{2}\)")
_LONGEST_SLIP = 6


def is_move(word: str) -> bool:
    if len(word) > 3 and word.isalpha():  # "cave" would move 14 cards from one cell to another
        return False
    return bool(NOTATION.fullmatch(_as_notation(word)) or _SENTENCE.fullmatch(word))


def is_prose(word: str) -> bool:
    """Whether it has three letters in a row, and is not a move."""
    return bool(_LETTERS.search(word)) and not is_move(word)


def stands_out_as_move(word: str) -> bool:
    """Whether it would be taken for a move, or a slip for one, even in a sentence.

    "1a" and "1aa" would. "24", "be" and "4C" are moves too, but in a sentence they are more likely
    to be a number, a word and a card.
    """
    if _SENTENCE.fullmatch(word):
        return True
    if not _DIGIT_AND_LETTER.search(word) or _CARD_OR_ORDINAL.fullmatch(word):
        return False
    return is_move(word) or bool(_ONLY_PILES.fullmatch(word) or _RUN_TOGETHER.fullmatch(word))


def could_be_slip(word: str) -> bool:
    """Whether it could be a mistyped move, if no prose is beside it: "ahh", "2x" or "26-76"."""
    if word.isdigit():  # a deal number
        return False
    if word.isalpha():  # "bye" is one letter from a move, but y names no pile
        return bool(_ONLY_PILES.fullmatch(word))
    if _CARD_OR_ORDINAL.fullmatch(word):
        return False
    if len(word) == 2:
        return bool(_DIGIT_AND_LETTER.match(word))
    return _has_one_extra_character(word) or bool(_NUMERIC_SLIP.fullmatch(word))


def read_move(word: str, free_cells: int) -> MoveRequest:
    """The meaning of a word for which `is_move` is true."""
    if sentence := _SENTENCE.fullmatch(word):
        return _read_sentence(sentence)
    request = parse_move(_as_notation(word))
    # Some authors name no cell, and write r for "reserve" or f for "free cell".
    any_cell = ("r",) if "f" in CELL_LETTERS[:free_cells] else ("r", "f")
    if request.target_kind == "cell" and word.lower().endswith(any_cell):
        return request._replace(target_slot=None)
    return request


def _read_sentence(sentence: re.Match[str]) -> MoveRequest:
    count, source_kind, source_slot, target_kind, target_slot = sentence.groups()
    source = Pile(_PILE_KINDS[source_kind.lower()], int(source_slot))
    if target_kind is None:
        return MoveRequest("foundation", source=source, size=int(count or 1))
    kind = _PILE_KINDS[target_kind.lower()]
    return MoveRequest(kind, int(target_slot), source, size=int(count or 1))


def _as_notation(word: str) -> str:
    """Drop the arrow of "2-6", and put a cell's letter in place of the "r" of "1r"."""
    word = _ARROW.sub("", word.lower(), count=1)
    return word[:-1] + CELL_LETTERS[0] if word.endswith("r") else word


def _has_one_extra_character(word: str) -> bool:
    shorter = (word[:at] + word[at + 1 :] for at in range(len(word)))
    return len(word) <= _LONGEST_SLIP and any(map(is_move, shorter))
