"""The bodies of the POST routes. Each reads as its handler's arguments, with `state` among them."""

from collections.abc import Iterator
from typing import Any, get_args

from kingcell.api.schemas.base import Input, under
from kingcell.api.schemas.move import MoveField
from kingcell.api.schemas.state import RulesInput, StateField
from kingcell.api.schemas.values import (
    Choice,
    Count,
    DealNumber,
    ListOf,
    Object,
    Text,
    numbering_choice,
)
from kingcell.api.settings import DEFAULT_TIME_LIMIT_MS, MAX_MOVES, MAX_TIME_LIMIT_MS
from kingcell.formats.board import parse_board
from kingcell.formats.code import parse_code
from kingcell.game.deals import deal
from kingcell.game.errors import Defect, InvalidInputError
from kingcell.game.play import AUTOPLAYS
from kingcell.game.rules import DEFAULT_RULES
from kingcell.game.state import State
from kingcell.solver import Goal

_POSITION_KEYS = ("state", "deal", "board", "code")

_ENDGAME = {
    "columns": [
        ["9S", "JH", "TH"],
        ["9H", "QS"],
        ["9C", "KH", "KC", "JC", "TC"],
        ["9D", "KD", "KS", "JD", "TD", "TS"],
        *([] for _ in range(4)),
    ],
    "cells": ["QH", "QC", "QD", "JS"],
    "foundations": {"C": 8, "D": 8, "H": 8, "S": 8},
}


class Code(Text):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__("A share code, as /v1/convert gives it.", *args, **options)

    def read(self, value: Any) -> State:
        return parse_code(super().read(value))


class PositionRequest(Input):
    """A position, named by exactly one of `state`, `deal`, `board` and `code`."""

    examples = {
        "deal": {"deal": 1},
        "other_rules": {"deal": 1, "rules": {"run_limit": "stepwise", "take_back": True}},
        "state": {"state": _ENDGAME},
        "board": {"board": "Foundations: H-J C-J D-J S-J\n: KH KC QD QS\n: KD KS QH QC\n"},
    }

    state = StateField("The position itself.")
    deal = DealNumber("A deal number. Beyond 2^53, send it as a string.")
    board = Text("Board text in Freecell Solver's layout, at most 8 KiB.")
    code = Code()
    rules = Object(RulesInput, "Only beside `deal` or `board`.")
    numbering = numbering_choice()

    def conflicts(self, given: dict[str, Any]) -> Iterator[Defect]:
        named = [key for key in _POSITION_KEYS if key in given]
        if not named:
            yield Defect("missing_field", "Name a position by one of state, deal, board and code.")
        for key in named[1:]:
            message = f"Name the position by {named[0]} or by {key}, not both."
            yield Defect("conflicting_fields", message, (key,))
        if "rules" in given and named in (["state"], ["code"]):
            message = f"rules may stand only beside deal or board. A {named[0]} holds its own."
            yield Defect("conflicting_fields", message, ("rules",))
        if "numbering" in given and "deal" not in given:
            message = "numbering may stand only beside deal."
            yield Defect("conflicting_fields", message, ("numbering",))

    def build(self, values: dict[str, Any]) -> dict[str, Any]:
        rules = values.pop("rules", DEFAULT_RULES)
        if "deal" in values:
            values["state"] = deal(values.pop("deal"), rules, values.pop("numbering", "microsoft"))
        elif "code" in values:
            values["state"] = values.pop("code")
        elif "board" in values:
            try:
                values["state"] = parse_board(values.pop("board"), rules)
            except InvalidInputError as error:
                raise InvalidInputError(*under("board", error.defects)) from None
        return values


class ValidateRequest(PositionRequest):
    """A position (one of `state`, `deal`, `board` and `code`) and a move to try in it."""

    examples = {
        "notation": {"deal": 1, "move": "28"},
        "dragged_card": {"deal": 1, "move": {"card": "6S", "to": {"pile": "cell"}}},
        "refused": {"state": _ENDGAME, "move": "15"},
    }

    move = MoveField(required=True)


class ApplyRequest(PositionRequest):
    """A position (one of `state`, `deal`, `board` and `code`) and moves to play from it."""

    examples = {"autoplay": {"deal": 1, "moves": ["6a", "6b"], "autoplay": "safe"}}

    moves = ListOf(MoveField(), MAX_MOVES, "In order. May be empty.", required=True)
    autoplay = Choice(
        "Autoplay",
        AUTOPLAYS,
        "With `safe`, cards that can't be needed again go home after each move.",
        load_default="none",
    )


class SearchRequest(PositionRequest):
    """A position (one of `state`, `deal`, `board` and `code`) and the time to spend on it."""

    time_limit_ms = Count(
        1, MAX_TIME_LIMIT_MS, "For the whole request.", load_default=DEFAULT_TIME_LIMIT_MS
    )


class SolveRequest(SearchRequest):
    """A position (one of `state`, `deal`, `board` and `code`) to solve."""

    examples = {
        "any": {"deal": 1},
        "shortest": {"deal": 1, "goal": "shortest", "time_limit_ms": 200},
    }

    goal = Choice(
        "Goal",
        get_args(Goal),
        "`any` stops at the first solution. `shortest` improves it until a proof or the limit.",
        load_default="any",
    )


class HintRequest(SearchRequest):
    """A position (one of `state`, `deal`, `board` and `code`) to get a hint for."""

    plan = ListOf(
        Text(), MAX_MOVES, "The last hint's `plan`. Followed if it still wins, else ignored."
    )


class ReviewRequest(SearchRequest):
    """A game: its start (one of `state`, `deal`, `board` and `code`) and its moves."""

    examples = {"opening": {"deal": 1, "moves": ["1a", "1b", "1c", "1d"]}}

    moves = ListOf(MoveField(), MAX_MOVES, "Every move, automatic ones too.", required=True)
