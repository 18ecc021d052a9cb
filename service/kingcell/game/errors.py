"""The two ways that input fails: it can't be read, or it isn't legal."""

import re
from collections.abc import Collection, Mapping
from numbers import Integral
from typing import Any, Literal, NamedTuple

# The most characters in a card, a move or a deal number, counting the spaces around it.
MAX_WORD_LENGTH = 100

# Why a move can be refused, in the order that the reasons are checked.
RefusalCode = Literal[
    "game_over",
    "no_such_pile",
    "same_pile",
    "take_back_not_allowed",
    "empty_source",
    "card_not_there",
    "not_a_run",
    "one_card_only",
    "cell_occupied",
    "king_required",
    "wrong_rank",
    "wrong_suit",
    "wrong_color",
    "run_too_long",
]


class Defect(NamedTuple):
    """One thing wrong with a value. `path` leads to it, as in ("columns", 3, 2)."""

    code: str
    message: str
    path: tuple[str | int, ...] = ()

    @property
    def pointer(self) -> str:
        """The path as a JSON pointer, as in RFC 6901."""
        return "".join(f"/{str(step).replace('~', '~0').replace('/', '~1')}" for step in self.path)


class InvalidInputError(ValueError):
    """A card, move, state, rule or deal number can't be read. Lists every defect found."""

    def __init__(self, *defects: Defect) -> None:
        super().__init__(*defects)
        self.defects = defects

    def __str__(self) -> str:
        return " ".join(defect.message for defect in self.defects)


class IllegalMoveError(ValueError):
    """The rules refuse a move. Show a player `message`, or write your own from `params`."""

    def __init__(
        self,
        code: RefusalCode,
        message: str,
        max_run: int | None = None,
        params: Mapping[str, Any] | None = None,
    ) -> None:
        super().__init__(code, message, max_run)
        self.code = code
        self.message = message
        self.max_run = max_run
        self.params = dict(params or {})
        self.index: int | None = None  # set when the move was one of a list
        self.detail = message  # for a move of a record, it also says where the move is

    def __str__(self) -> str:
        return self.detail


def quoted(value: object) -> str:
    """Show a caller's value in a message: short, and with control characters escaped."""
    if isinstance(value, str):
        return repr(value if len(value) <= 24 else value[:24] + "…")
    if value is None or isinstance(value, float) or (isinstance(value, int) and abs(value) < 1e24):
        return repr(value)
    return f"This {type(value).__name__}"


def plain_int(value: Any) -> Any:
    """Turn a whole number of another type, such as NumPy's, into an int. Leave all else alone."""
    if type(value) is int or isinstance(value, bool) or not isinstance(value, Integral):
        return value
    return int(value)


def plain_choice(value: Any, choices: Collection[str]) -> Any:
    """Turn "FreeCell" or "Baker's Game" into the choice that it spells. Leave all else alone."""
    if not isinstance(value, str) or value in choices or len(value) > MAX_WORD_LENGTH:
        return value
    return next((choice for choice in choices if _letters(choice) == _letters(value)), value)


def _letters(text: str) -> str:
    return re.sub("[-_ '\u2019]", "", text.strip().lower())


def expect(name: str, value: object, kind: type) -> None:
    """Refuse a wrong argument by name, before it fails somewhere deep inside."""
    if not isinstance(value, kind):
        raise wrong_type(name, value, _with_article(kind.__name__))


def wrong_type(name: str, value: object, wanted: str) -> InvalidInputError:
    message = f"{name} must be {wanted}, not {_with_article(type(value).__name__)}."
    return InvalidInputError(Defect("invalid_type", message, (name,)))


def _with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'AEIOaeio' else 'a'} {noun}"


def expect_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        listed = f"{', '.join(choices[:-1])} or {choices[-1]}"
        message = f"{quoted(value)} is not {_with_article(name)}. Choose {listed}."
        raise InvalidInputError(Defect("invalid_value", message, (name,)))
