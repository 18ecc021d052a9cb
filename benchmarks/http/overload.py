"""What other callers see while searches fill the server."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import median, quantiles

from benchmarks.http.load import Row, post, run_wrk, timed_ms
from kingcell.batch.cpus import available_cpus
from kingcell.game.deals import deal
from tests.positions import undecided_position
from tests.servers import running_server

SECONDS = 12


def cheap_requests() -> Iterator[Row]:
    """Default settings, while 32 clients send 10-second searches and retry a 503 at once."""
    search = post("solve", undecided_position(), time_limit_ms=10_000)
    latencies: dict[tuple[str, bytes], list[float]] = {
        ("/healthz", b""): [],
        post("moves", deal(1)): [],
    }
    with running_server(KINGCELL_WORKERS=available_cpus()) as server, ThreadPoolExecutor() as pool:
        flood = pool.submit(run_wrk, server, [search], SECONDS, connections=32)
        while not flood.done():
            for request, times in latencies.items():
                times.append(timed_ms(server, request))
                time.sleep(0.005)
        refused = flood.result().refused
    yield "route", "requests", "median ms", "99th percentile ms", "worst ms", "searches refused"
    for (path, _), times in latencies.items():
        figures = median(times), quantiles(times, n=100)[98], max(times)
        yield path, str(len(times)), *(f"{ms:.1f}" for ms in figures), f"{refused:,}"


def bursts() -> Iterator[Row]:
    """One worker, while many clients of one caller check deals with no pause for 2 seconds."""
    checks = [post("apply", deal(number), moves=[], check=True) for number in range(1, 501)]
    yield "clients", "checks", "refused"
    with running_server() as server:
        for clients in (16, 64, 256):
            load = run_wrk(server, checks, 2, clients)
            yield str(clients), f"{load.answered:,}", str(load.refused)
