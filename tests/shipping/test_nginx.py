"""deploy/nginx.conf, under real nginx, in front of real replicas."""

import getpass
import json
import os
import re
import signal
import socket
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor, as_completed, wait
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path

import pytest

from kingcell.api.settings import Settings
from tests.servers import Server, free_port, running_server, wait_until
from tests.shipping.tour import CHECKOUT, tour
from tests.tools import require

BOARD_TIMEOUT_S = 15
# For tests that play faster than any person, all from one address.
NO_LIMITS = {
    "burst=100": "burst=1000000",
    "burst=2000": "burst=999999",
    "searches 4": "searches 1000",
    "plays 4": "plays 1000",
}


@dataclass
class Proxy(Server):
    prefix: str = ""

    def call(self, path, body=None, headers=None):
        return super().call(self.prefix + path, body, headers)


@contextmanager
def running_nginx(ports, edits=(), prefix=""):
    """The shipped file, with its ports and paths moved, and with the edits made."""
    nginx, port = require("nginx"), free_port()
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    edits = {
        "listen 8080": f"listen 127.0.0.1:{port}",
        ":8001 ": f":{ports[0]} ",
        ":8002 ": f":{ports[1]} ",
        "location / {": f"location {prefix}/ {{",
        "/var/log/nginx/access.log;": "off;" + "".join(f"{k}_temp_path {k};" for k in kinds),
        **dict(edits),
    }
    config = (CHECKOUT / "deploy" / "nginx.conf").read_text()
    for old, new in edits.items():
        assert config.count(old) == 1, old
        config = config.replace(old, new)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "nginx.conf").write_text(config)
        log = Path(folder, "error.log")
        # Left to itself, root's nginx would run its workers as a user who can't enter the folder.
        main = f"daemon off; pid nginx.pid; user {getpass.getuser()};"
        command = [nginx, "-p", folder, "-c", "nginx.conf", "-e", log, "-g", main]
        with subprocess.Popen(command) as process:
            try:
                wait_until(lambda: process.poll() is not None or Path(folder, "nginx.pid").exists())
                assert process.poll() is None, log.read_text()
                yield Proxy(port, process, log, prefix)
            finally:
                process.terminate()


@pytest.fixture(scope="module")
def replica():
    require("nginx")
    with running_server() as server:
        yield server


def check_problem(response, status, code):
    assert (response.status, response.json["status"], response.json["code"]) == (
        status,
        status,
        code,
    )
    assert response.json.get("retryable", False) is bool(response.getheader("Retry-After"))
    assert response.json.get("retryable", False) is (status in (429, 503))
    assert response.getheader("Content-Type") == "application/problem+json"
    assert response.getheader("Access-Control-Allow-Origin") == "*"


def exchange(proxy, request, header):
    data = f"{request} HTTP/1.1\r\nHost: a\r\n{header}\r\n\r\n".encode()
    with proxy.connect(data) as connection, HTTPResponse(connection) as response:
        response.begin()
        response.json = json.loads(response.read() or "null")
        return response


def play(proxy, number):
    """Win a deal a move at a time, with no retry. Returns the last status."""

    def answer(path, body=None):
        response = proxy.call(path, body)
        assert response.status == 200, response.text
        return response.json

    position = answer(f"/v1/deals/{number}")
    for move in answer("/v1/solve", {"deal": number, "time_limit_ms": 10_000})["moves"]:
        position = answer("/v1/apply", {"state": position["state"], "moves": [move]})
    return position["status"]


def kill(server):
    [worker] = server.workers()
    server.process.kill()
    os.kill(worker, signal.SIGKILL)


def test_no_game_fails_when_a_replica_is_killed(replica):
    with (
        running_server() as doomed,
        running_nginx([doomed.port, replica.port], NO_LIMITS) as proxy,
        ThreadPoolExecutor(6) as players,
    ):
        games = [players.submit(play, proxy, number) for number in range(1, 25)]
        next(as_completed(games))
        # Frozen for a moment first, so that it dies with requests in hand.
        os.kill(doomed.workers()[0], signal.SIGSTOP)
        wait(games, timeout=0.5)
        kill(doomed)

        assert [game.result() for game in games] == ["won"] * 24
        assert "/v1/apply" in doomed.log_file.read_text()
        assert f"{doomed.url}/v1/" in proxy.log_file.read_text()


def test_nginx_waits_longer_than_any_search_but_not_as_long_as_the_board():
    config = (CHECKOUT / "deploy" / "nginx.conf").read_text()
    timeouts = re.findall(r"proxy_(?:read|send)_timeout (\d+)s;", config)
    assert len(timeouts) == 2
    for seconds in map(int, timeouts):
        assert Settings().max_time_limit_ms / 1000 < seconds <= BOARD_TIMEOUT_S - 2


def test_a_frozen_replica_is_marked_down_and_the_other_answers(replica):
    edits = {"read_timeout 12s": "read_timeout 3s"}
    with socket.create_server(("127.0.0.1", 0)) as frozen:  # it is connected to, and never answers
        port = frozen.getsockname()[1]
        edits[f":{port} fail_timeout=5s"] = f":{port} fail_timeout=600s"
        with running_nginx([port, replica.port], edits) as proxy:
            assert [proxy.call("/v1/moves", {"deal": 1}).status for _ in range(6)] == [200] * 6
            assert proxy.log_file.read_text().count("upstream timed out") == 1


