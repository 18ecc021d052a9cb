"""A client's connection, which only the worker's event loop ever waits on.

The loop collects a whole request, a thread answers it from memory into memory, and the loop sends
the answer. So no client, however slow, can hold a thread.
"""

import itertools
import re
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from selectors import EVENT_READ, EVENT_WRITE
from typing import Any
from weakref import WeakSet

from kingcell.api.body import too_large
from kingcell.api.errors import ProblemError, busy
from kingcell.api.slots import Search
from kingcell.server.settings import ServerSettings

# A generator that the event loop drives. When it must wait, it yields EVENT_READ or EVENT_WRITE,
# and is resumed when the socket is ready for that or the connection's deadline has passed.
Steps = Iterator[int]

LONGEST_HEAD = 64 << 10  # the request line and the headers
_ALLOWANCE = 16 << 10  # any connection may buffer this much, whatever the others hold
_MOST_BUFFERED = 24 << 20  # once a worker's connections hold this, none may pass its allowance
_READ_SIZE = 64 << 10
_CHUNKS_PER_STEP = 256
_LONGEST_ADDRESS = 64

_LINE_BREAKS = re.compile(rb"[\r\n]*")
_BLANK_LINE = re.compile(rb"\n\r?\n")
_EXPECTS_CONTINUE = re.compile(rb"\A[^\n]* http/1\.1\r.*\nexpect:[ \t]*100-continue", re.DOTALL)
_CONTENT_LENGTH = re.compile(rb"\ncontent-length:[ \t]*0*([0-9]{1,18})")
_ORIGIN = re.compile(rb"\norigin:[ \t]*(\S{1,300})")
_FORWARDED_FOR = re.compile(rb"\nx-forwarded-for:([^\r]*)")
_CHUNK_SIZE = re.compile(rb"[0-9A-Fa-f]+")

_connections: WeakSet["Connection"] = WeakSet()


