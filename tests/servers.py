"""The real server, under gunicorn, for tests and benchmarks."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path

SERVE = (sys.executable, "-c", "from kingcell.cli import main; main()", "serve")
PATIENCE_S = 60
WITH_METRICS = {"KINGCELL_METRICS_TOKEN": "scraper"}


@dataclass
class Server:
    port: int
    process: subprocess.Popen
    log_file: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def call(self, path, body=None, headers=None):
        """GET, or POST if there is a body. The response gains `body`, `text` and maybe `json`."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_S)
        try:
            content = json.dumps(body) if isinstance(body, dict) else body
            connection.request("GET" if body is None else "POST", path, content, headers or {})
            response = connection.getresponse()
            response.body = response.read()
        finally:
            connection.close()
        response.text = response.body.decode(errors="replace")
        if "json" in response.getheader("Content-Type", ""):
            response.json = json.loads(response.text)
        return response

    def metrics(self):
        """Those of a server that was started `WITH_METRICS`."""
        return self.call("/metrics", headers={"Authorization": "Bearer scraper"}).text

    def logs(self):
        return [json.loads(line) for line in self.log_file.read_text().split("\n")[:-1]]

    def workers(self):
        """Their process ids, oldest first."""
        return [int(text.split()[-1]) for text in wait_until(lambda: self.said("Booting worker"))]

    def said(self, words):
        """The server's own messages that have these words."""
        return [entry["message"] for entry in self.logs() if words in entry.get("message", "")]

    def connect(self, data=b""):
        """A bare connection, on which `data` has been sent."""
        connection = socket.create_connection(("127.0.0.1", self.port), PATIENCE_S)
        connection.sendall(data)
        return connection


def after_python(script):
    """The command to serve after a Python script, which may replace parts of the package."""
    return (sys.executable, "-c", f"{script}\n{SERVE[2]}", "serve")


def in_shell(script):
    """The command to serve after a shell's script, such as a `ulimit`."""
    return ("sh", "-c", f'{script}; exec "$@"', "sh", *SERVE)


def free_port():
    """A port that no other test can be given for a minute, though a server can listen on it.

    A connection that we close first leaves the port in TIME_WAIT, and so out of the system's pool.
    """
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        socket.create_connection(listener.getsockname()),
    ):
        listener.accept()[0].close()
        return listener.getsockname()[1]


def wait_until(condition):
    """The condition's first true value."""
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, "Gave up waiting."
        time.sleep(0.02)
    return result


@contextmanager
def running_server(port=None, command=SERVE, **environment):
    """Start a server, with one worker unless KINGCELL_WORKERS is given, and stop it afterwards."""
    port = port or free_port()
    inherited = {key: text for key, text in os.environ.items() if not key.startswith("KINGCELL_")}
    chosen = {key: str(value) for key, value in environment.items()}
    with tempfile.TemporaryDirectory() as folder:
        log_file = Path(folder) / "log"
        with log_file.open("ab") as log:
            process = subprocess.Popen(
                [*command, "--port", str(port)],
                env=inherited | {"KINGCELL_WORKERS": "1"} | chosen,
                stdout=log,
                stderr=log,
            )
        server = Server(port, process, log_file)
        try:
            wait_until(lambda: _is_up(server))
            yield server
        finally:
            process.terminate()
            process.wait(PATIENCE_S)


def _is_up(server):
    assert server.process.poll() is None, server.log_file.read_text()
    with suppress(OSError, HTTPException):
        return server.call("/healthz").status == 200
    return False
