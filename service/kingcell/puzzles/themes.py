"""The idea that a puzzle teaches, in the words of the coach's nudges."""

from kingcell.coach import NudgeCode, Reason
from kingcell.coach.nudges import nudge_for
from kingcell.coach.reasons import explain
from kingcell.game.moves import make_move
from kingcell.game.state import State
from kingcell.solver.result import Moves

# Nearly every solution frees some card, so that is the theme only if it does nothing rarer. To free
# a cell is never the theme, since it is told at the start, when all the cells are empty.
_RAREST_FIRST: tuple[NudgeCode, ...] = (
    "clear_column",
    "move_king",
    "make_place",
    "build_in_suit",
    "free_card",
)


def theme_of(state: State, solution: Moves) -> Reason[NudgeCode]:
    """The rarest aim among the solution's moves."""
    aims: dict[NudgeCode, Reason[NudgeCode]] = {}
    for index, move in enumerate(solution):
        if move.target.kind != "foundation":
            nudge = nudge_for(explain(state, solution[index:]), move)
            aims.setdefault(nudge.code, nudge)
        state = make_move(state, move)
    return next(aims[code] for code in _RAREST_FIRST if code in aims)
