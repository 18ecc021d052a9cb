"""The rule by which searches share a worker. tests/server has it on the real server."""

import gc
import random
import time
import weakref
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest import mock

import pytest

from kingcell import solver
from kingcell.api import Settings, endpoint, slots
from kingcell.api.exchange import exchange_of
from kingcell.api.slots import NoRoomError, Search, SearchSlots, Size
from kingcell.solver import limit, solution
from tests.api.calls import new_client, post, problem
from tests.servers import PATIENCE_S, wait_until

QUICK, OVERDUE, ORDINARY, LONG = Size
TICK_S = 0.02


class Worker(SearchSlots):
    """Slots on a clock of their own, whose searches need no threads and never block."""

    def __init__(self, monkeypatch, **settings):
        self.now = 0.0
        monkeypatch.setattr(slots, "time", SimpleNamespace(perf_counter=lambda: self.now))
        super().__init__(Settings(**settings))

    def add(self, caller, size, count=1):
        for _ in range(count):
            self.now += 1e-6
            self._searches.append(search := Search(caller, size, self.now, deadline=self.now))
            self.take_turns_now()
        return search

    end = SearchSlots._end

    def take_turns_now(self):
        with self._changed:
            self._share()

    def tick(self):
        """Let time pass, and give the searches that ran in it."""
        ran = self._running
        self.now += TICK_S
        if self._leaving:  # it has polled by now
            self.end(self._leaving)
        self.take_turns_now()
        return ran


@pytest.fixture
def worker(monkeypatch):
    return Worker(monkeypatch)


@pytest.mark.parametrize("size", [ORDINARY, LONG])
@pytest.mark.parametrize("others", [["player"] * 40, ["other"] * 40, list(map(str, range(40)))])
def test_a_quick_search_runs_at_once_whoever_has_filled_the_worker(worker, others, size):
    for caller in others:
        worker.add(caller, size)
    for _ in range(3):
        worker.tick()
    hint = worker.add("player", QUICK)
    assert any(hint in worker.tick() for _ in range(2))


@pytest.mark.parametrize("slot_count", [1, 2])
def test_callers_get_even_shares_however_many_searches_they_send(monkeypatch, slot_count):
    worker = Worker(monkeypatch, search_slots=slot_count)
    worker.add("many", LONG, count=16)
    callers = ["many", *["one", "another"][:slot_count]]
    for caller in callers[1:]:
        worker.add(caller, LONG)
    ticks = Counter(search.caller for _ in range(600) for search in worker.tick())
    even = 600 * slot_count / len(callers)
    assert ticks == {caller: pytest.approx(even, rel=0.03) for caller in callers}


def test_more_callers_than_there_is_memory_for_still_get_even_shares(worker):
    open_searches = [worker.add(caller, LONG) for caller in "abcde" for _ in range(2)]
    ticks = Counter()
    for _ in range(3000):
        ticks.update(search.caller for search in worker.tick())
        open_searches = [
            worker.add(each.caller, LONG) if each.stage == "dropped" else each
            for each in open_searches
        ]
    assert ticks == {caller: pytest.approx(3000 * 2 / 5, rel=0.1) for caller in "abcde"}


def test_a_caller_gains_nothing_by_cutting_its_work_into_quick_searches(monkeypatch):
    worker, ticks = Worker(monkeypatch, search_slots=1), Counter()
    worker.add("long", LONG)
    hint = worker.add("quick", QUICK)
    for _ in range(600):
        [search] = worker.tick()
        ticks[search.caller] += 1
        if search is hint:
            worker.end(hint)
            hint = worker.add("quick", QUICK)
    assert ticks["quick"] == pytest.approx(300, rel=0.03)


def test_a_caller_alone_has_every_slot_and_its_searches_end_in_order(worker):
    reports = [worker.add("back end", ORDINARY) for _ in range(12)]
    while reports:
        assert worker.tick() == reports[:2]
        assert all(report.stage == "waiting" for report in reports[2:])
        worker.end(reports.pop(0))


def test_a_hint_only_pauses_a_report_while_there_is_memory_for_both(worker):
    reports = [worker.add("a", ORDINARY) for _ in range(2)]
    hint = worker.add("b", QUICK)
    assert set(worker.tick()) == {hint, reports[0]}
    worker.end(hint)
    assert worker.tick() == reports


