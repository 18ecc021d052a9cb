import pytest

from kingcell.api import logs
from tests.api.calls import new_client
from tests.servers import running_server


@pytest.fixture(autouse=True)
def quiet_request_log(monkeypatch):
    """Its timer would write between tests, where pytest doesn't capture."""
    monkeypatch.setattr(logs.REQUESTS, "add", lambda *_: None)


@pytest.fixture(scope="session")
def client():
    return new_client()


@pytest.fixture(scope="package")
def server():
    with running_server(KINGCELL_WORKERS=2) as running:
        yield running
