"""Legal moves, and playing them."""

from functools import partial

from flask import Blueprint

from kingcell import solver
from kingcell.api.endpoint import YEAR_S, Cached, endpoint, request_limit, search_slot, searched
from kingcell.api.settings import current_settings
from kingcell.formats.board import format_board
from kingcell.formats.code import format_code
from kingcell.formats.record import Dialect, parse_record
from kingcell.formats.svg import format_svg
from kingcell.game.errors import IllegalMoveError, InvalidInputError
from kingcell.game.messages import LANGUAGES, catalog
from kingcell.game.moves import status
from kingcell.game.notation import MoveRequest
from kingcell.game.play import Autoplay, apply
from kingcell.game.position import position_of
from kingcell.game.state import State
from kingcell.game.validation import validate
from kingcell.schemas import answers, bodies
from kingcell.schemas.base import Json
from kingcell.schemas.queries import CodeQuery, MessagesQuery, PictureQuery

routes = Blueprint("play", __name__, url_prefix="/v1")


@routes.post("/moves")
@endpoint(bodies.PositionRequest, answers.Position)
def list_moves(state: State) -> Json:
    """List the legal moves.

    A move is legal exactly when it is listed. The order is home, builds (same suit first), empty
    column, cell, take-backs, and last the moves that only reorder.
    """
    return position_of(state)._asdict()


@routes.post("/validate")
@endpoint(bodies.ValidateRequest, answers.Validation)
def validate_move(state: State, move: MoveRequest) -> Json:
    """Check one move.

    An illegal move is not an error here: the answer is 200, with the reason.
    """
    try:
        return {"legal": True, "move": validate(state, move), "reason": None}
    except IllegalMoveError as error:
        return {"legal": False, "move": None, "reason": error}


@routes.post("/apply")
@endpoint(bodies.ApplyRequest, answers.Outcome)
def apply_moves(
    state: State,
    moves: list[MoveRequest],
    autoplay: Autoplay,
    check: bool,
    time_limit_ms: int,
    max_positions: int | None,
) -> Json:
    """Play moves.

    All or nothing: an illegal move gives 422 `illegal_move`, with its `index` and the `reason`.
    A game's record is all its `applied` moves, replayed with no autoplay. With `check`, the request
    takes a search slot, and the answer adds the `verdict` of the new position.
    """
    outcome = apply(state, moves, autoplay)
    answer = position_of(outcome.state)._asdict() | {"applied": outcome.applied}
    if not check:
        return answer
    limit = request_limit(time_limit_ms, max_positions)
    solution = searched(partial(solver.solve, outcome.state, "any"), limit, quick=True)
    return answer | {"verdict": solution.verdict}


@routes.post("/convert")
@endpoint(bodies.ConvertRequest, answers.Conversion)
def convert(state: State, record: str | None = None, dialect: Dialect | None = None) -> Json:
    """Write a position as a state, as board text and as a share code, and read a record of moves.

    Codes can be stored: every later release opens them. A `record` starts from the position, and
    its `moves` are ready for /v1/apply and /v1/review. An illegal one gives 422 `illegal_move`.
    Titles, remarks and boards are passed over, and listed in `skipped`. Reading a record takes a
    search slot.
    """
    answer = {"state": state, "board": format_board(state), "code": format_code(state)}
    if record is None:
        return answer
    try:
        # Working out the counts that a record leaves unsaid is a search, though a bounded one.
        with search_slot(request_limit()):
            read = parse_record(state, record, dialect, current_settings().max_moves)
    except InvalidInputError as error:
        defects = (defect._replace(path=defect.path or ("record",)) for defect in error.defects)
        raise InvalidInputError(*defects) from None
    return (
        answer
        | read._asdict()
        | {"state": state, "moves": read.applied, "status": status(read.state)}
    )


@routes.get("/positions/<code>")
@endpoint(CodeQuery, answers.Position)
def get_position(state: State) -> Cached:
    """Open a share code.

    A mistyped code is refused, never read as another game.
    """
    return Cached(position_of(state)._asdict(), YEAR_S)


@routes.get("/positions/<code>.svg")
@endpoint(PictureQuery, "image/svg+xml")
def get_picture(state: State) -> Cached:
    """Draw the position of a share code.

    The picture needs no other file, so it works in an `img` element. A query is ignored.
    """
    return Cached(format_svg(state), YEAR_S)


@routes.get("/messages/<lang>")
@endpoint(MessagesQuery, answers.Messages)
def get_messages(lang: str) -> Cached:
    """Give the catalog of a language.

    With it, an app can write any refusal, reason or lesson from its `code` and `params`.
    """
    # An upgrade may change it, so a cache must revalidate it on each use.
    return Cached({"lang": lang, "languages": LANGUAGES, "messages": catalog(lang)}, seconds=0)
