"""Logs as JSON lines: requests on standard output, the server's own messages on standard error."""

import logging
import os
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import orjson

_STDOUT = 1


def log_request(level: str, members: dict[str, Any]) -> None:
    """One write, so workers' lines never mix, and at a fraction of what `logging` costs."""
    with suppress(OSError):  # a full disk or a closed pipe is no reason to fail the request
        os.write(_STDOUT, _line(level, members, orjson.OPT_APPEND_NEWLINE))


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        members = {"pid": record.process, "message": _encodable(record.getMessage())}
        if hasattr(record, "request_id"):
            members["request_id"] = record.request_id
        if record.exc_info:
            members["exception"] = _encodable(self.formatException(record.exc_info))
        return _line(record.levelname.lower(), members).decode()


def logging_config(level: str) -> dict[str, Any]:
    """For `logging.config.dictConfig`."""
    return {
        "formatters": {"json": {"()": JsonFormatter}},
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
        "root": {"level": level.upper(), "handlers": ["stderr"]},
        "loggers": {
            "gunicorn.error": {"level": level.upper(), "handlers": [], "propagate": True},
            "gunicorn.access": {"level": "ERROR", "handlers": []},
        },
    }


def _line(level: str, members: dict[str, Any], option: int = 0) -> bytes:
    entry = {"time": datetime.now(UTC), "level": level, **members}
    return orjson.dumps(entry, option=option | orjson.OPT_UTC_Z)


def _encodable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()
