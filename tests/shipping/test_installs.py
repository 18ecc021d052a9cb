"""Each way to install gives the whole service, in a clean environment outside the checkout."""

import os
import shlex
import shutil
import sys
import sysconfig
import tarfile
import venv
import zipfile

import pytest
from packaging.utils import parse_wheel_filename

from tests.servers import running_server, wait_until
from tests.shipping.tour import CHECKOUT, tour
from tests.tools import require, run

pytestmark = pytest.mark.slow

PIP = (sys.executable, "-m", "pip")


@pytest.fixture(scope="module")
def offline(tmp_path_factory):
    """Options that make pip take every dependency from one download."""
    wheels = tmp_path_factory.mktemp("wheels")
    run(*PIP, "download", "--dest", wheels, "-r", CHECKOUT / "requirements.txt")
    return "--no-index", "--find-links", wheels, "--no-cache-dir"


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The work tree, less what git ignores, as a new repository that builds are free to litter."""
    git = require("git")
    copy = tmp_path_factory.mktemp("repository")
    names = run(git, "-C", CHECKOUT, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    for name in names.split("\0"):
        if (CHECKOUT / name).is_file():
            (copy / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, copy / name)
    run(git, "-C", copy, "init")
    run(git, "-C", copy, "add", "--all")
    run(git, "-C", copy, "-c", "user.name=Test", "-c", "user.email=", "commit", "--message=Copy")
    return copy


@pytest.fixture(scope="module")
def sdist(repository, tmp_path_factory):
    source = shutil.copytree(repository, tmp_path_factory.mktemp("sdist") / "source")
    run(sys.executable, "-m", "build", "--sdist", "--no-isolation", source)
    [archive] = (source / "dist").iterdir()
    return archive


@pytest.fixture
def installed(offline, tmp_path, monkeypatch):
    """Install a source into a new environment, and start the service from there."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)

    def install_and_serve(source):
        venv.create("venv")
        run(*PIP, "--python", "venv/bin/python", "install", "--no-compile", *offline, source)
        return running_server(command=(tmp_path / "venv/bin/kingcell", "serve"))

    return install_and_serve


@pytest.fixture
def wheel_of(offline, tmp_path):
    def build(source):
        run(*PIP, "wheel", *offline, "--no-deps", "--wheel-dir", tmp_path / "dist", source)
        [wheel] = (tmp_path / "dist").iterdir()
        return wheel

    return build


@pytest.fixture
def watch_compiler(tmp_path, monkeypatch):
    """Put a script before the compiler. Gives a file that lists the C files it was asked for."""

    def watch(fails_on_the_first=False):
        script, log = tmp_path / "cc", tmp_path / "compiled"
        on_each = f'[ "$(wc -l < {log})" -gt 1 ] || exit 1' if fails_on_the_first else ""
        script.write_text(
            "#!/bin/sh\n"
            f'for word; do case $word in *.c) echo "$word" >> {log}; {on_each}\nesac; done\n'
            f'exec {os.environ.get("CC", "gcc")} "$@"\n'
        )
        script.chmod(0o755)
        monkeypatch.setenv("CC", str(script))
        return log

    return watch


def platforms_and_kernels(wheel):
    """The platforms that a wheel's name claims, and how many compiled files it holds."""
    *_, tags = parse_wheel_filename(wheel.name)
    with zipfile.ZipFile(wheel) as archive:
        compiled = [name for name in archive.namelist() if name.endswith(".so")]
    return [tag.platform for tag in tags], len(compiled)


def check_whole_and_compiled(server):
    assert server.call("/healthz").json["solver"] == "compiled"
    tour(server)


def check_interpreted_and_says_so(server):
    assert server.call("/healthz").json["solver"] == "interpreted"
    wait_until(lambda: "interpreted" in server.log_file.read_text())
    for goal in ("any", "shortest"):  # which use different parts of the kernel
        request = {"deal": 1, "goal": goal, "max_positions": 1000, "time_limit_ms": 10_000}
        moves = server.call("/v1/solve", request).json["moves"]
        assert server.call("/v1/apply", {"deal": 1, "moves": moves}).json["status"] == "won"


def test_pip_install_of_the_folder_compiles_once(installed, repository, watch_compiler):
    compiled = watch_compiler()
    with installed(repository) as server:
        check_whole_and_compiled(server)
    assert len(compiled.read_text().splitlines()) == 1


def test_the_first_make_serve_names_its_steps_and_uses_the_pinned_cython(
    offline, repository, tmp_path, monkeypatch
):
    clone = tmp_path / "clone"
    run("git", "clone", repository, clone)
    monkeypatch.delenv("MAKEFLAGS", raising=False)  # of the make that runs the tests
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(offline[offline.index("--find-links") + 1]))
    make = (require("make"), f"--directory={clone}", f"PYTHON={sys.executable}")
    assert "Installing" in run(*make, ".venv/runtime")

    # pip now has nowhere to get any Cython but the pinned one that it has just installed.
    monkeypatch.setenv("PIP_FIND_LINKS", str(tmp_path))
    assert "Compiling the solver" in run(*make, ".venv/kernel")
    serve = ("sh", "-c", f'exec {shlex.join(make)} serve ARGS="$*"', "sh")
    with running_server(command=serve) as server:
        assert server.call("/healthz").json["solver"] == "compiled"
        assert "Compiling" not in server.log_file.read_text()


def test_git_url(installed, repository):
    with installed(f"git+{repository.as_uri()}") as server:
        check_whole_and_compiled(server)


def test_the_sdist_builds_a_wheel_that_needs_no_compiler(installed, sdist, wheel_of, monkeypatch):
    """pip installs an sdist by these same two steps, so one compile tests both files."""
    wheel = wheel_of(sdist)
    this_platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
    assert platforms_and_kernels(wheel) == ([this_platform], 1)
    monkeypatch.setenv("CC", "no-such-compiler")
    with installed(wheel) as server:
        check_whole_and_compiled(server)


def test_the_sdist_holds_sources_alone(sdist):
    with tarfile.open(sdist) as archive:
        assert [name for name in archive.getnames() if name.endswith((".c", ".so", ".pyc"))] == []


def test_with_no_compiler_the_wheel_and_the_server_say_so(installed, sdist, wheel_of, monkeypatch):
    monkeypatch.setenv("CC", "no-such-compiler")
    wheel = wheel_of(sdist)
    assert platforms_and_kernels(wheel) == (["any"], 0)
    with installed(wheel) as server:
        check_interpreted_and_says_so(server)


def test_a_compiler_that_fails_on_one_file_leaves_nothing_compiled(
    installed, repository, wheel_of, watch_compiler, tmp_path
):
    """Not even the kernel that an earlier build left in the same folder."""
    if not (repository / "build").exists():  # another test may have built there already
        wheel_of(repository).unlink()
    assert list(repository.glob("build/**/*.so"))
    source = shutil.copytree(repository, tmp_path / "source")
    for types in source.glob("service/**/*.pxd"):
        types.touch()  # so that the earlier build is out of date

    compiled = watch_compiler(fails_on_the_first=True)
    wheel = wheel_of(source)
    assert compiled.read_text()
    assert platforms_and_kernels(wheel) == (["any"], 0)
    with installed(wheel) as server:
        check_interpreted_and_says_so(server)
