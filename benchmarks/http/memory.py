"""A worker's memory when idle, over a long run, and under floods."""

import random
import re
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from benchmarks.http.load import Request, Row, decided_positions, post, run_wrk
from kingcell.formats.code import format_code
from kingcell.game.deals import deal
from kingcell.game.moves import legal_moves
from kingcell.game.rules import GAMES
from tests.api.costly import COSTLY, encoded
from tests.positions import KINDS_OF_RULES, TABLE_SIZES, undecided_position
from tests.servers import Server, running_server

REQUESTS = 100_000
STEP = 20_000


def mixed_requests() -> list[Request]:
    rng = random.Random(1)
    requests: list[Request] = []
    for number, state in enumerate(decided_positions()):
        for move in rng.choices(legal_moves(state), k=8):
            requests += [
                post("moves", state),
                post("validate", state, move=move.notation),
                post("apply", state, moves=[move.notation], autoplay="safe"),
                (f"/v1/deals/{rng.randrange(1, 2**31)}?game={rng.choice(list(GAMES))}", b""),
            ]
        requests += [
            post(rng.choice(["hint", "solve"]), state, goal="any", time_limit_ms=100),
            post("convert", state),
            post("apply", state, moves=["11"]),
            post("moves", state, **{f"field{number}": 1}),
            (f"/v1/positions/{format_code(state)}.svg", b""),
            (f"/nowhere/{number}", b""),
        ]
        if number % 20 == 0:
            requests += [
                post("analyze", state, goal="any", time_limit_ms=100),
                post("review", state, moves=[move.notation], goal="any", time_limit_ms=100),
                ("/metrics", b""),
            ]
    return requests


def resident_memory() -> Iterator[Row]:
    """One worker's resident memory, pages shared with the master included, under mixed requests."""
    requests = mixed_requests()
    yield "requests served", "resident MB"
    with running_server() as server:
        served = 0
        for goal in range(0, REQUESTS + 1, STEP):
            while served < goal:
                served += run_wrk(server, requests, 2, start=served).answered
            yield f"{served:,}", f"{_resident_mb(server):.1f}"


def floods() -> Iterator[Row]:
    """One worker's peak resident memory. Each flood has a new server, fit for 512 MB."""
    head = b"POST /v1/moves HTTP/1.1\r\nHost: x\r\nContent-Length: 1000000\r\n"
    padding = b"X: %s\r\n" % (b"a" * 8000) * 7
    large_file = b"GET /docs/swagger-ui-bundle.js HTTP/1.1\r\nHost: x\r\n\r\n"
    stalls = {
        "900 clients stall in 1 MB bodies": head + b"\r\n" + b" " * 999_999,
        "900 stall after 56 kB of headers": head + padding + b"\r\n",
        "900 don't read 1.5 MB answers": large_file * 4,
    }
    yield "flood", "MB before", "peak MB"
    for name, request in stalls.items():
        with running_server(KINGCELL_CLIENT_TIMEOUT_MS=60_000) as server, ExitStack() as stack:
            before = _resident_mb(server)
            for _ in range(900):
                stack.enter_context(server.connect(request))
            server.call("/healthz")
            yield name, f"{before:.0f}", f"{_resident_mb(server, 'VmHWM'):.0f}"
    costly = [
        (f"/v1/{route}", encoded(route, body(1)))
        for route in ("apply", "review", "convert")
        for body in COSTLY[route].values()
    ]
    rules = [
        post("solve", deal(1, replace(kind, game=game, **size)), max_positions=1)
        for game in GAMES
        for kind in KINDS_OF_RULES
        for size in TABLE_SIZES
        if game != "seahaven_towers" or size["free_cells"] >= 2
    ]
    for name, requests in {
        "100 clients send the costly bodies": costly,
        "every set of rules": rules,
        "100 clients send the longest searches": [
            post("solve", undecided_position(), time_limit_ms=10_000)
        ],
    }.items():
        with running_server(KINGCELL_SEARCH_MEMORY_MB=80) as server:
            before, served = _resident_mb(server), 0
            while served < max(len(requests), 100):
                served += run_wrk(server, requests, 10, 100, start=served).answered
            yield name, f"{before:.0f}", f"{_resident_mb(server, 'VmHWM'):.0f}"


def _resident_mb(server: Server, kind: str = "VmRSS") -> float:
    status = Path(f"/proc/{server.workers()[0]}/status").read_text()
    return int(re.findall(rf"{kind}:\s*(\d+)", status)[0]) / 1024
