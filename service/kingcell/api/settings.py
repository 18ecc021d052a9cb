"""What an operator can set for the app."""

import re
from dataclasses import dataclass, field
from typing import ClassVar

from flask import current_app

from kingcell.game.errors import plain_int, quoted
from kingcell.schemas.limits import (
    DEFAULT_TIME_LIMIT_MS,
    MAX_BODY_BYTES,
    MAX_MOVES,
    MAX_TIME_LIMIT_MS,
)
from kingcell.solver.limit import MAX_MEMORY_MB

# A browser sends the origin "null" from a sandboxed frame or a local file.
_ORIGIN = re.compile(r"\*|null|[a-z][a-z0-9+.-]*://[a-z0-9_.:\[\]-]+")
_TOKEN = re.compile(r"[!-~]+")
_DEFAULT_PORT = re.compile(r"^(http://.*):80$|^(https://.*):443$")


@dataclass(frozen=True)
class Settings:
    """Raises ValueError, whose message starts with its name, for a value that can't be honored."""

    # The least and the most of each number.
    ranges: ClassVar[dict[str, tuple[int, int]]] = {
        "threads": (1, 512),
        "search_slots": (1, 511),
        "search_memory_mb": (1, MAX_MEMORY_MB),
        "max_body_bytes": (1024, MAX_BODY_BYTES),
        "max_moves": (1, MAX_MOVES),
        "max_time_limit_ms": (DEFAULT_TIME_LIMIT_MS, MAX_TIME_LIMIT_MS),
        "trusted_proxies": (0, 16),
    }

    threads: int = 16  # how many the WSGI server runs in one process
    search_slots: int = 2
    search_memory_mb: int = 256
    max_body_bytes: int = MAX_BODY_BYTES
    max_moves: int = MAX_MOVES
    max_time_limit_ms: int = MAX_TIME_LIMIT_MS
    allowed_origins: frozenset[str] = frozenset("*")
    trusted_proxies: int = 0
    api_keys: frozenset[str] = field(default=frozenset(), repr=False)
    metrics_token: str | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        for name, (least, most) in self.ranges.items():
            value = plain_int(getattr(self, name))
            if type(value) is not int or not least <= value <= most:
                wanted = f"a whole number from {least} to {most}"
                raise ValueError(f"{name} is {quoted(value)}, but must be {wanted}.")
            object.__setattr__(self, name, value)
        for name in ("allowed_origins", "api_keys"):
            if isinstance(getattr(self, name), str):
                raise TypeError(f"{name} must be a set of strings, not one string.")
        object.__setattr__(self, "api_keys", frozenset(self.api_keys))
        tokens = {"api_keys": self.api_keys, "metrics_token": filter(None, [self.metrics_token])}
        for name, secrets in tokens.items():
            if not all(map(_TOKEN.fullmatch, secrets)):
                wanted = "ASCII letters, digits or punctuation, with no spaces"
                raise ValueError(f"{name} is set, but must be {wanted}.")
        object.__setattr__(self, "allowed_origins", frozenset(map(_as_sent, self.allowed_origins)))
        for origin in self.allowed_origins:
            if not _ORIGIN.fullmatch(origin):
                wanted = "* or origins with no path, such as https://a.example,http://b.example:81"
                raise ValueError(f"allowed_origins has {origin!r}, but must be {wanted}.")

    @property
    def search_threads(self) -> int:
        """The most that searches may hold. The rest are kept for /healthz and the cheap routes."""
        return max(1, self.threads * 3 // 4)

    @property
    def started_searches(self) -> int:
        """The most that may hold memory: those that run, and one that is paused."""
        return min(self.search_slots + 1, self.search_threads)


def current_settings() -> Settings:
    settings: Settings = current_app.extensions["settings"]
    return settings


def _as_sent(origin: str) -> str:
    """A browser sends its origin in lower case, with no final slash and no default port."""
    return _DEFAULT_PORT.sub(r"\1\2", origin.lower().rstrip("/"))
