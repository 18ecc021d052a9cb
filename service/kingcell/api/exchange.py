"""What the app and the server that runs it know about one request, kept in its WSGI environ."""

import random
import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from wsgiref.types import WSGIEnvironment

from kingcell.api.slots import Search, Size
from kingcell.schemas.problem import ProblemCode
from kingcell.solver import Verdict

NO_ROUTE = "none"
_KEY = "kingcell.exchange"
_PLAIN_ID = re.compile(r"[A-Za-z0-9_.:=-]{1,64}")


@dataclass(slots=True)
class Exchange:
    request_id: str
    started: float = field(default_factory=time.perf_counter)  # a server may know an earlier time

    # A server may set these two. The app calls the first during a search, to learn whether the
    # client has gone, and the second just before it waits for a search slot.
    client_left: Callable[[], bool] | None = None
    before_search: Callable[[], None] | None = None

    key: str | None = field(default=None, repr=False)  # the API key that let the request in
    lang: str | None = None  # if the query names one
    names_a_time: bool = False  # the request has its own time limit
    # Set if the search was refused but still has time, so that a server may offer it again.
    put_off: Search | None = None
    least_size: Size = Size.QUICK  # raised by a limit of its own, or by such an attempt

    # The app sets these, for the server's log and metrics.
    route: str = NO_ROUTE
    verdict: Verdict | None = None
    problem: ProblemCode | None = None


def exchange_of(environ: WSGIEnvironment) -> Exchange:
    """The request's Exchange, which is made by the first call."""
    exchange: Exchange | None = environ.get(_KEY)
    if exchange is None:
        sent = environ.get("HTTP_X_REQUEST_ID", "")
        exchange = environ[_KEY] = Exchange(
            sent if _PLAIN_ID.fullmatch(sent) else f"{random.getrandbits(64):016x}",
            client_left=environ.get("waitress.client_disconnected"),
        )
    return exchange
