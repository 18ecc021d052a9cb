"""Fields for plain values. They are stricter than Marshmallow's own, which take "3" and "yes"."""

import datetime
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any, get_args

from kingcell.api.errors import MAX_DEFECTS
from kingcell.api.schemas.base import Input, Value, invalid, under
from kingcell.game.cards import SUITS
from kingcell.game.deals import LAST_DEAL
from kingcell.game.errors import Defect, InvalidInputError, quoted
from kingcell.game.piles import PileKind
from kingcell.game.rules import GAMES, RUN_LIMITS

_DIGITS = re.compile(r"[0-9]{1,30}")


def _whole(value: Any) -> int | None:
    """JSON has one kind of number, so 3.0 is 3, as long as the float is exact."""
    if type(value) is float and value.is_integer() and abs(value) < 2**53:
        return int(value)
    return value if type(value) is int else None


class Text(Value):
    json_schema = {"type": "string"}

    def read(self, value: Any) -> Any:
        if not isinstance(value, str):
            raise self.must_be("a string", "invalid_type")
        return value


class Flag(Value):
    json_schema = {"type": "boolean"}

    def read(self, value: Any) -> bool:
        if not isinstance(value, bool):
            raise self.must_be("true or false")
        return value

    def from_url(self, text: str) -> Any:
        return {"true": True, "false": False}.get(text.lower(), text)


class Count(Value):
    def __init__(self, least: int, most: int, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.least, self.most = least, most
        self.json_schema = {"type": "integer", "minimum": least, "maximum": most}

    def read(self, value: Any) -> int:
        number = _whole(value)
        if number is None or not self.least <= number <= self.most:
            raise self.must_be(f"a whole number from {self.least} to {self.most}")
        return number

    def from_url(self, text: str) -> Any:
        return int(text) if _DIGITS.fullmatch(text) else text


class DealNumber(Value):
    """Its range depends on the numbering, so the deal checks that."""

    json_schema = {
        "anyOf": [{"type": "integer", "minimum": 1}, {"type": "string", "pattern": "^[0-9]+$"}]
    }

    def read(self, value: Any) -> int:
        if isinstance(value, str) and _DIGITS.fullmatch(value):
            return int(value)
        if (number := _whole(value)) is None:
            raise self.must_be("a whole number of up to 20 digits, or a string of them")
        return number


class Day(Value):
    json_schema = {"type": "string", "format": "date"}

    def read(self, value: Any) -> datetime.date:
        with suppress(ValueError):
            day = datetime.date.fromisoformat(value)
            if day.isoformat() == value:  # Python also reads 20300131 and 2030-W05-4
                return day
        raise self.must_be("a real date, written as 2030-01-31")


class Choice(Value):
    def __init__(self, component: str, choices: Iterable[str], *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.component = component
        self.choices = list(choices)
        self.json_schema = {"type": "string", "enum": self.choices}

    def read(self, value: Any) -> Any:
        if value not in self.choices:
            message = f"{quoted(value)} is not a choice for {self.name}. Choose from "
            raise invalid("invalid_value", f"{message}{', '.join(self.choices)}.")
        return value


class ListOf(Value):
    def __init__(self, item: Value, most: int, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.item, self.most = item, most
        self.json_schema = {"type": "array", "items": item, "maxItems": most}

    def read(self, value: Any) -> list[Any]:
        if not isinstance(value, list):
            raise self.must_be("a list", "invalid_type")
        if len(value) > self.most:
            raise self.must_be(f"a list of at most {self.most}, not {len(value)}", "too_long")
        items: list[Any] = []
        defects: list[Defect] = []
        for index, item in enumerate(value):
            try:
                items.append(self.item.read(item))
            except InvalidInputError as error:
                defects += under(index, error.defects)
                if len(defects) >= MAX_DEFECTS:
                    break
        if defects:
            raise InvalidInputError(*defects)
        return items


class Object(Value):
    def __init__(self, schema: type[Input], *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.schema = schema()
        self.json_schema = schema

    def read(self, value: Any) -> Any:
        if not isinstance(value, dict):
            raise self.must_be("an object", "invalid_type")
        return self.schema.read(value)


def game_choice(**options: Any) -> Choice:
    return Choice("GameId", GAMES, "KingCell, or one of its four relatives.", **options)


def run_limit_choice(**options: Any) -> Choice:
    description = (
        "How many cards may move as one, with c empty cells and e empty columns, the destination "
        "not counted. `linear`: (c + 1)(e + 1). `doubling`: (c + 1) 2^e. `stepwise`: what one-card "
        "moves could do. `single`: 1. The default depends on the game."
    )
    return Choice("RunLimit", RUN_LIMITS, description, **options)


def numbering_choice(**options: Any) -> Choice:
    description = (
        f"Whose deal numbers: `microsoft` (the default, to {LAST_DEAL['microsoft']}) "
        "or `pysol` (PySolFC's, to 20 digits)."
    )
    return Choice("Numbering", LAST_DEAL, description, **options)


def pile_choice(**options: Any) -> Choice:
    return Choice("PileKind", get_args(PileKind), **options)


def suit_choice(**options: Any) -> Choice:
    return Choice("Suit", SUITS, "Which foundation.", **options)
