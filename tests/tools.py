"""Outside programs that some tests need."""

import os
import shutil
import subprocess

import pytest


def unavailable(reason):
    """Skip the test, saying why. CI installs everything, so there it fails instead."""
    if os.environ.get("CI", "").lower() in ("true", "1"):
        pytest.fail(f"{reason}, and CI may not skip this test.", pytrace=False)
    pytest.skip(reason)


def require(*names):
    """The path of the first of these programs that is installed."""
    # Debian keeps servers in sbin, which is on the PATH of root alone.
    path = os.pathsep.join([*os.get_exec_path(), "/usr/sbin"])
    for name in names:
        if found := shutil.which(name, path=path):
            return found
    return unavailable(f"{names[0]} is not installed")


def run(*command, stdin=""):
    """What the command prints. If it fails, so does the test, with all that it printed."""
    done = subprocess.run(command, input=stdin, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
