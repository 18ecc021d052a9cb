"""For operators."""

from collections.abc import Callable
from importlib.metadata import version

from flask import Blueprint, abort, current_app

from kingcell.api.access import check_bearer
from kingcell.api.endpoint import endpoint
from kingcell.api.settings import current_settings
from kingcell.schemas import answers
from kingcell.schemas.base import Json
from kingcell.schemas.queries import IgnoredQuery
from kingcell.solver import COMPILED

routes = Blueprint("service", __name__)

_VERSION = version("kingcell")


@routes.get("/healthz")
@endpoint(IgnoredQuery, answers.Health)
def get_health() -> Json:
    """Check that the server is up.

    An `interpreted` solver works, but is over 100 times slower.
    """
    solver = "compiled" if COMPILED else "interpreted"
    return {"status": "ok", "version": _VERSION, "solver": solver}


@routes.get("/metrics")
@endpoint(IgnoredQuery, "text/plain; version=0.0.4")
def get_metrics() -> bytes:
    """Read the metrics, in Prometheus's text format.

    Requests, latency, verdicts and refusals, summed over this server's workers. The answer is 404
    unless the server has a metrics token.
    """
    metrics: Callable[[], bytes] = current_app.extensions["metrics"] or abort(404)
    check_bearer([current_settings().metrics_token or abort(404)])
    return metrics()
