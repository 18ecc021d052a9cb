"""What joins a handler to HTTP: its schemas, its cache headers and its search slot."""

import datetime
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import wraps
from typing import Any, NamedTuple, TypeVar
from wsgiref.types import WSGIEnvironment

from flask import Response, current_app, request

from kingcell.api.access import caller
from kingcell.api.body import read_json
from kingcell.api.errors import busy
from kingcell.api.exchange import exchange_of
from kingcell.api.language import as_json, query_without_lang
from kingcell.api.settings import current_settings
from kingcell.api.slots import NoRoomError, Search, SearchSlots, Size
from kingcell.coach import Analysis, Hint, Review
from kingcell.difficulty import Rating
from kingcell.game.errors import Defect, InvalidInputError
from kingcell.schemas.base import Answer, Input
from kingcell.schemas.limits import DEFAULT_TIME_LIMIT_MS
from kingcell.schemas.queries import IgnoredQuery, Query
from kingcell.solver import Limit, Solution

DAY_S = 24 * 3600
YEAR_S = 365 * DAY_S
_NO_QUERY = Query()

Found = TypeVar("Found", Solution, Rating, Hint, Analysis, Review)


class Operation(NamedTuple):
    """A route as the spec needs it. `gives` is a schema, or the media type of what isn't JSON."""

    takes: Input
    gives: Answer | str
    cacheable: bool


class Cached(NamedTuple):
    """A handler's result, and how long a cache may keep it without asking again."""

    result: Any
    seconds: int


def endpoint(
    takes: type[Input], gives: type[Answer] | str
) -> Callable[[Callable[..., Any]], Callable[..., Response]]:
    """Call the handler with what `takes` loads, and answer with what `gives` dumps of its result.

    In the spec, a handler's name is the operation's id, and its docstring the summary and
    description. It lists an ETag if the handler is annotated to return `Cached`.
    """
    schema = takes()
    answer = gives if isinstance(gives, str) else gives()

    def decorate(handler: Callable[..., Any]) -> Callable[..., Response]:
        @wraps(handler)
        def view(**path: str) -> Response:
            environ = request.environ
            if not isinstance(schema, Query):
                return _response(environ, answer, handler(**_read_post(environ, schema)))
            query = [] if isinstance(schema, IgnoredQuery) else query_without_lang(environ)
            result = handler(**schema.read_url(path, query))
            if isinstance(result, Cached):
                return cached(_response(environ, answer, result.result), result.seconds)
            response = _response(environ, answer, result)
            response.cache_control.no_store = True
            return response

        cacheable = handler.__annotations__["return"] is Cached
        vars(view)["operation"] = Operation(schema, answer, cacheable)
        return view

    return decorate


def cached(response: Response, seconds: int) -> Response:
    """Let caches keep the answer, and answer 304 to a client whose copy is current."""
    audience = "private" if exchange_of(request.environ).key else "public"
    response.headers["Cache-Control"] = f"{audience}, max-age={seconds}"
    response.add_etag()
    if request.if_none_match.contains_weak(response.get_etag()[0] or ""):
        response.status_code = 304
    return response


def today() -> tuple[datetime.date, int]:
    """The date in UTC, and how many seconds are left of it."""
    now = datetime.datetime.now(datetime.UTC)
    return now.date(), int(DAY_S - now.timestamp() % DAY_S)


def request_limit(time_ms: int = DEFAULT_TIME_LIMIT_MS, positions: int | None = None) -> Limit:
    """A limit within this server's own, which also ends a search if the client has left."""
    settings = current_settings()
    return Limit(
        min(time_ms, settings.max_time_limit_ms),
        positions,
        settings.search_memory_mb,
        cancelled=exchange_of(request.environ).client_left,
    )


@contextmanager
def search_slot(limit: Limit, quick: bool = False) -> Iterator[Limit]:
    """Wait for a slot, and yield what is left of the limit, which makes its searches take turns.

    `quick` is for what a player waits for, and usually takes milliseconds. It goes ahead of the
    caller's other searches, unless the request names a limit of its own.

    A time that the request names counts from its arrival. A default one counts from the search's
    first turn, so that a burst is answered late and not refused, within the server's longest time.
    """
    assert limit.time_ms is not None
    exchange = exchange_of(request.environ)
    size = max(Size.QUICK if quick else Size.ORDINARY, exchange.least_size)
    total_ms = limit.time_ms if exchange.names_a_time else current_settings().max_time_limit_ms
    search = Search(caller(), size, exchange.started, exchange.started + total_ms / 1000)
    slots: SearchSlots = current_app.extensions["search_slots"]

    def must_stop() -> bool:
        return not slots.take_turns(search) or bool(limit.cancelled and limit.cancelled())

    if exchange.before_search:
        exchange.before_search()
    try:
        with slots.taken(search):
            now = time.perf_counter()
            search.deadline = min(search.deadline, now + limit.time_ms / 1000)
            yield replace(limit, time_ms=max(0, search.deadline - now) * 1000, cancelled=must_stop)
    except NoRoomError:
        if time.perf_counter() < search.latest_start:
            exchange.put_off = search
        raise busy("The server has too many searches to do. Try again soon.") from None


def searched(work: Callable[[Limit], Found], limit: Limit, quick: bool = False) -> Found:
    """Do the work in a `search_slot`, and note its verdict for the metrics."""
    with search_slot(limit, quick) as remaining:
        found = work(remaining)
    exchange_of(request.environ).verdict = found.verdict
    return found


def _response(environ: WSGIEnvironment, answer: Answer | str, result: Any) -> Response:
    if isinstance(answer, str):
        return Response(result, mimetype=answer)
    body = as_json(answer.dump(result), exchange_of(environ).lang)
    return Response(body, content_type="application/json")


def _read_post(environ: WSGIEnvironment, schema: Input) -> dict[str, Any]:
    settings = current_settings()
    data = read_json(environ, settings.max_body_bytes)
    if query := query_without_lang(environ):
        _NO_QUERY.read(dict(query))
    values = schema.read(data)
    # The schemas hold the published limits, which this server may have lowered.
    for name in ("moves", "plan"):
        if len(values.get(name, ())) > settings.max_moves:
            message = f"This server takes at most {settings.max_moves} moves."
            raise InvalidInputError(Defect("too_long", message, (name,)))
    # Only a time that the caller sent is refused. `request_limit` lowers a longer default.
    time_ms = data.get("time_limit_ms") or 0
    if time_ms > settings.max_time_limit_ms:
        message = f"This server takes a time_limit_ms of at most {settings.max_time_limit_ms}."
        raise InvalidInputError(Defect("invalid_value", message, ("time_limit_ms",)))
    if time_ms or data.get("max_positions"):
        exchange = exchange_of(environ)
        exchange.names_a_time = bool(time_ms)
        size = Size.LONG if time_ms > DEFAULT_TIME_LIMIT_MS else Size.ORDINARY
        exchange.least_size = max(exchange.least_size, size)
    return values
