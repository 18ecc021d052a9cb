"""Running it: logs, metrics and signals, on real gunicorn."""

import json
import os
import re
import select
import signal
import socket
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import datetime
from http.client import HTTPResponse

import pytest
from prometheus_client.parser import text_string_to_metric_families

from kingcell.server.logs import Log
from tests.servers import (
    PATIENCE_S,
    SERVE,
    WITH_METRICS,
    after_python,
    free_port,
    running_server,
    wait_until,
)

# Stands in for a search that is long on any machine. It ends when it is cancelled, or when a file
# with the name in RELEASE exists. One with the default time limit ends at once.
ENDLESS = """
import logging, os, time
from kingcell import Limit, solver

def endless(state, goal, limit, solve=solver.solve):
    logging.warning("Searching.")
    while limit.time_ms > 1001 and not os.path.exists(os.environ["RELEASE"]):
        if limit.cancelled():
            logging.warning("Cancelled.")
            break
        time.sleep(0.01)
    return solve(state, limit=Limit(None))

solver.solve = endless
"""
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"


def solve_request(body):
    return b"POST /v1/solve HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)


LONG_SEARCH = solve_request(b'{"deal": 1, "time_limit_ms": 10000}')
LARGE_APPLY = solve_request(b'{"deal": 1, "moves": []}'.ljust(3000)).replace(b"solve", b"apply")


def read_json(connection):
    with HTTPResponse(connection) as response:
        response.begin()
        return json.loads(response.read())


def samples(server):
    families = text_string_to_metric_families(server.metrics())
    found = [sample for family in families for sample in family.samples]
    return Counter(
        {(sample.name, *sorted(sample.labels.values())): sample.value for sample in found}
    )


def logged_statuses(server):
    return [entry["status"] for entry in server.logs() if "status" in entry]


def test_a_log_that_nobody_reads_holds_up_no_request_and_stays_bounded():
    reading, writing = os.pipe()
    log = Log(writing)
    log.start()
    for number in range(50_000):
        log.add("info", {"number": number})
    numbers = []
    with os.fdopen(reading) as lines, os.fdopen(writing, "w"):
        while numbers[-1:] != [49_999]:
            numbers.append(json.loads(next(lines))["number"])
        log.finish()
    assert numbers == sorted(set(numbers))
    assert len(numbers) < 25_000


@pytest.fixture(scope="module")
def server():
    with running_server(KINGCELL_TRUSTED_PROXIES=1, **WITH_METRICS) as running:
        yield running


@pytest.fixture
def endless(tmp_path):
    """A server with one slot, whose searches go on until its `release()`."""
    settings = {"KINGCELL_THREADS": 4, "KINGCELL_SEARCH_SLOTS": 1, "RELEASE": tmp_path / "release"}
    with running_server(command=after_python(ENDLESS), **settings) as running:
        running.release = settings["RELEASE"].touch
        yield running
        running.release()


def test_counters_start_at_zero(server):
    found = dict(samples(server))
    for series in [
        ("kingcell_refusals_total", "busy"),
        ("kingcell_refusals_total", "internal_error"),
        ("kingcell_requests_total", "/v1/hint", "503"),
        ("kingcell_requests_total", "431", "none"),
        ("kingcell_verdicts_total", "/v1/apply", "unknown"),
        ("kingcell_request_duration_seconds_count", "/v1/review"),
    ]:
        assert found[series] == 0, series


def test_a_request_is_one_json_line_with_its_id(server):
    response = server.call("/v1/deals/%0A%22%FF?game=bath")
    request_id = response.getheader("X-Request-ID")
    [entry] = wait_until(lambda: [e for e in server.logs() if e.get("request_id") == request_id])
    assert datetime.fromisoformat(entry.pop("time")).tzinfo
    assert entry.pop("duration_ms") > 0
    assert entry == {
        "level": "warning",
        "request_id": request_id,
        "client": "127.0.0.1",
        "method": "GET",
        "path": '/v1/deals/\n"ÿ',
        "status": 422,
    }


TRACE = "4bf92f3577b34da6a3ce929d0e0e4736"


