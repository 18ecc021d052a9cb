import json

import pytest
from click.testing import CliRunner

from kingcell import Rules, apply, deal
from kingcell.api import create_app
from kingcell.cli import main

OPTIONS = "--difficulty hard --seed 7 --max-positions 2000 --count 3"


def pack(arguments=""):
    return CliRunner().invoke(main, ["pack", *OPTIONS.split(), *arguments.split()])


@pytest.fixture(scope="module")
def whole():
    run = pack()
    assert run.exit_code == 0, run.output
    return run.stdout


@pytest.fixture
def file(tmp_path):
    return tmp_path / "pack.jsonl"


def test_a_line_has_what_the_service_would_give(whole):
    client = create_app().test_client()
    entries = [json.loads(line) for line in whole.splitlines()]
    assert len(entries) == 3
    for entry in entries:
        state = entry["state"]
        assert state == client.get(f"/v1/deals/{entry['deal']}").json["state"]
        assert entry["rating"]["level"] == "hard"
        played = client.post("/v1/apply", json={"state": state, "moves": entry["solution"]})
        assert played.json["status"] == "won"
        assert entry["lower_bound"] <= entry["par"] == len(entry["solution"])


def test_the_same_options_give_the_same_file_on_any_number_of_cores(whole, file, monkeypatch):
    monkeypatch.setattr("kingcell.batch.pool.available_cpus", lambda: 1)
    run = pack(f"--output {file}")
    assert (run.stdout, file.read_text()) == ("", whole)
    assert "has 3 deals" in run.stderr


@pytest.mark.parametrize("share", [0, 0.5, 1])
def test_an_interrupted_file_is_resumed(whole, file, share):
    file.write_text(whole[: int(len(whole) * share)])
    assert pack(f"--output {file}").exit_code == 0
    assert file.read_text() == whole


def test_house_rules_are_honored():
    entry = json.loads(pack("--count 1 --difficulty easy --column-count 10 --free-cells 5").stdout)
    state = deal(int(entry["deal"]), Rules(free_cells=5, column_count=10))
    assert entry["state"]["rules"]["column_count"] == 10
    assert apply(state, [move["notation"] for move in entry["solution"]]).state.won


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--seed 8", "another --seed"),
        ("--difficulty easy", "another --difficulty"),
        ("--max-positions 5", "another --max-positions"),
        ("--game freecell", "another --game"),
        ("--empty-column any", "another --empty-column"),
        ("--count 2", "already has 3 deals"),
    ],
)
def test_a_file_of_other_options_is_left_alone(whole, file, arguments, words):
    file.write_text(whole)
    run = pack(f"--output {file} {arguments}")
    assert (run.exit_code, file.read_text()) == (1, whole)
    assert words in run.stderr


@pytest.mark.parametrize("text", ["my notes", "[1]\n", '{"deal": "1"}\n', "7\n"])
def test_a_file_that_is_no_pack_is_left_alone(file, text):
    file.write_text(text)
    run = pack(f"--output {file}")
    assert (run.exit_code, file.read_text()) == (1, text)
    assert "is not a pack: " in run.stderr


def test_rules_that_cannot_be_dealt_make_no_file(file):
    run = pack(f"--output {file} --game seahaven_towers --free-cells 1")
    assert "needs at least 2 cells" in run.stderr
    assert not file.exists()


def test_puzzles_take_the_levels_in_turn_and_the_service_accepts_their_solutions():
    run = CliRunner().invoke(main, ["pack", "--puzzles", "--count", "4", "--game", "bath"])
    entries = [json.loads(line) for line in run.stdout.splitlines()]
    assert [entry["difficulty"] for entry in entries] == ["easy", "medium", "hard", "expert"]
    client = create_app().test_client()
    for entry in entries:
        assert entry["state"]["rules"]["game"] == "bath"
        played = client.post("/v1/apply", json={"code": entry["code"], "moves": entry["solution"]})
        assert played.json["status"] == "won"


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--ladder --puzzles", "--puzzles does not go with --ladder"),
        ("--ladder --difficulty easy", "--difficulty does not go with --ladder"),
        ("--puzzles --free-cells 2", "--free-cells does not go with --puzzles"),
    ],
)
def test_options_that_would_be_ignored_are_refused(arguments, words):
    run = CliRunner().invoke(main, ["pack", *arguments.split()])
    assert run.exit_code == 2
    assert words in run.stderr
