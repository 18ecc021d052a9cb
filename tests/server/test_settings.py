import dataclasses
import os
import re
from pathlib import Path

import pytest
from click.testing import CliRunner

from kingcell.batch.cpus import available_cpus
from kingcell.cli.serve import serve
from kingcell.server import settings
from kingcell.server.settings import ServerSettings, SettingsError, read_settings


@pytest.fixture(autouse=True)
def machine(monkeypatch):
    def set_to(cpus, memory_mb):
        monkeypatch.setattr(settings, "available_cpus", lambda: cpus)
        monkeypatch.setattr(settings, "available_memory_mb", lambda: memory_mb)

    set_to(1, 16_000)
    return set_to


def test_values_are_read_as_people_write_them():
    environ = {
        "KINGCELL_WORKERS": " 3 ",
        "KINGCELL_THREADS": "",
        "KINGCELL_LOG_LEVEL": "WARNING",
        "KINGCELL_ALLOWED_ORIGINS": "https://A.example/, http://localhost:3000",
        "KINGCELL_API_KEYS": "One, two\n",
        "KINGCELL_METRICS_TOKEN": "Three\n",
    }
    origins = frozenset(["https://a.example", "http://localhost:3000"])
    secrets = {"api_keys": {"One", "two"}, "metrics_token": "Three"}
    expected = ServerSettings(workers=3, log_level="warning", allowed_origins=origins, **secrets)
    assert read_settings(environ) == expected


def test_the_manual_has_every_setting_with_its_default():
    manual = (Path(__file__).parents[2] / "docs" / "deployment.md").read_text()
    rows = dict(re.findall(r"^\| `(KINGCELL_\w+)` \| `?(.*?)`? \|", manual, re.M))
    fields = dataclasses.fields(ServerSettings)
    assert set(rows) == {f"KINGCELL_{field.name.upper()}" for field in fields}
    stated = {name: text for name, text in rows.items() if text not in ("none", "to fit")}
    assert read_settings(stated) == ServerSettings()


def test_what_kubernetes_sets_is_left_alone():
    names = ["PORT", "SERVICE_HOST", "SERVICE_PORT", "SERVICE_PORT_HTTP", "PORT_8000_TCP_ADDR"]
    names += ["API_PORT", "API_PORT_80_TCP", "API_V2_SERVICE_HOST", "METRICS_PORT_53_UDP_PROTO"]
    assert read_settings({f"KINGCELL_{name}": "tcp://x" for name in names}) == ServerSettings()


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("WORKERS", "0", "KINGCELL_WORKERS is 0, but must be a whole number from 1 to 1024."),
        ("SEARCH_MEMORY_MB", "1G", "whole number"),
        ("MAX_MOVES", "5001", "from 1 to 5000"),
        ("LOG_LEVEL", "loud", "one of debug, info, warning, error"),
        ("ALLOWED_ORIGINS", "a.example", "such as https://a.example"),
        ("ALLOWED_ORIGINS", "https://a.example/game", "no path"),
        ("SEARCH_SLOTS", "99", "must be less than KINGCELL_THREADS"),
        ("WORKER", "2", "Did you mean KINGCELL_WORKERS?"),
        ("METRICS", "off", "KINGCELL_METRICS is not a setting."),
        ("RATE_LIMIT", "5", "KINGCELL_RATE_LIMIT is not a setting."),
        ("MEMORY_MB", "80", "KINGCELL_MEMORY_MB is not a setting."),
        ("PORT", "9000", "KINGCELL_PORT is not a setting."),
        ("API_KEY", "", "Did you mean KINGCELL_API_KEYS?"),
        ("API_KEYS", "", "KINGCELL_API_KEYS is empty."),  # as a secret that is missing gives
        ("API_KEYS", " , ", "KINGCELL_API_KEYS is empty."),
        ("ALLOWED_ORIGINS", "", "KINGCELL_ALLOWED_ORIGINS is empty."),
        ("API_KEYS", "señal", "KINGCELL_API_KEYS is set, but must be ASCII"),
        ("METRICS_TOKEN", "two words", "KINGCELL_METRICS_TOKEN is set, but must be ASCII"),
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


@pytest.mark.parametrize(
    ("cpus", "memory_mb", "given", "workers", "search_mb"),
    [
        (64, 512, {}, 1, 81),
        (2, 512, {"KINGCELL_WORKERS": "1", "KINGCELL_SEARCH_MEMORY_MB": "80"}, 1, 80),
        (2, 1024, {}, 2, 88),
        (64, 4096, {}, 9, 74),
        (2, 4096, {}, 2, 256),
        (4, 2048, {"KINGCELL_SEARCH_MEMORY_MB": "256"}, 2, 256),
        (1, 700, {"KINGCELL_WORKERS": "2"}, 2, 34),
    ],
)
def test_the_defaults_fit_the_machine(machine, cpus, memory_mb, given, workers, search_mb):
    machine(cpus, memory_mb)
    chosen = read_settings(given)
    assert (chosen.workers, chosen.search_memory_mb) == (workers, search_mb)
    assert chosen.most_memory_mb <= memory_mb


def test_with_no_settings_it_starts_on_any_machine(machine):
    machine(8, 256)
    assert read_settings({}) == ServerSettings(workers=1, search_memory_mb=16)


@pytest.mark.parametrize("name", ["WORKERS", "THREADS", "SEARCH_MEMORY_MB"])
def test_settings_that_cannot_fit_are_refused(machine, name):
    machine(2, 512)
    with pytest.raises(SettingsError, match=f"only 512 MB. Lower or unset KINGCELL_{name}.$"):
        read_settings({f"KINGCELL_{name}": "200"})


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
