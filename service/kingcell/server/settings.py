"""What an operator can set, read from KINGCELL_* environment variables."""

import difflib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from kingcell.api.settings import ORIGIN, ORIGINS_WANTED, RANGES, Settings
from kingcell.batch.cpus import available_cpus
from kingcell.game.errors import quoted

_PREFIX = "KINGCELL_"
_LOG_LEVELS = ("debug", "info", "warning", "error")


class SettingsError(ValueError):
    """The server can't start with these settings. Has a line for each thing to change."""


@dataclass(frozen=True)
class ServerSettings(Settings):
    workers: int = field(default_factory=available_cpus)
    client_timeout_ms: int = 5000
    log_level: str = "info"


def read_settings(environ: Mapping[str, str]) -> ServerSettings:
    """An empty variable counts as unset."""
    values, problems = {}, []
    for variable, text in sorted(environ.items()):
        if not variable.startswith(_PREFIX) or not text.strip():
            continue
        name = variable.removeprefix(_PREFIX).lower()
        if name in _READERS:
            try:
                values[name] = _READERS[name](text.strip().lower())
            except ValueError as wanted:
                problems.append(f"{variable} is {quoted(text)}, but must be {wanted}.")
        # An unknown name is refused only if it is close to a setting, since Kubernetes sets
        # KINGCELL_PORT and others for a service of that name.
        elif meant := difflib.get_close_matches(name, _READERS, n=1, cutoff=0.75):
            problems.append(
                f"{variable} is not a setting. Did you mean {_PREFIX}{meant[0].upper()}?"
            )
    settings = ServerSettings(**values)
    if settings.search_slots >= settings.threads:
        problems.append(
            f"{_PREFIX}SEARCH_SLOTS ({settings.search_slots}) must be less than {_PREFIX}THREADS "
            f"({settings.threads}), or searches could leave no thread for other requests."
        )
    if problems:
        raise SettingsError("\n".join(problems))
    return settings


def _number(least: int, most: int, text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text) or not least <= int(text) <= most:
        raise ValueError(f"a whole number from {least} to {most}")
    return int(text)


def _origins(text: str) -> frozenset[str]:
    origins = frozenset(origin.rstrip("/") for origin in text.replace(",", " ").split())
    if not all(map(ORIGIN.fullmatch, origins)):
        raise ValueError(ORIGINS_WANTED)
    return origins


def _log_level(text: str) -> str:
    if text not in _LOG_LEVELS:
        raise ValueError(f"one of {', '.join(_LOG_LEVELS)}")
    return text


_READERS: dict[str, Callable[[str], Any]] = {
    **{name: partial(_number, *bounds) for name, bounds in RANGES.items()},
    "workers": partial(_number, 1, 1024),
    "client_timeout_ms": partial(_number, 100, 60_000),
    "allowed_origins": _origins,
    "log_level": _log_level,
}
