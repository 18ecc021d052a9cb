"""The parameters and answers of the routes that deal a game."""

from marshmallow.fields import Date, Integer, Nested, String

from kingcell.schemas.answers import Position, Rating
from kingcell.schemas.bodies import DealField, max_positions
from kingcell.schemas.fields import StrictBoolean, StrictDate, about, always, level, numbering
from kingcell.schemas.queries import RulesQuery


class _AnyDealQuery(RulesQuery):
    par = StrictBoolean(
        load_default=False, **about("Whether to add `par`, `lower_bound` and `rating`.")
    )


class DealQuery(_AnyDealQuery):
    number = DealField("The deal's number. `ms123` is Microsoft's 123.", required=True)
    numbering = numbering()


class _PickedDealQuery(_AnyDealQuery):
    difficulty = level(**about("The deal is then winnable, and the answer has its `rating`."))
    max_positions = max_positions()


class RandomDealQuery(_PickedDealQuery):
    winnable = StrictBoolean(
        load_default=False, **about("Whether the deal must be known to be winnable.")
    )


class DailyDealQuery(_PickedDealQuery):
    date = StrictDate(**about("The default is today, in UTC.", examples=["2030-01-31"]))


class Deal(Position):
    """The opening position of a deal."""

    deal = String(**always("Its number, as a string, since it can pass 2^53."))
    numbering = numbering(required=True)
    rating = Nested(Rating, **about("With `par=true`, or a `difficulty`."))
    par = Integer(
        allow_none=True,
        **about("With `par=true`: the shortest win that one fixed search finds. Null if none."),
    )
    lower_bound = Integer(
        allow_none=True,
        **about("With `par=true`: no win is shorter. Null if the deal is lost."),
    )


class DailyDeal(Deal):
    """The deal of a day."""

    date = Date(required=True)
