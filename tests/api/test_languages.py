"""`lang`, and the catalogs."""

import pytest

from kingcell.game.messages import catalog
from tests.api.calls import defects, problem

SPANISH = "6♠ no puede ir sobre 9♣, que pide un 8."
DETOUR = {"board": "Foundations: H-J C-K D-K S-K\n: KH QH", "moves": ["1a", "ah", "1h"]}


def sentences(value):
    """Take every `message` out of an answer, and list them."""
    if isinstance(value, list):
        return [sentence for item in value for sentence in sentences(item)]
    if not isinstance(value, dict):
        return []
    own = [value.pop("message")] if "message" in value else []
    return own + sentences(list(value.values()))


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("validate", {"deal": 1, "move": "12"}),
        ("hint", {"board": DETOUR["board"]}),
        ("review", DETOUR),
        ("convert", {"deal": 1, "record": "12"}),
        ("puzzles/daily", None),
    ],
)
def test_lang_changes_every_sentence_and_nothing_else(client, route, body):
    def call(**query):
        method = "POST" if body else "GET"
        query |= {} if body else {"date": "2030-01-31", "difficulty": "easy"}
        answer = client.open(f"/v1/{route}", method=method, json=body, query_string=query).json
        return answer, sentences(answer)

    (rest_in_spanish, spanish), (rest, english) = call(lang="es-MX"), call()
    assert rest_in_spanish == rest
    assert len(spanish) == len(english) > 0
    assert set(spanish).isdisjoint(english)
    assert call(lang="en") == (rest, english)


def test_the_problem_of_an_illegal_move(client):
    response = client.post("/v1/apply?lang=es", json={"deal": 1, "moves": ["12"]})
    answer = problem(response, 422, "illegal_move")
    assert answer["detail"] == answer["reason"]["message"] == SPANISH


def test_accept_language_is_not_followed(client):
    body = {"deal": 1, "move": "12"}
    response = client.post("/v1/validate", json=body, headers={"Accept-Language": "es"})
    assert response.json["reason"]["message"] == "6♠ can't go on 9♣, which takes an 8."


def test_a_route_with_no_sentence_takes_lang_too(client):
    assert client.get("/v1/deals/1?lang=es").json == client.get("/v1/deals/1").json


@pytest.mark.parametrize("url", ["messages/xx", "deals/1?lang=xx", "games?lang=es&lang=en"])
def test_an_unclear_language_is_refused(client, url):
    assert defects(client.get(f"/v1/{url}")) == [("/lang", "invalid_value")]


def test_the_catalog(client):
    answer = client.get("/v1/messages/ES-mx?lang=en").json
    assert (answer["lang"], answer["messages"]) == ("es", catalog("es"))
    assert {"en", "es"} <= set(answer["languages"])
