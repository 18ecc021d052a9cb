"""Choosing a deal: any one, a winnable one, the day's, or one of a level."""

from kingcell.deals.by_level import NoDealError
from kingcell.deals.choosing import Wish, choose_deal, daily_deal, random_deal

__all__ = ["NoDealError", "Wish", "choose_deal", "daily_deal", "random_deal"]
