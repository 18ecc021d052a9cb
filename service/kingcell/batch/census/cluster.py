"""Running shards on a Dask cluster. This needs the `dask` extra."""

import logging
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import islice

from distributed import Client, as_completed
from distributed.comm.addressing import resolve_address

from kingcell.batch.pool import Item, Result

_AHEAD_PER_THREAD = 4
# These log, with tracebacks, what is also raised. Dask gives each a level of its own.
_DASK_LOGGERS = ("distributed", "distributed.client", "tornado.application")


def on_cluster(
    function: Callable[[Item], Result], items: Iterable[Item], address: str
) -> Generator[Result, None, None]:
    """The results, as they come. Dask gives the work of a worker that dies to another."""
    for name in _DASK_LOGGERS:
        logging.getLogger(name).setLevel(logging.CRITICAL)
    try:
        resolve_address(address)  # a Client that fails on it would hang as Python exits
        with Client(address, set_as_default=False) as client:
            yield from _results(client, function, iter(items))
    except Exception as error:  # its own, or whatever a worker raised
        raise ConnectionError(
            f"The cluster at {address} failed: {error!r}\nIts scheduler and workers need this "
            "version of kingcell. Run this again to resume."
        ) from None


def _results(
    client: Client, function: Callable[[Item], Result], items: Iterator[Item]
) -> Iterator[Result]:
    running = as_completed(loop=client.loop)

    def submit_more() -> None:
        threads = sum(client.nthreads().values()) or 1  # workers come and go
        for item in islice(items, max(0, _AHEAD_PER_THREAD * threads - running.count())):
            running.add(client.submit(function, item, pure=False))

    submit_more()
    for finished in running.batches():
        yield from client.gather(finished)
        submit_more()
