"""Solutions and advice. Each request takes a search slot."""

from collections.abc import Sequence

from flask import Blueprint

from kingcell import coach, difficulty, solver
from kingcell.api.endpoint import endpoint
from kingcell.api.settings import current_settings
from kingcell.coach.limits import UNDIVIDED, Allowances
from kingcell.game.notation import MoveRequest
from kingcell.game.state import State
from kingcell.schemas import answers, bodies
from kingcell.schemas import coach as coach_schemas
from kingcell.solver import Limit

routes = Blueprint("search", __name__, url_prefix="/v1")


@routes.post("/solve")
@endpoint(bodies.SolveRequest, answers.Solution)
def solve(state: State, goal: solver.Goal, limit: Limit) -> solver.Solution:
    """Find a solution, or prove that there is none.

    The same request gives the same moves on every machine, unless `stopped_by` is `time`.
    """
    return solver.solve(state, goal, limit)


@routes.post("/hint")
@endpoint(coach_schemas.HintRequest, coach_schemas.Hint)
def hint(
    state: State,
    goal: solver.Goal,
    limit: Limit,
    plan: Sequence[str] = (),
    allowances: Allowances = UNDIVIDED,
) -> coach.Hint:
    """Suggest a move that keeps the game winnable, or that plays for par, and say why.

    Send the answer's `plan` with the next request, and hints can't loop and need little search.
    """
    advice = coach.advise(state, plan, limit, goal, allowances)
    # A plan that this server would refuse is of no use to the caller.
    return advice._replace(plan=()) if len(advice.plan) > current_settings().max_moves else advice


@routes.post("/analyze")
@endpoint(coach_schemas.AnalyzeRequest, coach_schemas.Analysis)
def analyze(state: State, goal: solver.Goal, limit: Limit) -> coach.Analysis:
    """Give a verdict on every legal move.

    A front end can color moves as safe or losing. The moves share the time limit.
    """
    return coach.analyze(state, limit, goal)


@routes.post("/review")
@endpoint(coach_schemas.ReviewRequest, coach_schemas.Review)
def review(
    state: State,
    moves: list[MoveRequest],
    goal: solver.Goal,
    limit: Limit,
    plan: Sequence[MoveRequest] = (),
) -> coach.Review:
    """Find the move that lost a game, or grade every move.

    A move is blamed only when the position after it is proved lost. With the goal `shortest`, the
    `report` says how many moves each one cost and why, and groups the costs into lessons.
    """
    return coach.review(state, moves, limit, goal, plan)


@routes.post("/rate")
@endpoint(bodies.SearchRequest, answers.Rating)
def rate(state: State, limit: Limit) -> difficulty.Rating:
    """Say how hard a position is.

    A score is the same on every machine and in every release. The limits bound only the search for
    the verdict.
    """
    return difficulty.rate(state, limit)
