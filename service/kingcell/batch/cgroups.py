"""The limits that Linux's control groups put on this process, as a container's do."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath


def cgroup_limits(controller: str, *files: str, root: Path) -> Iterator[list[int]]:
    """The numbers in these files, for each cgroup that sets them. Other systems have none."""
    for folder in _folders(controller, root):
        with suppress(OSError, ValueError):  # there is no such file, or it says "max"
            words = " ".join((folder / name).read_text(encoding="utf-8") for name in files).split()
            if (numbers := list(map(int, words))) and min(numbers) > 0:
                yield numbers


def _folders(controller: str, root: Path) -> Iterator[Path]:
    """The folders of this process's cgroups and of their ancestors, whose limits apply too."""
    with suppress(OSError):
        for line in (root / "proc/self/cgroup").read_text(encoding="utf-8").splitlines():
            _, controllers, name = line.split(":", 2)
            # Version 1 mounts each controller apart. Version 2 has one tree, and names none.
            if not controllers or controller in controllers.split(","):
                path = PurePosixPath(name.lstrip("/"))
                mount = root / "sys/fs/cgroup" / (controller if controllers else "")
                yield from (mount / ancestor for ancestor in (path, *path.parents))
