"""Running shards on a Dask cluster. This needs the `dask` extra."""

import logging
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Generic

from distributed import Client, Future, KilledWorker, wait

from kingcell.batch.census.cluster_checks import ClusterError, Workers, check_scheduler
from kingcell.batch.pool import Item, Result

_AHEAD_PER_THREAD = 4
_SECONDS_BETWEEN_LOOKS = 1  # while no result comes, the list of workers is read this often
# Dask fails a task once four workers have died with it. When a machine dies, a task can be handed
# from one of its workers to the next, and fail several times through no fault of its own.
_MOST_ATTEMPTS = 50
# These log, with tracebacks, errors that are also raised. Dask sets a level on each of them.
_DASK_LOGGERS = ("distributed", "distributed.client", "tornado.application")


def on_cluster(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    address: str,
    notify: Callable[[str], None],
) -> Generator[Result, None, None]:
    """The results, as they come. `notify` is told of anything that makes them slow to come."""
    for name in _DASK_LOGGERS:
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        check_scheduler(address)
        with Client(address) as client:
            yield from _Tasks(client, function).results(iter(items), Workers(client, notify))
    except Exception as error:  # ours, Dask's, or whatever a worker raised
        cause = str(error) if isinstance(error, ClusterError) else f"{error!r}."
        raise ConnectionError(
            f"The cluster at {address} failed: {cause}\nRun this again to resume."
        ) from None


class _Tasks(Generic[Item, Result]):
    def __init__(self, client: Client, function: Callable[[Item], Result]) -> None:
        self._client = client
        self._function = function
        # Each task's item, and how many times it has been submitted.
        self._running: dict[Future[Result], tuple[Item, int]] = {}

    def results(self, items: Iterator[Item], workers: Workers) -> Iterator[Result]:
        while True:
            # Workers come and go. A new one is checked before any result of its own is used.
            finished = [future for future in self._running if future.done()]
            wanted = _AHEAD_PER_THREAD * max(1, workers.count_threads()) + len(finished)
            for item in islice(items, max(0, wanted - len(self._running))):
                self._submit(item, attempt=1)
            yield from self._collect(finished)
            if not self._running:
                return
            with suppress(TimeoutError):
                wait(list(self._running), _SECONDS_BETWEEN_LOOKS, return_when="FIRST_COMPLETED")

    def _submit(self, item: Item, attempt: int) -> None:
        self._running[self._client.submit(self._function, item, pure=False)] = item, attempt

    def _collect(self, finished: list["Future[Result]"]) -> list[Result]:
        """The results of those that succeeded. Those whose workers died are submitted again."""
        results = self._client.gather(finished, errors="skip") if finished else []
        for future in finished:
            item, attempt = self._running.pop(future)
            try:
                if future.status in ("error", "cancelled"):
                    future.result()  # raises its error
            except KilledWorker:
                if attempt == _MOST_ATTEMPTS:
                    raise ClusterError(
                        "Workers keep dying on one shard, perhaps for lack of memory. Give them "
                        "--memory-limit 0, or give the census --retries 0."
                    ) from None
                self._submit(item, attempt + 1)
        return [result for result in results if result is not None]  # None marks a skipped one
