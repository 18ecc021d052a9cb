import datetime
import time

import pytest

from kingcell import deals
from kingcell.deals import choosing
from kingcell.game.deals import deal
from kingcell.game.rules import Rules
from kingcell.solver import Limit
from kingcell.solver.limit import Budget
from kingcell.solver.result import Result
from tests.api.calls import AMPLE, defects, post, problem


@pytest.mark.parametrize(
    ("number", "numbering", "column"),
    [
        (1, "microsoft", "JD KD 2S 4C 3S 6D 6S"),
        (32000, "microsoft", "QD 3S 8C JH 3D 6H TC"),
        (32000, "pysol", "7S JC 4H 6H AH 6C 7C"),
    ],
)
def test_known_deals(client, number, numbering, column):
    answer = client.get(f"/v1/deals/{number}?numbering={numbering}").json
    assert (answer["deal"], answer["numbering"]) == (str(number), numbering)
    assert answer["state"]["columns"][0] == column.split()


@pytest.mark.parametrize("number", [2**53 + 1, 2**64 + 1, 10**20 - 1])
def test_a_long_deal_number_is_exact_in_every_form(client, number):
    state = client.get(f"/v1/deals/{number}?numbering=pysol").json["state"]
    for written in (number, str(number)):
        assert post(client, "moves", deal=written, numbering="pysol")["state"] == state


def test_rules_come_from_the_query(client):
    url = "/v1/deals/1?game=bath&run_limit=single&take_back=True&free_cells=0"
    rules = {"game": "bath", "run_limit": "single", "take_back": True, "free_cells": 0}
    assert client.get(url).json["state"]["rules"] == rules


def test_a_house_rule_is_written_only_if_it_differs_from_the_games_own(client):
    url = "/v1/deals/1?game=freecell&build=color&empty_column=king&column_count=6&free_cells=8"
    state = client.get(url).json["state"]
    usual = client.get("/v1/deals/1?game=freecell").json["state"]["rules"]
    assert state["rules"] == usual | {"empty_column": "king", "column_count": 6, "free_cells": 8}
    assert ([len(column) for column in state["columns"]], len(state["cells"])) == (
        [9] * 4 + [8] * 2,
        8,
    )
    code = post(client, "convert", state=state)["code"]
    assert client.get(f"/v1/positions/{code}").json["state"] == state


def test_a_deal_may_be_written_as_pysolfc_shows_it(client):
    plain = client.get("/v1/deals/32001").json
    assert client.get("/v1/deals/ms32001?numbering=pysol").json == plain
    assert post(client, "moves", deal="ms32001")["state"] == plain["state"]
    assert "joke" in client.post("/v1/moves", json={"deal": -1}).json["detail"]


@pytest.mark.parametrize(
    ("url", "pointer"),
    [
        ("0", "/number"),
        ("-1", "/number"),
        ("8589934592", "/number"),
        ("one", "/number"),
        ("٣", "/number"),
        ("9" * 5000, "/number"),
        ("1?number=2", "/number"),
        ("1?game=klondike", "/game"),
        ("1?game=", "/game"),
        ("1?game=bath&game=freecell", "/game"),
        ("1?take_back=yes", "/take_back"),
        ("1?free_cells=9", "/free_cells"),
        ("1?free_cells=1.0", "/free_cells"),
        ("1?game=seahaven_towers&free_cells=1", "/free_cells"),
        ("1?build=colour", "/build"),
        ("1?empty_column=kings", "/empty_column"),
        ("1?column_count=3", "/column_count"),
        ("1?par=yes", "/par"),
        ("1?cells=2", "/cells"),
        ("1?%ff=%ff", "/%FF"),
        ("random?winnable=1", "/winnable"),
        ("random?numbering=pysol", "/numbering"),
        ("random?difficulty=hardest", "/difficulty"),
        ("1?difficulty=easy", "/difficulty"),
        ("daily?date=2030-02-30", "/date"),
        ("daily?date=20300131", "/date"),
        ("daily?free_cells=2", "/free_cells"),
    ],
    ids=lambda value: value[:40],
)
def test_a_bad_parameter_is_pointed_at(client, url, pointer):
    assert [found for found, _ in defects(client.get(f"/v1/deals/{url}"))] == [pointer]


def test_random_deals_differ_and_are_never_cached(client):
    responses = [client.get("/v1/deals/random") for _ in range(3)]
    assert len({response.json["deal"] for response in responses}) > 1
    first = responses[0]
    assert first.headers["Cache-Control"] == "no-store"
    assert first.json == client.get(f"/v1/deals/{first.json['deal']}").json


def test_a_random_deal_can_be_asked_to_be_winnable(client):
    for _ in range(5):  # four in five such deals are lost
        state = client.get("/v1/deals/random?game=freecell&free_cells=1&winnable=true").json[
            "state"
        ]
        assert post(client, "solve", state=state, **AMPLE)["verdict"] == "winnable"


