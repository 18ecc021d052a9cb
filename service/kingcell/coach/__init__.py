"""Advice that rests on the solver: hints, a verdict on each move, and reviews."""

from kingcell.coach.analysis import Analysis, RatedMove, analyze
from kingcell.coach.costs import CostCode
from kingcell.coach.hints import Hint, advise, hint
from kingcell.coach.nudges import NudgeCode
from kingcell.coach.reasons import HintCode, Reason
from kingcell.coach.reports import Report, Step
from kingcell.coach.reviews import Review, review

__all__ = [
    "Analysis",
    "CostCode",
    "Hint",
    "HintCode",
    "NudgeCode",
    "RatedMove",
    "Reason",
    "Report",
    "Review",
    "Step",
    "advise",
    "analyze",
    "hint",
    "review",
]
