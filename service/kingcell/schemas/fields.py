"""Fields that several schemas use. Unlike Marshmallow's, they refuse "3" for 3, and 1 for true."""

import datetime
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields

from kingcell.difficulty import LEVELS
from kingcell.game.cards import DECK, SUITS, Card, parse_card
from kingcell.game.deals import LAST_DEAL
from kingcell.game.errors import Defect, plain_choice, quoted
from kingcell.game.moves import Status
from kingcell.schemas.base import (
    TO_READ_A_RECORD,
    Complaint,
    Json,
    complaint,
    defects_in,
    invalid,
    reported_at,
)
from kingcell.schemas.limits import MAX_DEFECTS, MAX_MOVES
from kingcell.solver import Verdict

_NOT_A_LIST = Complaint("invalid_type", "must be a list.")


def about(description: str, **metadata: Any) -> Json:
    """The keyword arguments that give a field its description in the spec."""
    return {"metadata": {"description": description, **metadata}}


def always(description: str = "", **options: Any) -> Json:
    """The options of a field that is never left out."""
    return {"required": True, **about(description), **options}


def nullable(description: str = "") -> Json:
    """The options of a field that is never left out, but may be null."""
    return always(description, allow_none=True)


def exact(value: Any) -> Any:
    """Turn an exact float such as 3.0 into an int, since JSON has one kind of number."""
    if type(value) is float and value.is_integer() and abs(value) < 2**53:
        return int(value)
    return value


class Text(fields.String):
    default_error_messages = {"invalid": [Complaint("invalid_type", "must be a string.")]}


class StrictBoolean(fields.Boolean):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if not isinstance(value, bool):
            raise complaint("invalid_value", "must be true or false.")
        return value


class StrictDate(fields.Date):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> datetime.date:
        with suppress(ValueError):
            day = datetime.date.fromisoformat(value)
            if day.isoformat() == value:  # Python also reads 20300131 and 2030-W05-4
                return day
        raise complaint("invalid_value", "must be a real date, written as 2030-01-31.")


class WholeNumber(fields.Integer):
    def __init__(self, least: int, most: int, **options: Any) -> None:
        super().__init__(**options)
        self.least, self.most = least, most
        self.metadata = dict(self.metadata, minimum=least, maximum=most)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if type(number := exact(value)) is int and self.least <= number <= self.most:
            return number
        ending = f"must be a whole number from {self.least} to {self.most}"
        given = f", not the text {quoted(value)}" if isinstance(value, str) else ""
        raise complaint("invalid_value", f"{ending}{given}.")


class Choice(fields.String):
    """A word from a fixed set, in any letter case. The spec lists the set once, as `component`."""

    def __init__(self, component: str, choices: Iterable[str], **options: Any) -> None:
        super().__init__(**options)
        self.choices = list(choices)
        self.metadata = dict(self.metadata, component=component, type="string", enum=self.choices)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if (choice := plain_choice(value, self.choices)) in self.choices:
            return str(choice)
        finding = f"{quoted(value)} is not a choice for {self.data_key or self.name}."
        raise invalid("invalid_value", f"{finding} Choose from {', '.join(self.choices)}.")


class OpenChoice(fields.String):
    """A word from a set that may grow. As an enum, a new word would break generated clients."""

    def __init__(self, choices: Iterable[str], **options: Any) -> None:
        super().__init__(**options)
        listed = ", ".join(f"`{choice}`" for choice in choices)
        note = f"One of {listed}. Later releases may add more."
        self.metadata = {"description": f"{self.metadata.get('description', '')} {note}".strip()}


