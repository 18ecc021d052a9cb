"""How much memory this process can really use. `os.sysconf` gives the host's, in a container."""

import os
from pathlib import Path

from kingcell.batch.cgroups import cgroup_limits


def available_memory_mb(root: Path = Path("/")) -> int:
    """The machine's memory, or the process's tightest cgroup limit if that is less."""
    limits = [
        os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"),
        *(size for [size] in cgroup_limits("memory", "memory.max", root=root)),  # version 2
        *(size for [size] in cgroup_limits("memory", "memory.limit_in_bytes", root=root)),
    ]
    return min(limits) >> 20
