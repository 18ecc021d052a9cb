import itertools
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from kingcell import InvalidInputError, Limit, Rules, State, apply, deal, solve
from kingcell.game.cards import DECK
from kingcell.solver import COMPILED, workspace
from tests.positions import position, undecided_position
from tests.threads import lets_other_threads_run

PATIENT = Limit(None, positions=200_000)


@pytest.mark.parametrize("goal", ["any", "shortest"])
@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        (Limit(time_ms=5), "time"),
        (Limit(None, cancelled=lambda: True), "time"),
        (Limit(None, positions=1000), "positions"),
        (Limit(None, positions=10.5), "positions"),
        (Limit(10**400, positions=0), "positions"),
        (Limit(None, positions=float("inf"), memory_mb=1), "memory"),
    ],
)
def test_a_search_that_gives_up_says_unknown_and_why(goal, limit, cause):
    solution = solve(undecided_position(), goal, limit)
    assert (solution[:3], solution.stopped_by) == (("unknown", (), False), cause)
    assert solution.lower_bound >= 52


@pytest.mark.parametrize("goal", ["any", "shortest"])
def test_time_is_named_whichever_reading_of_the_clock_finds_it_gone(goal, monkeypatch):
    state = undecided_position() if goal == "any" else deal(4)
    for readings in range(1, 60):
        monkeypatch.setattr("time.perf_counter", itertools.count().__next__)
        assert solve(state, goal, Limit(1000 * readings)).stopped_by == "time"


@pytest.mark.parametrize("number", [984031, 3390711])
def test_a_deal_that_misleads_the_first_search_is_won_by_another(number):
    state = deal(number, Rules(run_limit="stepwise"))
    assert solve(state, limit=Limit(None, positions=30_000)).verdict == "winnable"


def test_the_bound_on_positions_is_exact():
    assert solve(undecided_position(), limit=Limit(None, positions=12_345)).searched == 12_345


def test_a_system_with_no_memory_to_give_means_unknown(monkeypatch):
    def refuse(size):
        raise OSError(12, "Cannot allocate memory")

    monkeypatch.setattr(workspace, "_reserve", refuse)
    assert solve(deal(1), limit=Limit(memory_mb=7)).stopped_by == "memory"


def test_a_system_with_little_memory_to_give_means_a_smaller_search(monkeypatch, caplog):
    reserve = workspace._reserve

    def at_most_40_mb(size):
        if size > 40 << 20:
            raise OSError(12, "Cannot allocate memory")
        return reserve(size)

    monkeypatch.setattr(workspace, "_reserve", at_most_40_mb)
    assert solve(deal(1), limit=Limit(None, memory_mb=200)).verdict == "winnable"
    assert "could reserve only 25 MB of its 200 MB" in caplog.text


@pytest.mark.parametrize(
    ("limit", "cause"),
    [(Limit(None, positions=1000), "positions"), (Limit(None, memory_mb=1), "memory")],
)
def test_shortest_keeps_its_best_win_when_it_runs_out(limit, cause):
    first, best = solve(deal(4), limit=limit), solve(deal(4), "shortest", limit)
    assert (best.verdict, best.optimal, best.stopped_by) == ("winnable", False, cause)
    assert apply(deal(4), best.moves).state.won
    assert len(best.moves) <= len(first.moves)


def test_endgames_are_proved():
    for number in range(1, 21):
        endgame = apply(deal(number), solve(deal(number), limit=PATIENT).moves[:-35]).state
        assert solve(endgame, "shortest", PATIENT).optimal


def test_a_won_position_is_winnable():
    assert solve(position("||||||||"))[:3] == ("winnable", (), True)


@pytest.mark.parametrize(
    ("cards", "expected"), [(DECK, "winnable"), (DECK[48:] + DECK[:48], "unwinnable")]
)
def test_the_whole_deck_in_one_column(cards, expected):
    assert solve(State.of([cards] + [[]] * 7), limit=PATIENT).verdict == expected


def test_the_answer_does_not_depend_on_earlier_or_concurrent_searches():
    states = [deal(n, Rules(game)) for n in range(1, 40) for game in ("kingcell", "bakers_game")]
    alone = [solve(state, limit=PATIENT)[:4] for state in states]
    with ThreadPoolExecutor(4) as pool:
        together = pool.map(lambda state: solve(state, limit=PATIENT)[:4], states[::-1])
    assert list(together)[::-1] == alone


def test_the_search_is_compiled_and_lets_other_threads_run():
    assert COMPILED
    state = undecided_position()
    solve(state, limit=Limit(None, positions=10))  # set-up may release the GIL by itself
    assert lets_other_threads_run(lambda: solve(state, limit=Limit(None, positions=20_000)))


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_memory_stays_under_the_cap_and_is_given_back():
    script = """
import kingcell, re
from tests.positions import undecided_position
def mb(name):
    return int(re.search(name + r":\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1024
hard = undecided_position()
start = mb("VmRSS")
kingcell.solve(kingcell.deal(1))
ordinary = mb("VmRSS")
kingcell.solve(hard, limit=kingcell.Limit(None, memory_mb=64))
print(ordinary - start, mb("VmHWM") - ordinary, mb("VmRSS") - ordinary)
"""
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    ordinary, peak, kept = map(float, output.split())
    assert ordinary < 3
    assert 32 < peak <= 64
    assert kept < 3


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: Limit(time_ms=-1),
        lambda: Limit(time_ms=float("nan")),
        lambda: Limit(positions=-1),
        lambda: Limit(memory_mb=0),
        lambda: Limit(memory_mb=1.5),
        lambda: Limit(cancelled=True),
        lambda: solve(deal(1), "best"),
    ],
)
def test_bad_arguments(attempt):
    with pytest.raises(InvalidInputError):
        attempt()
