"""A state and its rules, as the service writes them and as callers send them."""

from contextlib import suppress
from operator import itemgetter
from typing import Any

from marshmallow import ValidationError, fields, post_load, pre_dump

from kingcell.game import rules as game_rules
from kingcell.game import state as game_state
from kingcell.game.cards import KING, SUITS
from kingcell.game.errors import InvalidInputError
from kingcell.game.rules import (
    BUILDS,
    EMPTY_COLUMNS,
    GAMES,
    MAX_CELLS,
    MAX_COLUMNS,
    MIN_COLUMNS,
    RUN_LIMITS,
)
from kingcell.schemas.base import Answer, Input, Json, reported_at
from kingcell.schemas.fields import (
    BoundedList,
    CachedNested,
    CardInput,
    Cards,
    Choice,
    OpenChoice,
    StrictBoolean,
    WholeNumber,
    about,
    always,
)

_BY_SUIT = itemgetter(*SUITS)
_TAKE_BACK = "Whether a foundation's top card may return to play."
_HOUSE_RULE = "Only if it differs from the game's own."
_BY_GAME = "The default depends on the game."
_RUN_LIMIT = (
    "How many cards may move as one, with c empty cells and e empty columns, the destination "
    "not counted. `linear`: (c + 1)(e + 1). `doubling`: (c + 1) 2^e. `stepwise`: what one-card "
    "moves could do. `single`: 1. `unlimited`: any run."
)


class Rules(Answer):
    """A game and its options."""

    game = OpenChoice(GAMES, required=True)
    run_limit = OpenChoice(RUN_LIMITS, required=True)
    take_back = fields.Boolean(**always(_TAKE_BACK))
    free_cells = fields.Integer(**always("The number of cells."))
    build = OpenChoice(BUILDS, **about(_HOUSE_RULE))
    empty_column = OpenChoice(EMPTY_COLUMNS, **about(_HOUSE_RULE))
    column_count = fields.Integer(**about(_HOUSE_RULE))

    @pre_dump
    def without_own_rules(self, rules: game_rules.Rules, **_: Any) -> Json:
        return rules.as_dict()


class _Foundations(fields.Field[Json]):
    """The spec calls it a map, since openapi-python-client breaks on a property named D."""

    _schema = Input.from_dict({suit: WholeNumber(0, KING) for suit in SUITS})()

    def __init__(self, component: str, count_type: str | list[str], **options: Any) -> None:
        super().__init__(**options)
        self.metadata = {
            **self.metadata,
            "component": component,
            "type": "object",
            "propertyNames": {"enum": list(SUITS)},
            "additionalProperties": {"type": count_type, "minimum": 0, "maximum": KING},
        }

    def _serialize(self, value: Any, *_: Any, **__: Any) -> Json:
        return dict(zip(SUITS, value, strict=True))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Json:
        counts: Json = self._schema.load(value)
        return counts


class State(Answer):
    """Where each of the 52 cards is, and the rules. Send it back to go on from here."""

    rules = CachedNested(Rules, required=True)
    columns = fields.List(Cards(), **always("Each from buried to exposed."))
    cells = Cards(gaps=True, **always("An empty cell is null."))
    foundations = _Foundations(
        "Foundations", "integer", **always("The number of cards on each, by suit.")
    )


class RuleFields(Input):
    game = Choice("GameId", GAMES, **about("KingCell, which is the default, or a relative."))
    run_limit = Choice("RunLimit", RUN_LIMITS, **about(f"{_RUN_LIMIT} {_BY_GAME}"))
    take_back = StrictBoolean(**about(f"{_TAKE_BACK} The default is false."))
    free_cells = WholeNumber(0, MAX_CELLS, **about(f"The number of cells. {_BY_GAME}"))
    build = Choice(
        "Build",
        BUILDS,
        **about(f"Runs go down in any suit, in alternating colors, or in one suit. {_BY_GAME}"),
    )
    empty_column = Choice("EmptyColumn", EMPTY_COLUMNS, **about(f"What may fill one. {_BY_GAME}"))
    column_count = WholeNumber(
        MIN_COLUMNS,
        MAX_COLUMNS,
        **about("A number other than the game's own is dealt in plain rows."),
    )


class RulesInput(RuleFields):
    """A game and its options. What is left out takes the game's default."""

    @post_load
    def make_rules(self, values: Json, **_: Any) -> game_rules.Rules:
        return game_rules.Rules(**values)


class _StateCards(BoundedList):
    """Leaves the cards to `State`, which checks a whole deck far faster than 52 fields can."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> list[Any]:
        return self.whole(value)


class StateInput(Input):
    """Any arrangement of exactly the 52 cards, reachable or not."""

    rules = CachedNested(RulesInput)
    columns = BoundedList(_StateCards(CardInput()), **always("Each from buried to exposed."))
    cells = _StateCards(
        CardInput(allow_none=True), **about("An empty cell is null. A short list is padded.")
    )
    foundations = _Foundations(
        "FoundationsInput",
        ["integer", "null"],
        **about("A suit that is left out has no card home."),
    )

    @post_load
    def make_state(self, values: Json, **_: Any) -> game_state.State:
        with reported_at():
            return game_state.State.of(**values)


class StateField(fields.Nested):
    """Most states come back just as the service wrote them, and `State` alone can check those.

    Any other goes through the schema, which reads looser forms and says what is wrong.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(StateInput, **options)

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        match value:
            case {
                "rules": dict(rules),
                "columns": list(columns),
                "cells": list(cells),
                "foundations": dict(counts),
            } if len(value) == len(counts) == 4 and set(map(type, columns)) == {list}:
                with suppress(InvalidInputError, ValidationError, KeyError):
                    return game_state.State(
                        tuple(map(tuple, columns)),
                        tuple(cells),
                        _BY_SUIT(counts),
                        self.schema.fields["rules"].deserialize(rules),
                    )
        return super()._deserialize(value, *args, **kwargs)
