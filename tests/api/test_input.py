"""Bodies as people really send them, and bodies that are wrong."""

import gzip
import json
import zlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from marshmallow import ValidationError
from marshmallow.fields import Nested

from kingcell.game.deals import deal
from kingcell.game.rules import Rules
from kingcell.game.state import State
from kingcell.schemas.state import StateField, StateInput
from tests.api.calls import as_json, changed, defects, new_client, post, problem, state_of
from tests.positions import FULL_CELLS

DEAL_1 = as_json(deal(1))
COLUMN = {"pile": "column", "index": 0}
CELL = {"pile": "cell"}
GZIPPED = gzip.compress(b'{"deal": 1}', mtime=0)


def paths(data):
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield (key,)
            yield from ((key, *rest) for rest in paths(data[key]))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("media_type", [None, "application/x-www-form-urlencoded", "text/plain"])
def test_a_body_is_json_whatever_it_is_called(client, encoding, media_type):
    body = '\r\n{"deal": 1, "move": {"card": "6♠", "to": {"pile": "cell"}}}\r\n'.encode(encoding)
    response = client.post("/v1/validate", data=body, content_type=media_type)
    assert response.json["move"]["notation"] == "1a"


@pytest.mark.parametrize(
    ("body", "encoding"),
    [(GZIPPED, "gzip"), (GZIPPED, "identity"), (zlib.compress(b'{"deal": 1}'), "deflate")],
)
def test_a_compressed_body_is_415(client, body, encoding):
    response = client.post("/v1/moves", data=body, headers={"Content-Encoding": encoding})
    problem(response, 415, "unsupported_media_type")
    assert response.headers["Accept-Encoding"] == "identity"


def test_plain_json_is_read_whatever_encoding_is_claimed(client):
    response = client.post("/v1/moves", json={"deal": 1}, headers={"Content-Encoding": "UTF-8"})
    assert response.json["state"] == DEAL_1


def test_a_loose_state_is_completed(client):
    columns = [[f" {card.replace('T', '10').lower()} " for card in c] for c in DEAL_1["columns"]]
    for rest in (
        {},
        {"rules": {"game": None}, "cells": [None], "foundations": {"C": None, "H": 0.0}},
    ):
        assert post(client, "moves", state={"columns": columns} | rest)["state"] == DEAL_1


def test_a_whole_state_is_checked_as_strictly_as_a_loose_one():
    def loaded(field, state):
        try:
            return field.deserialize(state)
        except ValidationError as error:
            return error.messages

    quick, by_schema = StateField(), Nested(StateInput)
    whole = as_json(State.of([["KH"], [], [], []], ["QH"], (13, 13, 11, 13), Rules(column_count=4)))
    for path in [*paths(whole), ("extra",), ("foundations", "X")]:
        for value in (None, True, 13.0, "", "kh", [], [[]], {}, {"KH": 0}, {"KH": 0, "QH": 0}):
            state = changed(whole, path, value)
            assert loaded(quick, state) == loaded(by_schema, state), state


@pytest.mark.parametrize(
    ("url", "body", "advice"),
    [
        ("hint", {"deal": 1, "lang": "es"}, "Put it in the URL, as in ?lang=es."),
        ("hint?language=es", {"deal": 1}, "Did you mean lang?"),
        ("puzzles/daily?LANG=es", None, "Did you mean lang?"),
        ("positions/x?game=bath", None, "Use lang."),
    ],
)
def test_the_advice_on_an_unknown_name_can_be_followed(client, url, body, advice):
    response = client.open(f"/v1/{url}", method="POST" if body else "GET", json=body)
    assert response.json["errors"][0]["message"].endswith(advice)


def test_a_choice_is_read_in_any_letter_case(client):
    def answer(game, autoplay, pile):
        move = {"card": "6S", "to": {"pile": pile}}
        return post(client, "apply", deal=1, rules={"game": game}, moves=[move], autoplay=autoplay)

    assert answer("FreeCell", "SAFE", "Cell") == answer("freecell", "safe", "cell")
    assert (
        client.get("/v1/deals/1?game=Baker's Game").json["state"]["rules"]["game"] == "bakers_game"
    )


def test_null_is_absent(client):
    nulls = dict.fromkeys(["state", "board", "code", "rules", "numbering", "autoplay"])
    assert post(client, "apply", deal=1, moves=[], **nulls)["state"] == DEAL_1


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"{",
        b"{'deal': 1}",
        b"deal=1",
        b'{"deal": NaN}',
        b'{"deal": 1e999}',
        b"\xff\xfe\x00",
        b"\xc3(",
        b'"\\ud800"',
        b"[" * 100_000,
        b"[" * 2000 + b"]" * 2000,
        b'{"deal": ' + b"9" * 100_000 + b"}",
    ],
    ids=lambda body: repr(body[:20]),
)
def test_what_is_not_json_is_400(client, body):
    problem(client.post("/v1/moves", data=body), 400, "malformed_json")


