"""Calling the app in-process."""

import copy
from unittest import mock

from kingcell.api import Settings, create_app
from kingcell.api.slots import NoRoomError
from kingcell.game.rules import Rules
from kingcell.schemas.state import State
from tests.positions import position

# For searches that end in milliseconds, so that a slow machine can't change the answer.
AMPLE = {"time_limit_ms": 10_000}


def new_client(**settings):
    return create_app(Settings(**settings), lambda: b"# No metrics.\n").test_client()


def slots_taken(client):
    """Refuse every search, as a full server would."""
    slots = client.application.extensions["search_slots"]
    return mock.patch.object(slots, "taken", side_effect=NoRoomError)


def as_json(state):
    return copy.deepcopy(State().dump(state))  # a dump shares its rules with other dumps


def state_of(text, **rules):
    return as_json(position(text, Rules(**rules)))


def changed(data, path, value):
    data = copy.deepcopy(data)
    holder = data
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    return data


def post(client, route, **body):
    response = client.post(f"/v1/{route}", json=body)
    assert response.status_code == 200, response.text
    return response.json


def problem(response, status, code):
    """The body, checked to be a whole problem that a browser may read."""
    body = response.json
    assert (response.status_code, body["status"], body["code"]) == (status, status, code), body
    assert response.content_type == "application/problem+json"
    assert response.headers["Access-Control-Allow-Origin"] == "*"
    assert body["type"] == "about:blank"
    assert body["title"]
    assert body["detail"]
    return body


def defects(response):
    errors = problem(response, 422, "invalid_request")["errors"]
    return [(error["pointer"], error["code"]) for error in errors]
