"""What all schemas share. An `Input` lists every defect of a request, with the path to it."""

import difflib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import islice
from typing import Any, ClassVar, NamedTuple

from marshmallow import EXCLUDE, Schema, ValidationError, fields, pre_load, validates_schema
from marshmallow.exceptions import SCHEMA

from kingcell.game.errors import Defect, InvalidInputError, quoted
from kingcell.game.rules import RULE_NAMES
from kingcell.schemas.limits import MAX_DEFECTS

Json = dict[str, Any]

TO_READ_A_RECORD = "To read moves from one text, send it to /v1/convert as record."


class Complaint(NamedTuple):
    """An error message for Marshmallow: our code, and what to say after the field's name."""

    code: str
    ending: str


def complaint(code: str, ending: str) -> ValidationError:
    return ValidationError([Complaint(code, ending)])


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
        unknown = EXCLUDE  # RAISE would list them all, however many, and give no advice

    # For the spec: example bodies, and JSON Schemas that say what the validators check.
    examples: ClassVar[Json] = {}
    constraints: ClassVar[list[Json]] = []
    noun = "field"

    def read(self, data: Any) -> Json:
        """`load`, but raising InvalidInputError."""
        try:
            values: Json = self.load(data)
        except ValidationError as error:
            # The traceback is a reference cycle, which would keep the parsed body in memory.
            error.__traceback__ = None
            raise InvalidInputError(*defects_in(error.messages)) from None
        return values

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        field_obj.error_messages["required"] = [Complaint("missing_field", "is required.")]

    @pre_load
    def drop_nulls(self, data: Any, **_: Any) -> Json:
        if not isinstance(data, dict):
            raise complaint("invalid_type", "must be an object.")
        return {key: data[key] for key in self._keys if data.get(key) is not None}

    @validates_schema(pass_original=True, skip_on_field_errors=False)
    def refuse_unknown_fields(self, _: Json, data: Json, **__: Any) -> None:
        unknown = islice((key for key in data if key not in self._keys), MAX_DEFECTS)
        if defects := [self._unknown(key) for key in unknown]:
            raise ValidationError(defects)

    def _unknown(self, key: str) -> Defect:
        message = f"{quoted(key)} is not a {self.noun} here. {_advice(key, self.names_to_use())}"
        return Defect("unknown_field", message, (key,))

    def names_to_use(self) -> list[str]:
        return self._keys

    @cached_property
    def _keys(self) -> list[str]:
        return [field.data_key or name for name, field in self.fields.items()]


def _advice(key: str, known: Collection[str]) -> str:
    if key == "lang":
        return "Put it in the URL, as in ?lang=es."
    if "rules" in known and key in RULE_NAMES:
        return "Put it inside rules."
    if (key == "record" and "moves" in known) or (key == "moves" and "record" in known):
        return TO_READ_A_RECORD
    if meant := difflib.get_close_matches(key[:40].lower(), known, n=1):
        return f"Did you mean {meant[0]}?"
    return f"Use {', '.join(known)}."


def invalid(code: str, message: str, *at: str) -> ValidationError:
    return ValidationError([Defect(code, message, at)])


@contextmanager
def reported_at(key: str = SCHEMA) -> Iterator[None]:
    """Raise an InvalidInputError as Marshmallow's error, for the field `key` or the schema."""
    try:
        yield
    except InvalidInputError as error:
        raise ValidationError(list(error.defects), key) from None


def defects_in(messages: Any, path: tuple[str | int, ...] = ()) -> Iterator[Defect]:
    """Marshmallow's tree of error messages as a flat list."""
    match messages:
        case dict():
            yield from defects_in(messages.get(SCHEMA, []), path)
            for key, inner in messages.items():
                if key != SCHEMA:
                    yield from defects_in(inner, (*path, key))
        case list():
            for message in messages:
                yield from defects_in(message, path)
        case Defect():
            yield messages._replace(path=(*path, *messages.path))
        case Complaint(code, ending):
            name = "The body" if not path else "Each item" if type(path[-1]) is int else path[-1]
            yield Defect(code, f"{name} {ending}", path)
        case _:  # a validator's message, which can only be a string
            yield from defects_in(Complaint("invalid_value", messages), path)