@pytest.mark.parametrize(
    ("route", "body", "pointer", "code"),
    [
        ("moves", [], "", "invalid_type"),
        ("moves", {}, "", "missing_field"),
        ("moves", {"deal": 1, "a/b~": None}, "/a~1b~0", "unknown_field"),
        ("moves", {"deal": 1, "state": DEAL_1}, "/deal", "conflicting_fields"),
        ("moves", {"state": DEAL_1, "rules": {}}, "/rules", "conflicting_fields"),
        ("moves", {"state": DEAL_1, "numbering": "pysol"}, "/numbering", "conflicting_fields"),
        ("moves?game=bath", {"deal": 1}, "/game", "unknown_field"),
        ("moves", {"deal": True}, "/deal", "invalid_value"),
        ("moves", {"deal": 1.5}, "/deal", "invalid_value"),
        ("moves", {"deal": 1e19, "numbering": "pysol"}, "/deal", "invalid_value"),
        ("moves", {"deal": 10**200}, "/deal", "invalid_value"),
        ("moves", {"deal": "9" * 100_000}, "/deal", "invalid_value"),
        ("moves", {"deal": 1, "rules": "bath"}, "/rules", "invalid_type"),
        ("moves", {"deal": 1, "rules": {"game": "spider"}}, "/rules/game", "invalid_value"),
        ("moves", {"deal": 1, "rules": {"take_back": "yes"}}, "/rules/take_back", "invalid_value"),
        ("moves", {"deal": 1, "rules": {"free_cells": "3"}}, "/rules/free_cells", "invalid_value"),
        ("moves", {"board": ["AS"]}, "/board", "invalid_type"),
        ("moves", {"board": "#" * 8193}, "/board", "too_long"),
        ("moves", {"code": "x"}, "/code", "invalid_code"),
        ("moves", {"state": {}}, "/state/columns", "missing_field"),
        ("validate", {"deal": 1, "move": None}, "/move", "missing_field"),
        ("validate", {"deal": 1, "move": 28}, "/move", "invalid_type"),
        ("apply", {"deal": 1, "moves": "1a 2b"}, "/moves", "invalid_type"),
        ("apply", {"deal": 1, "moves": ["1a", "zz"]}, "/moves/1", "invalid_notation"),
        ("apply", {"deal": 1, "moves": [], "autoplay": True}, "/autoplay", "invalid_value"),
        ("apply", {"deal": 1, "moves": [], "check": 1}, "/check", "invalid_value"),
        ("solve", {"deal": 1, "goal": "best"}, "/goal", "invalid_value"),
        ("solve", {"deal": 1, "time_limit_ms": 10_001}, "/time_limit_ms", "invalid_value"),
        ("solve", {"deal": 1, "max_positions": 0}, "/max_positions", "invalid_value"),
        ("solve", {"deal": 1, "max_positions": 10.5}, "/max_positions", "invalid_value"),
        ("hint", {"deal": 1, "plan": [1]}, "/plan/0", "invalid_type"),
        ("hint", {"deal": 1, "plan": [None]}, "/plan/0", "invalid_type"),
        ("moves", {"deal": 1, "_schema": 1}, "/_schema", "unknown_field"),
        ("moves", {"deal": 1, "rules": {"take_back": 1}}, "/rules/take_back", "invalid_value"),
        ("moves", {"state": {"columns": [["AS"] * 53]}}, "/state/columns/0", "too_long"),
    ],
)
def test_a_bad_field_is_pointed_at(client, route, body, pointer, code):
    assert defects(client.post(f"/v1/{route}", json=body)) == [(pointer, code)]


@pytest.mark.parametrize(
    ("move", "pointer", "code"),
    [
        ({"to": CELL}, "", "missing_field"),
        ({"from": COLUMN}, "/to", "missing_field"),
        ({"from": CELL, "to": COLUMN}, "/from/index", "missing_field"),
        ({"card": "6S", "to": {"pile": "column"}}, "/to/index", "missing_field"),
        ({"card": "6S", "to": COLUMN | {"index": True}}, "/to/index", "invalid_value"),
        ({"card": "6S", "to": CELL | {"suit": "S"}}, "/to/suit", "unknown_field"),
        ({"card": "6S", "to": "a"}, "/to", "invalid_type"),
        ({"card": "6S", "to": {"index": 0}}, "/to/pile", "missing_field"),
        ({"card": "6S", "to": {"pile": "stock"}}, "/to/pile", "invalid_value"),
        ({"card": "6S", "to": {"pile": "foundation", "suit": "SH"}}, "/to/suit", "invalid_value"),
        ({"cards": "6S", "to": CELL}, "/cards", "invalid_type"),
        ({"cards": ["6S", None], "to": CELL}, "/cards/1", "invalid_card"),
        ({"cards": ["6S"] * 53, "to": CELL}, "/cards", "too_long"),
        ({"card": "1X", "to": CELL}, "/card", "invalid_card"),
        ({"cards": [], "to": CELL}, "/cards", "invalid_value"),
        ({"from": COLUMN, "to": CELL, "count": 2}, "/count", "unknown_field"),
    ],
)
def test_a_bad_move_object_is_pointed_at(client, move, pointer, code):
    response = client.post("/v1/validate", json={"deal": 1, "move": move})
    assert defects(response) == [(f"/move{pointer}", code)]


