"""How many CPUs this process can really use. `os.cpu_count` gives the host's, in a container."""

import math
import os
from pathlib import Path

from kingcell.batch.cgroups import cgroup_limits


def available_cpus(root: Path = Path("/")) -> int:
    """The CPUs that it may run on, or its tightest cgroup quota, rounded up, if that is less."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    quotas = [
        *cgroup_limits("cpu", "cpu.max", root=root),  # version 2
        *cgroup_limits("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us", root=root),  # version 1
    ]
    return min([allowed or 1, *(math.ceil(quota / period) for quota, period in quotas)])