def test_a_check_passes_the_same_callers_hints_once_they_have_proved_slow(worker):
    hints = [worker.add("back end", QUICK) for _ in range(3)]
    for _ in range(15):
        worker.tick()
    check = worker.add("back end", QUICK)
    assert worker.tick() == [check, hints[0]]
    assert (hints[2].stage, hints[2].size) == ("dropped", OVERDUE)


def test_a_new_caller_takes_memory_from_the_one_that_has_most(worker):
    first, second, other = (worker.add(caller, LONG) for caller in "aab")
    new = worker.add("c", LONG)
    assert [s.stage for s in (first, second, other, new)] == [
        "started",
        "dropped",
        *["started"] * 2,
    ]


def test_searches_that_are_slow_to_stop_do_not_pile_up(worker):
    *_, slow = (worker.add(caller, ORDINARY) for caller in "abc")
    later = worker.add("d", ORDINARY)
    worker.end(worker.add("player", QUICK))
    hint = worker.add("player", QUICK)
    assert (slow.stage, later.stage, hint.stage) == ("dropped", "waiting", "waiting")
    worker.end(slow)
    assert hint.stage == "started"


def test_the_bounds_hold_and_no_slot_idles_whatever_comes(worker):
    rng = random.Random(1)
    for _ in range(3000):
        if worker._searches and rng.random() < 0.4:
            worker.end(rng.choice(worker._searches))
        else:
            worker.add(rng.choice("aaaabcdef"), rng.choice(list(Size)))
        worker.tick()
        while worker._leaving:
            worker.end(worker._leaving)
        stages = Counter(search.stage for search in worker._searches)
        assert stages.total() <= 12
        assert stages["started"] <= 3
        assert len(worker._running) == min(2, stages.total())


def test_callers_who_have_gone_are_forgotten(worker):
    for number in range(2000):
        search = worker.add(str(number), QUICK)
        worker.tick()
        worker.end(search)
    assert len(worker._used) < 150


@pytest.mark.parametrize("size", [ORDINARY, LONG])
def test_a_search_that_must_make_way_is_refused_unless_it_is_long(size):
    only = SearchSlots(Settings(threads=2, search_slots=1))
    now = time.perf_counter()
    first, hint = (Search("a", each, now, now + PATIENCE_S) for each in (size, QUICK))
    with only.taken(first), only.taken(hint):
        if size == LONG:
            assert only.take_turns(first) is False
        else:
            with pytest.raises(NoRoomError):
                only.take_turns(first)


def hold(client, size):
    """A search of the test client's own address, which neither polls nor ends by itself."""
    now = time.perf_counter()
    search = Search("127.0.0.1", size, now, now + PATIENCE_S)
    return client.application.extensions["search_slots"].taken(search)


def test_a_paused_search_gives_the_answer_that_it_gives_alone(monkeypatch):
    monkeypatch.setattr(limit, "_SECONDS_BETWEEN_POLLS", 0)
    client = new_client(search_slots=1)
    body = {"deal": 10, "goal": "shortest", "max_positions": 20_000, "time_limit_ms": 10_000}
    alone = post(client, "solve", **body)
    shared = client.application.extensions["search_slots"]
    take_turns, pauses = shared.take_turns, []

    def after_a_hint_arrives(search):
        with ThreadPoolExecutor(1) as pool:
            with hold(client, QUICK):
                resumed = pool.submit(take_turns, search)
                wait_until(resumed.running)
                pauses.append(not resumed.done())
            return resumed.result()

    monkeypatch.setattr(shared, "take_turns", after_a_hint_arrives)
    paused = post(client, "solve", **body)
    assert set(pauses) == {True}
    assert paused | {"elapsed_ms": 0} == alone | {"elapsed_ms": 0}