@pytest.mark.parametrize(
    ("traceparent", "trace_id"),
    [
        (f"00-{TRACE}-00f067aa0ba902b7-01", TRACE),
        (f"01-{TRACE}-00f067aa0ba902b7-01-more", TRACE),
        (f"00-{TRACE}-00f067aa0ba902b7-01-more", None),
        (f"ff-{TRACE}-00f067aa0ba902b7-01", None),
        (f"00-{'0' * 32}-00f067aa0ba902b7-01", None),
        (f"00-{TRACE}-{'0' * 16}-01", None),
        (f"00-{TRACE.upper()}-00f067aa0ba902b7-01", None),
    ],
)
def test_the_log_has_a_valid_trace_and_the_forwarded_client(server, traceparent, trace_id):
    headers = {"traceparent": traceparent, "X-Forwarded-For": "203.0.113.9, 198.51.100.1"}
    request_id = server.call("/healthz", headers=headers).getheader("X-Request-ID")
    [entry] = wait_until(lambda: [e for e in server.logs() if e.get("request_id") == request_id])
    assert (entry.get("trace_id"), entry["client"]) == (trace_id, "198.51.100.1")


def test_the_log_has_the_choices_made_but_no_key_and_no_forged_client():
    settings = {"KINGCELL_API_KEYS": "Hush-1,Hush-2", "KINGCELL_LOG_LEVEL": "debug"}
    with running_server(KINGCELL_METRICS_TOKEN="Hush-3", **settings) as server:
        for key in ("Hush-2", "Hush-4", "Hush-1\x01"):
            headers = {"Authorization": f"Bearer {key}", "X-Forwarded-For": "203.0.113.9"}
            server.call("/v1/games", headers=headers)
        wait_until(lambda: logged_statuses(server) == [200, 200, 401, 400])
        assert not re.search("Hush|203.0.113.9", server.log_file.read_text())
        assert server.said("Workers: 1. Memory: ") == server.said("holders of a key") != []


def test_a_fault_is_one_json_line_with_its_traceback():
    faulty = after_python("from kingcell import solver; solver.solve = None")
    with running_server(command=faulty) as server:
        response = server.call("/v1/solve", {"deal": 1})
        [entry] = wait_until(lambda: [entry for entry in server.logs() if "exception" in entry])
    assert (response.status, entry["request_id"]) == (500, response.getheader("X-Request-ID"))
    assert "TypeError" in entry["exception"]


def test_the_log_level_drops_ordinary_requests():
    with running_server(KINGCELL_LOG_LEVEL="warning") as server:
        server.call("/nowhere")
        assert wait_until(lambda: logged_statuses(server)) == [404]


def test_a_killed_worker_is_replaced_and_metrics_sum_over_both():
    with running_server(**WITH_METRICS) as server:

        def traffic():
            server.call("/v1/solve", {"deal": 1, "time_limit_ms": 10_000})
            server.call("/v1/apply", {"deal": 1, "moves": [], "check": True, "max_positions": 1})
            server.call("/v1/deals/0")
            return server.call("/nowhere").getheader("X-Request-ID")

        first_id = traffic()
        os.kill(server.workers()[0], signal.SIGKILL)
        wait_until(lambda: len(server.workers()) == 2)
        assert traffic() != first_id
        found = samples(server)
    for series in [
        ("kingcell_requests_total", "/v1/solve", "200"),
        ("kingcell_requests_total", "/v1/deals/<number>", "422"),
        ("kingcell_requests_total", "404", "none"),
        ("kingcell_request_duration_seconds_count", "/v1/solve"),
        ("kingcell_verdicts_total", "/v1/solve", "winnable"),
        ("kingcell_verdicts_total", "/v1/apply", "unknown"),
        ("kingcell_refusals_total", "invalid_request"),
    ]:
        assert found[series] == 2, series


def test_the_workers_flag_beats_the_variable():
    with running_server(command=[*SERVE, "--workers", "3"], KINGCELL_WORKERS=1) as server:
        assert wait_until(lambda: len(server.workers()) == 3)


def test_the_port_comes_from_the_variable_that_container_hosts_set():
    port = free_port()
    without_flag = after_python("import sys; del sys.argv[-2:]")
    with running_server(port, without_flag, PORT=port) as server:
        assert server.call("/healthz").status == 200


