"""The parameters of the GET routes. Each reads as its handler's arguments."""

from collections.abc import Iterable
from typing import Any

from kingcell.api.schemas.base import Query
from kingcell.api.schemas.bodies import Code
from kingcell.api.schemas.state import RuleFields
from kingcell.api.schemas.values import Day, DealNumber, Flag, numbering_choice
from kingcell.formats.code import format_code
from kingcell.game.deals import deal
from kingcell.game.rules import Rules


class IgnoredQuery(Query):
    """Monitors add parameters of their own, to get past caches."""

    def read_url(self, parameters: Iterable[tuple[str, str]]) -> dict[str, Any]:
        return {}


class RulesQuery(RuleFields, Query):
    def build(self, values: dict[str, Any]) -> dict[str, Any]:
        chosen = {name: values.pop(name) for name in Rules.__slots__ if name in values}
        return {"rules": Rules(**chosen), **values}


class DealQuery(RulesQuery):
    number = DealNumber("The deal's number.", example=1, required=True)
    numbering = numbering_choice(load_default="microsoft")


class RandomDealQuery(RulesQuery):
    winnable = Flag("Whether the deal must be known to be winnable.", load_default=False)


class DailyDealQuery(RulesQuery):
    date = Day("The default is today, in UTC.", example="2030-01-31")


class CodeQuery(Query):
    state = Code(example=format_code(deal(1)), data_key="code", required=True)
