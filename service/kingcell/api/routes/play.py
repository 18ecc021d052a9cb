"""Legal moves, and playing them. No search is involved."""

from flask import Blueprint, Response

from kingcell.api.endpoint import YEAR_S, cached, documented
from kingcell.api.render import Json, move_json, position_json, refusal_json, state_json
from kingcell.api.schemas import answers
from kingcell.api.schemas.bodies import ApplyRequest, PositionRequest, ValidateRequest
from kingcell.api.schemas.queries import CodeQuery
from kingcell.formats.board import format_board
from kingcell.formats.code import format_code
from kingcell.formats.svg import format_svg
from kingcell.game.errors import IllegalMoveError
from kingcell.game.notation import MoveRequest
from kingcell.game.play import Autoplay, apply
from kingcell.game.state import State
from kingcell.game.validation import validate

routes = Blueprint("play", __name__, url_prefix="/v1")


@routes.post("/moves")
@documented(PositionRequest, answers.Position)
def list_moves(state: State) -> Json:
    """List the legal moves.

    A move is legal exactly when it is listed. The order is home, builds (same suit first), empty
    column, cell, take-backs, and last the moves that only reorder.
    """
    return position_json(state)


@routes.post("/validate")
@documented(ValidateRequest, answers.Validation)
def validate_move(state: State, move: MoveRequest) -> Json:
    """Check one move.

    An illegal move is not an error here: the answer is 200, with the reason.
    """
    try:
        return {"legal": True, "move": move_json(validate(state, move)), "reason": None}
    except IllegalMoveError as error:
        return {"legal": False, "move": None, "reason": refusal_json(error)}


@routes.post("/apply")
@documented(ApplyRequest, answers.Outcome)
def apply_moves(state: State, moves: list[MoveRequest], autoplay: Autoplay) -> Json:
    """Play moves.

    All or nothing: an illegal move gives 422 `illegal_move`, with its `index` and the `reason`.
    A game's record is all its `applied` moves, replayed with no autoplay.
    """
    outcome = apply(state, moves, autoplay)
    applied = [move_json(move, auto=auto) for move, auto in outcome.applied]
    return position_json(outcome.state) | {"applied": applied}


@routes.post("/convert")
@documented(PositionRequest, answers.Conversion)
def convert(state: State) -> Json:
    """Write a position as a state, as board text and as a share code.

    Codes can be stored: every later release opens them.
    """
    return {"state": state_json(state), "board": format_board(state), "code": format_code(state)}


@routes.get("/positions/<code>")
@documented(CodeQuery, answers.Position, cacheable=True)
def get_position(state: State) -> Response:
    """Open a share code.

    A mistyped code is refused, never read as another game.
    """
    return cached(position_json(state), YEAR_S)


@routes.get("/positions/<code>.svg")
@documented(CodeQuery, "image/svg+xml", cacheable=True)
def get_picture(state: State) -> Response:
    """Draw the position of a share code.

    The picture needs no other file, so it works in an `img` element.
    """
    return cached(Response(format_svg(state), mimetype="image/svg+xml"), YEAR_S)
