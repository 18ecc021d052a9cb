"""Reading a request's body as JSON, whatever its Content-Type says."""

from typing import Any
from wsgiref.types import WSGIEnvironment

from werkzeug.wsgi import get_content_length, get_input_stream

from kingcell.api.errors import ProblemError
from kingcell.schemas.json_text import MalformedJsonError, parse_json

_GZIP_MAGIC = b"\x1f\x8b"


def read_json(environ: WSGIEnvironment, max_bytes: int) -> Any:
    body = _read_body(environ, max_bytes)
    try:
        return parse_json(body)
    except MalformedJsonError as error:
        # Checked only after parsing fails, since some clients label plain JSON with an encoding.
        encoding = (environ.get("HTTP_CONTENT_ENCODING") or "identity").lower()
        if body.startswith(_GZIP_MAGIC) or not encoding.startswith(("identity", "utf")):
            detail = "The body is compressed. Send plain JSON, with no Content-Encoding."
            raise ProblemError(415, "unsupported_media_type", detail) from None
        raise _malformed(str(error)) from None


def _read_body(environ: WSGIEnvironment, max_bytes: int) -> bytes:
    length = get_content_length(environ)
    if length is not None and length > max_bytes:
        raise too_large(max_bytes)
    try:
        # One byte more shows that a chunked body is too large. Flask's own limit would cut it.
        body = get_input_stream(environ).read(max_bytes + 1 if length is None else length)
    except ProblemError:
        raise
    except Exception:  # each WSGI server has its own exceptions for a broken body
        raise _malformed("The body was cut off, or its chunks are malformed.") from None
    if len(body) > max_bytes:
        raise too_large(max_bytes)
    if length and len(body) < length:
        raise _malformed(f"The body ended after {len(body)} of its {length} bytes.")
    return body


def _malformed(detail: str) -> ProblemError:
    return ProblemError(400, "malformed_json", detail)


def too_large(max_bytes: int) -> ProblemError:
    return ProblemError(413, "too_large", f"The body is over the limit of {max_bytes} bytes.")
