"""Gunicorn's threaded worker, made safe from clients that stall.

As it comes, it gives a thread to a connection that has sent nothing, waits for ever on half a
request, and stops everything for 2 s when a client is slow to close.
"""

import errno
import select
import selectors
import socket
import struct
import time
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import Any

from gunicorn.http.errors import LimitRequestHeaders, LimitRequestLine, ParseException
from gunicorn.workers.gthread import TConn, ThreadWorker
from werkzeug.test import create_environ, run_wsgi_app

from kingcell.api.errors import ProblemError, unexpected
from kingcell.api.middleware import with_middleware


class ClientSocket(socket.socket):
    """A request must arrive whole by `deadline`, however it trickles, and its answer leaves whole.

    If a server died between an answer's head and its body, a proxy could no longer retry.
    """

    def __init__(self, fileno: int) -> None:
        super().__init__(fileno=fileno)
        self.deadline = 0.0
        self._unsent: list[bytes] = []

    def recv(self, size: int, flags: int = 0, /) -> bytes:
        while (left := self.deadline - time.monotonic()) > 0:
            try:
                return super().recv(size, flags | socket.MSG_DONTWAIT)
            except BlockingIOError:
                poller = select.poll()
                poller.register(self, select.POLLIN)
                poller.poll(left * 1000)
        raise ProblemError(408, "request_timeout", "The request took too long to arrive.")

    def sendall(self, data: Any, flags: int = 0, /) -> None:
        self._unsent.append(data)

    def flush(self) -> None:
        data, self._unsent = b"".join(self._unsent), []
        try:
            super().sendall(data)
        except BlockingIOError:  # SO_SNDTIMEO ran out
            raise BrokenPipeError(errno.EPIPE, "The client stopped reading.") from None


class Worker(ThreadWorker):  # type: ignore[misc]
    def accept(self, listener: socket.socket) -> None:
        with suppress(BlockingIOError, ConnectionError):  # another worker got it, or it left
            accepted, address = listener.accept()
            client = ClientSocket(accepted.detach())
            seconds, ms = divmod(self.app.settings.client_timeout_ms, 1000)
            timeval = struct.pack("ll", seconds, ms * 1000)
            client.setsockopt(socket.SOL_SOCKET, socket.SO_SNDTIMEO, timeval)
            self.nr_conns += 1
            conn = TConn(self.cfg, client, address, listener.getsockname())
            self._park(conn, self.on_pending_socket_readable)

    def handle(self, conn: TConn) -> Any:
        conn.sock.deadline = time.monotonic() + self.app.settings.client_timeout_ms / 1000
        return super().handle(conn)

    def handle_request(self, req: Any, conn: TConn) -> Any:
        keep_alive = super().handle_request(req, conn)
        conn.sock.flush()
        return keep_alive

    def finish_request(self, conn: TConn, fs: "Future[Any]") -> None:
        if fs.cancelled() or fs.exception() or fs.result():
            super().finish_request(conn, fs)
            return
        # To close with input unread would reset the connection, and could lose the answer.
        try:
            conn.sock.shutdown(socket.SHUT_WR)
        except OSError:
            self._close(conn)
        else:
            self._park(conn, self._discard_input)

    def handle_error(self, req: Any, client: ClientSocket, addr: Any, exc: Exception) -> None:
        """Refuse what never reached the app as the app would, and not in HTML."""
        if isinstance(exc, ParseException):
            status = {LimitRequestLine: 414, LimitRequestHeaders: 431}.get(type(exc), 400)
            problem = ProblemError(status, "bad_request", f"Bad HTTP: {str(exc)[:200]!a}.")
        elif not isinstance(exc, ProblemError):
            problem = unexpected(exc)
        elif req is None:
            problem = exc
        else:
            return  # it has its answer, and stalled in the part of the body that wasn't needed
        environ = create_environ(method="-", environ_base={"REMOTE_ADDR": addr[0]})
        environ["PATH_INFO"] = "-"
        app = with_middleware(problem.response(), self.app.settings)
        body, status_line, headers = run_wsgi_app(app, environ)
        headers["Connection"] = "close"
        client.sendall(f"HTTP/1.1 {status_line}\r\n{headers}".encode() + b"".join(body))
        with suppress(OSError):
            client.flush()

    def _park(self, conn: TConn, on_input: Callable[[TConn, socket.socket], None]) -> None:
        """Let the event loop watch it, with no thread. Gunicorn closes it after `keepalive`."""
        conn.sock.setblocking(False)
        conn.set_timeout()
        self.pending_conns.append(conn)
        self.poller.register(conn.sock, selectors.EVENT_READ, partial(on_input, conn))

    def _discard_input(self, conn: TConn, client: socket.socket) -> None:
        with suppress(OSError):
            if socket.socket.recv(client, 1 << 16):  # with no deadline
                return
        self.poller.unregister(client)
        self.pending_conns.remove(conn)
        self._close(conn)

    def _close(self, conn: TConn) -> None:
        self.nr_conns -= 1
        conn.close()