def test_a_client_that_names_no_host_is_served(replica):
    with (
        running_nginx([replica.port] * 2) as proxy,
        proxy.connect(b"GET /healthz HTTP/1.0\r\n\r\n") as connection,
    ):
        assert connection.recv(12) == b"HTTP/1.1 200"


@pytest.mark.parametrize("prefix", ["", "/games/kingcell"])
def test_everything_but_metrics_is_served(replica, prefix):
    with running_nginx([replica.port] * 2, prefix=prefix) as proxy:
        tour(proxy, skip=["/metrics"])
        for path in ("/metrics", "//metrics", "/%6detrics", "/v1/../metrics"):
            assert proxy.call(path).status == 403
        assert proxy.call("/docs/").getheader("Location") == "../docs"
        if prefix:
            assert proxy.call("").getheader("Location") == prefix + "/"


def test_a_client_over_the_rate_is_refused_and_others_are_not(replica):
    # So slow that the allowance can't grow back during the test.
    with running_nginx([replica.port] * 2, {"rate=50r/s": "rate=1r/m"}) as proxy:
        statuses = [proxy.call("/healthz").status for _ in range(110)]
        assert statuses[:101] == [200] * 101
        refused = proxy.call("/v1/moves", {"deal": 1})
        check_problem(refused, 429, "rate_limited")
        assert refused.getheader("Retry-After") == "1"
        assert proxy.call("/embed/kingcell-board.js").status == 200

        for method, address in [("GET", "127.0.0.2"), ("OPTIONS", "127.0.0.1")]:
            other = HTTPConnection("127.0.0.1", proxy.port, source_address=(address, 0))
            with closing(other):
                other.request(method, "/healthz")
                assert other.getresponse().status in (200, 204)


@contextmanager
def stalled_uploads(proxy, path, count):
    with ExitStack() as stack:
        for _ in range(count):
            client = stack.enter_context(socket.create_connection(("127.0.0.1", proxy.port)))
            client.sendall(
                f"POST {path} HTTP/1.1\r\nHost: a\r\nContent-Length: 99\r\n\r\n{{".encode()
            )
        yield


@pytest.mark.parametrize(
    ("held", "refused", "served"), [("solve", "hint", "convert"), ("apply", "convert", "rate")]
)
def test_a_client_may_have_four_searches_at_once(replica, held, refused, served):
    with running_nginx([replica.port] * 2) as proxy, stalled_uploads(proxy, f"/v1/{held}", 5):
        wait_until(lambda: "limiting connections" in proxy.log_file.read_text())
        check_problem(proxy.call(f"/v1/{refused}", {"deal": 1}), 429, "rate_limited")
        assert proxy.call(f"/v1/{served}", {"deal": 1}).status == 200
        assert proxy.call("/v1/moves", {"deal": 1}).status == 200


def test_slow_clients_never_reach_a_replica():
    require("nginx")
    with (
        running_server(KINGCELL_THREADS=3, KINGCELL_CLIENT_TIMEOUT_MS=60_000) as small,
        running_nginx([small.port] * 2) as proxy,
        stalled_uploads(proxy, "/v1/validate", 20),
    ):
        assert proxy.call("/v1/moves", {"deal": 1}).status == 200
        assert "/v1/validate" not in small.log_file.read_text()


def test_the_body_limit_is_the_services(replica):
    largest = '{"deal": 1}'.ljust(Settings().max_body_bytes)
    with running_nginx([replica.port] * 2) as proxy:
        assert proxy.call("/v1/moves", largest).status == 200
        check_problem(proxy.call("/v1/moves", largest + " "), 413, "too_large")


def test_with_no_replica_the_answer_is_busy():
    with running_nginx([free_port(), free_port()]) as proxy:
        check_problem(proxy.call("/v1/moves", {"deal": 1}), 503, "busy")
        check_problem(proxy.call("/embed/kingcell-board.js"), 503, "busy")
        preflight = exchange(proxy, "OPTIONS /v1/moves", "Access-Control-Request-Method: POST")
    assert (preflight.status, preflight.getheader("Access-Control-Allow-Origin")) == (204, "*")
    assert "Content-Type" in preflight.getheader("Access-Control-Allow-Headers")


def test_every_refusal_of_its_own_is_a_problem_that_a_browser_can_read():
    with running_nginx([free_port(), free_port()]) as proxy:
        for request, header, status, code in [
            ("GET /%zz", "A: a", 400, "bad_request"),
            ("GET /", "Cookie: " + "a" * 9000, 400, "bad_request"),
            ("GET /metrics", "A: a", 403, "bad_request"),
            ("TRACE /", "A: a", 405, "method_not_allowed"),
            ("GET /" + "a" * 9000, "A: a", 414, "bad_request"),
            ("POST /", "Transfer-Encoding: rot13", 501, "bad_request"),
        ]:
            check_problem(exchange(proxy, request, header), status, code)


def test_answers_are_compressed_for_a_proxy_in_front(replica):
    with running_nginx([replica.port] * 2) as proxy:
        response = proxy.call("/openapi.yaml", None, {"Accept-Encoding": "gzip", "Via": "1.1 cdn"})
    assert response.getheader("Content-Encoding") == "gzip"
