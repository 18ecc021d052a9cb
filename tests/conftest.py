from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from kingcell.batch.cpus import available_cpus

pytest.register_assert_rewrite("tests.shipping.tour")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[*HealthCheck]
)
settings.load_profile("seeded")

TESTS = Path(__file__).parent
LONGEST_FIRST = ["web", "api", "server", "solver", "batch", "cli", "coach"]
MOST_WORKERS = 8  # each may run a browser and a server


def pytest_xdist_auto_num_workers():
    """One more than the CPUs, since many tests wait for a server, a browser or a download."""
    return min(available_cpus() + 1, MOST_WORKERS)


@pytest.hookimpl(trylast=True)  # after -m has left tests out
def pytest_collection_modifyitems(items):
    """Start with the long files, so that no worker is left running one alone at the end."""
    slow_files = {item.path for item in items if item.get_closest_marker("slow")}
    places = {TESTS / folder: place for place, folder in enumerate(LONGEST_FIRST)}

    def order(item):
        folder = TESTS / item.path.relative_to(TESTS).parts[0]
        return item.path not in slow_files, places.get(folder, len(places))

    items.sort(key=order)