def test_sigterm_refuses_new_connections_and_finishes_those_in_flight():
    def is_refused():
        try:
            server.connect().close()
        except ConnectionError as error:  # a reset, if it came just as the listener closed
            return isinstance(error, ConnectionRefusedError)

    request = LONG_SEARCH
    with running_server(KINGCELL_CLIENT_TIMEOUT_MS=60_000) as server, ExitStack() as stack:
        # Frozen, so that the signal finds these connections still waiting to be accepted.
        os.kill(server.workers()[0], signal.SIGSTOP)
        connections = [stack.enter_context(server.connect(request[:-1])) for _ in range(5)]
        server.process.terminate()
        wait_until(lambda: server.said("Handling signal: term"))
        os.kill(server.workers()[0], signal.SIGCONT)
        wait_until(is_refused)
        for connection in connections:
            connection.sendall(request[-1:])
            assert read_json(connection)["verdict"] == "winnable"
            connection.close()
        assert server.process.wait(PATIENCE_S) == 0
        assert logged_statuses(server) == [200] * 6  # a health check, and these


def test_a_search_stops_when_its_client_leaves_whatever_else_it_has_sent(endless):
    for count, pipelined in enumerate([b"", HEALTH, HEALTH * 1000], 1):
        with endless.connect(LONG_SEARCH) as connection:
            wait_until(lambda count=count: len(endless.said("Searching.")) == count)
            connection.sendall(pipelined)
        wait_until(lambda count=count: len(endless.said("Cancelled.")) == count)


def test_a_client_that_has_only_stopped_sending_gets_all_its_answers(endless):
    with endless.connect(LONG_SEARCH) as connection:
        wait_until(lambda: endless.said("Searching."))
        connection.sendall(HEALTH)
        connection.shutdown(socket.SHUT_WR)
        assert select.select([connection], [], [], PATIENCE_S)[0]  # the server has noticed
        endless.call("/nowhere")
        wait_until(lambda: 404 in logged_statuses(endless))
        assert not endless.said("Cancelled.")
        endless.release()
        with connection.makefile("rb") as answers:
            assert re.findall(rb"HTTP/1.1 (\d+)", answers.read()) == [b"200", b"200"]


@pytest.mark.parametrize("size", [0, 10_000], ids=["small", "large"])
def test_a_players_requests_pass_any_number_of_long_searches_from_its_own_address(endless, size):
    long_search = solve_request(b'{"deal": 1, "time_limit_ms": 10000}'.ljust(size))
    with ExitStack() as stack:
        others = [stack.enter_context(endless.connect(long_search + HEALTH)) for _ in range(20)]
        wait_until(lambda: endless.said("Searching."))
        for path, body in [
            ("/healthz", None),
            ("/v1/moves", '{"deal": 1}'.ljust(10_000)),
            ("/v1/hint", {"deal": 1}),
            ("/v1/apply", {"deal": 1, "moves": [], "check": True}),
            ("/v1/deals/daily", None),
        ]:
            assert endless.call(path, body).status == 200, path
        assert not select.select(others, [], [], 0)[0]

        # Most had no thread to wait in, yet each is answered once, and so is what it pipelined.
        endless.release()
        for connection in others:
            connection.shutdown(socket.SHUT_WR)
            with connection.makefile("rb") as answers:
                assert re.findall(rb"HTTP/1.1 (\d+)", answers.read()) == [b"200", b"200"]
    wait_until(lambda: logged_statuses(endless) == [200] * 46)


def test_a_search_that_waits_with_no_thread_is_refused_when_its_time_is_short(endless):
    with ExitStack() as stack:
        for _ in range(3):
            stack.enter_context(endless.connect(LONG_SEARCH))
        assert endless.call("/healthz").status == 200  # by now those three hold the threads
        response = endless.call("/v1/solve", {"deal": 1, "time_limit_ms": 1001})
    assert (response.status, response.getheader("Retry-After")) == (503, "1")


FIRST_REVIEW_IS_ENDLESS = """
import logging, time
from kingcell import coach

def once(state, moves, limit, *more, review=coach.review, **named):
    coach.review = review
    logging.warning("Reviewing.")
    while not limit.cancelled():
        time.sleep(0.01)
    raise AssertionError("It should have been stopped by an exception.")

coach.review = once
"""


def test_a_report_that_makes_way_is_run_again_and_gives_its_whole_answer():
    settings = {"KINGCELL_THREADS": 2, "KINGCELL_SEARCH_SLOTS": 1}  # so memory for only one search
    report = {"deal": 10, "moves": []}
    with (
        running_server(command=after_python(FIRST_REVIEW_IS_ENDLESS), **settings) as server,
        ThreadPoolExecutor(1) as pool,
    ):
        interrupted = pool.submit(server.call, "/v1/review", report | {"goal": "any"})
        wait_until(lambda: server.said("Reviewing."))
        assert server.call("/v1/apply", report | {"check": True}).json["verdict"] == "winnable"
        assert interrupted.result().json["verdict"] == "winnable"
        wait_until(lambda: logged_statuses(server) == [200] * 3)


