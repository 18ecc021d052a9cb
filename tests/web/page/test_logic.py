from pathlib import Path

import pytest

from tests.web.node import run_in_node


@pytest.mark.parametrize("script", ["logic.test.js", "store.test.js"])
def test_in_node(script):
    assert "." in run_in_node(Path(__file__).with_name(script))
