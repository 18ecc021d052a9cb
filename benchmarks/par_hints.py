"""Whole games played by `shortest` hints over HTTP: python -m benchmarks.par_hints [GAMES] [FIRST].

The player names no limit, sends each plan back, and uses no autoplay. After each hint, the same
position is sent for an `any` hint, whose time is the yardstick.
"""

import json
import sys
import time
from http.client import HTTPConnection
from statistics import fmean
from typing import Any, NamedTuple

from benchmarks.hints import VAGUE, print_row
from kingcell import Limit, Rules, State, apply, deal, format_code, review, solve
from tests.servers import running_server

FIRST_UNTUNED_DEAL = 5_000_001
JUDGE = Limit(None, positions=20_000_000)
COLUMNS = [
    "game",
    "games",
    "with a proved par",
    "moves over it",
    "hints blamed, a game",
    "vague reasons",
    "ms a hint",
    "ms an `any` hint",
    "ratio",
]


class Turn(NamedTuple):
    notation: str
    reason: str
    seconds: float
    seconds_for_any: float


def ask(connection: HTTPConnection, **body: Any) -> tuple[Any, float]:
    text, started = json.dumps(body), time.perf_counter()
    connection.request("POST", "/v1/hint", text)
    answer = connection.getresponse().read()
    return json.loads(answer), time.perf_counter() - started


def play(port: int, state: State) -> list[Turn]:
    connection, turns, plan = HTTPConnection("127.0.0.1", port), [], []
    while not state.won:
        code = format_code(state)
        advice, seconds = ask(connection, code=code, goal="shortest", plan=plan)
        notation, plan = advice["move"]["notation"], advice["plan"]
        _, seconds_for_any = ask(connection, code=code)
        turns.append(Turn(notation, advice["reason"]["code"], seconds, seconds_for_any))
        state = apply(state, notation).state
    connection.close()
    return turns


def measure(port: int, rules: Rules, games: int, first: int) -> None:
    over, blamed, turns = [], [], []
    for start in (deal(number, rules) for number in range(first, first + games)):
        game = play(port, start)
        turns += game
        report = review(start, [turn.notation for turn in game], goal="shortest").report
        blamed.append(sum(step.cost != 0 for step in report.steps))
        if (best := solve(start, "shortest", JUDGE)).optimal:
            over.append(len(game) - len(best.moves))
    seconds, yardstick = fmean(t.seconds for t in turns), fmean(t.seconds_for_any for t in turns)
    print_row(
        [
            rules.name,
            games,
            len(over),
            f"{fmean(over):.2f}",
            f"{fmean(blamed):.2f}",
            f"{fmean(turn.reason in VAGUE for turn in turns):.1%}",
            f"{1000 * seconds:.1f}",
            f"{1000 * yardstick:.1f}",
            f"{seconds / yardstick:.1f}",
        ]
    )


def main(games: int = 50, first: int = FIRST_UNTUNED_DEAL) -> None:
    print_row([*COLUMNS])
    print("|---" * len(COLUMNS) + "|")
    with running_server() as server:
        measure(server.port, Rules(), games, first)
        measure(server.port, Rules("freecell"), max(1, games // 3), first)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