@pytest.mark.parametrize("route", ["solve", "hint", "analyze", "review"])
def test_a_search_that_makes_way_frees_its_memory_at_once(monkeypatch, route):
    borrowed = []

    def borrow(memory_mb, borrow=solution.borrow):
        borrowed.append(weakref.ref(workspace := borrow(memory_mb)))
        return workspace

    monkeypatch.setattr(limit, "_SECONDS_BETWEEN_POLLS", 0)
    monkeypatch.setattr(solution, "borrow", borrow)
    monkeypatch.setattr(solution, "give_back", lambda *_: None)

    def make_way(*_):
        if borrowed and borrowed[-1]():
            raise NoRoomError
        return True

    monkeypatch.setattr(SearchSlots, "take_turns", make_way)
    body = {"deal": 4321, "goal": "shortest"} | ({"moves": []} if route == "review" else {})
    gc.disable()
    try:
        problem(new_client().post(f"/v1/{route}", json=body), 503, "busy")
        assert {workspace() for workspace in borrowed} == {None}
    finally:
        gc.enable()


def test_a_search_that_gets_no_slot_in_time_is_busy_and_frees_its_place():
    client = new_client(search_slots=1)
    with hold(client, QUICK):
        response = client.post("/v1/solve", json={"deal": 1, "time_limit_ms": 1})
    assert "retryable" not in problem(response, 503, "busy")
    assert response.headers["Retry-After"] == "1"
    post(client, "solve", deal=1, time_limit_ms=1)


@pytest.mark.parametrize(
    ("waited_s", "named", "longest_wait_s", "left_ms"),
    [(3, {}, 5, 1000), (9.5, {}, 5, 500), (0.5, {"time_limit_ms": 1000}, 0.9, 500)],
)
def test_a_wait_uses_up_only_a_time_that_the_request_names(
    monkeypatch, waited_s, named, longest_wait_s, left_ms
):
    monkeypatch.setattr(endpoint, "time", SimpleNamespace(perf_counter=lambda: waited_s))
    client, environ = new_client(), {}
    exchange_of(environ).started = 0
    shared = client.application.extensions["search_slots"]
    with (
        mock.patch.object(shared, "taken", wraps=shared.taken) as taken,
        mock.patch.object(solver, "solve", wraps=solver.solve) as solve,
    ):
        body = {"deal": 1, "moves": [], "check": True} | named
        client.post("/v1/apply", json=body, environ_base=environ)
    assert taken.call_args.args[0].latest_start == longest_wait_s
    assert solve.call_args.args[2].time_ms == left_ms


@pytest.mark.parametrize(
    ("path", "body", "size"),
    [
        ("hint", {}, QUICK),
        ("apply", {"moves": [], "check": True}, QUICK),
        ("convert", {"record": "1a"}, ORDINARY),
        ("deals/daily?date=2033-03-03", None, QUICK),
        ("deals/daily?date=2033-03-03&difficulty=hard", None, QUICK),
        ("deals/random?winnable=true", None, QUICK),
        ("deals/random?winnable=true&free_cells=0", None, ORDINARY),
        ("solve", {"goal": "shortest"}, ORDINARY),
        ("analyze", {}, ORDINARY),
        ("review", {"moves": []}, ORDINARY),
        ("hint", {"time_limit_ms": 1000}, ORDINARY),
        ("hint", {"max_positions": 20_000}, ORDINARY),  # so it is never cut short to make way
        ("review", {"moves": [], "max_positions": 20_000}, ORDINARY),
        ("hint", {"time_limit_ms": 1001}, LONG),
        ("apply", {"moves": [], "check": True, "time_limit_ms": 10_000}, LONG),
    ],
    ids=str,
)
def test_every_search_asks_for_a_slot_by_its_size(path, body, size):
    client = new_client()
    shared = client.application.extensions["search_slots"]
    with mock.patch.object(shared, "taken", side_effect=NoRoomError) as taken:
        url = f"/v1/{path}"
        response = client.get(url) if body is None else client.post(url, json={"deal": 1} | body)
    problem(response, 503, "busy")
    assert taken.call_args.args[0].size == size


def test_what_needs_no_search_asks_for_no_slot():
    client = new_client()
    with mock.patch.object(SearchSlots, "taken", side_effect=NoRoomError):
        for url in ("/healthz", "/v1/deals/1", "/v1/deals/random"):
            assert client.get(url).status_code == 200
        post(client, "convert", deal=1)
        post(client, "apply", deal=1, moves=["1a"])
        illegal = client.post("/v1/apply", json={"deal": 1, "moves": ["1h"], "check": True})
    problem(illegal, 422, "illegal_move")
