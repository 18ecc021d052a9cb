"""Gunicorn's threaded worker, changed so that no client can hold up the others.

As it comes, that worker lets a slow client hold a thread for ever, stops its event loop for 2 s
when a client is slow to close, listens while it shuts down, and writes its errors in HTML.

Mending this needs more of gunicorn than it documents. When you upgrade it, check that the
following still hold, and run tests/server.

- ThreadWorker calls `enqueue_req`, `finish_request`, `murder_pending` and `set_accept_enabled` in
  its event loop, and `handle_error` in a request's thread. This file overrides those five.
- `enqueue_req` gives a connection a thread, and `finish_request` then gets its future, once.
  The result is true if the connection may be kept alive.
- It has `accept`, `alive`, `app`, `cfg`, `sockets`, `nr_conns`, `worker_connections`, the thread
  pool `tpool`, the selector `poller` whose data are callbacks, and `method_queue.defer`.
- TConn has `sock`, `client`, `data_ready`, `close` and `parser`, with `mesg` and
  `unreader.take_buffered`.
- A thread uses only the socket methods that connection.py overrides to read and write, and an
  exception from `recv` or from the `pre_request` hook reaches the app or `handle_error`.
- `gunicorn.http.errors` has `ParseException` and the four classes in `_STATUSES`.
- For run.py: a request has `unreader.sock`, `force_close`, `version` and upper-case `headers`; the
  arbiter has `WORKERS` and rereads `worker_tmp_dir` for each worker; the environ has
  `gunicorn.socket`. For logs.py: `glogging.Logger` has `setup` and `error_log`.
"""

import time
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from email.utils import formatdate
from functools import partial
from typing import Any

import orjson
from gunicorn.http import errors
from gunicorn.workers.gthread import TConn, ThreadWorker

from kingcell.api.errors import ProblemError, busy, unexpected
from kingcell.api.exchange import exchange_of
from kingcell.api.middleware import common_headers
from kingcell.api.slots import Search
from kingcell.server.connection import Connection, Steps

# A larger body can hold thousands of moves, which take Python a large part of a second to play.
_SMALL_BODY_BYTES = 2048
_STATUSES = {
    errors.LimitRequestLine: 414,
    errors.ExpectationFailed: 417,
    errors.LimitRequestHeaders: 431,
    errors.UnsupportedTransferCoding: 501,
}


