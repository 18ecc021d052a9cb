"""Running a function on every core."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from typing import TypeVar

from kingcell.batch.cpus import available_cpus

Item = TypeVar("Item")
Result = TypeVar("Result")

# Items are queued this far ahead, so that one slow item doesn't leave the other cores idle.
_AHEAD_PER_JOB = 16


def in_parallel(
    function: Callable[[Item], Result], items: Iterable[Item], jobs: int | None = None
) -> Generator[Result, None, None]:
    """The results, in order. `items` is read as it is needed, so it may be endless."""
    jobs = jobs or available_cpus()
    pool = ProcessPoolExecutor(jobs, initializer=_end_with_the_parent)
    running: deque[Future[Result]] = deque()
    try:
        for item in items:
            running.append(pool.submit(function, item))
            if len(running) >= _AHEAD_PER_JOB * jobs:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _end_with_the_parent() -> None:
    """Make a worker stop quietly on Ctrl-C, and not outlive a parent that is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()
