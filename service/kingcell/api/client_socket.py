"""A client's connection, on which no wait is open-ended."""

import errno
import select
import socket
import time
from typing import Any

from kingcell.api.errors import ProblemError


class ClientSocket(socket.socket):
    """A request must arrive whole within the timeout, however it trickles.

    An answer is held until `flush`, and leaves in one write: if a server died between its head
    and its body, a proxy could no longer retry.
    """

    def __init__(self, accepted: socket.socket, timeout_s: float) -> None:
        super().__init__(fileno=accepted.detach())
        super().setblocking(False)
        self._timeout_s = timeout_s
        self._deadline = 0.0
        self._unsent: list[bytes] = []

    def expect_request(self) -> None:
        self._deadline = time.monotonic() + self._timeout_s

    def recv(self, size: int, flags: int = 0, /) -> bytes:
        while (left := self._deadline - time.monotonic()) > 0:
            try:
                return super().recv(size, flags)
            except BlockingIOError:
                self._wait(select.POLLIN, left)
        raise ProblemError(408, "request_timeout", "The request took too long to arrive.")

    def sendall(self, data: Any, flags: int = 0, /) -> None:
        self._unsent.append(data)

    def flush(self) -> None:
        data, self._unsent = memoryview(b"".join(self._unsent)), []
        while data:
            try:
                data = data[self.send(data) :]
            except BlockingIOError:
                if not self._wait(select.POLLOUT, self._timeout_s):
                    raise BrokenPipeError(errno.EPIPE, "The client stopped reading.") from None

    def setblocking(self, flag: bool, /) -> None:
        """Ignored, since this class does its own waiting."""

    def settimeout(self, value: float | None, /) -> None:
        """Ignored, likewise."""

    def _wait(self, event: int, seconds: float) -> bool:
        poller = select.poll()
        poller.register(self, event)
        return bool(poller.poll(seconds * 1000))
