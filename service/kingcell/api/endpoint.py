"""What joins a handler to HTTP: its schemas, its cache headers and its search slot."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from wsgiref.types import WSGIEnvironment

import orjson
from flask import Response, current_app, request
from marshmallow import Schema
from werkzeug.datastructures import Headers

from kingcell.api.body import parse_json, read_body
from kingcell.api.render import Json
from kingcell.api.schemas.base import Input, Query
from kingcell.api.settings import Settings
from kingcell.game.errors import Defect, InvalidInputError
from kingcell.solver import Limit

Handler = Callable[..., Json | Response]

YEAR_S = 365 * 24 * 3600
_LONGEST_WAIT_MS = 500
_NO_QUERY = Query()


class Operation(NamedTuple):
    """A route as the spec needs it. `answer` is a schema, or the media type of what isn't JSON."""

    handler: Handler
    takes: Input
    answer: type[Schema] | str
    searches: bool
    cacheable: bool


def documented(
    takes: type[Input], answer: type[Schema] | str, searches: bool = False, cacheable: bool = False
) -> Callable[[Handler], Callable[..., Response]]:
    """Call the handler with what `takes` reads, and list it in the spec.

    Its name is the operation's id, and its docstring the summary and description.
    """

    def decorate(handler: Handler) -> Callable[..., Response]:
        schema = takes()

        def view(**path: str) -> Response:
            if isinstance(schema, Query):
                values = schema.read_url([*path.items(), *request.args.items(multi=True)])
            else:
                values = _read_post(schema)
            return _response(handler(**values))

        view.__name__ = handler.__name__
        vars(view)["operation"] = Operation(handler, schema, answer, searches, cacheable)
        return view

    return decorate


def current_settings() -> Settings:
    settings: Settings = current_app.extensions["settings"]
    return settings


def cached(answer: Json | Response, seconds: int) -> Response:
    """Let any cache keep the answer, and answer 304 to one that has it."""
    response = _response(answer)
    response.headers["Cache-Control"] = f"public, max-age={seconds}"
    response.add_etag()
    if request.if_none_match.contains_weak(response.get_etag()[0] or ""):
        response.status_code = 304
    return response


def uncached(answer: Json | Response) -> Response:
    response = _response(answer)
    response.headers["Cache-Control"] = "no-store"
    return response


@contextmanager
def search_slot(time_limit_ms: int) -> Iterator[Limit]:
    """Wait for a slot, and give the search what is left of the request's time."""
    wait_ms = min(_LONGEST_WAIT_MS, time_limit_ms / 2)
    with current_app.extensions["search_slots"].taken(wait_ms / 1000):
        spent_ms = (time.perf_counter() - request.environ["kingcell.started"]) * 1000
        yield Limit(max(0, time_limit_ms - spent_ms), memory_mb=current_settings().search_memory_mb)


class _JsonResponse(Response):
    """Skips Werkzeug's last pass over the headers, which fixes nothing that these have."""

    def get_wsgi_headers(self, environ: WSGIEnvironment) -> Headers:
        return super().get_wsgi_headers(environ) if self.status_code == 304 else self.headers


def _response(answer: Json | Response) -> Response:
    if isinstance(answer, Response):
        return answer
    return _JsonResponse(orjson.dumps(answer), content_type="application/json")


def _read_post(schema: Input) -> dict[str, Any]:
    settings = current_settings()
    environ = request.environ
    data = parse_json(read_body(environ, settings.max_body_bytes))
    if environ.get("QUERY_STRING"):
        _NO_QUERY.read_url(request.args.items())
    values: dict[str, Any] = schema.read(data)
    # The schemas hold the published limits, which this server may have lowered.
    if len(values.get("moves", ())) > settings.max_moves:
        message = f"This server takes at most {settings.max_moves} moves."
        raise InvalidInputError(Defect("too_long", message, ("moves",)))
    if values.get("time_limit_ms", 0) > settings.max_time_limit_ms:
        message = f"This server takes a time_limit_ms of at most {settings.max_time_limit_ms}."
        raise InvalidInputError(Defect("invalid_value", message, ("time_limit_ms",)))
    return values
