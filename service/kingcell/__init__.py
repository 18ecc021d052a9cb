"""KingCell solitaire: the rules, a solver and a coach. Only these names are public."""

from importlib.metadata import version

from kingcell.batch.ladder import ladder
from kingcell.batch.packs import PackedDeal, pack
from kingcell.coach import Analysis, Hint, Report, Review, analyze, hint, review
from kingcell.deals import NoDealError, Par, daily_deal, deal_par, random_deal
from kingcell.difficulty import Rating, rate
from kingcell.formats.board import format_board, parse_board
from kingcell.formats.code import format_code, parse_code
from kingcell.formats.record import Record, format_record, parse_record
from kingcell.formats.svg import format_svg
from kingcell.game.autoplay import can_finish
from kingcell.game.deals import deal
from kingcell.game.errors import IllegalMoveError, InvalidInputError
from kingcell.game.messages import catalog, translate
from kingcell.game.moves import Move, legal_moves, status
from kingcell.game.play import Outcome, apply
from kingcell.game.rules import Rules
from kingcell.game.state import State
from kingcell.game.validation import validate
from kingcell.puzzles import Puzzle, daily_puzzle, puzzle, random_puzzle
from kingcell.solver import Limit, Solution, solve

__version__ = version("kingcell")

# Notebooks draw a value through this method. It is set here since game/ can't import formats/.
State._repr_svg_ = format_svg  # type: ignore[attr-defined]

__all__ = [
    "Analysis",
    "Hint",
    "IllegalMoveError",
    "InvalidInputError",
    "Limit",
    "Move",
    "NoDealError",
    "Outcome",
    "PackedDeal",
    "Par",
    "Puzzle",
    "Rating",
    "Record",
    "Report",
    "Review",
    "Rules",
    "Solution",
    "State",
    "analyze",
    "apply",
    "can_finish",
    "catalog",
    "daily_deal",
    "daily_puzzle",
    "deal",
    "deal_par",
    "format_board",
    "format_code",
    "format_record",
    "hint",
    "ladder",
    "legal_moves",
    "pack",
    "parse_board",
    "parse_code",
    "parse_record",
    "puzzle",
    "random_deal",
    "random_puzzle",
    "rate",
    "review",
    "solve",
    "status",
    "translate",
    "validate",
]
