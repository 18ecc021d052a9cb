"""Fitting the server to the machine at start, so that it doesn't run out of things under load."""

import ctypes
import dataclasses
import logging
import mmap
import os
import resource
import tempfile
import threading
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import ExitStack, suppress

from kingcell.server.settings import ServerSettings, SettingsError

# /dev/shm is first because it never waits for a disk, and a read-only container still has it.
# A folder that is missing, as that one is on macOS, is passed over.
FOLDERS = ["/dev/shm", os.environ.get("TMPDIR", "/tmp"), "/tmp", "/var/tmp"]

_MOST_CONNECTIONS = 1000
_SPARE_FILES = 32
_SPARE_MB = 96  # the address space that a worker needs beside its threads and searches
_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8  # from malloc.h


def tune_malloc() -> None:
    """Stop glibc from reserving 64 MB for each thread, and from keeping large freed blocks."""
    with suppress(AttributeError):  # other C libraries, such as that of macOS, have no mallopt
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_THRESHOLD, 128 << 10)


def fit_memory(settings: ServerSettings) -> ServerSettings:
    """Try out a worker's threads and searches, and halve the searches' memory until all fit."""
    memory_mb = settings.search_memory_mb
    with ThreadPoolExecutor(settings.threads) as pool:
        start_threads(pool, settings.threads)
        while not _can_reserve(_SPARE_MB, *[memory_mb] * settings.started_searches):
            if not (memory_mb := memory_mb // 2):
                raise too_little("memory to search")
    if memory_mb < settings.search_memory_mb:
        logging.getLogger("kingcell").warning(
            "Memory is short, so each search gets %d MB, not the %d of KINGCELL_SEARCH_MEMORY_MB.",
            memory_mb,
            settings.search_memory_mb,
        )
    return dataclasses.replace(settings, search_memory_mb=memory_mb)


def start_threads(pool: Executor, count: int) -> None:
    """Start all of a pool's threads now. If one failed to start later, the worker would crash."""
    all_started = threading.Event()
    try:
        for _ in range(count):
            pool.submit(all_started.wait)
    finally:
        all_started.set()


def most_connections(threads: int) -> int:
    """How many connections fit in the limit on open files, which is first raised if allowed."""
    spare = _SPARE_FILES + threads
    files, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = _MOST_CONNECTIONS + spare
    if files == resource.RLIM_INFINITY or files >= wanted:
        return _MOST_CONNECTIONS
    files = wanted if hard_limit == resource.RLIM_INFINITY else min(wanted, hard_limit)
    resource.setrlimit(resource.RLIMIT_NOFILE, (files, hard_limit))
    if files <= spare + threads:
        raise SettingsError(
            f"Raise the limit on open files (ulimit -n) from {files} to {wanted}, "
            "or lower KINGCELL_THREADS."
        )
    return files - spare


def temporary_folder() -> str:
    """A folder for the empty file that each worker touches to show gunicorn that it is alive."""
    for folder in FOLDERS:
        with suppress(OSError), tempfile.TemporaryFile(dir=folder):
            return folder
    raise SettingsError("There is no temporary folder. Set TMPDIR to one that can be written.")


def _can_reserve(*sizes_mb: int) -> bool:
    with suppress(OSError), ExitStack() as held:
        for size_mb in sizes_mb:
            held.enter_context(mmap.mmap(-1, size_mb << 20, access=mmap.ACCESS_COPY))
        return True
    return False


def too_little(what: str) -> SettingsError:
    return SettingsError(
        f"There is too little {what}. Raise the limit on memory (ulimit -v, -d) "
        "or on processes (ulimit -u), or lower KINGCELL_THREADS."
    )
