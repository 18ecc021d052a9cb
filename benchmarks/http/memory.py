"""A worker's memory when idle, and over a long run."""

import random
import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks.http.load import Request, Row, decided_positions, post, run_wrk
from kingcell.formats.code import format_code
from kingcell.game.moves import legal_moves
from kingcell.game.rules import GAMES
from tests.servers import running_server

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
            post(rng.choice(["hint", "solve"]), state, time_limit_ms=100),
            post("convert", state),
            post("apply", state, moves=["11"]),
            post("moves", state, **{f"field{number}": 1}),
            (f"/v1/positions/{format_code(state)}.svg", b""),
            (f"/nowhere/{number}", b""),
        ]
        if number % 20 == 0:
            requests += [
                post("analyze", state, time_limit_ms=100),
                post("review", state, moves=[move.notation], time_limit_ms=100),
                ("/metrics", b""),
            ]
    return requests


def resident_memory() -> Iterator[Row]:
    """One worker's resident memory, pages shared with the master included, under mixed requests."""
    requests = mixed_requests()
    yield "requests served", "resident MB"
    with running_server() as server:
        status = Path(f"/proc/{server.workers()[0]}/status")
        served = 0
        for goal in range(0, REQUESTS + 1, STEP):
            while served < goal:
                served += run_wrk(server, requests, 2, start=served).answered
            [kilobytes] = re.findall(r"VmRSS:\s*(\d+)", status.read_text())
            yield f"{served:,}", f"{int(kilobytes) / 1024:.1f}"
