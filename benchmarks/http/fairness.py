"""What a player sees while someone else keeps the server's searches full."""

import socket
import threading
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from http.client import HTTPException, HTTPResponse

from benchmarks.http.load import Request, Row, post
from kingcell.game.deals import deal
from kingcell.game.play import apply
from kingcell.solver import solve
from tests.positions import undecided_position
from tests.servers import Server, running_server

OPEN_SEARCHES = 16
DEALS = range(1, 11)
PLAYER, OTHER = "192.0.2.1", "192.0.2.2"  # as a trusted proxy would name them


def hints_under_load() -> Iterator[Row]:
    """One worker. A player's default hints, while 16 other searches are kept open."""
    floods = {
        "10-second searches": [post("solve", undecided_position(), time_limit_ms=10_000)],
        "default reports": [_report(number) for number in range(1000, 1200)],
    }
    yield (
        *("the 16 are", "from", "hints", "refused", "unlike the idle answer"),
        *("idle s", "loaded s", "times as long", "the 16's answers by status"),
    )
    for sender, address in {"another caller": OTHER, "the player's address": PLAYER}.items():
        for name, requests in floods.items():
            # Each has a new server, which can remember nothing of these hints.
            with running_server(KINGCELL_TRUSTED_PROXIES=1) as server:
                idle_s, idle = _ask_for_hints(server)
            with (
                running_server(KINGCELL_TRUSTED_PROXIES=1) as server,
                _kept_open(server, requests, address) as statuses,
            ):
                time.sleep(1)
                loaded_s, loaded = _ask_for_hints(server)
            refused = sum("code" in answer for answer in loaded)
            unlike = sum(one != other for one, other in zip(idle, loaded, strict=True))
            yield (
                *(name, sender, str(len(loaded)), str(refused), str(unlike)),
                *(f"{idle_s:.2f}", f"{loaded_s:.2f}", f"{loaded_s / idle_s:.1f}"),
                ", ".join(f"{status}: {count}" for status, count in sorted(statuses.items())),
            )


def _report(number: int) -> Request:
    """Each is of another deal, so that no par is remembered."""
    moves = [move.notation for move in solve(deal(number)).moves]
    return post("review", deal(number), moves=moves)


def _ask_for_hints(server: Server) -> tuple[float, list[dict[str, object]]]:
    """Follow five hints in each deal: the first needs a search, and the rest have its plan."""
    answers, seconds = [], 0.0
    for number in DEALS:
        state, plan = deal(number), []
        for _ in range(5):
            path, body = post("hint", state, plan=plan)
            started = time.perf_counter()
            answer = server.call(path, body, {"X-Forwarded-For": PLAYER}).json
            seconds += time.perf_counter() - started
            answers.append(answer)
            if answer.get("move"):
                state, plan = apply(state, [answer["move"]["notation"]]).state, answer["plan"]
    return seconds, answers


@contextmanager
def _kept_open(server: Server, requests: list[Request], address: str) -> Iterator[Counter[int]]:
    """Send a new request as soon as one is answered. Yields the count of each status."""
    statuses: Counter[int] = Counter()
    finished = threading.Event()

    def keep_sending(connection: socket.socket, place: int) -> None:
        with suppress(OSError, HTTPException):
            while not finished.is_set():
                path, body = requests[place % len(requests)]
                place += OPEN_SEARCHES
                head = f"POST {path} HTTP/1.1\r\nHost: x\r\nX-Forwarded-For: {address}\r\n"
                connection.sendall(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
                with HTTPResponse(connection) as response:
                    response.begin()
                    response.read()
                statuses[response.status] += 1
        if not finished.is_set():
            raise RuntimeError("A connection broke, so the load was too light.")

    connections = [server.connect() for _ in range(OPEN_SEARCHES)]
    with ThreadPoolExecutor(OPEN_SEARCHES) as pool:
        senders = pool.map(keep_sending, connections, range(OPEN_SEARCHES))
        try:
            yield statuses
        finally:
            finished.set()
            for connection in connections:
                connection.shutdown(socket.SHUT_RDWR)
                connection.close()
        list(senders)
