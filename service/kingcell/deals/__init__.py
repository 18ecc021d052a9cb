"""Choosing a deal (any one, a winnable one, the day's, or one of a level), and finding its par."""

from kingcell.deals.by_level import NoDealError
from kingcell.deals.choosing import DealRequest, choose_deal, daily_deal, random_deal
from kingcell.deals.par import Par, deal_par

__all__ = [
    "DealRequest",
    "NoDealError",
    "Par",
    "choose_deal",
    "daily_deal",
    "deal_par",
    "random_deal",
]
