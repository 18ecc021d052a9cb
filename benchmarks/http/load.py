"""Requests to send, and wrk to send them."""

import shutil
import subprocess
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import click
import orjson

from kingcell.game.moves import legal_moves
from kingcell.game.state import State
from kingcell.schemas.move import Move as MoveSchema
from kingcell.schemas.state import State as StateSchema
from tests.positions import recorded_positions
from tests.servers import Server

Request = tuple[str, bytes]  # a path, and a body unless it is a GET
Row = tuple[str, ...]

state_json, move_json = StateSchema().dump, MoveSchema().dump


class Load(NamedTuple):
    answered: int
    seconds: float
    refused: int  # with a status of 400 or more

    @property
    def rate(self) -> float:
        """Successes per second."""
        return (self.answered - self.refused) / self.seconds


def decided_positions() -> list[State]:
    """Mid-game KingCell positions, won and lost, that have a legal move."""
    recorded = recorded_positions("linear")
    return [state for verdict, state in recorded if verdict != "unknown" and legal_moves(state)]


def post(route: str, state: State, **fields: object) -> Request:
    return f"/v1/{route}", orjson.dumps({"state": state_json(state), **fields})


def run_wrk(
    server: Server, requests: Iterable[Request], seconds: int, connections: int = 8, start: int = 0
) -> Load:
    if not shutil.which("wrk"):
        raise click.ClickException("wrk is not installed.")
    with tempfile.NamedTemporaryFile() as file:
        file.writelines(b"%s %s\n" % (path.encode(), body) for path, body in requests)
        file.flush()
        script = Path(__file__).with_name("replay.lua")
        options = ["-t1", f"-c{connections}", f"-d{seconds}s", "--timeout=30s", f"-s{script}"]
        output = subprocess.check_output(["wrk", *options, server.url, "--", file.name, str(start)])
    answered, microseconds, refused, broken = map(int, output.splitlines()[-1].split())
    if broken:
        raise RuntimeError(f"{broken} connections broke:\n{output.decode()}")
    return Load(answered, microseconds / 1e6, refused)


def timed_ms(server: Server, request: Request, statuses: tuple[int, ...] = (200,)) -> float:
    """The round trip of a request that must get one of the statuses, on a new connection."""
    path, body = request
    started = time.perf_counter()
    response = server.call(path, body or None)
    if response.status not in statuses:
        raise RuntimeError(f"{path} answered {response.status}: {response.text}")
    return (time.perf_counter() - started) * 1000
