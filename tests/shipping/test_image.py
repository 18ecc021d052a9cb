"""The Dockerfile, built and run with buildah."""

import json
import os
import shutil
import subprocess
import sys
from typing import NamedTuple

import pytest

from tests.servers import free_port, running_server
from tests.shipping.pins import pins
from tests.shipping.tour import CHECKOUT, tour
from tests.tools import require, run, unavailable

pytestmark = pytest.mark.slow


class Image(NamedTuple):
    config: dict
    inside: tuple[str, ...]  # put before a command to run it in a container


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    require("buildah")
    require("debootstrap")
    if os.geteuid() != 0:
        unavailable("debootstrap needs root")
    folder = tmp_path_factory.mktemp("image")
    try:
        run("env", f"PYTHON={sys.executable}", CHECKOUT / "deploy" / "build-image", folder)
        buildah = ("env", f"CONTAINERS_STORAGE_CONF={folder}/storage.conf", "buildah")
        config = json.loads(run(*buildah, "inspect", "kingcell"))["Docker"]["config"]
        container = run(*buildah, "from", "--pull-never", "kingcell").strip()
        yield Image(config, (*buildah, "run", "--isolation", "chroot", container, "--"))
    finally:
        shutil.rmtree(folder)  # over a gigabyte, which pytest would keep


def serving(image, port=None):
    """The image's own command. It shares this machine's network, so it keeps to loopback."""
    command = (*image.inside, *image.config["Entrypoint"], *image.config["Cmd"])
    return running_server(port, (*command, "--host", "127.0.0.1", "--workers", "1"))


def test_it_serves_everything_with_the_compiled_solver(image):
    with serving(image) as server:
        assert server.call("/healthz").json["solver"] == "compiled"
        tour(server)


def test_the_health_check_tells_up_from_down(image):
    port = free_port()
    _, *command = (word.replace("8000", str(port)) for word in image.config["Healthcheck"]["Test"])
    check = [*image.inside, *command]
    assert subprocess.run(check, capture_output=True).returncode == 1
    with serving(image, port):
        assert subprocess.run(check, capture_output=True).returncode == 0


def test_it_runs_as_a_user_who_cannot_change_it(image):
    assert run(*image.inside, "id", "--user") == "65534\n"
    assert run(*image.inside, "find", "/opt/kingcell", "-writable") == ""


def test_it_has_no_compiler(image):
    programs = set(run(*image.inside, "ls", "/usr/bin", "/opt/kingcell/bin").split())
    assert "kingcell" in programs
    assert programs.isdisjoint({"cc", "gcc", "clang", "as", "ld", "pip"})


def test_its_packages_are_the_pinned_ones(image):
    listing = (
        "from importlib.metadata import distributions\n"
        "for one in distributions(): print(f'{one.name}=={one.version}')"
    )
    installed = run(*image.inside, "python", "-c", listing).splitlines()
    pinned = {f"{pin.name}{pin.specifier}" for pin in pins() if pin.name != "setuptools"}
    assert {line for line in installed if not line.startswith("kingcell==")} == pinned
