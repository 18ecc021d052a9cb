"""No body takes more work than its size calls for. Work is counted, not timed."""

import pytest

from tests.api.calls import defects
from tests.api.costly import COSTLY, POSITIONS, encoded
from tests.fuzz.work import counted

STEPS_PER_REQUEST = 60_000
STEPS_PER_BYTE = 50
# A record's missing counts are searched for, in a slot, up to a fixed number of tries.
STEPS_FOR_COUNTS = 4_000_000
STEPS_PER_GRADED_MOVE = 1500
CASES = [
    (route, name)
    for route, bodies in COSTLY.items()
    for name in bodies
    if route == "moves" or name not in POSITIONS  # every route reads a position in the same way
    if name != "a long report"
]


@pytest.mark.parametrize(("route", "name"), CASES)
def test_work_follows_size(client, route, name):
    body = encoded(route, COSTLY[route][name](0.02))
    fixed = STEPS_FOR_COUNTS if name == "unclear counts" else STEPS_PER_REQUEST
    with counted(fixed + STEPS_PER_BYTE * len(body)):
        assert client.post(f"/v1/{route}", data=body).status_code in (200, 422)


@pytest.mark.parametrize("share", [0.02, 0.2])
def test_the_work_of_a_report_follows_its_moves(client, share):
    body = COSTLY["review"]["a long report"](share)
    with counted(2 * STEPS_PER_REQUEST + STEPS_PER_GRADED_MOVE * len(body["moves"])):
        response = client.post("/v1/review", json=body)
    assert len(response.json["report"]["steps"]) == len(body["moves"])


@pytest.mark.parametrize(
    ("route", "name", "pointer"),
    [
        ("moves", "accents in deal", "/deal"),
        ("moves", "accents in a card", "/state/columns/0/0"),
        ("moves", "spaces in code", "/code"),
        ("moves", "a board over its limit", "/board"),
        ("moves", "unknown fields", "/0"),
        ("validate", "accents in move", "/move"),
        ("apply", "one long move", "/moves/0"),
        ("apply", "misspelled moves", "/moves/0/card0"),
    ],
)
def test_a_megabyte_past_a_limit_is_refused_at_once(client, route, name, pointer):
    body = encoded(route, COSTLY[route][name](1))
    with counted(STEPS_PER_REQUEST):
        response = client.post(f"/v1/{route}", data=body)
    assert pointer in [found for found, _ in defects(response)]


@pytest.mark.parametrize("name", ["accents in record", "move numbers"])
def test_a_megabyte_that_is_no_record_is_refused(client, name):
    body = encoded("convert", COSTLY["convert"][name](1))
    with counted(2 * len(body)):
        response = client.post("/v1/convert", data=body)
    assert [pointer for pointer, _ in defects(response)] == ["/record"]
