"""Quick samples of what docs/figures.md checks in full."""

import math
import random
import subprocess

import pytest

from kingcell import Limit, Rules, deal, format_board, solve
from tests.positions import KINDS_OF_RULES, any_size, recorded_positions
from tests.tools import require

LIMIT = Limit(None, positions=2_000_000)


# Blake and Gent, "The Winnability of Klondike Solitaire and Many Other Patience Games", JAIR 85.
@pytest.mark.parametrize(
    ("rules", "rate"),
    [
        (Rules("freecell", free_cells=2), 0.79544),
        (Rules("freecell", free_cells=1), 0.19348),
        (Rules("bakers_game"), 0.75053),
        (Rules("seahaven_towers"), 0.89332),
    ],
)
def test_published_win_rates(rules, rate):
    size = 500
    wins = sum(bool(solve(deal(n, rules), limit=LIMIT).moves) for n in range(1, size + 1))
    assert wins / size == pytest.approx(rate, abs=3 * math.sqrt(rate * (1 - rate) / size))


def peer_verdict(state):
    """By Freecell Solver's one-card moves, the only setting whose losses can be trusted."""
    rules = state.rules
    options = (
        f"--sequences-are-built-by {'alternate_color' if rules.build == 'color' else rules.build} "
        f"--freecells-num {rules.free_cells} --stacks-num {rules.column_count} "
        f"--empty-stacks-filled-by {'kings' if rules.kings_only else 'any'}"
    )
    command = [require("fc-solve"), *options.split(), "-to", "01ABCDE", "-sel", "-mi", "30000"]
    text = subprocess.run(command, input=format_board(state), capture_output=True, text=True).stdout
    if "This game is solveable" in text:
        return "winnable"
    assert "Iterations count exceeded" in text or "I could not solve this game" in text, text
    return "unknown" if "exceeded" in text else "unwinnable"


def assert_agreement(states):
    theirs = {state: peer_verdict(state) for state in states}
    decided = {state: verdict for state, verdict in theirs.items() if verdict != "unknown"}
    assert set(decided.values()) == {"winnable", "unwinnable"}
    assert {state: solve(state, limit=LIMIT).verdict for state in decided} == decided


@pytest.mark.parametrize(
    ("game", "cells"), [("freecell", 1), ("bakers_game", 3), ("seahaven_towers", 3), ("bath", 1)]
)
def test_verdicts_on_deals_agree_with_freecell_solver(game, cells):
    assert_agreement([deal(n, Rules(game, free_cells=cells)) for n in range(1, 31)])


def test_verdicts_on_kingcell_positions_agree_with_freecell_solver():
    assert_agreement([state for _, state in recorded_positions("stepwise")[:100]])


def test_verdicts_under_house_rules_agree_with_freecell_solver():
    rng = random.Random(1)
    # Only these rules win the same games as the peer's one-card moves.
    kinds = [k for k in KINDS_OF_RULES if k.run_limit in ("stepwise", "single") and not k.take_back]
    assert_agreement([deal(rng.randint(1, 10**6), any_size(rng, kind)) for kind in kinds * 10])
