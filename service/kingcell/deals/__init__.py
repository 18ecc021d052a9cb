"""Choosing a deal: a winnable one, the day's, or one of a level."""

from kingcell.deals.by_level import NoDealError
from kingcell.deals.choosing import daily_deal, random_deal

__all__ = ["NoDealError", "daily_deal", "random_deal"]
