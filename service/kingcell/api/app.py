"""The app factory."""

from flask import Flask

from kingcell.api.errors import error_response
from kingcell.api.middleware import with_middleware
from kingcell.api.routes import deals, pages, play, search, service
from kingcell.api.settings import Settings
from kingcell.api.slots import SearchSlots


def create_app(settings: Settings) -> Flask:
    app = Flask("kingcell", static_folder=None)
    app.url_map.merge_slashes = False  # its redirects would lose a proxy's path prefix
    # Half of the threads that don't search stay free for cheap requests.
    waiting_room = (settings.threads - settings.search_slots) // 2
    app.extensions["settings"] = settings
    app.extensions["search_slots"] = SearchSlots(settings.search_slots, waiting_room)
    for module in (play, search, deals, service, pages):
        app.register_blueprint(module.routes)
    app.register_error_handler(Exception, error_response)
    app.wsgi_app = with_middleware(app.wsgi_app, settings)  # type: ignore[method-assign,assignment]
    return app
