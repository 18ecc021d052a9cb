"""A move, as callers send it."""

import re
from typing import Any, get_args

from marshmallow import fields, post_load, validate, validates_schema

from kingcell.game.cards import SUITS
from kingcell.game.errors import MAX_WORD_LENGTH, Defect, quoted
from kingcell.game.notation import MoveRequest, parse_move
from kingcell.game.piles import Pile, PileKind
from kingcell.schemas.base import TO_READ_A_RECORD, Input, Json, invalid, reported_at
from kingcell.schemas.fields import (
    BoundedList,
    CachedNested,
    CardInput,
    Choice,
    WholeNumber,
    about,
    suit,
)
from kingcell.schemas.json_schema import given

_WAYS_TO_NAME_CARDS = ("from", "cards", "card")
_SEVERAL_WORDS = re.compile(r"\w\w[\s,;]+\w\w")
_NOT_A_MOVE = Defect("invalid_type", 'A move is notation, such as "3a", or an object.')


def _when_pile(kind: str, then: Json) -> Json:
    return {"if": {"properties": {"pile": {"const": kind}}}, "then": then}


def _slot_field(kind: str) -> str:
    return "suit" if kind == "foundation" else "index"


def _ignored() -> fields.Raw:
    description = "Ignored, so that the service's own moves can be sent back."
    return fields.Raw(dump_only=True, **about(description))


class PileInput(Input):
    """A column or cell by `index`, or a foundation by `suit`.

    In `to`, a cell with no index is the first empty one, and a foundation needs no suit.
    """

    constraints = [
        _when_pile("foundation", {"not": given("index")}) | {"else": {"not": given("suit")}},
        _when_pile("column", given("index")),
    ]

    pile = Choice("PileKind", get_args(PileKind), required=True)
    index = WholeNumber(0, 2**31 - 1, **about("Counts from 0."))
    suit = suit(**about("Which foundation."))

    @post_load
    def make_kind_and_slot(self, values: Json, **_: Any) -> tuple[PileKind, int | None]:
        kind = values.pop("pile")
        slot = values.pop(_slot_field(kind), None)
        for stray in values:
            raise invalid("unknown_field", f"A {kind} has no {stray}.", stray)
        if kind == "column" and slot is None:
            raise invalid("missing_field", "A column needs its index.", "index")
        return kind, SUITS.index(slot) if isinstance(slot, str) else slot


class MoveInput(Input):
    """`to`, and at least one of `from`, `cards` and `card`. What is given must match."""

    constraints = [
        {"anyOf": [given(key) for key in _WAYS_TO_NAME_CARDS]},
        {
            "if": given("from"),
            "then": {"properties": {"from": {"anyOf": [given("index"), given("suit")]}}},
        },
    ]

    source = CachedNested(PileInput, data_key="from")
    target = CachedNested(PileInput, data_key="to", required=True)
    cards = BoundedList(
        CardInput(),
        validate=validate.Length(min=1, error="must name at least one card."),
        **about("The cards that move, from buried to exposed."),
    )
    card = CardInput(**about("The card that the player grabbed. Whatever lies on it moves too."))
    notation, reorders, auto, index = (_ignored() for _ in range(4))
    verdict, moves_to_win, lower_bound, optimal = (_ignored() for _ in range(4))

    @validates_schema(pass_original=True, skip_on_field_errors=False)
    def check_source(self, values: Json, data: Json, **_: Any) -> None:
        if all(data.get(key) is None for key in _WAYS_TO_NAME_CARDS):
            raise invalid("missing_field", "A move needs at least one of from, cards and card.")
        match values.get("source"):
            case (kind, None):
                needed = _slot_field(kind)
                message = f"In from, a {kind} needs its {needed}."
                raise invalid("missing_field", message, "from", needed)

    @post_load
    def make_request(self, values: Json, **_: Any) -> MoveRequest:
        source = Pile(*values["source"]) if "source" in values else None
        cards = tuple(values["cards"]) if "cards" in values else None
        kind, slot = values["target"]
        return MoveRequest(kind, slot, source, cards, values.get("card"))


class MoveField(fields.Field[MoveRequest]):
    """Reads notation, or a `MoveInput`."""

    default_error_messages = {"invalid": [_NOT_A_MOVE], "null": [_NOT_A_MOVE]}
    _schema = MoveInput()

    def __init__(self, **options: Any) -> None:
        described = about(
            "Notation such as `3a`, an object, or any move that the service wrote.",
            anyOf=[{"type": "string"}, "MoveInput"],
            sent_back=["MoveInput", "Move", "AppliedMove", "RatedMove", "LosingMove"],
        )
        super().__init__(**described, **options)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> MoveRequest:
        if isinstance(value, dict):
            request: MoveRequest = self._schema.load(value)
            return request
        if not isinstance(value, str):
            raise self.make_error("invalid")
        if _SEVERAL_WORDS.search(value, 0, MAX_WORD_LENGTH):
            message = f"{quoted(value)} is not one move. {TO_READ_A_RECORD}"
            raise invalid("invalid_notation", message)
        with reported_at():
            return parse_move(value)
