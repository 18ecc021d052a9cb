from pathlib import Path

from tests.tools import require, run


def test_in_node():
    script = Path(__file__).with_name("logic.test.js")
    assert "." in run(require("node"), "--test-reporter=dot", script)
