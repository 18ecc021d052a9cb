"""What every request gets, errors included: an id, CORS, and checks of origin and key."""

from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Response, request

from kingcell.api.access import check_bearer, check_origin, is_api_request
from kingcell.api.exchange import exchange_of
from kingcell.api.settings import Settings, current_settings

_EXPOSED = ("Access-Control-Expose-Headers", "ETag, Retry-After, X-Request-ID")
_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST",
    "Access-Control-Allow-Headers": "Content-Type, Authorization, *",
    "Access-Control-Max-Age": "86400",
}


def begin_request() -> Response | None:
    environ, settings = request.environ, current_settings()
    exchange = exchange_of(environ)
    check_origin(settings)
    if "HTTP_ACCESS_CONTROL_REQUEST_METHOD" in environ and request.method == "OPTIONS":
        # Granted for any path, or a browser would report a 404 as a CORS failure. It has no key.
        preflight = Response(status=204, headers=_PREFLIGHT)
        del preflight.headers["Content-Type"]
        return preflight
    if rule := request.url_rule:
        exchange.route = rule.rule
    if settings.api_keys and is_api_request():
        exchange.key = check_bearer(settings.api_keys)
    return None


def with_common_headers(app: WSGIApplication, settings: Settings) -> WSGIApplication:
    """Add them as an answer is sent. Flask's `after_request` costs several times as much."""

    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            origin, request_id = environ.get("HTTP_ORIGIN"), exchange_of(environ).request_id
            common = common_headers(settings, origin, request_id)
            return start_response(status, headers + common, exc_info)

        return app(environ, start)

    return wrapped


def common_headers(
    settings: Settings, origin: str | None, request_id: str
) -> list[tuple[str, str]]:
    """A server adds these too, when it refuses a request that never reached the app."""
    headers = [("X-Request-ID", request_id)]
    if "*" in settings.allowed_origins:
        return [*headers, ("Access-Control-Allow-Origin", "*"), _EXPOSED]
    if origin in settings.allowed_origins:
        headers += [("Access-Control-Allow-Origin", origin), _EXPOSED]
    return [*headers, ("Vary", "Origin")]
