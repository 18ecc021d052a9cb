"""A move, as callers send it.

One field reads the whole move. A request may hold thousands of moves, and nested schemas would
take five times as long.
"""

import re
from typing import Any, get_args

from marshmallow import ValidationError, fields

from kingcell.game.cards import DECK, SUITS, parse_card
from kingcell.game.errors import MAX_WORD_LENGTH, Defect, InvalidInputError, plain_choice, quoted
from kingcell.game.notation import MoveRequest, parse_move
from kingcell.game.piles import Pile, PileKind
from kingcell.schemas.base import TO_READ_A_RECORD, Defects, Json, invalid
from kingcell.schemas.fields import about, not_a_choice
from kingcell.schemas.json_schema import closed_object, given, or_null

_KINDS = get_args(PileKind)
_LAST_INDEX = 2**31 - 1
_WAYS_TO_NAME_CARDS = ("from", "cards", "card")
_SEVERAL_WORDS = re.compile(r"\w\w[\s,;]+\w\w")
_NOT_A_MOVE = Defect("invalid_type", 'A move is notation, such as "3a", or an object.')

_IGNORED = {"description": "Ignored, so that the service's own moves can be sent back."}
_PILE_FIELDS = {
    "pile": "PileKind",
    "index": {"type": ["integer", "null"], "minimum": 0, "maximum": _LAST_INDEX}
    | {"description": "Counts from 0."},
    "suit": or_null("Suit") | {"description": "Which foundation."},
}
_MOVE_FIELDS = {
    "from": or_null("PileInput"),
    "to": "PileInput",
    "cards": {"type": ["array", "null"], "minItems": 1, "maxItems": len(DECK), "items": "CardInput"}
    | {"description": "The cards that move, from buried to exposed."},
    "card": or_null("CardInput")
    | {"description": "The card that the player grabbed. Whatever lies on it moves too."},
    **dict.fromkeys(["notation", "reorders", "auto", "index"], _IGNORED),
    **dict.fromkeys(["verdict", "moves_to_win", "lower_bound", "optimal"], _IGNORED),
}


def _when_pile(kind: str, then: Json) -> Json:
    return {"if": {"properties": {"pile": {"const": kind}}}, "then": then}


MOVE_COMPONENTS: dict[str, Json] = {
    "CardInput": {
        "description": "Rank, then suit: `TH`. Also `10H`, lower case, and suit symbols.",
        "type": "string",
    },
    "PileKind": {"type": "string", "enum": list(_KINDS)},
    "PileInput": closed_object(
        "A column or cell by `index`, or a foundation by `suit`.\n\n"
        "In `to`, a cell with no index is the first empty one, and a foundation needs no suit.",
        _PILE_FIELDS,
        required=["pile"],
        allOf=[
            _when_pile("foundation", {"not": given("index")}) | {"else": {"not": given("suit")}},
            _when_pile("column", given("index")),
        ],
    ),
    "MoveInput": closed_object(
        "`to`, and at least one of `from`, `cards` and `card`. What is given must match.",
        _MOVE_FIELDS,
        required=["to"],
        allOf=[
            {"anyOf": [given(key) for key in _WAYS_TO_NAME_CARDS]},
            {
                "if": given("from"),
                "then": {"properties": {"from": {"anyOf": [given("index"), given("suit")]}}},
            },
        ],
    ),
}


class MoveField(fields.Field[MoveRequest]):
    """Reads notation, or an object as `MOVE_COMPONENTS` describes it."""

    default_error_messages = {"null": [_NOT_A_MOVE]}

    def __init__(self, **options: Any) -> None:
        described = about(
            "Notation such as `3a`, an object, or any move that the service wrote.",
            anyOf=[{"type": "string"}, "MoveInput"],
            sent_back=["MoveInput", "Move", "AppliedMove", "RatedMove", "LosingMove"],
        )
        super().__init__(**described, **options)

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> MoveRequest:
        if isinstance(value, str):
            return _read_notation(value)
        if isinstance(value, dict):
            return _read_object(value)
        raise ValidationError([_NOT_A_MOVE])


def _read_notation(text: str) -> MoveRequest:
    try:
        return parse_move(text)
    except InvalidInputError as error:
        if _SEVERAL_WORDS.search(text, 0, MAX_WORD_LENGTH):
            message = f"{quoted(text)} is not one move. {TO_READ_A_RECORD}"
            raise invalid("invalid_notation", message) from None
        raise ValidationError(list(error.defects)) from None


def _read_object(move: Json) -> MoveRequest:
    defects = Defects()
    defects.check_keys(move, _MOVE_FIELDS)
    source, cards, card = map(move.get, _WAYS_TO_NAME_CARDS)
    if source is cards is card is None:
        defects.add("missing_field", "A move needs at least one of from, cards and card.")
    if source is not None:
        source = Pile(*_read_pile(move, "from", defects))
    if move.get("to") is None:
        defects.add("missing_field", "to is required.", "to")
    target = _read_pile(move, "to", defects)
    if cards == []:
        defects.add("invalid_value", "cards must name at least one card.", "cards")
    if cards is not None:
        texts = enumerate(defects.check_list(cards, "cards", "cards"))
        cards = tuple(_read_card(text, defects, "cards", index) for index, text in texts)
    if card is not None:
        card = _read_card(card, defects, "card")
    defects.raise_if_any()
    return MoveRequest(*target, source, cards, card)


def _read_pile(move: Json, key: str, defects: Defects) -> tuple[Any, Any]:
    """The pile's kind, and its slot or None. Both are meaningless if a defect was added."""
    earlier = len(defects)
    pile = defects.check_object(move.get(key), _PILE_FIELDS, key)
    kind, index, suit = map(pile.get, _PILE_FIELDS)
    kind, suit = plain_choice(kind, _KINDS), plain_choice(suit, tuple(SUITS))
    if kind is None and isinstance(move.get(key), dict):
        defects.add("missing_field", "pile is required.", key, "pile")
    if kind not in (None, *_KINDS):
        defects.add("invalid_value", not_a_choice(kind, "pile", _KINDS), key, "pile")
    if index is not None and not (type(index) is int and 0 <= index <= _LAST_INDEX):
        message = f"index must be a whole number from 0 to {_LAST_INDEX}."
        defects.add("invalid_value", message, key, "index")
    if suit not in (None, *SUITS):
        defects.add("invalid_value", not_a_choice(suit, "suit", SUITS), key, "suit")
    if len(defects) > earlier:
        return None, None
    needed, stray = ("suit", "index") if kind == "foundation" else ("index", "suit")
    if stray in pile:
        defects.add("unknown_field", f"A {kind} has no {stray}.", key, stray)
    elif needed not in pile and (kind == "column" or key == "from"):
        defects.add("missing_field", f"In {key}, a {kind} needs its {needed}.", key, needed)
    return kind, SUITS.index(suit) if suit else index


def _read_card(text: Any, defects: Defects, *path: str | int) -> str:
    try:
        return parse_card(text)
    except InvalidInputError as error:
        defects.add_from(error, *path)
        return ""
