import pytest

from kingcell import Limit, apply, hint
from kingcell.coach.style import restyled
from kingcell.solver.limit import Budget
from tests.positions import position


def first_move(text, notation):
    state = position(text)
    end, applied = apply(state, notation)
    assert end.won
    win = tuple(played.move for played in applied)
    return restyled(state, win, Budget(Limit(None)))[0].notation


# QH must leave JH, and no card can go home before it does.
BURIED_JACK = "JH QH | TS KS | KH | JS QS |||||"


@pytest.mark.parametrize("start", ["12 1h 2h 3h", "1a 1h ah 3h"])
def test_a_build_in_suit_replaces_another_build_or_a_cell(start):
    assert first_move(BURIED_JACK, f"{start} 2a 2h 4b 4h bh ah") == "13"


def test_any_build_replaces_a_cell():
    assert first_move("KH JH QH | TS KS | JS QS ||||||", "1a 1h ah 1h 2a 2h 3b 3h bh ah") == "12"


def test_a_column_is_not_cleared_for_no_king():
    assert first_move("QH | JH KH | KS TS JS | QS |||||", "1a 2b 2h ah bh 34 3h 4h 4h 3h")[0] != "1"


def test_the_hint_builds_in_suit():
    state = position("TH JH | JC QC | JD QD | QH | KH | KC | KD ||")
    assert hint(state).move.notation in ("14", "26", "37")
