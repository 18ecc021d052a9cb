"""A file is resumed whole, or refused and left alone, however it was cut, sorted or contradicted.

The commands run in this process, with searches that are looked up, so that every byte can be tried.
"""

import json
import random
from functools import cache

import pytest
from click.testing import CliRunner

from kingcell.batch import ladder, packs
from kingcell.batch.census import run, shards
from kingcell.cli import main
from kingcell.solver import Solution

PACK = "pack --difficulty hard --seed 7 --max-positions 0 --count"
LADDER = "pack --ladder --max-positions 20000 --game seahaven_towers --count 3"
PUZZLES = "pack --puzzles --difficulty easy --count"
CENSUS = "census 95 106 --retries 1"
LOST, HARD = {97, 100, 103, 104}, {98, 103, 106}  # the first pass leaves the hard ones undecided
SAVED = {
    "LF": lambda data: data,
    "CRLF and a BOM": lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n"),
}
packed = cache(packs._packed)


def in_turn(function, items, jobs=None):
    return (function(item) for item in items)


def made_up_search(number, limit):
    verdict = "unwinnable" if number in LOST else "winnable"
    undecided = number in HARD and limit.time_ms == 1000
    return Solution("unknown" if undecided else verdict, (), False, 11 * number, 0.0)


@pytest.fixture(autouse=True)
def quick(monkeypatch):
    monkeypatch.setattr(packs, "in_parallel", in_turn)
    monkeypatch.setattr(ladder, "in_parallel", in_turn)
    monkeypatch.setattr("kingcell.cli.pack.in_parallel", in_turn)
    monkeypatch.setattr(packs, "_packed", packed)
    monkeypatch.setattr(run, "in_parallel", in_turn)
    monkeypatch.setattr(run, "available_cpus", lambda: 1)
    monkeypatch.setattr(run, "available_memory_mb", lambda: 1)
    monkeypatch.setattr(run, "_SHARDS", 3)
    monkeypatch.setattr(shards, "deal", lambda number, rules: number)
    monkeypatch.setattr(shards, "solve", made_up_search)
    monkeypatch.setattr("os.fsync", lambda file: None)


@pytest.fixture
def attempt(tmp_path):
    """Run a command on a file of these bytes. Gives its result, and the file's bytes afterward."""

    def attempt(arguments, data=b""):
        (file := tmp_path / "out").unlink(missing_ok=True)  # overwriting can wait for the disk
        file.write_bytes(data)
        arguments = [*arguments.split(), "--output", str(file)]
        return CliRunner().invoke(main, arguments, catch_exceptions=False), file.read_bytes()

    return attempt


@pytest.fixture
def resume(attempt):
    def resume(arguments, data=b""):
        result, after = attempt(arguments, data)
        assert result.exit_code == 0, (result.stderr, data[-200:])
        return after.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")

    return resume


@pytest.fixture
def refusal(attempt):
    def refusal(arguments, data):
        result, after = attempt(arguments, data)
        assert (result.exit_code, after) == (1, data)
        return result.stderr

    return refusal


def verdicts(data):
    """Each deal's verdict, from a census file of either form that has each deal once."""
    found = []
    for first, second, *_, lost, undecided in map(str.split, data.decode().splitlines()[1:]):
        if not second.isdigit():
            found.append((int(first), second))
            continue
        named = dict.fromkeys(lost.split(","), "unwinnable")
        named |= dict.fromkeys(undecided.split(","), "unknown")
        found += [(n, named.get(str(n), "winnable")) for n in range(int(first), int(second) + 1)]
    return found


def mangled(lines, rng):
    """Some of the lines, some twice, in any order, with the last one perhaps cut short."""
    data = b"".join(rng.choices(lines, k=rng.randrange(2 * len(lines))))
    return data[: len(data) - rng.choice([0, 0, 1, 2, 9])]


TRUTH = [(n, "unwinnable" if n in LOST else "winnable") for n in range(95, 107)]


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
@pytest.mark.parametrize("form", ["", "--compact"])
def test_a_census_cut_at_any_byte(resume, form, saved):
    data = saved(resume(f"{CENSUS} {form} --retries 0"))
    assert (103, "unknown") in verdicts(data)
    for end in range(len(data) + 1):
        assert verdicts(resume(f"{CENSUS} {form}", data[:end])) == TRUTH, data[:end]


@pytest.mark.parametrize("form", ["", "--compact"])
def test_a_census_with_lines_lost_repeated_and_shuffled(resume, form):
    heading, *lines = resume(f"{CENSUS} {form} --retries 0").splitlines(keepends=True)
    lines += resume(f"{CENSUS} {form}").splitlines(keepends=True)[1:]
    rng = random.Random(1)
    for _ in range(100):
        data = rng.choice(list(SAVED.values()))(heading + mangled(lines, rng))
        assert verdicts(resume(CENSUS, data)) == TRUTH, data


