"""New games."""

import datetime
from dataclasses import asdict
from functools import partial

from flask import Blueprint, Response

from kingcell.api.endpoint import DAY_S, YEAR_S, Cached, endpoint, request_limit, search_slot, today
from kingcell.api.errors import error_response
from kingcell.api.settings import current_settings
from kingcell.deals import DealRequest, choose_deal
from kingcell.deals.choosing import ChosenDeal
from kingcell.deals.par import par_in_time
from kingcell.difficulty import Level, Rating
from kingcell.game.deals import Numbering, deal, parse_deal
from kingcell.game.errors import InvalidInputError
from kingcell.game.position import position_of
from kingcell.game.rules import GAMES, Rules
from kingcell.schemas import answers
from kingcell.schemas.base import Json
from kingcell.schemas.deals import DailyDeal, DailyDealQuery, Deal, DealQuery, RandomDealQuery
from kingcell.schemas.limits import DEFAULT_TIME_LIMIT_MS, MAX_TIME_LIMIT_MS
from kingcell.schemas.queries import Query
from kingcell.solver import Limit

routes = Blueprint("deals", __name__, url_prefix="/v1")


@routes.get("/deals/<number>")
@endpoint(DealQuery, Deal)
def get_deal(number: str, rules: Rules, par: bool, numbering: Numbering | None = None) -> Cached:
    """Deal a numbered game.

    KingCell deal N has the cards of Microsoft FreeCell deal N.
    """
    parsed, numbering = parse_deal(number, numbering)
    return Cached(_dealt(rules, par, parsed, numbering=numbering), _seconds_kept(par))


@routes.get("/deals/random")
@endpoint(RandomDealQuery, Deal)
def get_random_deal(
    rules: Rules,
    par: bool,
    winnable: bool,
    max_positions: int | None,
    difficulty: Level | None = None,
) -> Json:
    """Deal a random game.

    The answer is 503 if no `winnable` deal is found within a second, or none of a `difficulty`
    within the server's longest time limit. It is 422 if the rules make them too rare.
    """
    limit = request_limit(MAX_TIME_LIMIT_MS if difficulty else DEFAULT_TIME_LIMIT_MS, max_positions)
    wanted = DealRequest(rules, difficulty, winnable=winnable)
    return _dealt(rules, par, *_choose(wanted, limit))


@routes.get("/deals/daily")
@endpoint(DailyDealQuery, DailyDeal)
def get_daily_deal(
    rules: Rules,
    par: bool,
    max_positions: int | None,
    date: datetime.date | None = None,
    difficulty: Level | None = None,
) -> Cached:
    """Deal the game of the day.

    It is winnable, and the same on every server for a date, rules and difficulty. It needs at least
    the game's default number of cells.
    """
    this_day, until_midnight = today()
    day = date or this_day
    # It gets the longest limit, since a day whose deal is hard to solve has no other deal.
    limit = request_limit(MAX_TIME_LIMIT_MS, max_positions)
    answer = _dealt(rules, par, *_choose(DealRequest(rules, difficulty, day), limit))
    return Cached(answer | {"date": day}, _seconds_kept(par) if date else until_midnight)


@routes.get("/games")
@endpoint(Query, answers.Catalog)
def list_games() -> Cached:
    """List the games, and this server's limits.

    Each game comes with its default rules.
    """
    games = [
        asdict(game) | {"id": key, "rules": Rules(key), "column_count": game.column_count}
        for key, game in GAMES.items()
    ]
    # An upgrade or a new setting changes it, so a cache must revalidate it on each use.
    return Cached({"games": games, "limits": current_settings()}, seconds=0)


@routes.errorhandler(InvalidInputError)
def _point_at_parameters(error: InvalidInputError) -> Response:
    """Turn paths into a POST body, such as /deal and /rules/game, into this URL's parameters."""
    defects = [
        defect._replace(path=("number",) if defect.path == ("deal",) else defect.path[-1:])
        for defect in error.defects
    ]
    return error_response(InvalidInputError(*defects))


def _choose(wanted: DealRequest, limit: Limit) -> ChosenDeal:
    """Under house rules the search may take seconds, so it doesn't go ahead of others."""
    is_standard = wanted.rules == Rules(wanted.rules.game)
    return choose_deal(wanted, limit, partial(search_slot, quick=is_standard))


def _dealt(
    rules: Rules,
    par: bool,
    number: int,
    rating: Rating | None = None,
    numbering: Numbering = "microsoft",
) -> Json:
    state = deal(number, rules, numbering)
    answer = position_of(state)._asdict() | {
        "deal": number,
        "numbering": numbering,
        "rating": rating,
    }
    if par:
        slot = partial(search_slot, quick=True)
        answer |= par_in_time(state, request_limit(MAX_TIME_LIMIT_MS), slot)._asdict()
    return answer


def _seconds_kept(par: bool) -> int:
    """A deal never changes, but a later release may shorten a par that isn't proved."""
    return DAY_S if par else YEAR_S
