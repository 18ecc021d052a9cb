"""A state and its rules, as the service writes them and as callers send them."""

from typing import Any

from marshmallow import ValidationError, fields, post_load, pre_dump

from kingcell.game import rules as game_rules
from kingcell.game import state as game_state
from kingcell.game.cards import DECK, KING, SUITS
from kingcell.game.errors import InvalidInputError
from kingcell.game.rules import (
    BUILDS,
    EMPTY_COLUMNS,
    GAMES,
    MAX_CELLS,
    MAX_COLUMNS,
    MIN_COLUMNS,
    RULE_NAMES,
    RUN_LIMITS,
)
from kingcell.schemas.base import NOT_AN_OBJECT, Answer, Defects, Input, Json, reported_at
from kingcell.schemas.fields import (
    CachedNested,
    Cards,
    Choice,
    OpenChoice,
    StrictBoolean,
    WholeNumber,
    about,
    always,
)
from kingcell.schemas.json_schema import closed_object, or_null

_TAKE_BACK = "Whether a foundation's top card may return to play."
_HOUSE_RULE = "Only if it differs from the game's own."
_BY_GAME = "The default depends on the game."
_RUN_LIMIT = (
    "How many cards may move as one, with c empty cells and e empty columns, the destination "
    "not counted. `linear`: (c + 1)(e + 1). `doubling`: (c + 1) 2^e. `stepwise`: what one-card "
    "moves could do. `single`: 1. `unlimited`: any run."
)


def _by_suit(count_type: str | list[str]) -> Json:
    """A map by suit. With a property named D, openapi-python-client would write broken code."""
    return {
        "type": "object",
        "propertyNames": {"enum": list(SUITS)},
        "additionalProperties": {"type": count_type, "minimum": 0, "maximum": KING},
    }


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


class _Foundations(fields.Field[tuple[int, ...]]):
    def _serialize(self, value: Any, *_: Any, **__: Any) -> Json:
        return dict(zip(SUITS, value, strict=True))


class State(Answer):
    """Where each of the 52 cards is, and the rules. Send it back to go on from here."""

    rules = CachedNested(Rules, required=True)
    columns = fields.List(Cards(), **always("Each from buried to exposed."))
    cells = Cards(gaps=True, **always("An empty cell is null."))
    foundations = _Foundations(
        required=True,
        **about(
            "The number of cards on each, by suit.", component="Foundations", **_by_suit("integer")
        ),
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


_CARDS = {"type": "array", "maxItems": len(DECK)}
_STATE_FIELDS = {
    "rules": or_null("RulesInput"),
    "columns": _CARDS
    | {"items": _CARDS | {"items": "CardInput"}, "description": "Each from buried to exposed."},
    "cells": _CARDS
    | {
        "type": ["array", "null"],
        "items": or_null("CardInput"),
        "description": "An empty cell is null. A short list is padded.",
    },
    "foundations": or_null("FoundationsInput"),
}
STATE_COMPONENTS = {
    "StateInput": closed_object(
        "Any arrangement of exactly the 52 cards, reachable or not.",
        _STATE_FIELDS,
        required=["columns"],
    ),
    "FoundationsInput": _by_suit(["integer", "null"])
    | {"description": "A suit that is left out has no card home."},
}


class StateField(fields.Field[game_state.State]):
    """Reads a StateInput. Nested schemas would add a fifth to a request's time.

    It checks only the shape: `Rules` and `State` check their own values.
    """

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> game_state.State:
        if not isinstance(value, dict):
            raise ValidationError(NOT_AN_OBJECT)
        defects = Defects()
        defects.check_keys(value, _STATE_FIELDS)
        try:
            rules = game_rules.Rules(
                **defects.check_object(value.get("rules"), RULE_NAMES, "rules")
            )
        except InvalidInputError as error:
            defects.add_from(error, "rules")
        columns, cells = value.get("columns"), value.get("cells")
        if columns is None:
            defects.add("missing_field", "columns is required.", "columns")
        else:
            for index, column in enumerate(defects.check_list(columns, "columns", "columns")):
                defects.check_list(column, "Each column", "columns", index)
        if cells is not None:
            defects.check_list(cells, "cells", "cells")
        home = defects.check_object(value.get("foundations"), tuple(SUITS), "foundations")
        for suit, count in home.items():
            if type(count) is not int or not 0 <= count <= KING:
                message = f"{suit} must be a whole number from 0 to {KING}."
                defects.add("invalid_value", message, "foundations", suit)
        defects.raise_if_any()
        with reported_at():
            return game_state.State.of(columns or (), cells or (), home, rules)
