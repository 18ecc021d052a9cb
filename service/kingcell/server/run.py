"""Running the app under gunicorn. worker.py lists what this relies on beyond its documentation."""

import gc
import logging
import math
import re
import sys
import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from gunicorn.app.base import BaseApplication

from kingcell.api.app import create_app
from kingcell.api.errors import ProblemError
from kingcell.api.exchange import exchange_of
from kingcell.batch.memory import available_memory_mb
from kingcell.server import logs, machine
from kingcell.server.connection import LONGEST_HEAD
from kingcell.server.metrics import Metrics
from kingcell.server.settings import ServerSettings

_KEEPALIVE_S = 5
# A cheap request gives up the GIL at each system call, and while another thread runs Python it
# waits this long each time to get it back. Python's default is ten times as long.
_SWITCH_INTERVAL_S = 0.0005
_LOGGED_TEXT = 200  # characters, so that a line fits in one atomic write to a pipe
_LEAST_LOGGED = {"debug": 0, "info": 0, "warning": 400, "error": 500}
# W3C Trace Context: a version, the trace's id, the parent's id and flags. Later versions may go on.
_TRACEPARENT = re.compile(
    r"(?!ff|00.{54})[0-9a-f]{2}-(?!0{32})([0-9a-f]{32})-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}(-.*)?"
)


class Server(BaseApplication):  # type: ignore[misc]
    """`run` serves until a signal stops it. Raises SettingsError if the machine is too small."""

    def __init__(self, host: str, port: int, settings: ServerSettings) -> None:
        machine.tune_malloc()
        sys.setswitchinterval(_SWITCH_INTERVAL_S)
        try:
            logs.start()
            self.settings = settings = machine.fit_memory(settings)
        except RuntimeError:  # raised when a thread can't start
            raise machine.too_little(
                f"memory or processes for {settings.threads} threads"
            ) from None
        self._app = create_app(settings, metrics=lambda: self._metrics.exposition())
        self.slots = self._app.extensions["search_slots"]
        # Spare rows, since a reload runs the old workers beside the new, and SIGTTIN adds more.
        self._metrics: Metrics = Metrics(self._app, rows=2 * settings.workers + 8)
        # A request may take the client timeout to arrive, to wait its turn, and to be read.
        longest_request_ms = settings.max_time_limit_ms + 3 * settings.client_timeout_ms
        self._options = {
            "bind": f"[{host.strip('[]')}]:{port}" if ":" in host else f"{host}:{port}",
            "workers": settings.workers,
            "threads": settings.threads,
            "worker_class": "kingcell.server.worker.Worker",
            "worker_connections": machine.most_connections(settings.threads),
            "worker_tmp_dir": machine.temporary_folder(),
            "limit_request_field_size": LONGEST_HEAD,
            "keepalive": _KEEPALIVE_S,
            "graceful_timeout": math.ceil(longest_request_ms / 1000),
            "sendfile": False,  # a thread writes only to memory
            "control_socket_disable": True,
            "loglevel": settings.log_level,
            "logger_class": logs.ServerLogger,
            "proc_name": "kingcell",
            "when_ready": self._log_choices,
            "pre_fork": self._choose_metrics_row,
            "post_worker_init": _prepare_worker,
            "pre_request": _check_request,
            "child_exit": _find_temporary_folder,
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> WSGIApplication:
        return self._call_app

    def record(self, environ: WSGIEnvironment, status: int) -> None:
        """Count and log an answer."""
        exchange = exchange_of(environ)
        seconds = time.perf_counter() - exchange.started
        self._metrics.count(exchange, status, seconds)
        if status >= _LEAST_LOGGED[self.settings.log_level]:
            members = {
                "request_id": exchange.request_id,
                "client": environ.get("REMOTE_ADDR", "-")[:_LOGGED_TEXT],
                "method": environ.get("REQUEST_METHOD", "-"),
                "path": environ.get("PATH_INFO", "-")[:_LOGGED_TEXT],
                "status": status,
                "duration_ms": round(seconds * 1000, 3),
            }
            if trace := _TRACEPARENT.fullmatch(environ.get("HTTP_TRACEPARENT", "")):
                members["trace_id"] = trace[1]
            level = "info" if status < 400 else "warning" if status < 500 else "error"
            logs.REQUESTS.add(level, members)

    def _call_app(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        exchange, connection = exchange_of(environ), environ["gunicorn.socket"]
        exchange.started = connection.arrived  # so that a wait for a thread uses up the time limit
        exchange.client_left = connection.has_left
        exchange.before_search = connection.before_search
        if connection.put_off:
            exchange.least_size, connection.put_off = connection.put_off.size, None

        def start(status: str, headers: list[tuple[str, str]], exc_info: Any = None) -> Any:
            if exchange.put_off and connection.may_be_put_off:
                connection.put_off = exchange.put_off
            else:
                self.record(environ, int(status[:3]))
            return start_response(status, headers, exc_info)

        return self._app(environ, start)

    def _log_choices(self, arbiter: Any) -> None:
        settings, memory_mb = self.settings, available_memory_mb()
        arbiter.log.log(
            logging.INFO if settings.most_memory_mb <= memory_mb else logging.WARNING,
            f"Workers: {settings.workers}. Memory: {settings.search_memory_mb} MB a search, and at "
            f"worst {settings.most_memory_mb} MB in all, of the {memory_mb} MB that there is. "
            f"/v1 is open to {'holders of a key' if settings.api_keys else 'anyone'}.",
        )

    def _choose_metrics_row(self, arbiter: Any, worker: Any) -> None:
        """Give a new worker a row that no living one has. It adds to a dead worker's counts."""
        taken = {other.metrics_row for other in arbiter.WORKERS.values()}
        free = set(range(self._metrics.rows)) - taken
        self._metrics.row = worker.metrics_row = min(free, default=0)


def _prepare_worker(worker: Any) -> None:
    machine.start_threads(worker.tpool, worker.cfg.threads)
    # Otherwise each full garbage collection would go through all that was loaded at the start,
    # which holds up every request for some 40 ms.
    gc.freeze()


def _check_request(worker: Any, request: Any) -> None:
    if request.unreader.sock.cut_short:
        request.force_close()  # since there is no telling where the next request starts
    if worker.nr_conns >= worker.worker_connections:
        request.force_close()  # so that busy clients can't keep new ones out
    if request.version >= (1, 1) and not any(name == "HOST" for name, _ in request.headers):
        raise ProblemError(400, "bad_request", "An HTTP/1.1 request must have a Host header.")


def _find_temporary_folder(arbiter: Any, worker: Any) -> None:
    """Choose a folder for the next worker's file, since the last may have been deleted."""
    arbiter.cfg.set("worker_tmp_dir", machine.temporary_folder())
