"""Logs as JSON lines: requests on standard output, the server's own messages on standard error."""

import atexit
import logging
import os
import select
import threading
import time
from collections import deque
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import orjson
from gunicorn import glogging

_DELAY_S = 0.05  # lines are written in batches, since each write costs a thread switch
_EXIT_WAIT_S = 1
_MOST_WAITING = 10_000


class Log:
    """Queues lines for a writer thread, so no request waits. A full queue drops its oldest."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._lines: deque[bytes] = deque(maxlen=_MOST_WAITING)
        self._finished = False

    def start(self) -> None:
        """Call once in each process. Lines inherited through a fork are left to the parent."""
        self._lines.clear()
        self._writer = threading.Thread(target=self._keep_writing, daemon=True)
        self._writer.start()

    def add(self, level: str, members: dict[str, Any]) -> None:
        entry = {"time": datetime.now(UTC), "level": level, **members}
        self._lines.append(orjson.dumps(entry, option=orjson.OPT_UTC_Z) + b"\n")

    def finish(self) -> None:
        self._finished = True
        self._writer.join(_EXIT_WAIT_S)

    def _keep_writing(self) -> None:
        while not self._finished or self._lines:
            time.sleep(_DELAY_S)
            lines = [self._lines.popleft() for _ in range(len(self._lines))]
            # Up to PIPE_BUF a write is atomic, so workers' lines never mix.
            batch = max(1, select.PIPE_BUF // max(map(len, lines), default=1))
            with suppress(OSError):  # a full disk or a closed pipe
                for start in range(0, len(lines), batch):
                    os.write(self._descriptor, b"".join(lines[start : start + batch]))


REQUESTS, MESSAGES = Log(1), Log(2)


def start() -> None:
    """Send Python's logging to MESSAGES, in this process and those that it forks."""
    logging.root.handlers = [_Handler()]
    for log in (REQUESTS, MESSAGES):
        log.start()
        os.register_at_fork(after_in_child=log.start)
        atexit.register(log.finish)


class ServerLogger(glogging.Logger):  # type: ignore[misc]
    """Sends gunicorn's messages to ours. `logconfig_dict` would also turn its access log on."""

    def setup(self, cfg: Any) -> None:
        super().setup(cfg)
        self.error_log.handlers = list(logging.root.handlers)


class _Handler(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        members = {"pid": record.process, "message": _encodable(record.getMessage())}
        if hasattr(record, "request_id"):
            members["request_id"] = record.request_id
        if record.exc_info:
            members["exception"] = _encodable(logging.Formatter().formatException(record.exc_info))
        MESSAGES.add(record.levelname.lower(), members)


def _encodable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()
