"""What an operator can set, read from KINGCELL_* environment variables."""

import difflib
import re
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from kingcell.api.settings import Settings
from kingcell.batch.cpus import available_cpus
from kingcell.batch.memory import available_memory_mb
from kingcell.game.errors import quoted

_PREFIX = "KINGCELL_"
_LOG_LEVELS = ("debug", "info", "warning", "error")
_LISTS = ("allowed_origins", "api_keys")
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
    ranges = Settings.ranges | {"workers": (1, 1024), "client_timeout_ms": (100, 60_000)}

    workers: int = 1
    client_timeout_ms: int = 5000
    log_level: str = "info"

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.log_level not in _LOG_LEVELS:
            wanted = f"one of {', '.join(_LOG_LEVELS)}"
            raise ValueError(f"log_level is {quoted(self.log_level)}, but must be {wanted}.")

    @property
    def most_memory_mb(self) -> int:
        searches_mb = self.started_searches * self.search_memory_mb
        return _MASTER_MB + self.workers * (_WORKER_MB + self.threads * _THREAD_MB + searches_mb)


def read_settings(environ: Mapping[str, str]) -> ServerSettings:
    """An empty variable counts as unset, unless that would open the server to more callers."""
    names = [each.name for each in fields(ServerSettings)]
    values, problems = {}, []
    for variable, text in sorted(environ.items()):
        if not variable.startswith(_PREFIX) or _FROM_KUBERNETES.match(f"{variable}={text}"):
            continue
        name = variable.removeprefix(_PREFIX).lower()
        if name not in names:
            meant = difflib.get_close_matches(name, names, n=1, cutoff=0.75)
            advice = f" Did you mean {_PREFIX}{meant[0].upper()}?" if meant else ""
            problems.append(f"{variable} is not a setting.{advice}")
        elif text.strip() or name in _LISTS:
            try:
                values[name] = _read(name, text.strip())
            except ValueError as error:
                problems.append(str(error).replace(name, variable, 1))
    settings = ServerSettings(**values)
    if settings.search_slots >= settings.threads:
        problems.append(
            f"{_PREFIX}SEARCH_SLOTS ({settings.search_slots}) must be less than {_PREFIX}THREADS "
            f"({settings.threads}), or searches could leave no thread for other requests."
        )
    if problems:
        raise SettingsError("\n".join(problems))
    return _fitted(values, available_memory_mb())


def _read(name: str, text: str) -> Any:
    value: Any = text.lower() if name == "log_level" else text
    if name in _LISTS and not (value := text.replace(",", " ").split()):
        raise ValueError(f"{name} is empty. List one or more, or unset it to let anyone call.")
    if name in ServerSettings.ranges and re.fullmatch(r"[0-9]{1,9}", text):
        value = int(text)
    return getattr(ServerSettings(**{name: value}), name)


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
