"""The parameters of the GET routes. Each schema loads as its handler's arguments."""

import re
from collections.abc import Iterable
from typing import Any

from marshmallow import fields, post_load

from kingcell.formats.code import format_code
from kingcell.game.deals import deal
from kingcell.game.errors import Defect, InvalidInputError, quoted
from kingcell.game.messages import LANGUAGES, language_of
from kingcell.game.rules import RULE_NAMES, Rules
from kingcell.schemas.base import Input, Json, invalid
from kingcell.schemas.bodies import CodeField
from kingcell.schemas.fields import Choice, about
from kingcell.schemas.state import RuleFields


class Query(Input):
    """The path and query parameters of a GET."""

    noun = "query parameter"

    def read_url(self, path: dict[str, str], query: Iterable[tuple[str, str]]) -> Json:
        data: Json = {}
        for key, text in [*path.items(), *query]:
            if key in data:
                message = f"{quoted(key)} is given more than once."
                raise InvalidInputError(Defect("invalid_value", message, (key,)))
            data[key] = _as_json(self.fields.get(key), text)
        return self.read(data)

    def names_to_use(self) -> list[str]:
        """Those that are required are in the path, and every route takes `lang`."""
        return [*(name for name, field in self.fields.items() if not field.required), "lang"]


def _as_json(field: fields.Field[Any] | None, text: str) -> Any:
    if isinstance(field, fields.Boolean):
        return {"true": True, "false": False}.get(text.lower(), text)
    if isinstance(field, fields.Integer) and re.fullmatch(r"[0-9]{1,30}", text):
        return int(text)
    return text


class IgnoredQuery(Query):
    """Ignores the query string, to which monitors and pages add parameters to get past caches."""


class _Language(Choice):
    def __init__(self, description: str, **options: Any) -> None:
        described = about(f"{description} A tag such as `es-MX` is read too.")
        super().__init__("Language", LANGUAGES, **described, **options)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        try:
            return language_of(value)
        except InvalidInputError as error:
            raise invalid("invalid_value", str(error)) from None


class LanguageQuery(Query):
    lang = _Language("The language of any sentence for a player. The default is English.")


class MessagesQuery(IgnoredQuery):
    lang = _Language("The catalog's language.", required=True)


class RulesQuery(RuleFields, Query):
    @post_load
    def make_rules(self, values: Json, **_: Any) -> Json:
        chosen = {name: values.pop(name) for name in RULE_NAMES if name in values}
        return {"rules": Rules(**chosen), **values}


class CodeQuery(Query):
    state = CodeField(
        data_key="code",
        required=True,
        **about("A share code, as /v1/convert gives it.", examples=[format_code(deal(1))]),
    )


class PictureQuery(IgnoredQuery, CodeQuery):
    pass
