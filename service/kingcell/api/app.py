"""The app factory."""

from collections.abc import Callable

from flask import Flask
from werkzeug.middleware.proxy_fix import ProxyFix

from kingcell.api import middleware
from kingcell.api.errors import error_response
from kingcell.api.routes import deals, pages, play, puzzles, search, service
from kingcell.api.settings import Settings
from kingcell.api.slots import SearchSlots


def create_app(
    settings: Settings | None = None, metrics: Callable[[], bytes] | None = None
) -> Flask:
    """The whole service, for any WSGI server. /metrics needs `metrics` and a token set."""
    settings = settings or Settings()
    app = Flask("kingcell", static_folder=None)
    app.url_map.merge_slashes = False  # its redirects would lose a proxy's path prefix
    wsgi_app = middleware.with_common_headers(app.wsgi_app, settings)
    if settings.trusted_proxies:
        wsgi_app = ProxyFix(wsgi_app, x_for=settings.trusted_proxies, x_proto=0)
    app.wsgi_app = wsgi_app  # type: ignore[method-assign,assignment]
    app.extensions["settings"] = settings
    app.extensions["metrics"] = metrics
    app.extensions["search_slots"] = SearchSlots(settings)
    for module in (play, search, deals, puzzles, service, pages):
        app.register_blueprint(module.routes)
    app.register_error_handler(Exception, error_response)
    app.before_request(middleware.begin_request)
    return app
