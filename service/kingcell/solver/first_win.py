"""Finding any win, or proving that there is none."""

from dataclasses import replace
from itertools import islice

from kingcell.game.state import State
from kingcell.solver.kernel import BestFirst, Rulebook, Weights
from kingcell.solver.kernel.bits import EXHAUSTED, FOUND, PAUSED
from kingcell.solver.limit import Budget
from kingcell.solver.result import LOST, Result
from kingcell.solver.running import rulebook_for, run
from kingcell.solver.single_cards import card_by_card
from kingcell.solver.weights import scout_weights, weights_for
from kingcell.solver.workspace import SCOUT_POSITIONS, Workspace

TURN = 1000  # the positions that the best-first search takes at a time
_TWIN_COST = 4  # one position of the twin search costs about four of the best-first search
_SCOUTS = 64
_SCOUTS_IN_A_TURN = 4


def first_win(workspace: Workspace, state: State, budget: Budget) -> Result:
    """Best-first decides most games in its first turn. The rest get the other searches too."""
    rules, search = rulebook_for(state.rules), workspace.best_first
    outcome = begin(search, state, rules, weights_for("any", state.rules), budget, TURN)
    if outcome in (FOUND, EXHAUSTED) or budget.spent:
        return _result(workspace, search, state, rules, outcome, budget)
    if state.rules.run_limit != "single":
        return _take_turns(workspace, state, rules, budget)

    # Moving runs wins the same games. It gives longer wins, but needs far fewer positions.
    lower_bound = state.cards_in_play + search.fewest_moves
    with_runs = replace(state, rules=replace(state.rules, run_limit="stepwise"))
    result = first_win(workspace, with_runs, budget)
    if result.verdict == "unwinnable":
        return LOST
    return result._replace(moves=card_by_card(state, result.moves), lower_bound=lower_bound)


def begin(
    search: BestFirst,
    state: State,
    rules: Rulebook,
    weights: Weights,
    budget: Budget,
    positions: int,
) -> int:
    """Start a best-first search, run it for so many positions, and return how it stands."""
    search.start(state, rules, weights)
    budget.searched += 1
    return run(search, budget, positions)


def _take_turns(workspace: Workspace, state: State, rules: Rulebook, budget: Budget) -> Result:
    """Go on with best-first, in turn with searches that are each far quicker on some positions.

    The twin search is best at proving a loss. A *scout* is a short best-first search from the
    start with other weights, which usually avoids whatever the main search is stuck in.
    """
    search, twins, scout = workspace.best_first, workspace.twin_search, workspace.scout
    scouts = iter(range(_SCOUTS))
    twins.start(state, rules)
    outcome = twin_outcome = PAUSED
    while PAUSED in (outcome, twin_outcome) and not budget.spent:
        twin_outcome = run(twins, budget, TURN // _TWIN_COST)
        if twin_outcome == FOUND:
            moves = workspace.move_writer.write(state, rules, twins.steps(), False)
            return Result("winnable", moves, state.cards_in_play + search.fewest_moves)
        if twin_outcome == EXHAUSTED:
            return LOST
        for number in islice(scouts, _SCOUTS_IN_A_TURN):
            if budget.spent:
                break
            weights = scout_weights(state.rules, number)
            if begin(scout, state, rules, weights, budget, SCOUT_POSITIONS) == FOUND:
                return _result(workspace, scout, state, rules, FOUND, budget)
        outcome = run(search, budget, TURN)
        if outcome in (FOUND, EXHAUSTED):
            break
    return _result(workspace, search, state, rules, outcome, budget)


def _result(
    workspace: Workspace,
    search: BestFirst,
    state: State,
    rules: Rulebook,
    outcome: int,
    budget: Budget,
) -> Result:
    """The answer of a best-first search that has ended, or that can't go on."""
    if outcome == EXHAUSTED:
        return LOST
    moves = workspace.move_writer.write(state, rules, search.steps(), True)
    lower_bound = state.cards_in_play + search.fewest_moves
    if outcome == FOUND:
        return Result("winnable", moves, lower_bound)
    return Result("unknown", moves, lower_bound, budget.stopped_by or "memory")
