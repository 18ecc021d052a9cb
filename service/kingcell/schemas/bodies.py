"""The bodies of the POST routes. Each loads as its handler's arguments, `state` among them."""

from typing import Any, get_args

from marshmallow import ValidationError, fields, post_load, validates_schema

from kingcell.formats.board import parse_board
from kingcell.formats.code import parse_code
from kingcell.formats.record import DIALECTS
from kingcell.game.deals import deal, parse_deal
from kingcell.game.errors import Defect
from kingcell.game.play import AUTOPLAYS
from kingcell.game.rules import DEFAULT_RULES
from kingcell.schemas.base import Input, Json, complaint, invalid, reported_at
from kingcell.schemas.fields import (
    Choice,
    MoveList,
    StrictBoolean,
    Text,
    WholeNumber,
    about,
    always,
    exact,
    numbering,
)
from kingcell.schemas.json_schema import for_validators, given
from kingcell.schemas.limits import DEFAULT_TIME_LIMIT_MS, MAX_TIME_LIMIT_MS
from kingcell.schemas.move_input import MoveField
from kingcell.schemas.state import RulesInput, StateField
from kingcell.solver import Goal

# Each field that can name a position, and the fields that may stand beside it.
_POSITIONS = {"state": (), "deal": ("rules", "numbering"), "board": ("rules",), "code": ()}
_MOST_POSITIONS = 2**53 - 1

