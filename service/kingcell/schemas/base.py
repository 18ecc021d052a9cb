"""What all schemas share. An `Input` lists every defect of a request, with the path to it."""

import difflib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from typing import Any, ClassVar

from marshmallow import EXCLUDE, Schema, ValidationError, fields, pre_load, validates_schema
from marshmallow.exceptions import SCHEMA

from kingcell.game.cards import DECK
from kingcell.game.errors import Defect, InvalidInputError, quoted
from kingcell.game.rules import RULE_NAMES
from kingcell.schemas.limits import MAX_DEFECTS

Json = dict[str, Any]

NOT_AN_OBJECT = Schema().error_messages["type"]
TO_READ_A_RECORD = "To read moves from one text, send it to /v1/convert as record."

# Marshmallow's own messages, as our codes and the end of a sentence that begins with a name.
_STOCK_ERRORS = {
    fields.Field.default_error_messages["required"]: ("missing_field", "is required."),
    fields.Field.default_error_messages["null"]: ("invalid_type", "must not be null."),
    fields.String.default_error_messages["invalid"]: ("invalid_type", "must be a string."),
    fields.List.default_error_messages["invalid"]: ("invalid_type", "must be a list."),
    NOT_AN_OBJECT: ("invalid_type", "must be an object."),
}


class Answer(Schema):
    """Writes a result or a dict. A None is left out, unless its field has `allow_none`."""

    class Meta:
        unknown = EXCLUDE  # so that the spec lets an answer gain fields

    def get_attribute(self, obj: Any, attr: str, default: Any) -> Any:
        value = obj.get(attr, default) if isinstance(obj, dict) else getattr(obj, attr, default)
        return default if value is None and not self.fields[attr].allow_none else value


class Input(Schema):
    """A JSON object from a caller. A null field is absent, and an unknown one is an error."""

    class Meta:
        unknown = EXCLUDE  # `check_fields` refuses them, with advice

    # For the spec: example bodies, and JSON Schemas that say what the validators check.
    examples: ClassVar[Json] = {}
    constraints: ClassVar[list[Json]] = []
    noun = "field"

    def read(self, data: Any) -> Json:
        """`load`, but raising InvalidInputError."""
        if not isinstance(data, dict):
            raise InvalidInputError(Defect("invalid_type", "The body must be a JSON object."))
        try:
            values: Json = self.load(data)
        except ValidationError as error:
            # The traceback is a reference cycle, which would keep the parsed body in memory.
            error.__traceback__ = None
            raise InvalidInputError(*_flatten(error.messages)) from None
        return values

    @pre_load
    def drop_nulls(self, data: Any, **_: Any) -> Json:
        if not isinstance(data, dict):
            raise ValidationError(NOT_AN_OBJECT)
        # Unknown keys are left for `check_fields`, which looks at only the first few.
        return {key: data[key] for key in self._keys if data.get(key) is not None}

    @cached_property
    def _keys(self) -> list[str]:
        return [field.data_key or name for name, field in self.fields.items()]

    @validates_schema(pass_original=True, skip_on_field_errors=False)
    def check_fields(self, _: Json, data: Json, **__: Any) -> None:
        defects = Defects()
        defects.check_keys(data, self._keys, noun=self.noun)
        defects.raise_if_any()


class Defects(list[Defect]):
    """Collects what is wrong with a value, so that one answer can list it all. `at` is a path."""

    def add(self, code: str, message: str, *at: str | int) -> None:
        self.append(Defect(code, message, at))

    def add_from(self, error: InvalidInputError, *at: str | int) -> None:
        self.extend(defect._replace(path=(*at, *defect.path)) for defect in error.defects)

    def check_keys(self, data: Json, known: Collection[str], *at: str, noun: str = "field") -> None:
        """Add a defect for each unknown key, up to as many as an answer lists."""
        for key in islice((key for key in data if key not in known), MAX_DEFECTS):
            message = f"{quoted(key)} is not a {noun} here. {_advice(key, known)}"
            self.add("unknown_field", message, *at, key)

    def check_object(self, value: Any, known: Collection[str], key: str) -> Json:
        """Check that the value is an object, and return its members that are known and not null."""
        if isinstance(value, dict):
            self.check_keys(value, known, key)
            return {name: exact(value[name]) for name in known if value.get(name) is not None}
        if value is not None:
            self.add("invalid_type", f"{key} must be an object.", key)
        return {}

    def check_list(self, value: Any, name: str, *at: str | int) -> list[Any]:
        """Check that the value is a list no longer than a deck. Return it, or [] if it is not."""
        if not isinstance(value, list):
            self.add("invalid_type", f"{name} must be a list.", *at)
        elif len(value) > len(DECK):
            message = f"{name} must be a list of at most {len(DECK)}, not {len(value)}."
            self.add("too_long", message, *at)
        else:
            return value
        return []

    def raise_if_any(self) -> None:
        if self:
            raise ValidationError(self)


def exact(value: Any) -> Any:
    """Turn an exact float such as 3.0 into an int, since JSON has one kind of number."""
    if type(value) is float and value.is_integer() and abs(value) < 2**53:
        return int(value)
    return value


def _advice(key: str, known: Collection[str]) -> str:
    if "rules" in known and key in RULE_NAMES:
        return "Put it inside rules."
    if (key == "record" and "moves" in known) or (key == "moves" and "record" in known):
        return TO_READ_A_RECORD
    if meant := difflib.get_close_matches(key[:40].lower(), known, n=1):
        return f"Did you mean {meant[0]}?"
    return f"Use {', '.join(known)}." if known else "The route has none."


def invalid(code: str, message: str) -> ValidationError:
    return ValidationError([Defect(code, message)])


@contextmanager
def reported_at(key: str = SCHEMA) -> Iterator[None]:
    """Raise an InvalidInputError as Marshmallow's error, for the field `key` or the schema."""
    try:
        yield
    except InvalidInputError as error:
        raise ValidationError(list(error.defects), key) from None


def _flatten(messages: Any, path: tuple[str | int, ...] = ()) -> Iterator[Defect]:
    """Marshmallow's tree of messages as defects. A string is put after its field's name."""
    match messages:
        case dict():
            yield from _flatten(messages.get(SCHEMA, []), path)
            for key, inner in messages.items():
                if key != SCHEMA:
                    yield from _flatten(inner, (*path, key))
        case list():
            for message in messages:
                yield from _flatten(message, path)
        case Defect():
            yield messages._replace(path=(*path, *messages.path))
        case _:
            code, ending = _STOCK_ERRORS.get(messages, ("invalid_value", messages))
            name = path[-1] if isinstance(path[-1], str) else "Each item"
            yield Defect(code, f"{name} {ending}", path)
