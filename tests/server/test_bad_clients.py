"""Clients that misbehave, against a real worker. These prove the need for server/worker.py."""

import json
import re
import resource
import select
import socket
import struct
from contextlib import ExitStack, contextmanager
from http.client import HTTPResponse
from pathlib import Path

import pytest

from tests.servers import running_server, wait_until

POST = b"POST /v1/moves HTTP/1.1\r\nHost: x\r\n"
CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n"
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n"
LARGE_FILES = b"GET /docs/swagger-ui-bundle.js HTTP/1.1\r\nHost: x\r\n\r\n" * 20
MEMORY_CAP = 200 << 20

pytestmark = pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")


@pytest.fixture(scope="module")
def server():
    settings = {"KINGCELL_THREADS": 2, "KINGCELL_SEARCH_SLOTS": 1}
    with running_server(KINGCELL_CLIENT_TIMEOUT_MS=1000, **settings) as running:
        resource.prlimit(running.workers()[0], resource.RLIMIT_DATA, (MEMORY_CAP, MEMORY_CAP))
        yield running


@pytest.fixture(scope="module")
def patient():
    """Whatever held one of its threads would hold it for longer than a test waits."""
    settings = {"KINGCELL_THREADS": 2, "KINGCELL_SEARCH_SLOTS": 1}
    origins = {"KINGCELL_ALLOWED_ORIGINS": "https://a.example"}
    with running_server(KINGCELL_CLIENT_TIMEOUT_MS=60_000, **settings, **origins) as running:
        yield running


@pytest.fixture(autouse=True)
def nothing_is_held_afterwards(server):
    yield
    [worker] = server.workers()
    assert server.call("/healthz").status == 200
    wait_until(lambda: open_sockets(worker) == 1)  # the listener
    errors = [entry for entry in server.logs() if entry["level"] == "error"]
    assert [entry for entry in errors if entry.get("status") != 501] == []


@pytest.fixture
def send(server):
    with ExitStack() as stack:

        def connect_and_send(data, to=server):
            return stack.enter_context(to.connect(data))

        yield connect_and_send


def open_sockets(pid):
    # The first three are the standard streams.
    descriptors = [path for path in Path(f"/proc/{pid}/fd").iterdir() if int(path.name) > 2]
    return sum(path.is_socket() for path in descriptors)


def answer(connection, origin="*"):
    """The status, and the code if it is a problem."""
    with HTTPResponse(connection) as response:
        response.begin()
        assert response.getheader("Access-Control-Allow-Origin") == origin
        assert response.getheader("X-Request-ID")
        assert response.getheader("Date")
        return response.status, json.loads(response.read()).get("code")


def sized(body, head=POST):
    return head + b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def chunks(*parts):
    return CHUNKED + b"".join(b"%x\r\n%s\r\n" % (len(part), part) for part in parts)