def test_one_caller_may_send_far_more_searches_than_there_are_threads(server):
    body = {"deal": 10, "goal": "shortest", "max_positions": 2000, "time_limit_ms": 10_000}
    with ThreadPoolExecutor(64) as pool:
        answers = list(pool.map(lambda _: server.call("/v1/solve", body), range(64)))
    assert {(answer.status, answer.json["stopped_by"]) for answer in answers} == {
        (200, "positions")
    }


# Makes /v1/apply as slow as a test needs: it waits for a file with the name in RELEASE.
SLOW_APPLY = """
import logging, os, time
from kingcell.api.routes import play

def slow(*arguments, apply=play.apply):
    logging.warning("Applying.")
    while not os.path.exists(os.environ["RELEASE"]):
        time.sleep(0.01)
    return apply(*arguments)

play.apply = slow
"""


@pytest.mark.parametrize(("timeout_ms", "later_status"), [(60_000, "playing"), (1000, 503)])
def test_large_bodies_take_turns_and_hold_no_thread_meanwhile(tmp_path, timeout_ms, later_status):
    settings = {"KINGCELL_THREADS": 2, "KINGCELL_SEARCH_SLOTS": 1, "RELEASE": tmp_path / "release"}
    settings["KINGCELL_CLIENT_TIMEOUT_MS"] = timeout_ms
    with (
        running_server(command=after_python(SLOW_APPLY), **settings) as server,
        ExitStack() as stack,
    ):
        first = stack.enter_context(server.connect(LARGE_APPLY))
        wait_until(lambda: server.said("Applying."))
        later = [stack.enter_context(server.connect(LARGE_APPLY)) for _ in range(10)]
        assert server.call("/healthz").status == 200
        if later_status == 503:
            # This one times out after the others' time has run out too.
            assert read_json(stack.enter_context(server.connect(b"GET")))["status"] == 408
        settings["RELEASE"].touch()
        assert read_json(first)["status"] == "playing"
        assert [read_json(connection)["status"] for connection in later] == [later_status] * 10


def test_senders_of_large_bodies_take_turns(tmp_path):
    settings = {"KINGCELL_TRUSTED_PROXIES": 1, "RELEASE": tmp_path / "release"}
    settings["KINGCELL_CLIENT_TIMEOUT_MS"] = 60_000
    with (
        running_server(command=after_python(SLOW_APPLY), **settings) as server,
        ExitStack() as stack,
    ):
        for forged, sender in enumerate("aaaab"):
            forwarded = f"\r\nX-Forwarded-For: {forged}, {sender}\r\n".encode()
            stack.enter_context(server.connect(LARGE_APPLY.replace(b"\r\n", forwarded, 1)))
            server.call("/healthz")  # by now that one has arrived
        settings["RELEASE"].touch()

        def answered():
            return "".join(e["client"] for e in server.logs() if e.get("path") == "/v1/apply")

        wait_until(lambda: len(answered()) == 5)
        assert answered() == "abaaa"


LOG_THE_LIMIT = """
from kingcell import solver

def logged(state, goal, limit, solve=solver.solve):
    logging.warning("Time left: %d", limit.time_ms)
    return solve(state, goal, limit)

solver.solve = logged
"""


def test_the_wait_for_a_turn_uses_up_the_time_limit(tmp_path):
    """Otherwise a request could wait and then search for longer than nginx waits for it."""
    search = solve_request(b'{"deal": 1, "time_limit_ms": 200}'.ljust(3000))
    settings = {"KINGCELL_CLIENT_TIMEOUT_MS": 60_000, "RELEASE": tmp_path / "release"}
    with (
        running_server(command=after_python(SLOW_APPLY + LOG_THE_LIMIT), **settings) as server,
        server.connect(LARGE_APPLY),
    ):
        wait_until(lambda: server.said("Applying."))
        with server.connect(search):
            assert server.call("/healthz").status == 200  # by now the search has arrived too
            time.sleep(0.2)
            settings["RELEASE"].touch()
            assert wait_until(lambda: server.said("Time left")) == ["Time left: 0"]
