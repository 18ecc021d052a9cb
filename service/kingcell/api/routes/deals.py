"""New games."""

import datetime

from flask import Blueprint, Response

from kingcell import coach
from kingcell.api.endpoint import (
    YEAR_S,
    cached,
    current_settings,
    documented,
    search_slot,
    uncached,
)
from kingcell.api.errors import error_response
from kingcell.api.render import Json, position_json
from kingcell.api.schemas import answers
from kingcell.api.schemas.base import Query
from kingcell.api.schemas.queries import DailyDealQuery, DealQuery, RandomDealQuery
from kingcell.api.settings import DEFAULT_TIME_LIMIT_MS
from kingcell.game.deals import Numbering, deal
from kingcell.game.errors import InvalidInputError
from kingcell.game.rules import GAMES, Rules

routes = Blueprint("deals", __name__, url_prefix="/v1")

_DAY_S = 24 * 3600


@routes.get("/deals/<number>")
@documented(DealQuery, answers.Deal, cacheable=True)
def get_deal(number: int, rules: Rules, numbering: Numbering) -> Response:
    """Deal a numbered game.

    KingCell deal N has the cards of Microsoft FreeCell deal N.
    """
    return cached(_deal_json(number, rules, numbering), YEAR_S)


@routes.get("/deals/random")
@documented(RandomDealQuery, answers.Deal, searches=True)
def get_random_deal(rules: Rules, winnable: bool) -> Response:
    """Deal a random game.

    With `winnable`, the answer is 503 if no winnable deal is found within a second.
    """
    if winnable:
        with search_slot(DEFAULT_TIME_LIMIT_MS) as limit:
            number = coach.random_deal(rules, winnable, limit)
    else:
        number = coach.random_deal(rules)
    return uncached(_deal_json(number, rules))


@routes.get("/deals/daily")
@documented(DailyDealQuery, answers.DailyDeal, searches=True, cacheable=True)
def get_daily_deal(rules: Rules, date: datetime.date | None = None) -> Response:
    """Deal the game of the day.

    It is winnable, and the same on every server for a date and rules. It needs the game's default
    number of cells.
    """
    now = datetime.datetime.now(datetime.UTC)
    day = date or now.date()
    # The longest limit: a day whose candidate is hard has no other deal to fall back on.
    with search_slot(current_settings().max_time_limit_ms) as limit:
        number = coach.daily_deal(day, rules, limit)
    until_midnight = int(_DAY_S - now.timestamp() % _DAY_S)
    return cached(_deal_json(number, rules) | {"date": day}, YEAR_S if date else until_midnight)


@routes.get("/games")
@documented(Query, answers.Catalog, cacheable=True)
def list_games() -> Response:
    """List the games, and this server's limits.

    Each game comes with its default rules.
    """
    settings = current_settings()
    games = [
        {
            "id": key,
            "name": game.name,
            "rules": Rules(key),
            "column_sizes": game.column_sizes,
            "description": game.description,
        }
        for key, game in GAMES.items()
    ]
    limits = {
        "body_bytes": settings.max_body_bytes,
        "moves": settings.max_moves,
        "time_limit_ms": settings.max_time_limit_ms,
    }
    return cached({"games": games, "limits": limits}, _DAY_S)


@routes.errorhandler(InvalidInputError)
def _point_at_parameters(error: InvalidInputError) -> Response:
    """A deal's errors point into a body, where `number` is `deal` and the rules are nested."""
    defects = [
        defect._replace(path=("number",) if defect.path == ("deal",) else defect.path[-1:])
        for defect in error.defects
    ]
    return error_response(InvalidInputError(*defects))


def _deal_json(number: int, rules: Rules, numbering: Numbering = "microsoft") -> Json:
    position = position_json(deal(number, rules, numbering))
    return position | {"deal": str(number), "numbering": numbering}
