from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from kingcell import solver
from kingcell.api import endpoint, slots
from kingcell.api.errors import ProblemError
from kingcell.api.slots import SearchSlots
from tests.api.calls import new_client, post, problem, slots_taken
from tests.servers import PATIENCE_S, wait_until


def pass_through(search_slots):
    with search_slots.taken(PATIENCE_S):
        return "searched"


def test_behind_a_long_search_only_the_waiting_room_waits():
    one = SearchSlots(1, waiting_room=2)
    with ThreadPoolExecutor(5) as pool:
        for _ in range(2):  # the room is whole again afterwards
            with one.taken(0):
                calls = as_completed([pool.submit(pass_through, one) for _ in range(5)])
                assert [next(calls).exception().code for _ in range(3)] == ["busy"] * 3
            assert [call.result() for call in calls] == ["searched"] * 2


def test_while_slots_change_hands_any_number_wait(monkeypatch):
    monkeypatch.setattr(slots, "_STALLED_S", PATIENCE_S)
    one = SearchSlots(1, waiting_room=0)
    with ThreadPoolExecutor(8) as pool:
        with one.taken(0):
            calls = [pool.submit(pass_through, one) for _ in range(8)]
            wait_until(lambda: all(call.running() for call in calls))
        assert [call.result() for call in calls] == ["searched"] * 8


def test_a_failed_search_frees_its_slot():
    one = SearchSlots(1, waiting_room=1)
    with pytest.raises(ProblemError), one.taken(0), one.taken(0.01):
        pass
    assert pass_through(one) == "searched"


def test_with_every_slot_taken_searches_are_busy_and_the_rest_goes_on(monkeypatch):
    monkeypatch.setattr(endpoint, "_LONGEST_WAIT_MS", 0)
    client = new_client(search_slots=1)
    searches = {route: {} for route in ("solve", "hint", "analyze", "rate")} | {
        "review": {"moves": []},
        "apply": {"moves": [], "check": True},
        "convert": {"record": "1a"},
    }
    with slots_taken(client):
        refused = [client.post(f"/v1/{r}", json={"deal": 1} | body) for r, body in searches.items()]
        for url in ("daily?date=2033-03-03", "random?winnable=true", "random?difficulty=hard"):
            refused.append(client.get(f"/v1/deals/{url}"))
        for url in ("/healthz", "/v1/deals/1", "/v1/deals/random"):
            assert client.get(url).status_code == 200
        post(client, "convert", deal=1)
        post(client, "apply", deal=1, moves=["1a"])
        illegal = client.post("/v1/apply", json={"deal": 1, "moves": ["1h"], "check": True})
    problem(illegal, 422, "illegal_move")
    for response in refused:
        assert problem(response, 503, "busy")["retryable"] is True
        assert response.headers["Retry-After"] == "1"


def test_a_search_holds_its_slot_until_it_ends(monkeypatch):
    client, solve, meanwhile = new_client(search_slots=1), solver.solve, []

    def solve_after_another_request(*arguments):
        other = client.application.test_client()
        meanwhile.append(other.post("/v1/hint", json={"deal": 1, "time_limit_ms": 1}).status_code)
        return solve(*arguments)

    monkeypatch.setattr(solver, "solve", solve_after_another_request)
    post(client, "solve", deal=1)
    post(client, "hint", deal=1)
    assert meanwhile == [503]
