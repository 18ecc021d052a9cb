"""The app factory."""

import logging
from collections.abc import Callable

from flask import Flask

from kingcell.api import middleware
from kingcell.api.errors import error_response
from kingcell.api.routes import deals, pages, play, search, service
from kingcell.api.settings import Settings
from kingcell.api.slots import SearchSlots


def create_app(
    settings: Settings | None = None, metrics: Callable[[], bytes] | None = None
) -> Flask:
    """The whole service, for any WSGI server. /metrics answers with `metrics()`, if given."""
    settings = settings or Settings()
    if 1 < settings.threads <= settings.search_slots:
        logging.getLogger("kingcell").warning(
            "search_slots (%d) should be less than threads (%d), or searches can hold them all.",
            settings.search_slots,
            settings.threads,
        )
    app = Flask("kingcell", static_folder=None)
    app.url_map.merge_slashes = False  # its redirects would lose a proxy's path prefix
    # Half of the threads that don't search stay free for cheap requests.
    waiting_room = max(0, settings.threads - settings.search_slots) // 2
    app.extensions["settings"] = settings
    app.extensions["metrics"] = metrics
    app.extensions["search_slots"] = SearchSlots(settings.search_slots, waiting_room)
    for module in (play, search, deals, service, pages):
        app.register_blueprint(module.routes)
    app.register_error_handler(Exception, error_response)
    app.before_request(middleware.begin_request)
    app.after_request(middleware.add_common_headers)
    return app
