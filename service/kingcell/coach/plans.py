"""Getting a win from the plan that a caller sends back."""

from collections.abc import Sequence
from itertools import takewhile

from kingcell.coach.choices import choices
from kingcell.game.cards import DECK
from kingcell.game.errors import IllegalMoveError, InvalidInputError
from kingcell.game.moves import Move, make_move
from kingcell.game.notation import MoveRequest
from kingcell.game.play import MoveList, listed
from kingcell.game.state import State
from kingcell.game.unordered import without_circles
from kingcell.game.validation import as_request, validate
from kingcell.solver.result import Moves

_LONGEST_SHIFTED_PLAN = 300  # a longer one is tried only as it stands, which bounds the replays


def win_from(state: State, plan: MoveList) -> Moves:
    """The plan's win, or no moves if it has none. A plan is only advice, so that is no error.

    The plan may be a move behind, if the caller made its first move. Or it may be a move ahead, if
    the caller asks again without making the hinted move.
    """
    moves = listed(plan or (), "plan")
    try:
        requests = [as_request(move) for move in moves]
    except InvalidInputError:
        return ()
    win = _followed(state, requests)
    if len(win) == len(requests):
        return win
    if not win and len(requests) <= _LONGEST_SHIFTED_PLAN:
        leads = [move for move in choices(state) if _may_lead(move, requests[0])]
        shifted = [requests[1:], *([as_request(move), *requests] for move in leads)]
        win = next(filter(None, (_followed(state, each) for each in shifted)), ())
    # Where moves were dropped or added, those that are left may undo one another.
    return without_circles(state, win)


def _may_lead(move: Move, following: MoveRequest) -> bool:
    """Whether a move may be put before a plan. A take-back may only if it is built on at once.

    Otherwise Microsoft's autoplay could send the card home again after every move of the plan.
    """
    is_built_on = move.target == (following.target_kind, following.target_slot)
    return move.source.kind != "foundation" or is_built_on


def _followed(state: State, plan: Sequence[MoveRequest]) -> Moves:
    """The plan's win, less the moves home that autoplay has made already."""
    sent = sum(move.target_kind == "foundation" for move in plan)
    taken_back = sum(bool(move.source and move.source.kind == "foundation") for move in plan)
    surplus = sum(state.foundations) + sent - taken_back - len(DECK)
    if surplus < 0:
        return ()
    # A plan from the solver starts with whatever autoplay would do.
    made = len(list(takewhile(lambda move: move.target_kind == "foundation", plan[:surplus])))
    moves, surplus = [], surplus - made
    for request in plan[made:]:
        try:
            moves.append(validate(state, request))
            state = make_move(state, moves[-1])
        except IllegalMoveError:
            if not surplus or request.target_kind != "foundation":
                return ()
            surplus -= 1
    return tuple(moves) if state.won else ()
