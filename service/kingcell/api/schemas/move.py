"""A move, as callers send it."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

import orjson

from kingcell.api.schemas import answers
from kingcell.api.schemas.base import Input, Value, invalid
from kingcell.api.schemas.state import StateCard
from kingcell.api.schemas.values import Count, ListOf, Object, pile_choice, suit_choice
from kingcell.game.cards import DECK, SUITS, parse_card
from kingcell.game.errors import Defect
from kingcell.game.notation import MoveRequest, parse_move
from kingcell.game.piles import Pile, PileKind

_LONGEST_REMEMBERED = 200  # characters of JSON


class MovedCard(StateCard):
    def read(self, value: Any) -> str:
        return parse_card(value)


class Ignored(Value):
    json_schema = {"description": "Ignored, so that the service's own moves can be sent back."}

    def read(self, value: Any) -> None:
        return None


class PileInput(Input):
    """A column or cell by `index`, or a foundation by `suit`.

    In `to`, a cell with no index is the first empty one, and a foundation needs no suit.
    """

    pile = pile_choice(required=True)
    index = Count(0, 2**31 - 1, "Counts from 0.")
    suit = suit_choice()

    def build(self, values: dict[str, Any]) -> tuple[PileKind, int | None]:
        kind = values["pile"]
        if (stray := "index" if kind == "foundation" else "suit") in values:
            raise invalid("unknown_field", f"A {kind} has no {stray}.", stray)
        if kind == "column" and "index" not in values:
            raise invalid("missing_field", "A column needs its index.", "index")
        return kind, SUITS.index(values["suit"]) if "suit" in values else values.get("index")


class MoveInput(Input):
    """`to`, and at least one of `from`, `cards` and `card`. What is given must match."""

    source = Object(PileInput, data_key="from")
    to = Object(PileInput, required=True)
    cards = ListOf(MovedCard(), len(DECK), "The cards that move, from buried to exposed.")
    card = MovedCard("The card that the player grabbed. Whatever lies on it moves too.")
    notation = Ignored()
    reorders = Ignored()
    auto = Ignored()
    verdict = Ignored()
    moves_to_win = Ignored()
    index = Ignored()

    def conflicts(self, given: dict[str, Any]) -> Iterator[Defect]:
        if given.keys().isdisjoint(("from", "cards", "card")):
            yield Defect("missing_field", "A move needs at least one of from, cards and card.")
        if given.get("cards") == []:
            yield Defect("invalid_value", "cards must name at least one card.", ("cards",))

    def build(self, values: dict[str, Any]) -> MoveRequest:
        source = None
        if "source" in values:
            kind, slot = values["source"]
            if slot is None:
                key = "suit" if kind == "foundation" else "index"
                raise invalid("missing_field", f"In from, a {kind} needs its {key}.", "from", key)
            source = Pile(kind, slot)
        cards = tuple(values["cards"]) if "cards" in values else None
        target_kind, target_slot = values["to"]
        return MoveRequest(target_kind, target_slot, source, cards, values.get("card"))


class MoveField(Object):
    def __init__(self, **options: Any) -> None:
        description = "Notation such as `3a`, an object, or any move that the service wrote."
        super().__init__(MoveInput, description, **options)
        written = [answers.Move, answers.AppliedMove, answers.RatedMove, answers.LosingMove]
        self.json_schema = {"anyOf": [{"type": "string"}, MoveInput, *written]}

    def read(self, value: Any) -> Any:
        if isinstance(value, str):
            return parse_move(value)
        if isinstance(value, dict):
            with suppress(orjson.JSONEncodeError):
                if len(text := orjson.dumps(value).decode()) <= _LONGEST_REMEMBERED:
                    return _remembered(self.schema, text)
            return self.schema.read(value)
        raise invalid("invalid_type", 'A move is notation, such as "3a", or an object.')


@lru_cache(maxsize=4096)
def _remembered(schema: Input, text: str) -> Any:
    """The same few thousand moves recur, and reading one costs more than playing it."""
    return schema.read(orjson.loads(text))
