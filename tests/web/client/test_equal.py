"""The client's rules give the answers of the service's routes, for legal, illegal and bad input."""

import random
from collections import Counter
from io import BytesIO
from itertools import islice
from pathlib import Path

import orjson
import pytest
from werkzeug.test import create_environ

from kingcell import Rules, deal
from kingcell.game.cards import DECK, SUITS
from kingcell.game.messages import templates
from kingcell.game.moves import legal_moves, make_move
from kingcell.game.piles import CELL_LETTERS
from tests.api.calls import as_json, changed, new_client
from tests.formats.test_record import PUBLISHED
from tests.house_rules import dead_ends, varied_states
from tests.web.node import run_in_node

COLUMN_NAMES = "1234567890"
SOURCES = [*COLUMN_NAMES * 3, "10", *CELL_LETTERS, *("h" + suit for suit in SUITS)]
TARGETS = [*COLUMN_NAMES * 3, "10", *CELL_LETTERS, *"hhhh"]
ODD_VALUES = [
    *(None, True, False, 0, 1, 3, -1, 14, 2.5, 2**31, [], [[]], {}, {"C": 1}, ["AS"] * 53),
    *("", "x", "3", "3a", "AS", "H", "cell", "foundation", "column", "suit", "any", "bath"),
    *("Cell", "FreeCell", "Baker's Game", "h", "SAFE"),
    *("constructor", "10♥", "a~/b", " " * 99 + "AS"),
]


def from_client(requests):
    script = Path(__file__).with_name("answer.js")
    return orjson.loads(run_in_node(script, stdin=orjson.dumps(requests).decode()))


def from_service(requests):
    """By WSGI, since Flask's test client takes longer than these routes do."""
    app, template = new_client().application, create_environ(method="POST")
    for route, body in requests:
        content = orjson.dumps(body)
        request = {"PATH_INFO": f"/v1/{route}", "CONTENT_LENGTH": str(len(content))}
        environ = template | request | {"wsgi.input": BytesIO(content)}
        yield orjson.loads(b"".join(app(environ, lambda *_: None)))


def compared(requests):
    """The service's answers, once each has been checked against the client's."""
    answers = list(from_service(requests))
    for request, theirs, ours in zip(requests, answers, from_client(requests), strict=True):
        if theirs.get("code") == "invalid_request":
            # The service lists every defect. The client may stop at the first, in its own words.
            assert ours.get("code") == "invalid_request", request
            assert set() < defects(ours) <= defects(theirs), request
        elif theirs.get("code") == "illegal_move":
            shared = {key: theirs[key] for key in ("code", "detail", "index", "reason")}
            assert ours == shared | {"errors": []}, request
        else:
            assert ours == theirs, request
    return answers


def defects(problem):
    return {(error["pointer"], error["code"]) for error in problem["errors"]}


def any_pile(rng, may_be_vague=False):
    kind = rng.choice(["column", "column", "column", "cell", "foundation"])
    if may_be_vague and kind != "column" and rng.random() < 0.5:
        return {"pile": kind}
    if kind == "foundation":
        return {"pile": kind, "suit": rng.choice(SUITS)}
    return {"pile": kind, "index": rng.randrange(11 if kind == "column" else 9)}


def any_move(rng, state):
    """Mostly a move of cards that are in reach, so that the later checks are met too."""
    if rng.random() < 0.35:
        count = rng.choice(["", "", "", "v1", "v2", "v3", "vd", "v1f"])
        return rng.choice(SOURCES) + rng.choice(TARGETS) + count
    index = rng.randrange(len(state.columns))
    cards = list(state.columns[index][-rng.randint(1, 4) :])
    if not cards or rng.random() < 0.15:
        cards = [rng.choice(DECK)]
    source = {"pile": "column", "index": index} if rng.random() < 0.8 else any_pile(rng)
    names = {"from": source, "cards": cards, "card": cards[0]}
    given = rng.sample(sorted(names), rng.randint(1, 3))
    return {"to": any_pile(rng, may_be_vague=True)} | {name: names[name] for name in given}


