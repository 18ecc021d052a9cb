"""Requests per second, beside a bare Flask echo of the same bodies."""

import random
import sys
from collections.abc import Iterator
from statistics import median

from benchmarks.http.load import Request, Row, decided_positions, move_json, post, run_wrk
from kingcell.game.moves import legal_moves
from kingcell.solver import solve
from tests.servers import running_server

ROUNDS = 9
SECONDS = 1


def workloads() -> dict[str, list[Request]]:
    rng = random.Random(1)
    states = decided_positions()
    rng.shuffle(states)
    turns = [(state, rng.choice(legal_moves(state))) for state in states]
    plans = [(state, [move.notation for move in solve(state).moves]) for state in states]
    return {
        "moves": [post("moves", state) for state in states],
        "validate": [post("validate", state, move=move.notation) for state, move in turns],
        "apply": [post("apply", state, moves=[move.notation]) for state, move in turns],
        "apply, a move object and autoplay": [
            post("apply", state, moves=[move_json(move)], autoplay="safe") for state, move in turns
        ],
        "hint, for any win": [post("hint", state, goal="any") for state in states],
        "the same, with its plan": [
            post("hint", state, goal="any", plan=plan) for state, plan in plans if plan
        ],
    }


def throughput(only: str | None = None) -> Iterator[Row]:
    """One worker, 8 connections, logs on. Medians of rounds that alternate echo and service."""
    loads = {name: load for name, load in workloads().items() if only in (None, name)}
    yield "route", "echo req/s", "service req/s", "share of echo", "refused"
    with (
        running_server() as service,
        running_server(command=(sys.executable, "-m", "benchmarks.http.echo")) as echo,
    ):
        for name, requests in loads.items():
            run_wrk(service, requests, 1)
            rounds = [
                (run_wrk(echo, requests, SECONDS), run_wrk(service, requests, SECONDS))
                for _ in range(ROUNDS)
            ]
            yield (
                name,
                f"{median(bare.rate for bare, _ in rounds):,.0f}",
                f"{median(real.rate for _, real in rounds):,.0f}",
                f"{median(real.rate / bare.rate for bare, real in rounds):.0%}",
                str(sum(real.refused for _, real in rounds)),
            )


def moves_throughput() -> Iterator[Row]:
    """The first row of `speed` alone."""
    return throughput("moves")
