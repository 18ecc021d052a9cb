"""The share code: a whole state in at most 82 letters and digits.

People keep codes in links, so no version can ever change. That is why this file has its own tables
of games, rules and cards, and does not depend on the order of any other. docs/formats.md has the
layout.
"""

import re
from string import ascii_lowercase, ascii_uppercase, digits

from kingcell.game.cards import SUITS
from kingcell.game.errors import Defect, InvalidInputError, expect, quoted
from kingcell.game.rules import Build, EmptyColumn, Rules, RunLimit
from kingcell.game.state import State

_GAMES = {"K": "kingcell", "F": "freecell", "B": "bakers_game", "S": "seahaven_towers", "A": "bath"}
_RUN_LIMITS: dict[str, RunLimit] = {
    "L": "linear",
    "D": "doubling",
    "S": "stepwise",
    "O": "single",
    "U": "unlimited",
}
_BUILDS: dict[str, Build] = {"R": "rank", "C": "color", "S": "suit"}
_EMPTY_COLUMNS: dict[str, EmptyColumn] = {"A": "any", "K": "king"}
_CARDS = dict(
    zip(
        ascii_uppercase + ascii_lowercase,
        (rank + suit for suit in "CDHS" for rank in "A23456789TJQK"),
        strict=True,
    )
)
_LETTERS = {
    name: letter
    for table in (_GAMES, _RUN_LIMITS, _BUILDS, _EMPTY_COLUMNS, _CARDS)
    for letter, name in table.items()
}
_GAP = "0"  # an empty cell, or the step to the next column

_BASE_62 = digits + ascii_uppercase + ascii_lowercase
_CHECK_LENGTH = 5
_PRIME = 916_132_829  # the largest below 62**5
_LONGEST = 100
_LONGEST_WITH_SPACES = 8192

# How a code of each version starts: with the version, and then the rules.
_HEADERS = {
    "1": re.compile("1[KFBSA][LDSO][01][0-4]"),
    "2": re.compile("2[KFBSA][LDSOU][01][0-8][RCS][AK][4-9A]"),
}
_PILES = re.compile(f"[A-Za-z{_GAP}]*")


def format_code(state: State) -> str:
    """The code, in version 1 whenever that can hold the rules."""
    expect("state", state, State)
    body = (
        _header(state.rules)
        + "".join(_LETTERS[card] if card else _GAP for card in state.cells)
        + _GAP.join("".join(_LETTERS[card] for card in column) for column in state.columns)
    )
    return body + _checksum(body)


def _header(rules: Rules) -> str:
    options = (
        f"{_LETTERS[rules.game]}{_LETTERS[rules.run_limit]}{rules.take_back:d}{rules.free_cells}"
    )
    if not rules.house_rules and _HEADERS["1"].fullmatch(f"1{options}"):
        return f"1{options}"
    return f"2{options}{_LETTERS[rules.build]}{_LETTERS[rules.empty_column]}{rules.column_count:X}"


def parse_code(text: str) -> State:
    """Read a code. Spaces and line breaks, as mail adds to a long word, are ignored."""
    expect("text", text, str)
    if len(text) > _LONGEST_WITH_SPACES:
        raise _refusal(f"{quoted(text)} is too long for a code.")
    code = "".join(text.split())
    if stranger := re.search("[^0-9A-Za-z]", code):
        raise _refusal(f"A code has only letters and digits, not {quoted(stranger[0])}.")
    if not _CHECK_LENGTH < len(code) <= _LONGEST:
        raise _refusal(
            f"{quoted(code)} is too {'long' if code[_LONGEST:] else 'short'} for a code."
        )
    if code[0] not in _HEADERS:
        raise _refusal(f"This code is mistyped, or from a later release: it starts with {code[0]}.")
    body = code[:-_CHECK_LENGTH]
    if code != body + _checksum(body):
        raise _refusal("This code is mistyped or cut short. Capital and small letters differ.")
    return _read_body(body)


def _read_body(body: str) -> State:
    header = _HEADERS[body[0]].match(body)
    if not header or not _PILES.fullmatch(letters := body[header.end() :]):
        raise _refusal("This code names rules or cards that this release does not know.")
    rules = _read_header(header[0])
    if _header(rules) != header[0]:  # so that a state has only one code
        raise _refusal("This code is in version 2, but its rules belong in version 1.")
    cells = [_CARDS.get(letter) for letter in letters[: rules.free_cells]]
    columns = [[_CARDS[one] for one in part] for part in letters[rules.free_cells :].split(_GAP)]
    in_play = [_CARDS[letter][1] for letter in letters if letter != _GAP]
    try:
        return State.of(columns, cells, {suit: 13 - in_play.count(suit) for suit in SUITS}, rules)
    except InvalidInputError as error:
        raise _refusal(f"This code is not a position. {error.defects[0].message}") from None


def _read_header(header: str) -> Rules:
    version, game, run_limit, take_back, free_cells = list(header[:5])
    options = (_GAMES[game], _RUN_LIMITS[run_limit], take_back == "1", int(free_cells))
    if version == "1":
        return Rules(*options)
    build, empty_column, column_count = list(header[5:])
    return Rules(*options, _BUILDS[build], _EMPTY_COLUMNS[empty_column], int(column_count, 16))


def _checksum(body: str) -> str:
    """The digits that make the whole code, as a number in base 62, 1 modulo the prime.

    A wrong character changes that number by d * 62**i, and a swap by d * (62**i - 62**j), with d
    under 62. The prime divides neither, at any distance within a code.
    """
    remainder = 0
    for character in body:
        remainder = (remainder * 62 + _BASE_62.index(character)) % _PRIME
    check = (1 - remainder * 62**_CHECK_LENGTH) % _PRIME
    return "".join(_BASE_62[check // 62**place % 62] for place in reversed(range(_CHECK_LENGTH)))


def _refusal(message: str) -> InvalidInputError:
    return InvalidInputError(Defect("invalid_code", message))
