import itertools
import random

import pytest

from kingcell import Limit, Rules, apply, deal, solve
from kingcell.solver.kernel.bits import EXHAUSTED, FOUND
from kingcell.solver.running import rulebook_for
from kingcell.solver.weights import weights_for
from kingcell.solver.workspace import Workspace
from tests.plain_search import tight_state
from tests.positions import KINDS_OF_RULES, any_size, recorded_positions

WORKSPACE = Workspace(16)


def twin_verdict(state, positions):
    search, rules = WORKSPACE.twin_search, rulebook_for(state.rules)
    search.start(state, rules)
    outcome = search.run(positions)
    if outcome == FOUND:
        assert apply(
            state, WORKSPACE.move_writer.write(state, rules, search.steps(), False)
        ).state.won
    return {FOUND: "winnable", EXHAUSTED: "unwinnable"}.get(outcome, "unknown")


def best_first_verdict(state):
    search = WORKSPACE.best_first
    search.start(state, rulebook_for(state.rules), weights_for("any", state.rules))
    return {FOUND: "winnable", EXHAUSTED: "unwinnable"}.get(search.run(3000), "unknown")


@pytest.mark.parametrize("kind", KINDS_OF_RULES, ids=repr)
def test_it_agrees_with_the_search_that_tells_all_cards_apart(kind):
    rng = random.Random(repr(kind))
    states = [tight_state(rng, any_size(rng, kind), most_cards=40) for _ in range(60)]
    pairs = {(best_first_verdict(state), twin_verdict(state, 1000)) for state in states}
    decided = {pair for pair in pairs if "unknown" not in pair}
    assert decided == {("winnable", "winnable"), ("unwinnable", "unwinnable")}


@pytest.mark.parametrize("run_limit", ["stepwise", "linear"])
def test_recorded_positions(run_limit):
    recorded = [entry for entry in recorded_positions(run_limit) if entry[0] != "unknown"]
    hard = [entry for entry in recorded if entry[0] == "unwinnable"] + recorded[:100]
    assert [twin_verdict(state, 10**5) for _, state in hard] == [known for known, _ in hard]


def test_its_wins_never_put_a_card_straight_back_in_a_cell():
    for number in range(1, 101):
        state = deal(number, Rules("freecell"))
        search, rules = WORKSPACE.twin_search, rulebook_for(state.rules)
        search.start(state, rules)
        assert search.run(10**5) == FOUND
        win = WORKSPACE.move_writer.write(state, rules, search.steps(), False)
        for out, back in itertools.pairwise(win):
            assert (out.source.kind, out.cards, "cell") != ("cell", back.cards, back.target.kind)


def test_it_settles_a_loss_that_is_too_big_for_best_first():
    [plateau] = [state for known, state in recorded_positions("linear") if known == "unknown"]
    assert solve(plateau, limit=Limit(None, positions=100_000)).verdict == "unwinnable"
