"""What the board works out with no browser."""

from pathlib import Path

from tests.web.node import run_in_node


def test_in_node():
    assert "." in run_in_node(Path(__file__).with_name("board.test.js"))