class Connection(socket.socket):
    """To gunicorn's threads it is a socket, whose `recv` and `sendall` only touch its buffers."""

    def __init__(self, accepted: socket.socket, peer: str, settings: ServerSettings) -> None:
        super().__init__(fileno=accepted.detach())
        super().setblocking(False)
        self._peer = peer.encode()
        self._settings = settings
        self._input = bytearray()
        self._taken = 0  # how much of the input the thread has read
        self._output = bytearray()
        self._sent_early = 0
        self._deadline = 0.0
        self._head_size = 0
        # About the current request.
        self.sender = self._peer  # its address, or the one that trusted proxies give
        self.origin: str | None = None
        self.is_head_request = False
        self.body_size = 0
        self.arrived = 0.0  # by time.perf_counter, when it had been collected
        self.cut_short: Exception | None = None  # why it was not collected to its end
        self.before_search: Callable[[], None] | None = None  # the worker sets it, for the app
        self.may_be_put_off = False  # the worker sets it, for each attempt at a request
        self.put_off: Search | None = None  # the last attempt had no room, so its answer is void
        _connections.add(self)

    # For the event loop.

    def receive(self, read_ahead: bytes) -> Steps:
        """Collect a request. This only finds where it ends: gunicorn does the real parsing."""
        self._input[:0] = read_ahead
        self._head_size = self.body_size = 0
        self.origin = self.cut_short = self.put_off = None
        self._renew_deadline()
        try:
            yield from self._receive_head()
            yield from self._receive_body()
        except ProblemError as error:
            self.refuse(error)
        except EOFError:
            self.cut_short = EOFError()  # a new one, which holds no traceback
            self.body_size = len(self._input) - self._head_size
        self.is_head_request = self._input.startswith(b"HEAD ")
        self.arrived = time.perf_counter()
        self._renew_deadline()

    def refuse(self, problem: ProblemError) -> None:
        """Drop the request's body. The thread that tries to read it gets the problem instead."""
        problem.__traceback__ = None
        self.cut_short = problem
        self._head_size = self._head_size or min(len(self._input), _ALLOWANCE)
        self._input = self._input[: self._head_size]
        self.body_size = 0

    def rewind(self) -> None:
        """Forget the answer, so that a thread can be given the same request again."""
        self._taken = 0
        self._output.clear()
        self._renew_deadline()

    def send_answer(self) -> Steps:
        """Send the answer, in one write if it fits: a proxy can't retry after a partial answer."""
        self.cut_short = None  # or its traceback would keep the parsed request in memory
        del self._input[: self._taken], self._output[: self._sent_early]
        self._taken = self._sent_early = 0
        self._renew_deadline()
        while self._output:
            try:
                del self._output[: super().send(self._output)]
                self._renew_deadline()
            except BlockingIOError:
                if self.is_late() or (self.buffer_bytes() > _ALLOWANCE and _memory_is_full()):
                    raise
                yield EVENT_WRITE

    def hang_up(self) -> Steps:
        """Wait for the client to close. Closing with input unread could destroy the answer."""
        self._input.clear()
        self.shutdown(socket.SHUT_WR)
        while self._head_size and self._take_input(_READ_SIZE) != b"" and not self.is_late():
            yield EVENT_READ

    def has_input(self) -> bool:
        return bool(self._input)

    def has_output(self) -> bool:
        return bool(self._output)

    def is_late(self) -> bool:
        return time.monotonic() >= self._deadline

    def close(self) -> None:
        self._input, self._output, self.cut_short = bytearray(), bytearray(), None
        super().close()

    def _receive_head(self) -> Steps:
        """Some clients send a line break after a body, so any before a request are skipped."""
        while not (blank := _BLANK_LINE.search(self._input, self._request_start(), LONGEST_HEAD)):
            if len(self._input) >= LONGEST_HEAD:
                raise ProblemError(431, "bad_request", "The headers are over 64 KiB.")
            yield from self._read()
        start = self._request_start()
        self._head_size = blank.end() - start
        del self._input[:start]

    def _request_start(self) -> int:
        found = _LINE_BREAKS.match(self._input)
        return found.end() if found else 0

    def _receive_body(self) -> Steps:
        head = self._input[: self._head_size].lower()
        self.origin = found[1].decode("latin-1") if (found := _ORIGIN.search(head)) else None
        if proxies := self._settings.trusted_proxies:
            self.sender = _forwarded_for(head, proxies) or self._peer
        length = int(found[1]) if (found := _CONTENT_LENGTH.search(head)) else 0
        if length > self._settings.max_body_bytes:
            raise too_large(self._settings.max_body_bytes)
        if _EXPECTS_CONTINUE.match(head):
            with suppress(OSError):
                super().send(b"HTTP/1.1 100 Continue\r\n\r\n")
        is_chunked = b"\ntransfer-encoding:" in head and b"chunked" in head
        del head, found  # or a client that stalls would hold two copies of its headers
        if is_chunked:
            yield from self._receive_chunks()
        while len(self._input) < self._head_size + length:
            yield from self._read()
        self.body_size = len(self._input) - self._head_size if is_chunked else length

    def _receive_chunks(self) -> Steps:
        """A chunk is a line with its size, its data, and CRLF. Size 0 and a blank line end them."""
        start = self._head_size
        for count in itertools.count(1):
            while (line_end := self._input.find(b"\n", start)) < 0:
                yield from self._read()
            if not (digits := _CHUNK_SIZE.match(self._input, start)):
                raise ProblemError(400, "malformed_json", "The body's chunks are malformed.")
            if not (size := int(digits[0], 16)):
                break
            start = line_end + 1 + min(size, _MOST_BUFFERED) + 2
            if count % _CHUNKS_PER_STEP == 0:
                yield EVENT_WRITE  # ready at once, so this only lets other clients go first
        while not _BLANK_LINE.search(self._input, line_end, line_end + LONGEST_HEAD):
            yield from self._read()

    def _read(self) -> Steps:
        # Twice the limit leaves room for the sizes of chunks.
        if len(self._input) > LONGEST_HEAD + 2 * self._settings.max_body_bytes:
            raise too_large(self._settings.max_body_bytes)
        if self._input:
            yield EVENT_READ
        while (data := self._take_input(self._room())) is None and not self.is_late():
            yield EVENT_READ
        if data:
            self._input += data
        elif self._request_start() == len(self._input):  # no request was begun
            self._input.clear()
            raise EOFError
        elif data is None:
            raise ProblemError(408, "request_timeout", "The request took too long to arrive.")
        else:
            raise EOFError

    def _room(self) -> int:
        """How many more bytes may be read now."""
        if len(self._input) < _ALLOWANCE:
            return _ALLOWANCE - len(self._input)
        if _memory_is_full():
            raise busy("Too many large requests at once. Try again soon.")
        return _READ_SIZE

    def _take_input(self, size: int) -> bytes | None:
        """Read from the socket. Gives None if nothing has come yet, and b"" at the end of input."""
        try:
            return super().recv(size)
        except OSError as error:
            return None if isinstance(error, BlockingIOError) else b""

    def buffer_bytes(self) -> int:
        """The memory that the two buffers take, which can be twice their content."""
        return self._input.__alloc__() + self._output.__alloc__()

    def _renew_deadline(self) -> None:
        self._deadline = time.monotonic() + self._settings.client_timeout_ms / 1000

    # For the thread that answers.

    def has_left(self) -> bool:
        """Whether the client is gone.

        A client that has only stopped sending looks the same as one that has closed. To tell them
        apart, the "H" that every answer starts with is sent early: a closed socket resets.
        """
        try:
            self.getpeername()  # fails after a reset
            if not self._sent_early:
                # The end of the input may lie behind further requests, which are kept for later.
                end = self._taken + _ALLOWANCE
                while (room := end - len(self._input)) > 0 and (data := super().recv(room)):
                    self._input += data
                self._sent_early = super().send(b"H")
        except OSError as error:
            return not isinstance(error, BlockingIOError)
        return False

    def recv(self, size: int, flags: int = 0, /) -> bytes:
        data = bytes(self._input[self._taken : self._taken + size])
        if not data and isinstance(self.cut_short, ProblemError):
            raise self.cut_short
        self._taken += len(data)
        return data

    def sendall(self, data: Any, flags: int = 0, /) -> None:
        self._output += data

    def send(self, data: Any, flags: int = 0, /) -> int:
        """Ignored. Gunicorn uses it only for "100 Continue", which was sent before the body."""
        return len(data)

    def setblocking(self, flag: bool, /) -> None:
        """Ignored, since nothing may wait on this socket."""

    def settimeout(self, value: float | None, /) -> None:
        """Ignored, since nothing may wait on this socket."""


def _forwarded_for(head: bytearray, proxies: int) -> bytes | None:
    hops = b",".join(_FORWARDED_FOR.findall(head)).rsplit(b",", proxies)
    return hops[-proxies].strip()[:_LONGEST_ADDRESS] if len(hops) >= proxies else None


def _memory_is_full() -> bool:
    return sum(connection.buffer_bytes() for connection in _connections) > _MOST_BUFFERED
