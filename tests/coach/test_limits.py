import re
from pathlib import Path

from kingcell import Limit, deal, hint
from kingcell.coach import limits

PAGE = Path(__file__).parents[2] / "docs/coach.md"


def test_the_manual_has_the_default_limits():
    table = re.search(r"\| Work \| Positions \|\n(.*?)\n\n", PAGE.read_text("utf-8"), re.DOTALL)[1]
    stated = [int(number.replace(",", "")) for number in re.findall(r"\d[\d,]+\d", table)]
    assert stated == [
        *limits.effort_for("shortest"),
        limits.effort_for("any").off_plan,
        limits.PAR_POSITIONS,
        limits.STEPS_POSITIONS,
    ]


def test_a_hint_counts_its_time_in_positions():
    assert hint(deal(1), limit=Limit(40)) == hint(deal(1), limit=Limit(None, 2000))