REQUESTS = {
    "chunked": (chunks(b'{"deal"', b": 1}", b""), 200, None),
    "in tiny chunks": (chunks(b'{"deal": 1}', *[b" "] * 50_000, b""), 200, None),
    "oversized": (sized(b" " * 8_000_000), 413, "too_large"),
    "oversized and chunked": (chunks(b'{"deal": 1}', *[b" " * 65536] * 64), 413, "too_large"),
    "claims to be huge": (POST + b"Content-Length: 99999999999999\r\n\r\n", 413, "too_large"),
    "nested": (sized(b"[" * 1_000_000), 400, "malformed_json"),
    "wide": (sized(b'{"state": {"columns": [%s{}]}}' % (b"{}," * 340_000)), 400, "malformed_json"),
    "huge number": (sized(b'{"deal": %s}' % (b"9" * 1_000_000)), 400, "malformed_json"),
    "bad chunk": (CHUNKED + b"zz\r\n", 400, "malformed_json"),
    "bad length": (POST + b"Content-Length: -1\r\n\r\n", 400, "bad_request"),
    "not HTTP": (b"\x00\xff<b>\r\n\r\n", 400, "bad_request"),
    "raw bytes in a query": (b"GET /v1/games?\xff HTTP/1.1\r\nHost: x\r\n\r\n", 400, "bad_request"),
    "wants a WebSocket": (
        HEALTH + b"Connection: upgrade\r\nUpgrade: websocket\r\n\r\n",
        400,
        "bad_request",
    ),
    "bad host": (b"GET / HTTP/1.1\r\nHost: a..b\r\n\r\n", 400, "bad_request"),
    "no host": (b"GET /healthz HTTP/1.1\r\n\r\n", 400, "bad_request"),
    "no host in HTTP/1.0": (b"GET /healthz HTTP/1.0\r\n\r\n", 200, None),
    "after line breaks": (b"\r\n\r\n" + HEALTH + b"\r\n", 200, None),
    "endless line breaks": (b"\r\n" * 100_000, 400, "bad_request"),
    "long URL": (b"GET /%s HTTP/1.1\r\n\r\n" % (b"a" * 9000), 414, "bad_request"),
    "long cookie": (HEALTH + b"Cookie: %s\r\n\r\n" % (b"a" * 8300), 200, None),
    "longest header": ((HEALTH + b"X: ").ljust((64 << 10) - 4, b"a") + b"\r\n\r\n", 200, None),
    "long header": (POST + b"X: %s\r\n\r\n" % (b"a" * 66_000), 431, "bad_request"),
    "many headers": (HEALTH + b"X: a\r\n" * 100 + b"\r\n", 431, "bad_request"),
    "endless headers": (POST + b"X: %s\r\n" % (b"a" * 8000) * 20, 431, "bad_request"),
    "bare line feeds": (b"GET / HTTP/1.1\nHost: x\n\n", 400, "bad_request"),
    "endless chunk notes": (CHUNKED + b"1;%s\r\n \r\n" % (b"a" * 4000) * 999, 413, "too_large"),
    "odd expectation": (POST + b"Expect: a-miracle\r\n\r\n", 417, "bad_request"),
    "odd transfer coding": (POST + b"Transfer-Encoding: rot13\r\n\r\n", 501, "bad_request"),
    "stalls in its headers": (POST, 408, "request_timeout"),
    "stalls in its body": (sized(b'{"deal": 1}')[:-1], 408, "request_timeout"),
    "stalls in a large body": (sized(b" " * 100_000)[:-1], 408, "request_timeout"),
    "stalls between chunks": (chunks(b"{"), 408, "request_timeout"),
}


@pytest.mark.parametrize("name", REQUESTS)
def test_it_gets_a_clear_answer(send, name):
    request, status, code = REQUESTS[name]
    assert answer(send(request)) == (status, code)


@pytest.mark.parametrize("request_", [sized(b'{"deal": 1} ')[:-1], chunks(b'{"deal": 1}')])
def test_a_truncated_body_is_refused_though_it_reads_as_json(send, request_):
    connection = send(request_)
    connection.shutdown(socket.SHUT_WR)
    assert answer(connection) == (400, "malformed_json")


def test_trickling_does_not_extend_the_time(send):
    connection = send(POST + b"Content-Length: 600\r\n\r\n")
    while not select.select([connection], [], [], 0.1)[0]:
        connection.sendall(b" ")
    assert answer(connection) == (408, "request_timeout")


@pytest.mark.parametrize(
    "request_",
    [
        sized(b'{"deal": 1}'),
        sized(b'{"deal": 1}'.ljust(100_000)),
        chunks(b'{"deal"', b"\r\n\r\n: 1", b"0\r\n\r\n}", b""),
        chunks(b'{"deal": 1}') + b"0;last\r\nChecksum: 1\r\n\r\n",
    ],
    ids=["small", "large", "chunked", "with a trailer"],
)
def test_requests_that_stall_at_any_byte_hold_no_thread(patient, send, request_):
    stalled = {cut: send(request_[:cut], patient) for cut in range(len(request_))[-120:]}
    assert patient.call("/healthz").status == 200
    for cut, connection in stalled.items():
        connection.sendall(request_[cut:])
        assert answer(connection, origin=None) == (200, None)


def test_a_client_that_waits_to_be_asked_is_asked_once_and_holds_no_thread(patient, send):
    request = sized(b'{"deal": 1}', POST + b"Expect: 100-continue\r\n")
    waiting = [send(request[:-11], patient) for _ in range(5)]
    assert {connection.recv(99) for connection in waiting} == {b"HTTP/1.1 100 Continue\r\n\r\n"}
    for connection in waiting:
        connection.sendall(request[-11:])
        assert connection.recv(12) == b"HTTP/1.1 200"


def test_clients_that_do_not_read_hold_no_thread(patient, send):
    for _ in range(5):
        send(LARGE_FILES, patient).recv(1)
    assert patient.call("/healthz").status == 200


