"""The playable page, the embeddable board, the spec and its try-it page.

Every URL in them is relative, so they work under any path prefix with no setting.
"""

import gzip
import mimetypes
from functools import lru_cache
from importlib.resources import files
from pathlib import Path

from flask import Blueprint, Response, abort, redirect, request
from werkzeug import Response as BaseResponse
from werkzeug.security import safe_join

from kingcell.api.endpoint import YEAR_S, cached
from kingcell.api.spec import spec_yaml

routes = Blueprint("pages", __name__)

_STATIC = Path(__file__).parents[2] / "static"
_SWAGGER_UI = Path(str(files("flask_swagger_ui"))) / "dist"
# Browsers insist on these types, and `mimetypes` takes its own from the machine's settings.
_TEXT_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_WEEK_S = 7 * 24 * 60 * 60
# flask-swagger-ui's own page has absolute URLs, which fail under a path prefix.
_DOCS_PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>KingCell API</title>
<link rel="icon" href="docs/favicon-32x32.png">
<link rel="stylesheet" href="docs/swagger-ui.css">
<div id="docs"></div>
<script src="docs/swagger-ui-bundle.js"></script>
<script>
  SwaggerUIBundle({
    dom_id: "#docs", url: "openapi.yaml", validatorUrl: null, tryItOutEnabled: true,
  });
</script>
</html>
"""


@routes.get("/")
def play_page() -> Response:
    return _file(_STATIC, "index.html")


@routes.get("/<any('manifest.webmanifest', 'service-worker.js'):name>")
def app_file(name: str) -> Response:
    return _file(_STATIC, name)


@routes.get("/page/<name>")
def page_file(name: str) -> Response:
    """Each of these has a hash of its content in its name."""
    return _file(_STATIC / "page", name, seconds=YEAR_S)


@routes.get("/embed/<name>")
def embedded_script(name: str) -> Response:
    """A browser may run its copy while it asks for a newer one, and so also during an outage."""
    response = _file(_STATIC / "embed", name)
    response.cache_control.stale_while_revalidate = _WEEK_S
    return response


@routes.get("/openapi.yaml")
def spec() -> Response:
    return cached(Response(spec_yaml(), mimetype="application/yaml"), seconds=0)


@routes.get("/docs")
def docs_page() -> Response:
    return cached(Response(_DOCS_PAGE, mimetype="text/html"), seconds=0)


@routes.get("/docs/")
def docs_folder() -> BaseResponse:
    return redirect("../docs", 308)


@routes.get("/docs/<name>")
def docs_file(name: str) -> Response:
    return _file(_SWAGGER_UI, name)


def _file(folder: Path, name: str, seconds: int = 0) -> Response:
    """Flask's `send_file` makes its ETag from the file's time and size, which an edit may keep."""
    path = Path(safe_join(str(folder), name) or abort(404))
    try:
        content = path.read_bytes()
    except (OSError, ValueError):  # no such file, or a name that no file can have
        abort(404)
    media_type = _TEXT_TYPES.get(path.suffix) or mimetypes.guess_type(name)[0]
    response = Response(content, mimetype=media_type or "application/octet-stream")
    response.vary.add("Accept-Encoding")
    if path.suffix in _TEXT_TYPES and request.accept_encodings["gzip"]:
        response.set_data(_compressed(content))
        response.content_encoding = "gzip"
    return cached(response, seconds)


@lru_cache(maxsize=32)  # more than there are files
def _compressed(content: bytes) -> bytes:
    return gzip.compress(content, compresslevel=6, mtime=0)
