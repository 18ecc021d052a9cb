"""Whether requests keep to their time, and cost in step with their size."""

from collections.abc import Iterator
from statistics import median

from benchmarks.http.load import Row, move_json, post, timed_ms
from kingcell.game.deals import deal
from kingcell.game.play import apply
from tests.positions import undecided_position
from tests.servers import running_server

TRIES = {10: 5, 100: 3, 1000: 1}  # by time limit


def time_limits() -> Iterator[Row]:
    """The longest round trip in ms, on searches that use all their time."""
    hard = undecided_position()
    searches = {
        "solve": ("solve", hard, {}),
        "solve, shortest": ("solve", deal(10), {"goal": "shortest"}),  # slow to prove
        "hint": ("hint", hard, {}),
        "analyze": ("analyze", hard, {}),
        "review": ("review", hard, {"moves": []}),
    }
    yield "route", *(f"limit {ms}, allowed {ms * 1.1 + 20:.0f}" for ms in TRIES)
    with running_server() as server:
        for name, (route, state, fields) in searches.items():
            longest = [
                max(
                    timed_ms(server, post(route, state, time_limit_ms=ms, **fields))
                    for _ in range(tries)
                )
                for ms, tries in TRIES.items()
            ]
            yield name, *(f"{ms:.0f}" for ms in longest)


def apply_cost() -> Iterator[Row]:
    """The median round trip of /v1/apply, on a card that shuttles between two cells."""
    game = [played.move for played in apply(deal(1), ["1a", *["ab", "ba"] * 2500]).applied]
    forms = {"notation": [move.notation for move in game], "objects": list(map(move_json, game))}
    yield "moves", "as", "ms", "µs a move"
    with running_server() as server:
        for form, moves in forms.items():
            for count in (100, 1000, 5000):
                request = post("apply", deal(1), moves=moves[:count])
                ms = median(timed_ms(server, request) for _ in range(5))
                yield f"{count:,}", form, f"{ms:.1f}", f"{ms * 1000 / count:.0f}"
