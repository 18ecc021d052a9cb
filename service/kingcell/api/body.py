"""Reading a request's body as JSON, whatever its Content-Type says."""

import json
from contextlib import suppress
from typing import Any

import orjson
from gunicorn.http.errors import ParseException
from werkzeug import Request

from kingcell.api.errors import ProblemError


def read_body(request: Request, max_bytes: int) -> bytes:
    length = request.content_length
    if length is not None and length > max_bytes:
        raise _too_large(max_bytes)
    try:
        # Werkzeug's own limit would silently cut a chunked body short.
        body = request.stream.read(max_bytes + 1 if length is None else length)
    except (OSError, ParseException):
        raise _malformed("The body was cut off, or its chunks are malformed.") from None
    if len(body) > max_bytes:
        raise _too_large(max_bytes)
    if length and len(body) < length:
        raise _malformed(f"The body ended after {len(body)} of its {length} bytes.")
    return body


def parse_json(body: bytes) -> Any:
    """Read UTF-8 or UTF-16, with or without a BOM."""
    try:
        data = orjson.loads(body)
    except orjson.JSONDecodeError:
        data = _parse_any_encoding(body)
    if isinstance(data, dict) and isinstance(data.get("deal"), float):
        # orjson rounds integers beyond 64 bits, and PySolFC's deal numbers go there.
        with suppress(RecursionError):
            return json.loads(body)
    return data


def _parse_any_encoding(body: bytes) -> Any:
    try:
        text = body.decode(json.detect_encoding(body))
    except UnicodeDecodeError:
        raise _malformed("The body is not UTF-8 or UTF-16 text.") from None
    if not text.strip():
        raise _malformed('The body is empty. Send JSON, such as {"deal": 1}.')
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise _malformed(f"The body is not JSON: {error.msg} at {place}.") from None


def _malformed(detail: str) -> ProblemError:
    return ProblemError(400, "malformed_json", detail)


def _too_large(max_bytes: int) -> ProblemError:
    return ProblemError(413, "too_large", f"The body is over the limit of {max_bytes} bytes.")
