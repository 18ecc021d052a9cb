import pytest

from tests.web.page.visitor import Visitor


@pytest.fixture
def arrive(tabs, server):
    """Open the page for the first time, or in a new tab beside another visitor's."""

    def open_page(address="?deal=1", beside=None, **options):
        visitor = tabs.open_beside(beside) if beside else tabs.open(Visitor, **options)
        visitor.page.goto(address if "://" in address else f"{server.url}/{address}")
        return visitor

    return open_page


@pytest.fixture
def visitor(arrive):
    """Someone who has deal 1 on the board."""
    return arrive().wait()
