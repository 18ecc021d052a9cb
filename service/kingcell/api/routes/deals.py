"""New games."""

import datetime

from flask import Blueprint, Response

from kingcell.api.endpoint import DAY_S, YEAR_S, Cached, endpoint, request_limit, search_slot
from kingcell.api.errors import error_response
from kingcell.api.settings import current_settings
from kingcell.deals import Wish, choose_deal
from kingcell.difficulty import Level, Rating
from kingcell.game.deals import Numbering, deal, parse_deal
from kingcell.game.errors import InvalidInputError
from kingcell.game.rules import GAMES, Rules
from kingcell.schemas import answers
from kingcell.schemas.base import Json
from kingcell.schemas.limits import DEFAULT_TIME_LIMIT_MS, MAX_TIME_LIMIT_MS
from kingcell.schemas.queries import DailyDealQuery, DealQuery, Query, RandomDealQuery

routes = Blueprint("deals", __name__, url_prefix="/v1")


@routes.get("/deals/<number>")
@endpoint(DealQuery, answers.Deal, cacheable=True)
def get_deal(number: str, rules: Rules, numbering: Numbering | None = None) -> Cached:
    """Deal a numbered game.

    KingCell deal N has the cards of Microsoft FreeCell deal N.
    """
    parsed, numbering = parse_deal(number, numbering)
    return Cached(_dealt(rules, parsed, numbering=numbering), YEAR_S)


@routes.get("/deals/random")
@endpoint(RandomDealQuery, answers.Deal, searches=True)
def get_random_deal(
    rules: Rules, winnable: bool, max_positions: int | None, difficulty: Level | None = None
) -> Json:
    """Deal a random game.

    The answer is 503 if no `winnable` deal is found within a second, or none of a `difficulty`
    within the server's longest time limit. `retryable` is false if the rules make them too rare.
    """
    limit = request_limit(MAX_TIME_LIMIT_MS if difficulty else DEFAULT_TIME_LIMIT_MS, max_positions)
    wish = Wish(rules, difficulty, winnable=winnable)
    return _dealt(rules, *choose_deal(wish, limit, search_slot))


@routes.get("/deals/daily")
@endpoint(DailyDealQuery, answers.DailyDeal, searches=True, cacheable=True)
def get_daily_deal(
    rules: Rules,
    max_positions: int | None,
    date: datetime.date | None = None,
    difficulty: Level | None = None,
) -> Cached:
    """Deal the game of the day.

    It is winnable, and the same on every server for a date, rules and difficulty. It needs at least
    the game's default number of cells.
    """
    now = datetime.datetime.now(datetime.UTC)
    day = date or now.date()
    # It gets the longest limit, since a day whose deal is hard to solve has no other deal.
    limit = request_limit(MAX_TIME_LIMIT_MS, max_positions)
    answer = _dealt(rules, *choose_deal(Wish(rules, difficulty, day), limit, search_slot))
    until_midnight = int(DAY_S - now.timestamp() % DAY_S)
    return Cached(answer | {"date": day}, YEAR_S if date else until_midnight)


@routes.get("/games")
@endpoint(Query, answers.Catalog, cacheable=True)
def list_games() -> Cached:
    """List the games, and this server's limits.

    Each game comes with its default rules.
    """
    # An upgrade or a new setting changes it, so a cache must revalidate it on each use.
    return Cached({"games": GAMES, "limits": current_settings()}, seconds=0)


@routes.errorhandler(InvalidInputError)
def _point_at_parameters(error: InvalidInputError) -> Response:
    """Turn paths into a POST body, such as /deal and /rules/game, into this URL's parameters."""
    defects = [
        defect._replace(path=("number",) if defect.path == ("deal",) else defect.path[-1:])
        for defect in error.defects
    ]
    return error_response(InvalidInputError(*defects))


def _dealt(
    rules: Rules, number: int, rating: Rating | None = None, numbering: Numbering = "microsoft"
) -> Json:
    state = deal(number, rules, numbering)
    return {"state": state, "deal": number, "numbering": numbering, "rating": rating}
