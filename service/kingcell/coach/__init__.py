"""Advice that rests on the solver: hints, a verdict on each move, and reviews."""

from kingcell.coach.analysis import Analysis, RatedMove, analyze
from kingcell.coach.hints import Hint, hint
from kingcell.coach.reasons import HintCode, Reason
from kingcell.coach.reports import Report, Step
from kingcell.coach.reviews import Review, review

__all__ = [
    "Analysis",
    "Hint",
    "HintCode",
    "RatedMove",
    "Reason",
    "Report",
    "Review",
    "Step",
    "analyze",
    "hint",
    "review",
]
