from pathlib import Path

from tests.web.node import run_in_node


def test_in_node():
    script = Path(__file__).with_name("logic.test.js")
    assert "." in run_in_node(script)
