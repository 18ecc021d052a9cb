"""KingCell solitaire: the rules, a solver and a coach. Only these names are public."""

from kingcell.coach import (
    Analysis,
    Hint,
    NoDealError,
    Review,
    analyze,
    daily_deal,
    hint,
    random_deal,
    review,
)
from kingcell.formats.board import format_board, parse_board
from kingcell.formats.code import format_code, parse_code
from kingcell.game.autoplay import can_finish
from kingcell.game.deals import deal
from kingcell.game.errors import IllegalMoveError, InvalidInputError
from kingcell.game.moves import Move, legal_moves, status
from kingcell.game.play import Outcome, apply
from kingcell.game.rules import Rules
from kingcell.game.state import State
from kingcell.game.validation import validate
from kingcell.solver import Limit, Solution, solve

__all__ = [
    "Analysis",
    "Hint",
    "IllegalMoveError",
    "InvalidInputError",
    "Limit",
    "Move",
    "NoDealError",
    "Outcome",
    "Review",
    "Rules",
    "Solution",
    "State",
    "analyze",
    "apply",
    "can_finish",
    "daily_deal",
    "deal",
    "format_board",
    "format_code",
    "hint",
    "legal_moves",
    "parse_board",
    "parse_code",
    "random_deal",
    "review",
    "solve",
    "status",
    "validate",
]
