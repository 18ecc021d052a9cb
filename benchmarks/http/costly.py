"""What the most costly bodies take, and what other callers see while they are being sent."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import median

from benchmarks.http.load import Request, Row, decided_positions, post, run_wrk, timed_ms
from tests.api.costly import COSTLY, encoded, ordinary
from tests.servers import Server, running_server

CLIENTS = 20
SECONDS = 3


def worst_bodies() -> Iterator[Row]:
    """One worker. Each route's slowest body in tests/api/costly.py. Round trips are in ms."""
    yield (
        *("route", "worst body", "kB", "at the limit", "at a tenth", "ordinary, padded to size"),
        *(f"/healthz under {CLIENTS} clients", "times its time under ordinary load"),
    )
    with running_server(KINGCELL_LOG_LEVEL="error") as server:
        everyday = [post("moves", state) for state in decided_positions()]
        for route, bodies in COSTLY.items():
            path = f"/v1/{route}"
            full = {name: (path, encoded(route, body(1))) for name, body in bodies.items()}
            times = {name: _best_ms(server, request) for name, request in full.items()}
            worst = max(times, key=times.__getitem__)
            size = len(full[worst][1])
            tenth = _best_ms(server, (path, encoded(route, bodies[worst](0.1))))
            usual = _best_ms(server, (path, encoded(route, ordinary(route, 1)).ljust(size)))
            yardstick = _health_ms(server, everyday)
            health = _health_ms(server, [full[worst]])
            figures = (size / 1000, times[worst], tenth, usual, health)
            yield path, worst, *(f"{x:,.0f}" for x in figures), f"{health / yardstick:.1f}"


def every_record() -> Iterator[Row]:
    """One worker. /healthz while 20 clients send each costly record, in ms."""
    yield "record", "/healthz", "times its time under ordinary load"
    with running_server(KINGCELL_LOG_LEVEL="error") as server:
        yardstick = _health_ms(server, [post("moves", state) for state in decided_positions()])
        for name, make in COSTLY["convert"].items():
            if "record" in (body := make(1)):
                health = _health_ms(server, [("/v1/convert", encoded("convert", body))])
                yield name, f"{health:.0f}", f"{health / yardstick:.1f}"


def _best_ms(server: Server, request: Request) -> float:
    return min(timed_ms(server, request, statuses=(200, 422)) for _ in range(3))


def _health_ms(server: Server, requests: list[Request]) -> float:
    """The median round trip of /healthz while the clients send these with no pause."""
    times = []
    with ThreadPoolExecutor() as pool:
        flood = pool.submit(run_wrk, server, requests, SECONDS, CLIENTS)
        time.sleep(0.3)
        while not flood.done():
            times.append(timed_ms(server, ("/healthz", b"")))
            time.sleep(0.005)
        flood.result()
    # A large search waits behind what the flood has left, and so shows when that is done.
    drained = b'{"deal": 1}'.ljust(10_000)
    while server.call("/v1/solve", drained).status != 200:
        time.sleep(0.1)
    return median(times)
