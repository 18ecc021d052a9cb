"""How input is read: every defect is listed, with the path to it."""

import difflib
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any, ClassVar, cast

from marshmallow import Schema, ValidationError, fields, missing

from kingcell.api.errors import MAX_DEFECTS
from kingcell.game.errors import Defect, InvalidInputError, quoted
from kingcell.game.rules import Rules


def invalid(code: str, message: str, *path: str) -> InvalidInputError:
    return InvalidInputError(Defect(code, message, path))


def under(step: str | int, defects: Iterable[Defect]) -> list[Defect]:
    """The defects of a value, as seen from the object or list that holds it."""
    return [defect._replace(path=(step, *defect.path)) for defect in defects]


class Value(fields.Field[Any]):
    """A field that `read` checks, and that `json_schema` describes in the spec.

    With a `component`, the spec names it. An Input or a Value in `json_schema` is a reference.
    """

    component: str | None = None
    json_schema: Any

    def __init__(self, description: str = "", example: Any = None, **options: Any) -> None:
        super().__init__(metadata={"description": description, "example": example}, **options)

    def read(self, value: Any) -> Any:
        """The value in its final form. Raises InvalidInputError."""
        raise NotImplementedError

    def from_url(self, text: str) -> Any:
        """The JSON value that a query or path parameter stands for."""
        return text

    def must_be(self, wanted: str, code: str = "invalid_value") -> InvalidInputError:
        return invalid(code, f"{self.data_key or self.name or 'Each item'} must be {wanted}.")

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        try:
            return self.read(value)
        except InvalidInputError as error:
            raise ValidationError(list(error.defects)) from None


class Input(Schema):
    """A JSON object from a caller. A null field is absent, and an unknown one is an error."""

    examples: ClassVar[dict[str, Any]] = {}
    noun = "field"

    def __init__(self, only: Sequence[str] | None = None) -> None:
        super().__init__(only=only)
        self.by_key = {field.data_key or name: field for name, field in self.fields.items()}

    def read(self, data: Any) -> Any:
        """What `build` makes of the data. Raises InvalidInputError."""
        if not isinstance(data, dict):
            raise invalid("invalid_type", "The body must be a JSON object.")
        given = {key: data[key] for key in self.by_key if data.get(key) is not None}
        defects = list(self.conflicts(given))
        if len(given) < len(data):
            unknown = (key for key in data if key not in self.by_key)
            defects[:0] = map(self._unknown, islice(unknown, MAX_DEFECTS))
        try:
            values = _narrowed(self, tuple(given)).load(given)
        except ValidationError as error:
            error.__traceback__ = None  # a cycle, which would hold the body until a collection
            for key, found in error.messages_dict.items():
                absent = Defect("missing_field", f"{key} is required.")
                defects += under(key, cast("list[Defect]", found) if key in given else [absent])
        if defects:
            raise InvalidInputError(*defects)
        return self.build(values)

    def conflicts(self, given: dict[str, Any]) -> Iterator[Defect]:
        """What is wrong with this choice of fields, whatever they hold."""
        return iter(())

    def build(self, values: dict[str, Any]) -> Any:
        return values

    def _unknown(self, key: str) -> Defect:
        if "rules" in self.by_key and key in Rules.__slots__:
            advice = "Put it inside rules."
        elif meant := difflib.get_close_matches(key[:40].lower(), self.by_key, n=1):
            advice = f"Did you mean {meant[0]}?"
        else:
            advice = f"Use {', '.join(self.by_key)}." if self.by_key else "The route has none."
        return Defect("unknown_field", f"{quoted(key)} is not a {self.noun} here. {advice}", (key,))


@lru_cache(maxsize=128)
def _narrowed(schema: Input, keys: tuple[str, ...]) -> Input:
    """Marshmallow spends as long on an absent field as on a given one, and most are absent."""
    return type(schema)(
        only=[
            name
            for name, field in schema.fields.items()
            if (field.data_key or name) in keys
            or field.required
            or field.load_default is not missing
        ]
    )


class Query(Input):
    """The path and query parameters of a GET."""

    noun = "query parameter"

    def read_url(self, parameters: Iterable[tuple[str, str]]) -> Any:
        data: dict[str, Any] = {}
        for key, text in parameters:
            if key in data:
                raise invalid("invalid_value", f"{quoted(key)} is given more than once.", key)
            field = self.by_key.get(key)
            data[key] = field.from_url(text) if isinstance(field, Value) else text
        return self.read(data)