def resident_mb(pid, kind):
    return int(re.findall(rf"{kind}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[0]) / 1024


@contextmanager
def stalled_clients(request, count):
    """Gives their connections, and then checks that they took no more than the manual's memory."""
    with running_server(KINGCELL_CLIENT_TIMEOUT_MS=60_000) as server, ExitStack() as stack:
        [worker] = server.workers()
        before = resident_mb(worker, "VmRSS")
        yield [stack.enter_context(server.connect(request)) for _ in range(count)]
        assert server.call("/v1/moves", {"deal": 1}).status == 200
        assert resident_mb(worker, "VmHWM") - before < 50 + 16 * 3


def test_clients_that_stall_in_sending_take_no_more_memory_than_the_manual_says():
    size, count = 1_000_000, 400
    most_held = (24 << 20) // size
    with stalled_clients(sized(b" " * size)[:-1], count) as clients:

        def answered():
            return select.select(clients, [], [], 0)[0]

        # Which ones are held is left to chance: a refusal makes room for whichever is read next.
        wait_until(lambda: len(answered()) >= count - most_held)
        assert {client.recv(12) for client in answered()} == {b"HTTP/1.1 503"}


@pytest.mark.slow
def test_clients_that_stall_in_reading_take_no_more_memory_than_the_manual_says():
    with stalled_clients(LARGE_FILES, 200) as clients:
        assert {client.recv(12) for client in clients} == {b"HTTP/1.1 200"}


@pytest.mark.parametrize("origin", ["https://a.example", None])
def test_only_an_allowed_origin_can_read_a_refusal_from_before_the_app(patient, send, origin):
    sent = f"Origin: {origin or 'https://b.example'}\r\nExpect: a-miracle\r\n\r\n"
    assert answer(send(POST + sent.encode(), patient), origin) == (417, "bad_request")


@pytest.mark.parametrize("size", [100, 5000, 20_000])  # gunicorn reads ahead only of small ones
def test_pipelined_requests_are_all_answered(send, size):
    request = sized(b'{"deal": 1}'.ljust(size))
    connection = send(request * 9 + HEALTH + b"Connection: close\r\n\r\n")
    with connection.makefile("rb") as answers:
        assert answers.read().count(b"HTTP/1.1 200 OK") == 10


def test_an_unneeded_body_that_stalls_gets_one_answer(send):
    connection = send(HEALTH + b"Content-Length: 50000\r\n\r\n")
    with connection.makefile("rb") as answers:
        assert re.findall(rb"HTTP/1.1 (\d+)", answers.read()) == [b"200"]


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        (sized(b'{"deal": 1}') + b"\r\n", b"200"),
        (CHUNKED.replace(b"moves", b"nowhere") + b"zz\r\n", b"404"),
        (CHUNKED.replace(b"moves", b"nowhere") + b"1\r\n{xx0\r\n\r\n", b"404"),
    ],
    ids=["a stray line break", "a bad chunk size", "a bad end of a chunk"],
)
def test_one_request_gets_one_answer(send, request_, status):
    with send(request_).makefile("rb") as answers:
        assert re.findall(rb"HTTP/1.1 (\d+)", answers.read()) == [status]


@pytest.mark.parametrize("rest", [b"Host: x\r\nBad Name: 1\r\n\r\n", b"\r\n", b"Host: x\r\n"])
def test_a_refused_head_request_gets_no_body(send, rest):
    with send(b"HEAD /healthz HTTP/1.1\r\n" + rest).makefile("rb") as answers:
        head, body = answers.read().split(b"\r\n\r\n")
    assert (head[:10], body) == (b"HTTP/1.1 4", b"")


@pytest.mark.parametrize("request_", [b"", HEALTH + b"Connection: close\r\n\r\n"])
def test_connections_left_open_hold_up_nobody(server, send, request_):
    # At gunicorn's own 2 to 5 s for each, these would outlast the caller's patience.
    for _ in range(100):
        send(request_)
    assert server.call("/healthz").status == 200


@pytest.mark.parametrize("request_", [b"", POST, chunks(b"{"), sized(b'{"deal": 1}')])
def test_clients_that_vanish_leave_nothing(server, send, request_):
    for _ in range(10):
        connection = send(request_)
        connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))  # reset
        connection.close()
    assert server.call("/v1/moves", {"deal": 1}).status == 200


def test_clients_that_never_read_are_dropped(server, send):
    for _ in range(2):
        send(LARGE_FILES).recv(1, socket.MSG_PEEK)
    wait_until(lambda: open_sockets(server.workers()[0]) == 1)