def test_every_defect_is_listed_up_to_twenty(client):
    state = changed(DEAL_1, ("columns", 7, 4), "7H")
    response = client.post("/v1/validate", json={"state": state, "mvoe": "1a"})
    assert defects(response) == [
        ("/mvoe", "unknown_field"),
        ("/state/columns/7/4", "duplicate_card"),
        ("/state", "missing_card"),
        ("/move", "missing_field"),
    ]
    assert "Did you mean move?" in response.json["detail"]
    for body in ({"state": {"columns": [[]] * 8}}, dict.fromkeys(map(str, range(50_000)), 0)):
        assert len(defects(client.post("/v1/moves", json=body))) == 20


def test_a_bad_board_names_the_line_and_token(client):
    board = post(client, "convert", deal=1)["board"].replace("KC", "KX")
    response = client.post("/v1/moves", json={"board": board})
    assert defects(response)[0][0] == "/board"
    assert response.json["detail"].startswith("Line 4: 'KX'")


def test_a_body_may_be_as_large_as_the_limit_and_no_larger(client):
    body = b'{"deal": 1}'.ljust(1 << 20)
    assert client.post("/v1/moves", data=body).status_code == 200
    problem(client.post("/v1/moves", data=body + b" "), 413, "too_large")


def test_a_server_can_lower_its_limits():
    client = new_client(max_body_bytes=1024, max_moves=1, max_time_limit_ms=2000)
    limits = client.get("/v1/games").json["limits"]
    assert limits == {"body_bytes": 1024, "moves": 1, "time_limit_ms": 2000}
    problem(client.post("/v1/moves", data=b" " * 1025), 413, "too_large")
    response = client.post("/v1/apply", json={"deal": 1, "moves": ["1a", "1b"]})
    assert defects(response) == [("/moves", "too_long")]
    response = client.post("/v1/hint", json={"deal": 1, "plan": ["1a", "1b"]})
    assert defects(response) == [("/plan", "too_long")]
    hint = post(client, "hint", deal=1, time_limit_ms=2000)
    assert (hint["verdict"], hint["plan"]) == ("winnable", [])  # none that it would refuse
    response = client.post("/v1/solve", json={"deal": 1, "time_limit_ms": 2001})
    assert defects(response) == [("/time_limit_ms", "invalid_value")]


@pytest.mark.parametrize(
    "setting",
    [
        {"max_time_limit_ms": 500},
        {"max_moves": 9000},
        {"max_body_bytes": 2 << 20},
        {"search_slots": 0},
        {"search_memory_mb": "256"},
        {"allowed_origins": {"a.example"}},
    ],
    ids=str,
)
def test_a_setting_that_could_not_be_honored_is_refused(setting):
    with pytest.raises(ValueError, match=f"^{next(iter(setting))} .* but must be"):
        new_client(**setting)


ODD_VALUES = [None, True, False, 0, 1, 4.0, 8.0, -1, "", "AS", "as", [], [[]], {}, {"JH": 0}]


MOVE = {"from": COLUMN, "to": {"pile": "column", "index": 1}, "cards": ["JH", "TH"], "card": "JH"}
APPLY = {"state": state_of(FULL_CELLS), "moves": [MOVE, "ah"], "autoplay": "safe"}
any_json = st.recursive(
    st.sampled_from(ODD_VALUES) | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=5,
)


@settings(max_examples=200)
@given(st.sampled_from(list(paths(APPLY))), any_json)
def test_no_value_anywhere_gives_a_500(client, path, value):
    response = client.post("/v1/apply", data=json.dumps(changed(APPLY, path, value)))
    assert response.status_code in (200, 400, 422)


@pytest.mark.parametrize("deal", [None, 1e20])
@pytest.mark.parametrize(
    "path", [("state", "columns", 0, 0), ("state", "rules", "game"), ("deal",)]
)
def test_nesting_just_within_the_parsers_limit_is_refused_too(client, path, deal):
    body = json.dumps({"deal": deal} | changed(APPLY, path, "@")).replace(
        '"@"', "[" * 1000 + "]" * 1000
    )
    assert client.post("/v1/apply", data=body).status_code in (400, 422)  # by Python's version


def test_a_rule_outside_rules_is_told_where_it_belongs(client):
    answer = client.post("/v1/moves", json={"deal": 1, "game": "freecell"}).json
    assert answer["detail"] == "'game' is not a field here. Put it inside rules."


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('{"deal": 1, "rules": {"free_cells": "2"}}', "from 0 to 8, not the text '2'."),
        ('```json\n{"deal": 1}\n```', "line 1, column 1, which has '```json'."),
        ('{"board": "♥♥",\n "deal": NaN}', "line 2, column 10, which has 'NaN}'."),
    ],
)
def test_a_common_slip_is_quoted(client, body, cause):
    assert client.post("/v1/moves", data=body).json["detail"].endswith(cause)
