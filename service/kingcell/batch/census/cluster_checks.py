"""Checking that a Dask cluster can run a census, so that what is wrong with it gets named."""

import asyncio
from collections.abc import Callable
from importlib.metadata import PackageNotFoundError, version
from typing import Any

from distributed import Client, Security
from distributed.comm.addressing import resolve_address
from distributed.comm.core import connect
from distributed.core import send_recv

from kingcell.solver.kernel import COMPILED

_SECONDS_TO_CONNECT = 2
_SECONDS_TO_GREET = 5  # a scheduler greets a new connection at once, but a web server waits


class ClusterError(Exception):
    """What is wrong with the cluster, in words for its user."""


def check_scheduler(address: str) -> None:
    """Raise ClusterError unless the address is of a scheduler with our version of Dask.

    A Client would fail too, but slowly, and would then hang for a minute as Python exits.
    """
    resolve_address(address)
    versions = asyncio.run(_versions_at(address))
    if versions is not None:
        _check_version("The scheduler", "distributed", versions["packages"].get("distributed"))


async def _versions_at(address: str) -> Any:
    """The scheduler's versions, or None if nothing listens yet: a Client will wait for it."""
    connecting = connect(address, _SECONDS_TO_CONNECT, **Security().get_connection_args("client"))
    try:
        comm = await asyncio.wait_for(connecting, _SECONDS_TO_GREET)
    except Exception as error:
        if "Timed out trying to connect" in str(error):
            return None
        raise ClusterError(
            "What listens there is not a Dask scheduler. Give the address that `dask scheduler` "
            "prints, which has port 8786 by default, and not that of its dashboard."
        ) from None
    try:
        return await send_recv(comm, op="versions")
    finally:
        await comm.close()


class Workers:
    """Keeps track of a cluster's workers, and checks each one as it joins."""

    def __init__(self, client: Client, notify: Callable[[str], None]) -> None:
        self._client = client
        self._notify = notify
        self._checked: set[str] = set()
        self._is_waiting = False
        try:
            found = client.run_on_scheduler(version, "kingcell")
        except PackageNotFoundError:
            found = None
        _check_version("The scheduler", "kingcell", found)

    def count_threads(self) -> int:
        threads: dict[str, int] = self._client.nthreads()
        if new := sorted(threads.keys() - self._checked):
            self._check(new)
        self._checked = set(threads)
        if not threads and not self._is_waiting:
            self._notify("The cluster has no workers. Waiting for one to join.")
        self._is_waiting = not threads
        return sum(threads.values())

    def _check(self, workers: list[str]) -> None:
        for package in ("distributed", "kingcell"):
            for worker, found in self._ask(workers, version, package).items():
                _check_version(f"Worker {worker}", package, found if type(found) is str else None)
        if slow := [name for name, fast in self._ask(workers, _is_compiled).items() if not fast]:
            others = f", as on {len(slow) - 1} more" if slow[1:] else ""
            self._notify(
                f"The solver is interpreted on worker {slow[0]}{others}, so it is many times "
                "slower. Install kingcell there with a C compiler."
            )

    def _ask(self, workers: list[str], function: Callable[..., Any], *args: str) -> dict[str, Any]:
        """What the function returns or raises on each worker, but for those that have died."""
        answers = self._client.run(function, *args, workers=workers, on_error="return")
        return {name: answer for name, answer in answers.items() if not isinstance(answer, OSError)}


def _is_compiled() -> bool:
    return COMPILED


def _check_version(who: str, package: str, found: str | None) -> None:
    if found != (ours := version(package)):
        theirs = f"{package} {found}" if found else f"no {package}"
        raise ClusterError(
            f"{who} has {theirs}, but this command has {ours}. Install the same version everywhere."
        )
