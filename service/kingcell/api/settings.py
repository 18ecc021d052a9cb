"""What an operator can set for the app."""

import re
from dataclasses import dataclass

from flask import current_app

from kingcell.schemas.limits import MAX_BODY_BYTES, MAX_MOVES, MAX_TIME_LIMIT_MS

_DEFAULT_PORT = re.compile(r"^(http://.*):80$|^(https://.*):443$")


@dataclass(frozen=True)
class Settings:
    threads: int = 16  # that call the app in one process
    search_slots: int = 2
    search_memory_mb: int = 256
    max_body_bytes: int = MAX_BODY_BYTES
    max_moves: int = MAX_MOVES
    max_time_limit_ms: int = MAX_TIME_LIMIT_MS
    allowed_origins: frozenset[str] = frozenset("*")

    def __post_init__(self) -> None:
        if isinstance(self.allowed_origins, str):
            raise TypeError("allowed_origins must be a set of origins, not one string.")
        object.__setattr__(self, "allowed_origins", frozenset(map(_as_sent, self.allowed_origins)))


def current_settings() -> Settings:
    settings: Settings = current_app.extensions["settings"]
    return settings


def _as_sent(origin: str) -> str:
    """A browser sends its origin in lower case, with no final slash and no default port."""
    return _DEFAULT_PORT.sub(r"\1\2", origin.lower().rstrip("/"))
