"""Parsing the JSON of a request, whether it came over HTTP or from a file."""

import json
from typing import Any

import orjson

from kingcell.game.errors import Defect, InvalidInputError, quoted
from kingcell.schemas.limits import MAX_CONTAINERS

_TOO_COMPLEX = "The JSON has too many lists and objects, or they are nested too deeply."


class MalformedJsonError(InvalidInputError):
    def __init__(self, message: str) -> None:
        super().__init__(Defect("malformed_json", message))


def parse_json(source: bytes) -> Any:
    """The value, ready for a schema's `read`."""
    try:
        text = source.decode(json.detect_encoding(source))
    except UnicodeDecodeError:
        raise MalformedJsonError("The input is not UTF-8 or UTF-16 text.") from None
    if len(text) > MAX_CONTAINERS and text.count("[") + text.count("{") > MAX_CONTAINERS:
        raise MalformedJsonError(_TOO_COMPLEX)
    if not text.strip():
        raise MalformedJsonError('The input is empty. It must be JSON, such as {"deal": 1}.')
    try:
        data = orjson.loads(text)
    except orjson.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        if rest := text[error.pos :].partition("\n")[0].strip():
            place += f", which has {quoted(rest)}"
        raise MalformedJsonError(f"The input is not JSON: {error.msg} at {place}.") from None
    # orjson rounds integers beyond 64 bits, and PySolFC's deal numbers go that far. The standard
    # library's parser is slower, but exact.
    if isinstance(data, dict) and isinstance(data.get("deal"), float) and data["deal"] >= 2**64:
        del data  # or both results would be in memory at once
        try:
            return json.loads(text)
        except RecursionError:
            raise MalformedJsonError(_TOO_COMPLEX) from None
    return data
