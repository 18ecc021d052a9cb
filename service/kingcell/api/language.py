"""The query's `lang`, which every route takes. It changes only the sentences for a player.

Accept-Language is not followed: browsers send it unasked, and an English front end would then
show Spanish hints to some of its players.
"""

from typing import Any
from wsgiref.types import WSGIEnvironment

import orjson
from flask import request

from kingcell.api.exchange import exchange_of
from kingcell.game.messages import translate
from kingcell.schemas.queries import LanguageQuery

_SCHEMA = LanguageQuery()


def query_without_lang(environ: WSGIEnvironment) -> list[tuple[str, str]]:
    """Note the request's language, and return its other query parameters."""
    if not environ.get("QUERY_STRING"):
        return []
    pairs = list(request.args.items(multi=True))
    if named := [(key, value) for key, value in pairs if key == "lang"]:
        exchange_of(environ).lang = _SCHEMA.read_url({}, named)["lang"]
    return [pair for pair in pairs if pair[0] != "lang"]


def as_json(answer: Any, lang: str | None) -> bytes:
    """The answer as JSON, with each `Message` in this language."""
    if lang is None:
        return orjson.dumps(answer)
    # The option hands every subclass of str to `default`, and `Message` is the only one.
    return orjson.dumps(
        answer, default=lambda text: translate(text, lang), option=orjson.OPT_PASSTHROUGH_SUBCLASS
    )
