"""The query's `lang`, which every route takes. It changes only the sentences for a player.

Accept-Language is not followed: browsers send it unasked, and an English front end would then
show Spanish hints to some of its players.
"""

from typing import Any

import orjson
from flask import g, request

from kingcell.game.messages import translate
from kingcell.schemas.queries import LanguageQuery

_SCHEMA = LanguageQuery()


def query_without_lang() -> list[tuple[str, str]]:
    """Note the request's language, and return its other query parameters."""
    pairs = list(request.args.items(multi=True)) if request.query_string else []
    if named := [(key, value) for key, value in pairs if key == "lang"]:
        g.lang = _SCHEMA.read_url({}, named)["lang"]
    return [pair for pair in pairs if pair not in named]


def as_json(answer: Any) -> bytes:
    """The answer as JSON, with each `Message` in the request's language."""
    lang = g.get("lang")
    if lang is None:
        return orjson.dumps(answer)
    # The option hands every subclass of str to `default`, and `Message` is the only one.
    return orjson.dumps(
        answer, default=lambda text: translate(text, lang), option=orjson.OPT_PASSTHROUGH_SUBCLASS
    )
