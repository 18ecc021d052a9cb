"""The most costly request bodies that we know, for the tests and the benchmark.

Each function takes a share of the limits, 1 or less, and gives a body that fills that share.
"""

import json

from kingcell import apply, deal
from kingcell.schemas.limits import MAX_BODY_BYTES, MAX_CONTAINERS, MAX_MOVES
from kingcell.schemas.move import Move

_ROOM = MAX_BODY_BYTES - 200  # for a body's long field
_BOARD_BYTES = 8000
_SEARCHES = ("solve", "hint", "analyze", "review", "rate")
# What a route needs beside a position. A search is given as little to do as can be asked.
_NEEDED = {route: {"max_positions": 1} for route in _SEARCHES} | {
    "validate": {"move": "1a"},
    "apply": {"moves": []},
    "review": {"moves": [], "max_positions": 1},
}
POST_ROUTES = ("moves", "validate", "apply", "convert", *_SEARCHES)


def encoded(route, body):
    text = json.dumps(_NEEDED.get(route, {}) | body, ensure_ascii=False, separators=(",", ":"))
    return text.encode()


def _filled(piece, share, room=_ROOM):
    return piece * int(room * share / (len(json.dumps(piece, ensure_ascii=False).encode()) - 2))


def _accents(share, room=_ROOM):
    """Unicode normalization sorts these, in quadratic time."""
    return "a" + _filled("\u0301", share / 2, room) + _filled("\u0316", share / 2, room)


def _shuttle(share):
    return ["1a", *["ab", "ba"] * MAX_MOVES][: int(MAX_MOVES * share)]


def _move_objects(share):
    return [Move().dump(played.move) for played in apply(deal(1), _shuttle(share)).applied]


def _unclear_counts(share):
    """Each move to the empty column could have taken any part of a long run."""
    run = " ".join(f"{rank}S" for rank in "KQJT98765432")
    board = f"Foundations: H-K C-K D-K\n: AS {run}\n"
    rules = {"game": "bakers_game", "column_count": 10, "run_limit": "unlimited"}
    moves = ["15", "16", "56", "67", "75"] + ["56", "65"] * MAX_MOVES
    record = " ".join(moves[: int(MAX_MOVES * share) - 14] + ["1h"] * 14)
    return {"board": board + ":\n" * 9, "rules": rules, "record": record}


def _many_cards(share):
    move = {"cards": ["a♠"] * 52, "to": {"pile": "cell"}}
    return {"deal": 1, "moves": [move] * int(_ROOM * share / 400)}


def _shortest(fields):
    """With enough positions to find a first win, after which the coach grades or repairs."""
    return {"deal": 1, "goal": "shortest", "max_positions": 5000} | fields


# Any POST route reads these.
POSITIONS = {
    "accents in deal": lambda share: {"deal": _accents(share)},
    "accents in board": lambda share: {"board": _accents(share, _BOARD_BYTES)},
    "accents in a card": lambda share: {"state": {"columns": [[_accents(share)]]}},
    "spaces in code": lambda share: {"code": _filled("a ", share)},
    "a board of wrong cards": lambda share: {"board": _filled("AS XX\n", share, _BOARD_BYTES)},
    "a board over its limit": lambda share: {"board": _filled("AS ", share)},
    "unknown fields": lambda share: dict.fromkeys(map(str, range(int(_ROOM * share / 11))), 0),
    "empty objects": lambda share: {"state": [{}] * int((MAX_CONTAINERS - 9) * share)},
    "numbers, read twice": lambda share: {"deal": 2**65, "state": [0.5] * int(_ROOM * share / 4)},
}
_MOVES = {
    "move objects": lambda share: {"deal": 1, "moves": _move_objects(share)},
    "moves of 52 cards": _many_cards,
    "one long move": lambda share: {"deal": 1, "moves": [_filled("1a,", share)]},
    "misspelled moves": lambda share: {
        "deal": 1,
        "moves": [dict.fromkeys((f"card{n}" for n in range(15)), 0)] * int(MAX_MOVES * share),
    },
}
_RECORDS = {
    "accents in record": _accents,
    "move numbers": lambda share: _filled("1.", share),
    "blank lines": lambda share: _filled("\n", share, 2 * 240_000),
    "one line of words": lambda share: _filled("(a) ", share),
    "long lines of words": lambda share: (_filled("(a) ", share, 396_000) + "\n") * 2,
    "titles": lambda share: _filled("so what\n", share, 9 * 29_000) + "1a",
    "boards": lambda share: "1a\n" + _filled(": AS 2S 3S\n", share),
    "ligatures": lambda share: _filled("\ufdfa", share),
}
COSTLY = {route: dict(POSITIONS) for route in POST_ROUTES}
COSTLY["apply"] |= _MOVES
COSTLY["review"] |= _MOVES
COSTLY["validate"]["accents in move"] = lambda share: {"deal": 1, "move": _accents(share)}
COSTLY["hint"]["a plan that fails at its end"] = lambda share: _shortest({"plan": _shuttle(share)})
COSTLY["review"]["a long report"] = lambda share: _shortest({"moves": _shuttle(share)})
COSTLY["convert"]["unclear counts"] = _unclear_counts
COSTLY["convert"] |= {
    name: lambda share, record=record: {"deal": 1, "record": record(share)}
    for name, record in _RECORDS.items()
}


def ordinary(route, share):
    """A valid body, with that share of the most moves if the route takes any."""
    moves = _shuttle(share)
    fields = {
        "apply": {"moves": moves},
        "review": {"moves": moves},
        "hint": {"plan": moves},
        "convert": {"record": " ".join(moves)},
    }
    return {"deal": 1} | fields.get(route, {})