_PUBLISHED_WIN = "26 76 72 72 5a 27 57 67 1b 61 41 4h 4h 41 45 34 3c 6d 5b"
ENDGAME = {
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


class CodeField(Text):
    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        with reported_at():
            return parse_code(super()._deserialize(value, *args, **kwargs))


class DealField(fields.Field[int | str]):
    """Checks only the type. The range depends on the numbering, so `parse_deal` checks it."""

    def __init__(self, description: str, **options: Any) -> None:
        forms = [{"type": "integer", "minimum": 1}, {"type": "string"}]
        super().__init__(**about(description, anyOf=forms, examples=[1]), **options)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int | str:
        number: int | str = exact(value)
        if type(number) not in (int, str):
            ending = "must be a whole number of up to 20 digits, or a string of them."
            raise complaint("invalid_value", ending)
        return number


def max_positions() -> WholeNumber:
    description = "The most positions to search. It stops a search alike on every machine."
    return WholeNumber(1, _MOST_POSITIONS, load_default=None, **about(description))


def time_limit_ms() -> WholeNumber:
    return WholeNumber(
        1, MAX_TIME_LIMIT_MS, load_default=DEFAULT_TIME_LIMIT_MS, **about("For the whole request.")
    )


def autoplay_field() -> Choice:
    description = (
        "Which cards go home by themselves after each move. `safe`: those that can't be needed "
        "again. `microsoft`: those that Microsoft FreeCell sends, which can lose other games."
    )
    return Choice("Autoplay", AUTOPLAYS, load_default="none", **about(description))


def _excluded_by(key: str) -> Json:
    allowed = (key, *_POSITIONS[key])
    others = [name for name in (*_POSITIONS, "rules", "numbering") if name not in allowed]
    return {"if": given(key), "then": {"not": {"anyOf": [given(name) for name in others]}}}


ONE_POSITION: Json = {
    "description": "Each way to name a position rules out the others.",
    "allOf": [_excluded_by(key) for key in _POSITIONS],
}


class PositionRequest(Input):
    """A position, named by exactly one of `state`, `deal`, `board` and `code`."""

    constraints = [
        {"anyOf": [given(key) for key in _POSITIONS]},
        for_validators("OnePosition"),
    ]
    examples = {
        "deal": {"deal": 1},
        "other_rules": {"deal": 1, "rules": {"run_limit": "stepwise", "take_back": True}},
        "state": {"state": ENDGAME},
        "board": {"board": "Foundations: H-J C-J D-J S-J\n: KH KC QD QS\n: KD KS QH QC\n"},
    }

    state = StateField(**about("The position itself.", sent_back=["StateInput", "State"]))
    deal = DealField("A deal number. Send one beyond 2^53 as a string. `ms123` is Microsoft's 123.")
    board = Text(**about("Board text in Freecell Solver's layout, at most 8 KiB."))
    code = CodeField(**about("A share code, as /v1/convert gives it."))
    rules = fields.Nested(
        RulesInput, **about("Only beside `deal` or `board`.", sent_back=["RulesInput", "Rules"])
    )
    numbering = numbering()

    @validates_schema(pass_original=True, skip_on_field_errors=False)
    def check_position(self, _: Json, data: Json, **__: Any) -> None:
        named = [key for key in _POSITIONS if data.get(key) is not None]
        if not named:
            raise invalid("missing_field", "Name a position by one of state, deal, board and code.")
        conflicts = {
            key: f"Name the position by {named[0]} or by {key}, not both." for key in named[1:]
        }
        if data.get("rules") is not None and named in (["state"], ["code"]):
            conflicts["rules"] = f"A {named[0]} holds its own rules. They go beside deal or board."
        if data.get("numbering") is not None and "deal" not in named:
            conflicts["numbering"] = "numbering may stand only beside deal."
        if conflicts:
            raise ValidationError(
                {key: [Defect("conflicting_fields", text)] for key, text in conflicts.items()}
            )

    @post_load
    def make_state(self, values: Json, **_: Any) -> Json:
        rules = values.pop("rules", None)
        if "deal" in values:
            with reported_at():
                number, kind = parse_deal(str(values.pop("deal")), values.pop("numbering", None))
                values["state"] = deal(number, rules or DEFAULT_RULES, kind)
        elif "code" in values:
            values["state"] = values.pop("code")
        elif "board" in values:
            with reported_at("board"):
                values["state"] = parse_board(values.pop("board"), rules)
        return values


class ConvertRequest(PositionRequest):
    """A position (one of `state`, `deal`, `board` and `code`), and maybe a game played from it."""

    constraints = [*PositionRequest.constraints, {"if": given("dialect"), "then": given("record")}]
    examples = PositionRequest.examples | {
        "record": {"deal": 10913, "rules": {"game": "freecell"}, "record": _PUBLISHED_WIN}
    }

    record = Text(**about("The moves as one text, in any common form."))
    dialect = Choice(
        "Dialect",
        DIALECTS,
        **about(
            "How to read `record`. `standard` is our notation and Freecell Solver's output. "
            "`microsoft` leaves out counts, and Microsoft FreeCell's automatic moves. "
            "`freecell_pro` is like it, but a move to an empty column takes at most one card more "
            "than the empty cells. The default is the one in which the record is legal."
        ),
    )

    @validates_schema(pass_original=True, skip_on_field_errors=False)
    def check_record(self, _: Json, data: Json, **__: Any) -> None:
        if data.get("dialect") is not None and data.get("record") is None:
            raise invalid("conflicting_fields", "dialect may stand only beside record.", "dialect")


class ValidateRequest(PositionRequest):
    """A position (one of `state`, `deal`, `board` and `code`) and a move to try in it."""

    examples = {
        "notation": {"deal": 1, "move": "28"},
        "dragged_card": {"deal": 1, "move": {"card": "6S", "to": {"pile": "cell"}}},
        "refused": {"state": ENDGAME, "move": "15"},
    }

    move = MoveField(required=True)


class ApplyRequest(PositionRequest):
    """A position (one of `state`, `deal`, `board` and `code`) and moves to play from it."""

    examples = {
        "autoplay": {"deal": 1, "moves": ["6a", "6b"], "autoplay": "safe"},
        "check": {"deal": 1, "moves": ["1a"], "check": True},
    }

    moves = MoveList(MoveField(), **always("In order. May be empty."))
    autoplay = autoplay_field()
    check = StrictBoolean(
        load_default=False,
        **about("Whether to search for the `verdict` of the new position, within the two limits."),
    )
    time_limit_ms = time_limit_ms()
    max_positions = max_positions()


class SearchRequest(PositionRequest):
    """A position (one of `state`, `deal`, `board` and `code`) and what to spend on it."""

    time_limit_ms = time_limit_ms()
    max_positions = max_positions()


class SolveRequest(SearchRequest):
    """A position (one of `state`, `deal`, `board` and `code`) to solve."""

    examples = {
        "any": {"deal": 1},
        "shortest": {"deal": 1, "goal": "shortest", "time_limit_ms": 200},
    }

    goal = Choice(
        "Goal",
        get_args(Goal),
        load_default="any",
        **about("`any` stops at the first win. `shortest` improves it until a proof or a limit."),
    )
