"""What every answer gets, errors included: CORS headers, a request id, a log line and metrics.

These are WSGI wrappers, because Flask's hooks and flask-cors cost several times as much.
"""

import random
import re
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from kingcell.api import logs, metrics
from kingcell.api.settings import Settings

Headers = list[tuple[str, str]]

_REQUEST_ID = re.compile(r"[A-Za-z0-9_.:=-]{1,64}")
_LOGGED_PATH = 200  # characters; a pipe keeps only short writes whole
_EXPOSED = ("Access-Control-Expose-Headers", "ETag, Retry-After, X-Request-ID")
_PREFLIGHT = (
    ("Access-Control-Allow-Methods", "GET, POST"),
    ("Access-Control-Allow-Headers", "Content-Type, Authorization, *"),
    ("Access-Control-Max-Age", "86400"),
)


def with_middleware(app: WSGIApplication, settings: Settings) -> WSGIApplication:
    return _observed(_cross_origin(app, settings.allowed_origins), settings.log_level)


def _cross_origin(app: WSGIApplication, origins: frozenset[str]) -> WSGIApplication:
    def cors_headers(origin: str | None) -> Headers:
        if "*" in origins:
            return [("Access-Control-Allow-Origin", "*"), _EXPOSED]
        if origin in origins:
            return [("Access-Control-Allow-Origin", origin), _EXPOSED, ("Vary", "Origin")]
        return [("Vary", "Origin")]

    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        added = cors_headers(environ.get("HTTP_ORIGIN"))
        if "HTTP_ACCESS_CONTROL_REQUEST_METHOD" in environ and (
            environ["REQUEST_METHOD"] == "OPTIONS"
        ):
            # For any path, or a browser would hide a 404 behind a CORS failure.
            start_response("204 No Content", [*added, *_PREFLIGHT])
            return ()

        def start(status: str, headers: Headers, exc_info: Any = None) -> Any:
            return start_response(status, headers + added, exc_info)

        return app(environ, start)

    return wrapped


def _observed(app: WSGIApplication, log_level: str) -> WSGIApplication:
    least_logged = {"warning": 400, "error": 500}.get(log_level, 0)

    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        environ["kingcell.started"] = time.perf_counter()
        request_id = environ.get("HTTP_X_REQUEST_ID")
        if not request_id or not _REQUEST_ID.fullmatch(request_id):
            request_id = f"{random.getrandbits(64):016x}"
        environ["kingcell.request_id"] = request_id

        def start(status: str, headers: Headers, exc_info: Any = None) -> Any:
            _record(environ, int(status[:3]), least_logged)
            return start_response(status, [*headers, ("X-Request-ID", request_id)], exc_info)

        return app(environ, start)

    return wrapped


def _record(environ: WSGIEnvironment, status: int, least_logged: int) -> None:
    seconds = time.perf_counter() - environ["kingcell.started"]
    rule = getattr(environ.get("werkzeug.request"), "url_rule", None)
    route = rule.rule if rule else "none"
    metrics.count_request(route, status, seconds)
    if status >= least_logged:
        members = {
            "request_id": environ["kingcell.request_id"],
            "client": environ.get("REMOTE_ADDR"),
            "method": environ["REQUEST_METHOD"],
            "path": environ["PATH_INFO"][:_LOGGED_PATH],
            "status": status,
            "duration_ms": round(seconds * 1000, 3),
        }
        level = "info" if status < 400 else "warning" if status < 500 else "error"
        logs.REQUESTS.add(level, members)
