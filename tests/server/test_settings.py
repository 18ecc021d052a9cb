import dataclasses
import os
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from kingcell.batch.cpus import available_cpus
from kingcell.cli.serve import serve
from kingcell.server.settings import ServerSettings, SettingsError, read_settings


def test_values_are_read_as_people_write_them():
    environ = {
        "KINGCELL_WORKERS": " 3 ",
        "KINGCELL_THREADS": "",
        "KINGCELL_LOG_LEVEL": "WARNING",
        "KINGCELL_ALLOWED_ORIGINS": "https://A.example/, http://localhost:3000",
    }
    origins = frozenset(["https://a.example", "http://localhost:3000"])
    expected = ServerSettings(workers=3, log_level="warning", allowed_origins=origins)
    assert read_settings(environ) == expected


def test_the_manual_has_every_setting_with_its_default():
    manual = (Path(__file__).parents[2] / "docs" / "deployment.md").read_text()
    rows = dict(re.findall(r"^\| `(KINGCELL_\w+)` \| `?(.*?)`? \|", manual, re.M))
    fields = dataclasses.fields(ServerSettings)
    assert set(rows) == {f"KINGCELL_{field.name.upper()}" for field in fields}
    assert read_settings(rows | {"KINGCELL_WORKERS": ""}) == ServerSettings()


def test_what_kubernetes_sets_is_left_alone():
    names = ["PORT", "SERVICE_HOST", "SERVICE_PORT", "SERVICE_PORT_HTTP", "PORT_8000_TCP_ADDR"]
    assert read_settings({f"KINGCELL_{name}": "tcp://x" for name in names}) == ServerSettings()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("WORKERS", "0", "KINGCELL_WORKERS is '0', but must be a whole number from 1 to 1024."),
        ("SEARCH_MEMORY_MB", "1G", "whole number"),
        ("MAX_MOVES", "5001", "from 1 to 5000"),
        ("LOG_LEVEL", "loud", "one of debug, info, warning, error"),
        ("ALLOWED_ORIGINS", "a.example", "such as https://a.example"),
        ("ALLOWED_ORIGINS", "https://a.example/game", "no path"),
        ("SEARCH_SLOTS", "99", "must be less than KINGCELL_THREADS"),
        ("WORKER", "2", "Did you mean KINGCELL_WORKERS?"),
    ],
)
def test_a_bad_value_is_named(name, text, message):
    with pytest.raises(SettingsError) as caught:
        read_settings({f"KINGCELL_{name}": text})
    assert message in str(caught.value)


def test_serve_lists_every_bad_setting_and_stops():
    result = CliRunner().invoke(serve, env={"KINGCELL_THREADS": "x", "KINGCELL_WORKERS": "y"})
    assert result.exit_code == 1
    assert "KINGCELL_THREADS is 'x'" in result.output
    assert "KINGCELL_WORKERS is 'y'" in result.output


V1_PERIOD = {"cpu/cpu.cfs_period_us": "100000\n"}


@pytest.mark.parametrize(
    ("membership", "files", "cpus"),
    [
        ("0::/", {}, 8),
        ("0::/", {"cpu.max": "max 100000\n"}, 8),
        ("0::/", {"cpu.max": "250000 100000\n"}, 3),
        ("0::/", {"cpu.max": "10000 100000\n"}, 1),
        ("0::/", {"cpu.max": "6400000 100000\n"}, 8),
        ("0::/a/b", {"a/cpu.max": "200000 100000\n", "a/b/cpu.max": "400000 100000\n"}, 2),
        ("4:cpu,cpuacct:/docker/1f", {"cpu/cpu.cfs_quota_us": "200000\n"} | V1_PERIOD, 2),
        ("4:cpu,cpuacct:/", {"cpu/cpu.cfs_quota_us": "-1\n"} | V1_PERIOD, 8),
    ],
)
def test_workers_follow_the_containers_cpus(tmp_path, monkeypatch, membership, files, cpus):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    tree = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (tree | {"proc/self/cgroup": membership}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert available_cpus(tmp_path) == cpus