def some_moves(rng, state):
    """A few legal moves, as notation that may leave out the count, and perhaps one more of any."""
    moves = []
    while rng.random() < 0.7 and (legal := legal_moves(state)):
        move = rng.choice(legal[: rng.choice([3, len(legal)])])
        moves.append(move.notation.partition("v")[0] if rng.random() < 0.2 else move.notation)
        state = make_move(state, move)
    return [*moves, any_move(rng, state)] if rng.random() < 0.1 else moves


def some_states(positions, skipped):
    """Half are endgames, where autoplay, empty columns and wins are common."""
    for most_cards in (52, 14):
        yield from islice(varied_states((skipped + positions) // 2, most_cards), skipped // 2, None)


def play_requests(positions, skipped=0):
    rng = random.Random(2)
    for state in some_states(positions, skipped):
        body = {"state": as_json(state)}
        yield "moves", body
        yield "apply", body | {"moves": some_moves(rng, state), "autoplay": "safe"}
        other = {"autoplay": rng.choice([None, "microsoft"])}
        yield "apply", body | {"moves": some_moves(rng, state)} | other
        for _ in range(7):
            yield "validate", body | {"move": any_move(rng, state)}


@pytest.mark.parametrize(
    ("skipped", "positions"), [(0, 500), pytest.param(500, 2500, marks=pytest.mark.slow)]
)
def test_positions_and_moves_under_all_rules(skipped, positions):
    answers = compared(list(play_requests(positions, skipped)))

    reasons = [answer["reason"] for answer in answers if answer.get("reason")]
    variants = [(reason["code"], reason["params"].get("variant")) for reason in reasons]
    assert {".".join(filter(None, variant)) for variant in variants} == set(templates("refusal"))
    assert {answer.get("status") for answer in answers} >= {"playing", "stuck", "won"}
    applied = Counter(move["auto"] for answer in answers for move in answer.get("applied", ()))
    assert min(applied[True], applied[False]) > positions


def test_a_solution_for_microsoft_freecell():
    start = {"state": as_json(deal(10913, Rules("freecell"))), "autoplay": "microsoft"}
    moves = PUBLISHED.split()
    lists = [moves, moves[:6], [*moves[:9], "1b"]]
    answers = compared([("apply", start | {"moves": each}) for each in lists])
    assert [answer["status"] for answer in answers] == ["won", "playing", 422]


def test_circles():
    answers = compared([("moves", {"state": as_json(state)}) for state in dead_ends(150)])
    stuck = [answer["moves"] for answer in answers if answer["status"] == "stuck"]
    assert sum(not all(move.get("reorders") for move in moves) for moves in stuck) >= 10


def paths(value, path=()):
    """The path to every value inside this one."""
    inner = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    for key in inner:
        yield (*path, key)
        yield from paths(value[key], (*path, key))


def damaged(rng, body):
    """The body with one value replaced, or with one field added. Cards are the least often hit."""
    places = list(paths(body))
    [path] = rng.choices(places, [1 if path[1:2] == ("columns",) else 8 for path in places])
    if isinstance(path[-1], str) and rng.random() < 0.25:
        extra = rng.choice(["suit", "index", "card", "cards", "from", "build", "X", "a~/b"])
        path = (*path[:-1], extra)
    return changed(body, path, rng.choice([*ODD_VALUES, rng.choice(DECK)]))


def test_damaged_bodies():
    rng = random.Random(3)
    requests = [(route, damaged(rng, body)) for route, body in play_requests(250)]
    codes = {error["code"] for answer in compared(requests) for error in answer.get("errors", ())}
    assert codes == {
        *("invalid_type", "invalid_value", "invalid_card", "invalid_notation", "too_long"),
        *("missing_field", "unknown_field", "duplicate_card", "missing_card"),
        *("wrong_column_count", "too_many_cells"),
    }


def test_cards_and_moves_as_people_type_them():
    spellings = ["10h", " 10♥ ", "t♡", "T♥\ufe0f", "🂺", "\tTH\n"]
    rest = {"foundations": {"C": 13, "D": 13, "H": 9, "S": 13}, "cells": ["🂽", None, "🂾"]}
    states = [rest | {"columns": [["🂻", ten], *[[]] * 7]} for ten in spellings]
    requests = [("apply", {"state": state, "moves": [" 1H ", "1B"]}) for state in states]
    assert {answer["state"]["cells"][1] for answer in compared(requests)} == {"JH"}