class BoundedList(fields.List[Any]):
    """Checks the list's length first, and stops reading its items after MAX_DEFECTS errors."""

    default_error_messages = {"invalid": [_NOT_A_LIST], "null": [_NOT_A_LIST]}

    def __init__(self, item: fields.Field[Any], most: int = len(DECK), **options: Any) -> None:
        super().__init__(item, **options)
        self.most = most
        self.metadata = dict(self.metadata, maxItems=most)

    def whole(self, value: Any) -> list[Any]:
        """The list, with its items unread."""
        if not isinstance(value, list):
            raise self.make_error("invalid")
        if len(value) > self.most:
            raise complaint("too_long", f"must be a list of at most {self.most}, not {len(value)}.")
        return value

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> list[Any]:
        items, defects = [], list[Defect]()
        for index, item in enumerate(self.whole(value)):
            try:
                items.append(self.inner.deserialize(item))
            except ValidationError as error:
                defects += defects_in(error.messages, (index,))
                if len(defects) >= MAX_DEFECTS:
                    break
        if defects:
            raise ValidationError(defects)
        return items


class MoveList(BoundedList):
    default_error_messages = {
        "invalid": [Complaint("invalid_type", f"must be a list. {TO_READ_A_RECORD}")]
    }

    def __init__(self, item: fields.Field[Any], **options: Any) -> None:
        super().__init__(item, MAX_MOVES, **options)


class CardInput(fields.Field[Card]):
    default_error_messages = {"null": [Complaint("invalid_card", "must be a card, not null.")]}

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.metadata = dict(self.metadata, component="CardInput", type="string")
        self.metadata["examples"] = ["TH", "10h", "10♥"]

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Card:
        with reported_at():
            return parse_card(value)


class CachedNested(fields.Nested):
    """For small values that recur, such as moves and rules, and that nothing changes afterward.

    Without the caches, a call of a schema for each would be most of the time of a request.
    """

    def _serialize(self, value: Any, *_: Any, **__: Any) -> Any:  # type: ignore[override]
        schema = self.schema
        if self.many:
            return [cached_dump(schema, item) for item in value]
        return None if value is None else cached_dump(schema, value)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        schema = self.schema
        is_small = isinstance(value, dict) and len(value) <= len(schema.fields)
        if is_small and {list, dict}.isdisjoint(map(type, value.values())):
            return _load_members(schema, **value)
        return schema.load(value)


@lru_cache(maxsize=1 << 14)
def cached_dump(schema: Schema, value: Any) -> Any:
    return schema.dump(value, many=False)


@lru_cache(maxsize=1 << 10, typed=True)  # typed, or 1 would pass for true
def _load_members(schema: Schema, /, **members: Any) -> Any:
    return schema.load(members)


def card(description: str = "", **options: Any) -> fields.Raw:
    form = {"type": "string", "pattern": "^[A2-9TJQK][CDHS]$", "examples": ["TH"]}
    return fields.Raw(**about(description, component="Card", **form), **options)


class Cards(fields.List[Any]):
    """A list of cards, copied whole. A call for each card would dominate the time of a dump."""

    def __init__(self, gaps: bool = False, **options: Any) -> None:
        super().__init__(card(allow_none=gaps), **options)

    def _serialize(self, value: Any, *_: Any, **__: Any) -> list[Any]:
        return list(value)


def suit(**options: Any) -> Choice:
    return Choice("Suit", SUITS, **options)


def numbering(**options: Any) -> Choice:
    description = (
        f"Whose deal numbers: `microsoft` (the default, to {LAST_DEAL['microsoft']}) "
        "or `pysol` (PySolFC's, to 20 digits)."
    )
    return Choice("Numbering", LAST_DEAL, **about(description), **options)


def level(**options: Any) -> Choice:
    return Choice("Level", LEVELS, **options)


def verdict(subject: str, required: bool = True) -> Choice:
    meaning = "`unwinnable` is proved, and `unknown` means that a limit was reached."
    return Choice("Verdict", get_args(Verdict), required=required, **about(f"{subject} {meaning}"))


def status_field() -> Choice:
    meaning = "`stuck` means that there is no move, or that all go round in a small circle."
    return Choice("Status", get_args(Status), **always(meaning))


def message_field() -> fields.Raw:
    """A player's sentence. It stays a `Message`, to be translated as the JSON is written."""
    description = "Can be shown to a player. It is in English, or in the query's `lang`."
    return fields.Raw(required=True, **about(description, type="string"))
