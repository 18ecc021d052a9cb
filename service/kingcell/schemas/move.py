"""A move, as the service writes it."""

from typing import Any

from marshmallow import fields, post_dump, pre_dump

from kingcell.game.piles import Pile
from kingcell.game.play import Played
from kingcell.schemas.base import Answer, Json
from kingcell.schemas.fields import Cards, about, always, cached_dump, suit


class IndexedPile(Answer):
    """A column or a cell."""

    kind = fields.String(data_key="pile", required=True, metadata={"enum": ["column", "cell"]})
    slot = fields.Integer(data_key="index", **always("Counts from 0."))


class FoundationPile(Answer):
    """A foundation."""

    kind = fields.String(data_key="pile", required=True, metadata={"enum": ["foundation"]})
    suit = suit(required=True)


class PileField(fields.Field[Pile]):
    _indexed, _foundation = IndexedPile(), FoundationPile()

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        forms = {"component": "Pile", "oneOf": ["IndexedPile", "FoundationPile"]}
        self.metadata = {**self.metadata, **forms}

    def _serialize(self, value: Any, *_: Any, **__: Any) -> Any:
        return cached_dump(self._foundation if value.kind == "foundation" else self._indexed, value)


class Move(Answer):
    """A legal move."""

    notation = fields.String(**always("Standard FreeCell notation: `3a`, `35v4`, `hS3`."))
    source = PileField(data_key="from", required=True)
    target = PileField(data_key="to", required=True)
    cards = Cards(**always("From buried to exposed."))
    reorders = fields.Boolean(**about("True on a move that only reorders cells or columns."))

    @post_dump
    def omit_false_reorders(self, move: Json, **_: Any) -> Json:
        if not move["reorders"]:
            del move["reorders"]
        return move


class AppliedMove(Move):
    """A move that was played."""

    auto = fields.Boolean(**always("Whether autoplay made it."))

    @pre_dump
    def flatten(self, played: Played, **_: Any) -> Json:
        return played.move._asdict() | {"auto": played.auto}