def test_a_dated_daily_deal_is_the_librarys_and_can_be_cached(client):
    response = client.get("/v1/deals/daily?date=2030-01-31")
    number = deals.daily_deal(datetime.date(2030, 1, 31), Rules(), Limit(time_ms=None))
    assert response.json == client.get(f"/v1/deals/{number}").json | {"date": "2030-01-31"}
    assert response.cache_control.max_age == 365 * 86400


@pytest.mark.parametrize("level", ["easy", "expert"])
@pytest.mark.parametrize("route", ["random?", "daily?date=2030-01-31&"])
def test_a_deal_of_a_level_comes_with_its_rating(client, route, level):
    answer = client.get(f"/v1/deals/{route}difficulty={level}").json
    assert answer["rating"]["level"] == level
    assert answer["rating"] == post(client, "rate", deal=answer["deal"], **AMPLE)
    assert "rating" not in client.get(f"/v1/deals/{route}").json


@pytest.mark.parametrize(
    ("url", "status"),
    [
        ("daily?date=2031-01-31", 422),
        ("random?winnable=true", 422),
        ("random?difficulty=hard", 503),
    ],
)
def test_a_deal_is_sought_in_no_more_positions_than_allowed(client, url, status, monkeypatch):
    # The first candidate is always rated, so it must not be hard by chance.
    monkeypatch.setattr("kingcell.deals.choosing.random_number", lambda: 2)
    assert client.get(f"/v1/deals/{url}&max_positions=1").status_code == status


def test_todays_deal_expires_at_midnight(client):
    before = time.time()
    response = client.get("/v1/deals/daily")
    after = time.time()
    midnight = (
        datetime.datetime.fromisoformat(response.json["date"] + "T00:00Z").timestamp() + 86400
    )
    assert midnight - after - 1 <= response.cache_control.max_age <= midnight - before
    assert before < midnight <= after + 86400


@pytest.mark.parametrize("url", ["daily?date=2032-01-31", "random?winnable=true"])
def test_no_deal_in_time_is_worth_a_retry(client, monkeypatch, url):
    for search in ("search", "probe"):
        monkeypatch.setattr(choosing, search, lambda *_: Result("unknown", (), 52, "time"))
    monkeypatch.setattr(choosing, "Budget", lambda _: Budget(Limit(time_ms=0)))
    response = client.get(f"/v1/deals/{url}")
    problem(response, 503, "busy")
    assert (response.headers["Retry-After"], response.headers["Cache-Control"]) == ("1", "no-store")


@pytest.mark.parametrize(
    "url",
    [
        "daily?game=freecell&column_count=4&date=2030-01-01",
        "random?difficulty=easy&free_cells=0&max_positions=1",
        "random?winnable=true&free_cells=0&column_count=4&max_positions=1",
    ],
)
def test_a_deal_that_the_rules_rule_out_is_not_worth_a_retry(client, monkeypatch, url):
    monkeypatch.setattr(choosing, "_RARE_LEVEL_MISSES", 1)
    monkeypatch.setattr(choosing, "_RARE_WINNABLE_MISSES", 1)
    monkeypatch.setattr(choosing, "random_number", lambda: 1)
    response = client.get(f"/v1/deals/{url}")
    assert "too few" in problem(response, 422, "no_such_deal")["detail"]
    assert "Retry-After" not in response.headers


@pytest.mark.parametrize("query", ["", "&difficulty=easy", "&par=true"])
def test_a_remembered_daily_needs_no_slot(client, monkeypatch, query):
    url = f"/v1/deals/daily?date=2030-02-01{query}"
    found = client.get(url)
    monkeypatch.delitem(client.application.extensions, "search_slots")
    again = client.get(url)
    assert (again.status_code, again.json) == (200, found.json)


def test_a_deal_comes_with_its_par_when_asked(client):
    response, found = client.get("/v1/deals/2?par=true"), deals.deal_par(deal(2))
    added = {"par": 69, "lower_bound": 69, "rating": found.rating._asdict()}
    assert response.json == client.get("/v1/deals/2").json | added
    assert response.cache_control.max_age == 86400
    lost = client.get("/v1/deals/11982?game=freecell&par=true").json
    assert (lost["par"], lost["lower_bound"], lost["rating"]["score"]) == (None, None, None)


def test_a_random_deal_has_the_par_of_its_number(client, monkeypatch):
    monkeypatch.setattr(choosing, "random_number", lambda: 2)
    assert client.get("/v1/deals/random?par=true").json == client.get("/v1/deals/2?par=true").json


def test_games_and_limits_are_listed(client):
    answer = client.get("/v1/games").json
    assert answer["limits"] == {"body_bytes": 1048576, "moves": 5000, "time_limit_ms": 10000}
    assert len(answer["games"]) == 5
    for game in answer["games"]:
        state = client.get(f"/v1/deals/1?game={game['id']}").json["state"]
        assert state["rules"] == game["rules"]
        assert [len(column) for column in state["columns"]] == game["column_sizes"]
        own = {name: game[name] for name in ("build", "empty_column", "column_count")}
        assert post(client, "moves", deal=1, rules=game["rules"] | own)["state"] == state
