"""Fields that several schemas use. Unlike Marshmallow's, they refuse "3" for 3, and 1 for true."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, get_args

from marshmallow import Schema, ValidationError, fields, validate

from kingcell.difficulty import LEVELS
from kingcell.game.cards import SUITS
from kingcell.game.deals import LAST_DEAL
from kingcell.game.errors import plain_choice, quoted
from kingcell.game.moves import Status
from kingcell.schemas.base import TO_READ_A_RECORD, Json, exact, invalid
from kingcell.schemas.limits import MAX_DEFECTS, MAX_MOVES
from kingcell.solver import Verdict


def about(description: str, **metadata: Any) -> Json:
    """The keyword arguments that give a field its description in the spec."""
    return {"metadata": {"description": description, **metadata}}


def always(description: str = "", **options: Any) -> Json:
    """The options of a field that is never left out."""
    return {"required": True, **about(description), **options}


def nullable(description: str = "") -> Json:
    """The options of a field that is never left out, but may be null."""
    return always(description, allow_none=True)


class StrictBoolean(fields.Boolean):
    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("must be true or false.")
        return value


class WholeNumber(fields.Integer):
    def __init__(self, least: int, most: int, **options: Any) -> None:
        self.message = f"must be a whole number from {least} to {most}."
        super().__init__(validate=validate.Range(least, most, error=self.message), **options)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if type(number := exact(value)) is not int:
            raise ValidationError(self.message)
        return number


class Choice(fields.String):
    """A word from a fixed set. The spec lists the set once, under the name `component`."""

    def __init__(self, component: str, choices: Iterable[str], **options: Any) -> None:
        super().__init__(**options)
        self.choices = list(choices)
        self.metadata = dict(self.metadata, component=component, type="string", enum=self.choices)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if (value := plain_choice(value, self.choices)) not in self.choices:
            raise invalid("invalid_value", not_a_choice(value, self.name, self.choices))
        return str(value)


def not_a_choice(value: Any, name: str | None, choices: Iterable[str]) -> str:
    return f"{quoted(value)} is not a choice for {name}. Choose from {', '.join(choices)}."


class OpenChoice(fields.String):
    """A word from a set that may grow. As an enum, a new word would break generated clients."""

    def __init__(self, choices: Iterable[str], **options: Any) -> None:
        super().__init__(**options)
        listed = ", ".join(f"`{choice}`" for choice in choices)
        note = f"One of {listed}. Later releases may add more."
        self.metadata = {"description": f"{self.metadata.get('description', '')} {note}".strip()}


class MoveList(fields.List[Any]):
    """Checks the list's length first, and stops reading its items after MAX_DEFECTS errors."""

    def __init__(self, item: fields.Field[Any], **options: Any) -> None:
        super().__init__(item, **options)
        self.metadata = dict(self.metadata, maxItems=MAX_MOVES)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> list[Any]:
        if isinstance(value, str) and self.name == "moves":
            raise invalid("invalid_type", f"moves must be a list. {TO_READ_A_RECORD}")
        if not isinstance(value, list):
            raise self.make_error("invalid")
        if len(value) > MAX_MOVES:
            message = f"{self.name} must be a list of at most {MAX_MOVES}, not {len(value)}."
            raise invalid("too_long", message)
        items, errors = [], {}
        defect_count = 0
        for index, item in enumerate(value):
            try:
                items.append(self.inner.deserialize(item))
            except ValidationError as error:
                errors[index] = error.messages
                defect_count += len(error.messages)
                if defect_count >= MAX_DEFECTS:
                    break
        if errors:
            raise ValidationError(errors)
        return items


class CachedNested(fields.Nested):
    """Caches the dump of an immutable value. Most of an answer is moves, and they recur."""

    def _serialize(self, value: Any, *_: Any, **__: Any) -> Any:  # type: ignore[override]
        return None if value is None else cached_dump(self.schema, value)


@lru_cache(maxsize=1 << 14)
def cached_dump(schema: Schema, value: Any) -> Any:
    return schema.dump(value)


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
