import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.shipping.pins import pins
from tests.shipping.tour import CHECKOUT

PYPROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
TO_RUN = [Requirement(text) for text in PYPROJECT["project"]["dependencies"]]
TO_BUILD = [Requirement(text) for text in PYPROJECT["build-system"]["requires"]]


@pytest.mark.parametrize("wanted", TO_RUN + TO_BUILD, ids=lambda wanted: wanted.name)
def test_each_requirement_is_pinned_within_its_range(wanted):
    [pin] = (pin for pin in pins() if canonicalize_name(pin.name) == canonicalize_name(wanted.name))
    [exact] = pin.specifier
    assert exact.operator == "=="
    assert exact.version in wanted.specifier
    assert pin.marker == wanted.marker


def test_gunicorn_is_installed_everywhere_but_on_windows():
    [gunicorn] = (wanted for wanted in TO_RUN if wanted.name == "gunicorn")
    systems = ["linux", "darwin", "win32"]
    assert [s for s in systems if gunicorn.marker.evaluate({"sys_platform": s})] == systems[:2]