class Worker(ThreadWorker):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._waiting: dict[Connection, Steps] = {}
        # Requests with large bodies take turns, so that small ones always find a thread and the
        # GIL. The first in this list has a thread, and the rest hold none while they wait.
        self._large: list[TConn] = []
        # A thread counts as free only once the event loop has taken its answer. With gunicorn's
        # own queue, threads could pile up large answers faster than the loop can check their size.
        self._ready: deque[TConn] = deque()
        self._free_threads: int = self.cfg.threads
        # Searches for which the app had no room. Here they wait with no thread, to be run again.
        self._put_off: dict[TConn, Search] = {}

    def enqueue_req(self, conn: TConn) -> None:
        """Give a request its thread only once it has arrived."""
        if not isinstance(conn.sock, Connection):
            conn.sock = Connection(conn.sock, conn.client[0], self.app.settings)
            conn.data_ready = True
        self._advance(conn.sock, self._receive(conn))

    def finish_request(self, conn: TConn, fs: "Future[Any]") -> None:
        """Send the answer that a thread has left, and then keep or close the connection."""
        self._end_turn(conn)
        if put_off := conn.sock.put_off:
            self._put_off[conn] = put_off
            conn.parser.mesg = None
            conn.parser.unreader.take_buffered()
        if self._put_off and (slots := self.app.slots).has_room():
            self._run_again(min(self._put_off, key=lambda c: slots.precedence(self._put_off[c])))
        self._free_threads += 1
        self._fill_threads()
        if not put_off:
            self._advance(conn.sock, self._answer(conn, fs))

    def murder_pending(self) -> None:
        """Wake the connections whose time is up. Gunicorn calls this at least once a second."""
        for client in [client for client in self._waiting if client.is_late()]:
            self._resume(client)
        now = time.perf_counter()
        for conn in [conn for conn, search in self._put_off.items() if now > search.latest_start]:
            self._run_again(conn)

    def set_accept_enabled(self, enabled: bool) -> None:
        """At shutdown, take the clients that have already connected, and refuse any more."""
        super().set_accept_enabled(enabled)
        while not enabled and not self.alive and self.sockets:
            listener = self.sockets.pop()
            for _ in range(self.worker_connections - self.nr_conns):
                self.accept(listener)  # does nothing if none is waiting
            listener.close()

    def handle_error(self, req: Any, client: Connection, addr: Any, exc: Exception) -> None:
        """Refuse what never reached the app as the app would."""
        if client.has_output():  # the app has answered, and only the unread body is faulty
            return
        environ = {"REMOTE_ADDR": addr[0]}
        exchange = exchange_of(environ)
        if isinstance(exc, errors.ParseException):
            detail = f"The HTTP is malformed. {str(exc)[:200]}"
            problem = ProblemError(_STATUSES.get(type(exc), 400), "bad_request", detail)
        else:
            problem = exc if isinstance(exc, ProblemError) else unexpected(exc, exchange.request_id)
        body = orjson.dumps(problem.body())
        headers = dict(common_headers(self.app.settings, client.origin, exchange.request_id)) | {
            "Date": formatdate(usegmt=True),
            "Connection": "close",
            **problem.headers,
            "Content-Length": len(body),
        }
        lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        head = f"HTTP/1.1 {problem.status_line}\r\n{lines}\r\n".encode()
        client.sendall(head if client.is_head_request else head + body)
        exchange.problem = problem.code
        self.app.record(environ, problem.status)

    def _receive(self, conn: TConn) -> Steps:
        yield from conn.sock.receive(conn.parser.unreader.take_buffered() if conn.parser else b"")
        self._dispatch(conn)

    def _run_again(self, conn: TConn) -> None:
        del self._put_off[conn]
        conn.sock.rewind()
        self._dispatch(conn)

    def _dispatch(self, conn: TConn) -> None:
        if conn.sock.body_size <= _SMALL_BODY_BYTES:
            self._give_thread(conn)
            return
        self._large.append(conn)
        if len(self._large) == 1:
            self._begin_turn(conn)

    def _begin_turn(self, conn: TConn) -> None:
        if conn.sock.is_late():
            conn.sock.refuse(busy("Too many large requests at once. Try again soon."))
        # The slots bound the searches, so a request that begins one gives up its turn.
        conn.sock.before_search = partial(self.method_queue.defer, self._end_turn, conn)
        self._give_thread(conn)

    def _end_turn(self, conn: TConn) -> None:
        if self._large and self._large[0] is conn:
            self._large.pop(0).sock.before_search = None
            # The same sender's other requests go to the back, so that senders take turns.
            self._large.sort(key=lambda other: other.sock.sender == conn.sock.sender)
            if self._large:
                self._begin_turn(self._large[0])

    def _give_thread(self, conn: TConn) -> None:
        if conn.sock.put_off:  # it has waited once already
            self._ready.appendleft(conn)
        else:
            self._ready.append(conn)
        self._fill_threads()

    def _fill_threads(self) -> None:
        while self._ready and self._free_threads:
            self._free_threads -= 1
            conn = self._ready.popleft()
            # Waiting searches must leave connections for other callers.
            conn.sock.may_be_put_off = len(self._put_off) < self.worker_connections // 2
            super().enqueue_req(conn)

    def _answer(self, conn: TConn, handled: "Future[Any]") -> Steps:
        if conn.parser:
            conn.parser.mesg = None  # or an idle connection would hold its last request's headers
        with suppress(OSError):  # the client has gone, or stopped reading
            yield from conn.sock.send_answer()
            if handled.exception() or not handled.result():
                yield from conn.sock.hang_up()
            elif conn.sock.has_input():  # the next request came with this one
                self.enqueue_req(conn)
                return
            else:
                super().finish_request(conn, handled)  # keeps it alive
                return
        self.nr_conns -= 1
        conn.close()

    def _advance(self, client: Connection, steps: Steps) -> None:
        if event := next(steps, None):
            self._waiting[client] = steps
            self.poller.register(client, event, self._resume)

    def _resume(self, client: Connection) -> None:
        self.poller.unregister(client)
        self._advance(client, self._waiting.pop(client))