@pytest.mark.parametrize("form", ["", "--compact"])
def test_a_census_that_is_contradicted_anywhere(resume, refusal, form):
    heading, *lines = resume(f"{CENSUS} {form}").splitlines(keepends=True)
    for number, _ in TRUTH:
        if form:
            lie = "1\t0\t0\t-\t-" if number in LOST else f"0\t1\t0\t{number}\t-"
            lie = f"{number}\t{number}\t{lie}\n"
        else:
            lie = f"{number}\t{'winnable' if number in LOST else 'unwinnable'}\t0\t1\n"
        for at in range(len(lines) + 1):
            data = b"".join([heading, *lines[:at], lie.encode(), *lines[at:]])
            assert f"deal {number} as both" in refusal(CENSUS, data)
        assert f"deal {number} as both" in refusal(CENSUS, data.rstrip())


def test_a_shard_inside_another_decides_its_deals(resume):
    heading = resume(f"{CENSUS} --compact").splitlines(keepends=True)[0]
    data = heading + b"3\t4\t1\t1\t0\t3\t-\n1\t9\t5\t1\t3\t8\t3,4,5\n"
    assert resume("census 1 9 --retries 0", data) == heading + b"1\t9\t6\t2\t1\t3,8\t5\n"


@pytest.mark.parametrize("form", ["", "--compact"])
def test_a_last_line_without_its_break_is_not_lost_when_other_deals_are_asked_for(resume, form):
    data = resume(f"{CENSUS} {form}").rstrip()
    assert verdicts(resume("census 107 107", data)) == [*TRUTH, (107, "winnable")]


@pytest.mark.parametrize("command", [CENSUS, f"{PACK} 2"])
def test_only_what_an_interruption_could_leave_is_removed(resume, refusal, command):
    data = resume(command)
    assert resume(command, data + b"\0" * 9) == data
    assert "is not" in refusal(command, data + b"Buy milk")
    assert "is not" in refusal(command, data + b"2 eggs")
    assert "over 16 MiB" in refusal(command, data + b"1" * (17 << 20))


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_a_pack_cut_at_any_byte_near_the_ends_of_its_lines(resume, saved):
    whole = resume(f"{PACK} 2")
    data = saved(whole)
    edges = [0, data.index(b"\n"), len(data)]
    ends = {end for edge in edges for end in range(max(0, edge - 25), edge + 25)}
    for end in ends | set(random.Random(1).sample(range(len(data)), 25)):
        assert resume(f"{PACK} 2", data[:end]) == whole, end


@pytest.mark.parametrize("order", [reversed, sorted])
def test_a_sorted_pack_is_extended_with_new_deals(resume, order):
    whole = resume(f"{PACK} 8").splitlines(keepends=True)
    data = b"".join(order(whole[:4]))
    assert resume(f"{PACK} 8", data) == data + b"".join(whole[4:])


def test_a_pack_with_lines_lost_repeated_and_shuffled(resume):
    lines = resume(f"{PACK} 4").splitlines(keepends=True)
    rng = random.Random(1)
    for _ in range(40):
        data = rng.choice(list(SAVED.values()))(mangled(lines, rng))
        assert sorted(resume(f"{PACK} 4", data).splitlines(keepends=True)) == sorted(lines)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"lower_bound": 1}, "two different lines for deal"),
        ({"deal": "5"}, "contradicts itself"),
        ({"par": 999}, "contradicts itself"),
        ({"rating": {"level": "easy"}}, "contradicts itself"),
        ({"deal": "0"}, "is not one of its deals"),
    ],
)
def test_a_pack_that_is_contradicted(resume, refusal, change, words):
    data = resume(f"{PACK} 2")
    lie = json.dumps(json.loads(data.splitlines()[0]) | change).encode()
    for mixed in (data + lie + b"\n", data + lie, lie + b"\n" + data):
        assert words in refusal(f"{PACK} 4", mixed)


@pytest.mark.parametrize("command", [LADDER, f"{PUZZLES} 4"])
def test_a_ladder_or_puzzles_come_back_whole_and_in_order(resume, command):
    whole = resume(command)
    rng = random.Random(1)
    for _ in range(10):
        data = rng.choice(list(SAVED.values()))(mangled(whole.splitlines(keepends=True), rng))
        assert resume(command, data) == whole
    assert resume(command, whole[:-40]) == whole


def test_puzzles_are_extended_and_a_ladder_is_not(resume, refusal):
    assert resume(f"{PUZZLES} 4", resume(f"{PUZZLES} 2")) == resume(f"{PUZZLES} 4")
    assert "another --count" in refusal(f"{LADDER} --count 4", resume(LADDER))


def test_one_kind_of_pack_is_not_resumed_as_another(resume, refusal):
    assert "another --ladder" in refusal(LADDER, resume(f"{PACK} 2"))
    assert "another --puzzles" in refusal(f"{PACK} 2", resume(f"{PUZZLES} 1"))
    assert "another --game" in refusal(f"{PUZZLES} 2 --game bath", resume(f"{PUZZLES} 1"))


@pytest.mark.parametrize(
    ("command", "change"), [(LADDER, {"place": 4}), (f"{PUZZLES} 1", {"moves_allowed": 1})]
)
def test_a_ladder_or_a_puzzle_that_is_contradicted(resume, refusal, command, change):
    lie = json.dumps(json.loads(resume(command).splitlines()[0]) | change).encode()
    assert "contradicts itself" in refusal(command, lie + b"\n")
