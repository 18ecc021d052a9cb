import pytest

from kingcell import Limit, Rules
from kingcell.batch.census import run
from kingcell.batch.memory import available_memory_mb
from kingcell.batch.output_file import OutputFile

MB = 1 << 20


@pytest.mark.parametrize(
    ("membership", "files", "limit_mb"),
    [
        ("0::/", {"memory.max": 64 * MB}, 64),
        ("0::/pod/box", {"pod/memory.max": 32 * MB, "pod/box/memory.max": "max"}, 32),
        ("4:memory:/docker/1\n3:cpu:/", {"memory/memory.limit_in_bytes": 48 * MB}, 48),
        ("4:memory:/", {"memory/memory.limit_in_bytes": 2**63 - 4096}, None),
        ("0::/", {"memory.max": "max"}, None),
    ],
)
def test_a_containers_limit_is_found(tmp_path, membership, files, limit_mb):
    machine_mb = available_memory_mb(tmp_path)  # with no /proc, as on macOS
    tree = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (tree | {"proc/self/cgroup": membership}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(f"{text}\n")
    assert machine_mb > 64
    assert available_memory_mb(tmp_path) == (limit_mb or machine_mb)


@pytest.mark.parametrize(("memory_mb", "expected"), [(100, 1), (1536, 3), (65_536, 16)])
def test_a_census_runs_no_more_searches_than_fit(tmp_path, monkeypatch, memory_mb, expected):
    jobs = []
    monkeypatch.setattr(run, "available_cpus", lambda: 16)
    monkeypatch.setattr(run, "available_memory_mb", lambda: memory_mb)
    monkeypatch.setattr(run, "in_parallel", lambda *given: jobs.append(given[2]) or (x for x in ()))
    with OutputFile(tmp_path / "out") as file:
        census = run.Census(file, range(1, 2), Rules(), False, None, print)
        list(census.search([], Limit(memory_mb=256)))
    assert jobs == [expected]
