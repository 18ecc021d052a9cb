"""Solutions and advice. Each request takes a search slot."""

from collections.abc import Sequence
from functools import partial

from flask import Blueprint

from kingcell import coach, difficulty, solver
from kingcell.api.endpoint import endpoint, request_limit, searched
from kingcell.api.settings import current_settings
from kingcell.coach.limits import BACKSTOP_MS, REVIEW_LIMIT, effort_for
from kingcell.game.notation import MoveRequest
from kingcell.game.play import Autoplay, Played
from kingcell.game.state import State
from kingcell.schemas import answers, bodies
from kingcell.schemas import coach as coach_schemas
from kingcell.schemas.base import Json
from kingcell.solver import Limit

routes = Blueprint("search", __name__, url_prefix="/v1")


@routes.post("/solve")
@endpoint(bodies.SolveRequest, answers.Solution)
def solve(
    state: State, goal: solver.Goal, time_limit_ms: int, max_positions: int | None
) -> solver.Solution:
    """Find a solution, or prove that there is none.

    The same request gives the same moves on every machine, unless `stopped_by` is `time`.
    """
    return searched(partial(solver.solve, state, goal), request_limit(time_limit_ms, max_positions))


@routes.post("/hint")
@endpoint(coach_schemas.HintRequest, coach_schemas.Hint)
def hint(
    state: State, goal: solver.Goal, plan: Sequence[str | MoveRequest] = (), **named: int | None
) -> coach.Hint:
    """Suggest the first move of the shortest win that is known, and say why.

    Hints never loop. Send the answer's `plan` with the next request, and `moves_to_win` falls with
    each one. `max_positions` bounds each search, and ruling out a loop may take several.
    """
    effort = effort_for(goal, named["time_limit_ms"], named["max_positions"])
    advice = searched(partial(coach.advise, state, plan, effort), _limit(named), quick=True)
    # A plan that this server would refuse is of no use to the caller.
    return advice._replace(plan=()) if len(advice.plan) > current_settings().max_moves else advice


@routes.post("/analyze")
@endpoint(coach_schemas.AnalyzeRequest, coach_schemas.Analysis)
def analyze(state: State, goal: solver.Goal, **named: int | None) -> Json:
    """Give a verdict on every legal move, and the length of a win by it.

    A front end can color moves as best, safe or losing. The moves share the limit.
    """
    verdict, moves = searched(
        lambda limit: coach.analyze(state, limit, goal), _limit(named, REVIEW_LIMIT.positions)
    )
    return {"verdict": verdict, "moves": [each.move._asdict() | each._asdict() for each in moves]}


@routes.post("/review")
@endpoint(coach_schemas.ReviewRequest, coach_schemas.Review)
def review(
    state: State,
    moves: list[Played],
    goal: solver.Goal,
    autoplay: Autoplay,
    plan: Sequence[MoveRequest] = (),
    **named: int | None,
) -> Json:
    """Grade every move of a game, and find the one that lost it.

    A move is blamed for a loss only when the position after it is proved lost. The `report` says
    how many moves each one cost and why, and groups the costs into lessons.
    """
    result = searched(
        lambda limit: coach.review(state, moves, limit, goal, plan, autoplay),
        _limit(named, REVIEW_LIMIT.positions),
    )
    losing = result.losing_move and result.losing_move._asdict() | {"index": result.last_winnable}
    return result._asdict() | {"losing_move": losing}


@routes.post("/rate")
@endpoint(bodies.SearchRequest, answers.Rating)
def rate(state: State, time_limit_ms: int, max_positions: int | None) -> difficulty.Rating:
    """Say how hard a position is.

    A score is the same on every machine and in every release. The limits bound only the search for
    the verdict.
    """
    return searched(partial(difficulty.rate, state), request_limit(time_limit_ms, max_positions))


def _limit(named: dict[str, int | None], default_positions: int | None = None) -> Limit:
    """The limits that the request names, or else the coach's default."""
    positions = named["max_positions"] if any(named.values()) else default_positions
    return request_limit(named["time_limit_ms"] or BACKSTOP_MS, positions)
