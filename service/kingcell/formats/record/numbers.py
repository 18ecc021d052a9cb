"""Telling the numbers of a record's moves from the moves themselves, since "26" can be either."""

from kingcell.formats.record.tokens import Token
from kingcell.formats.record.words import is_move
from kingcell.game.errors import Defect, InvalidInputError


def without_numbers(tokens: list[Token], strict: bool) -> list[Token]:
    """The tokens less the moves' numbers.

    In a numbered record, "76." may be either. A `strict` reading refuses it if its neighbors don't
    tell which, and a lenient one takes it for a number.
    """
    if not _is_numbered(tokens):
        return _without_bare(tokens)
    if strict:
        return _without_marked(tokens)
    return [token for token in tokens[:-1] if token.kind != "number"] + tokens[-1:]


def _is_numbered(tokens: list[Token]) -> bool:
    """Whether the record starts with a number such as "1.". If not, "76." is always a move."""
    numbers = [_digits(token) if token.kind == "number" else "" for token in tokens[:3]]
    if numbers[:1] == ["01"]:  # also a move, from the tenth column
        return numbers == ["01", "", "02"]
    return any(number and int(number) <= 1 for number in numbers[:1])


def _without_marked(tokens: list[Token]) -> list[Token]:
    """Drop the numbers of "1. 26 2. 76". They may count moves or lines, and may have gaps."""
    kept: list[Token] = []
    last = int(_digits(tokens[0]))
    for at, token in enumerate(tokens[1:-1], start=1):
        if token.kind == "number" and _is_number(tokens, at, last, len(kept)):
            last = int(_digits(token))
        else:
            kept.append(token)
    return kept + tokens[-1:]  # a number never comes last


def _is_number(tokens: list[Token], at: int, last: int, moves_before: int) -> bool:
    """Whether a token such as "76." is a number, and not a move that ends a sentence."""
    before, token, after = tokens[at - 1 : at + 2]
    if not is_move(token.text):
        return True
    number = int(token.text)
    follows_number = before.kind == "number" and int(_digits(before)) == last
    if follows_number and before.line == token.line:  # "1. 76."
        return False
    if number in (last + 1, moves_before + 1):
        return True
    if after.kind == "number":  # "76. 2."
        return False
    if before.line < token.line == after.line:
        return True
    if any(t.kind == "number" and last < number < int(_digits(t)) for t in tokens[at + 2 : at + 3]):
        return True
    message = (
        f"Line {token.line}: '{token.text}.' could be a move or a move's number. If it is a move, "
        "remove the full stop. If not, start a new line with it."
    )
    raise InvalidInputError(Defect("invalid_notation", message))


def _without_bare(tokens: list[Token]) -> list[Token]:
    """Drop the numbers of a table, which have no mark: "1 26 2 76"."""
    kept: list[Token] = []
    counted = 0
    for token in tokens:
        if len(kept) == counted and token.text == str(counted + 1):
            counted += 1
        else:
            kept.append(token)
    return kept


def _digits(token: Token) -> str:
    return token.text.strip("(:)")
