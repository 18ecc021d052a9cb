"""What an operator can set, read from KINGCELL_* environment variables."""

import difflib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from kingcell.api.settings import ORIGIN, ORIGINS_WANTED, RANGES, TOKEN, TOKEN_WANTED, Settings
from kingcell.batch.cpus import available_cpus
from kingcell.batch.memory import available_memory_mb
from kingcell.game.errors import quoted

_PREFIX = "KINGCELL_"
_LOG_LEVELS = ("debug", "info", "warning", "error")
_SECRETS = ("api_keys", "metrics_token")
# What Kubernetes sets, as NAME=value, for each service whose name starts with "kingcell".
_FROM_KUBERNETES = re.compile(
    r"\w+_(SERVICE_HOST=|SERVICE_PORT(_\w+)?=|PORT=\w+://|PORT_\d+_(TCP|UDP|SCTP)(_\w+)?=)"
)

# The most memory that each part takes, in MB. docs/deployment.md says what for.
_MASTER_MB, _WORKER_MB, _THREAD_MB = 40, 180, 3
# A worker is added only if each search still gets the first, which is all that default ones need.
_AMPLE_SEARCH_MB, _LEAST_SEARCH_MB = 64, 16


class SettingsError(ValueError):
    """The server can't start with these settings. Has a line for each thing to change."""


@dataclass(frozen=True)
class ServerSettings(Settings):
    workers: int = 1
    client_timeout_ms: int = 5000
    log_level: str = "info"

    @property
    def most_memory_mb(self) -> int:
        searches_mb = self.started_searches * self.search_memory_mb
        return _MASTER_MB + self.workers * (_WORKER_MB + self.threads * _THREAD_MB + searches_mb)


def read_settings(environ: Mapping[str, str]) -> ServerSettings:
    """An empty variable counts as unset."""
    values, problems = {}, []
    for variable, text in sorted(environ.items()):
        if not variable.startswith(_PREFIX) or _FROM_KUBERNETES.match(f"{variable}={text}"):
            continue
        name = variable.removeprefix(_PREFIX).lower()
        if name not in _READERS:
            meant = difflib.get_close_matches(name, _READERS, n=1, cutoff=0.75)
            advice = f" Did you mean {_PREFIX}{meant[0].upper()}?" if meant else ""
            problems.append(f"{variable} is not a setting.{advice}")
        elif text.strip():
            try:
                values[name] = _READERS[name](text.strip())
            except ValueError as wanted:
                shown = "set" if name in _SECRETS else quoted(text)
                problems.append(f"{variable} is {shown}, but must be {wanted}.")
    settings = ServerSettings(**values)
    if settings.search_slots >= settings.threads:
        problems.append(
            f"{_PREFIX}SEARCH_SLOTS ({settings.search_slots}) must be less than {_PREFIX}THREADS "
            f"({settings.threads}), or searches could leave no thread for other requests."
        )
    if problems:
        raise SettingsError("\n".join(problems))
    return _fitted(values, available_memory_mb())


def _fitted(values: dict[str, Any], memory_mb: int) -> ServerSettings:
    """Choose the workers and the search memory, where the operator has not."""
    settings = replace(ServerSettings(search_memory_mb=_AMPLE_SEARCH_MB), **values)
    if "workers" not in values:
        fitting = (memory_mb - _MASTER_MB) // (settings.most_memory_mb - _MASTER_MB)
        settings = replace(settings, workers=max(1, min(available_cpus(), fitting)))
    if "search_memory_mb" not in values:
        searches = settings.workers * settings.started_searches
        search_mb = _AMPLE_SEARCH_MB + (memory_mb - settings.most_memory_mb) // searches
        search_mb = max(_LEAST_SEARCH_MB, min(search_mb, Settings.search_memory_mb))
        settings = replace(settings, search_memory_mb=search_mb)
    # The smallest default server starts anywhere, since only the worst floods need all its memory.
    smallest = ServerSettings(search_memory_mb=_LEAST_SEARCH_MB)
    if settings.most_memory_mb > max(memory_mb, smallest.most_memory_mb):
        sizes = ("workers", "threads", "search_slots", "search_memory_mb")
        chosen = " or ".join(_PREFIX + name.upper() for name in sizes if name in values)
        raise SettingsError(
            f"These settings may need {settings.most_memory_mb} MB of memory, but there are only "
            f"{memory_mb} MB. Lower or unset {chosen}."
        )
    return settings


def _number(least: int, most: int, text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text) or not least <= int(text) <= most:
        raise ValueError(f"a whole number from {least} to {most}")
    return int(text)


def _origins(text: str) -> frozenset[str]:
    origins = frozenset(origin.rstrip("/") for origin in _listed(text.lower()))
    if not all(map(ORIGIN.fullmatch, origins)):
        raise ValueError(ORIGINS_WANTED)
    return origins


def _token(text: str) -> str:
    if not TOKEN.fullmatch(text):
        raise ValueError(TOKEN_WANTED)
    return text


def _listed(text: str) -> list[str]:
    if not (entries := text.replace(",", " ").split()):
        raise ValueError("a list of one or more, with commas between")
    return entries


def _log_level(text: str) -> str:
    if text.lower() not in _LOG_LEVELS:
        raise ValueError(f"one of {', '.join(_LOG_LEVELS)}")
    return text.lower()


_READERS: dict[str, Callable[[str], Any]] = {
    **{name: partial(_number, *bounds) for name, bounds in RANGES.items()},
    "workers": partial(_number, 1, 1024),
    "client_timeout_ms": partial(_number, 100, 60_000),
    "allowed_origins": _origins,
    "api_keys": lambda text: frozenset(map(_token, _listed(text))),
    "metrics_token": _token,
    "log_level": _log_level,
}
