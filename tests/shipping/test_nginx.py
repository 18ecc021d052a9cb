"""deploy/nginx.conf, under real nginx, in front of real replicas."""

import json
import os
import re
import signal
import socket
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor, as_completed, wait
from contextlib import closing, contextmanager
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
NO_LIMITS = {"burst=100": "burst=1000000"}


@dataclass
class Proxy(Server):
    prefix: str = ""

    def call(self, path, body=None, headers=None):
        return super().call(self.prefix + path, body, headers)


@contextmanager
def running_nginx(ports, edits=(), prefix=""):
    """The shipped file, on free ports of loopback, and with the edits made."""
    nginx, port = require("nginx"), free_port()
    edits = {
        "listen 8080": f"listen 127.0.0.1:{port}",
        ":8001 ": f":{ports[0]} ",
        ":8002 ": f":{ports[1]} ",
        "location / {": f"location {prefix}/ {{",
        **dict(edits),
    }
    config = (CHECKOUT / "deploy" / "nginx.conf").read_text()
    for old, new in edits.items():
        assert config.count(old) == 1, old
        config = config.replace(old, new)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "nginx.conf").write_text(config)
        Path(folder).chmod(0o755)  # as mkdir would make it, so that root's workers can enter
        log, pid = Path(folder, "kingcell-error.log"), Path(folder, "kingcell.pid")
        command = [nginx, "-p", folder, "-c", Path(folder, "nginx.conf"), "-g", "daemon off;"]
        with subprocess.Popen(command) as process:
            try:
                wait_until(lambda: process.poll() is not None or pid.exists())
                assert process.poll() is None, log.read_text()
                yield Proxy(port, process, log, prefix)
            finally:
                process.terminate()


@pytest.fixture(scope="module")
def replica():
    require("nginx")
    with running_server(KINGCELL_TRUSTED_PROXIES=1) as server:
        yield server


def check_problem(response, status, code):
    assert (response.status, response.json["status"], response.json["code"]) == (
        status,
        status,
        code,
    )
    assert bool(response.getheader("Retry-After")) is (status in (429, 503))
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


def test_it_touches_no_file_of_the_systems_nginx(replica):
    built_with = subprocess.run([require("nginx"), "-V"], capture_output=True, text=True).stderr
    paths = [Path(path) for path in re.findall(r"--[\w-]+-path=(/\S+)", built_with)]
    assert paths

    def owners_and_times():
        return {
            path: (path.stat().st_uid, path.stat().st_ctime_ns) for path in paths if path.exists()
        }

    before = owners_and_times()
    with running_nginx([replica.port] * 2) as proxy:
        assert proxy.call("/v1/moves", '{"deal": 1}'.ljust(100_000)).status == 200  # spills to disk
        assert owners_and_times() == before


def test_the_service_learns_the_client_and_knows_its_own_page():
    require("nginx")
    settings = {"KINGCELL_TRUSTED_PROXIES": 1, "KINGCELL_ALLOWED_ORIGINS": "https://a.example"}
    with running_server(**settings) as server, running_nginx([server.port] * 2) as proxy:
        client = HTTPConnection("127.0.0.1", proxy.port, source_address=("127.0.0.2", 0))
        with closing(client):
            headers = {"Origin": proxy.url, "X-Forwarded-For": "192.0.2.1", "Cookie": "a" * 8300}
            client.request("GET", "/v1/games", headers=headers)
            assert client.getresponse().status == 200
        [entry] = wait_until(lambda: [e for e in server.logs() if e.get("path") == "/v1/games"])
        assert entry["client"] == "127.0.0.2"
        assert proxy.call("/v1/games", None, {"Origin": "https://b.example"}).status == 403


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
def test_everything_is_served(replica, prefix):
    with running_nginx([replica.port] * 2, prefix=prefix) as proxy:
        tour(proxy)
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

        for method, address in [("GET", "127.0.0.2"), ("OPTIONS", "127.0.0.1")]:
            other = HTTPConnection("127.0.0.1", proxy.port, source_address=(address, 0))
            with closing(other):
                other.request(method, "/healthz")
                assert other.getresponse().status in (200, 204)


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
            ("GET /", "Cookie: " + "a" * 66_000, 400, "bad_request"),
            ("TRACE /", "A: a", 405, "method_not_allowed"),
            ("GET /" + "a" * 66_000, "A: a", 414, "bad_request"),
            ("POST /", "Transfer-Encoding: rot13", 501, "bad_request"),
        ]:
            check_problem(exchange(proxy, request, header), status, code)


def test_answers_are_compressed_for_a_proxy_in_front(replica):
    with running_nginx([replica.port] * 2) as proxy:
        response = proxy.call("/openapi.yaml", None, {"Accept-Encoding": "gzip", "Via": "1.1 cdn"})
    assert response.getheader("Content-Encoding") == "gzip"
