from packaging.requirements import Requirement

from tests.shipping.tour import CHECKOUT


def pins():
    """The exact versions in requirements.txt."""
    lines = (CHECKOUT / "requirements.txt").read_text().splitlines()
    return [Requirement(text) for line in lines if (text := line.partition("#")[0].strip())]
