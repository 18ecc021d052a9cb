"""Getting a win from the plan that a caller sends back."""

from collections.abc import Sequence
from itertools import takewhile

from kingcell.coach.choices import choices
from kingcell.game.cards import DECK
from kingcell.game.errors import IllegalMoveError, InvalidInputError
from kingcell.game.moves import make_move
from kingcell.game.notation import MoveRequest
from kingcell.game.play import MoveList, listed
from kingcell.game.state import State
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
    if win or not 0 < len(requests) <= _LONGEST_SHIFTED_PLAN:
        return win
    shifted = [requests[1:], *([as_request(move), *requests] for move in choices(state))]
    return next(filter(None, (_followed(state, each) for each in shifted)), ())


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
