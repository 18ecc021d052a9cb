"""Finding any win, or proving that there is none."""

from dataclasses import replace

from kingcell.game.state import State
from kingcell.solver.kernel import Weights
from kingcell.solver.kernel.bits import CARDS, EXHAUSTED, FOUND, PAUSED
from kingcell.solver.limit import Budget
from kingcell.solver.result import LOST, Result
from kingcell.solver.running import rulebook_for, run
from kingcell.solver.single_cards import card_by_card
from kingcell.solver.weights import weights_for
from kingcell.solver.workspace import Workspace

TURN = 2000  # positions of the best-first search
_TWIN_COST = 4  # of a position of the twin search, in those


def first_win(workspace: Workspace, state: State, budget: Budget) -> Result:
    if state.rules.run_limit != "single":
        return _decide(workspace, state, budget)
    weights = weights_for("any", state.rules)
    singly = best_first(workspace, state, weights, budget, TURN)
    if singly.verdict != "unknown" or budget.spent:
        return singly
    # Moving runs wins the same games. It gives longer wins, but needs far fewer positions.
    with_runs = replace(state, rules=replace(state.rules, run_limit="stepwise"))
    result = _decide(workspace, with_runs, budget)
    if result.verdict == "unwinnable":
        return LOST
    return result._replace(moves=card_by_card(state, result.moves), lower_bound=singly.lower_bound)


def best_first(
    workspace: Workspace, state: State, weights: Weights, budget: Budget, positions: int
) -> Result:
    workspace.best_first.start(state, rulebook_for(state.rules), weights)
    budget.searched += 1
    return _result(workspace, state, run(workspace.best_first, budget, positions), budget)


def _result(workspace: Workspace, state: State, outcome: int, budget: Budget) -> Result:
    """What the best-first search has come to."""
    if outcome == EXHAUSTED:
        return LOST
    search = workspace.best_first
    moves = workspace.move_writer.write(state, rulebook_for(state.rules), search.steps(), True)
    lower_bound = CARDS - sum(state.foundations) + search.fewest_moves
    if outcome == FOUND:
        return Result("winnable", moves, lower_bound)
    return Result("unknown", moves, lower_bound, budget.stopped_by or "memory")


def _decide(workspace: Workspace, state: State, budget: Budget) -> Result:
    """Best-first decides most games at once. On the rest it takes turns with the twin search.

    Each is far quicker than the other on some.
    """
    first = best_first(workspace, state, weights_for("any", state.rules), budget, TURN)
    if first.verdict != "unknown" or budget.spent:
        return first
    twins, rules = workspace.twin_search, rulebook_for(state.rules)
    twins.start(state, rules)
    outcome = twin_outcome = PAUSED
    while PAUSED in (outcome, twin_outcome) and not budget.spent:
        twin_outcome = run(twins, budget, TURN // _TWIN_COST)
        if twin_outcome == FOUND:
            moves = workspace.move_writer.write(state, rules, twins.steps(), False)
            return Result("winnable", moves, first.lower_bound)
        if twin_outcome == EXHAUSTED:
            return LOST
        outcome = run(workspace.best_first, budget, TURN)
        if outcome in (FOUND, EXHAUSTED):
            break
    return _result(workspace, state, outcome, budget)
