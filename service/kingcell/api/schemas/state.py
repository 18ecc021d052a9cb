"""A state and its rules, as callers send them."""

from functools import lru_cache
from typing import Any

from kingcell.api.schemas import answers
from kingcell.api.schemas.base import Input, Value
from kingcell.api.schemas.values import Count, Flag, ListOf, Object, game_choice, run_limit_choice
from kingcell.game.cards import DECK, KING
from kingcell.game.errors import InvalidInputError
from kingcell.game.rules import MAX_CELLS, Rules
from kingcell.game.state import State

_CARD_FORMS = "Rank, then suit: `TH`. Also `10H`, lower case, and suit symbols."


class RuleFields(Input):
    game = game_choice(load_default="kingcell")
    run_limit = run_limit_choice()
    take_back = Flag("Whether a foundation's top card may return to play.", load_default=False)
    free_cells = Count(0, MAX_CELLS, "The number of cells. The default depends on the game.")


class RulesInput(RuleFields):
    """A game and its options. What is left out takes the game's default."""

    def build(self, values: dict[str, Any]) -> Rules:
        return Rules(**values)


class FoundationCounts(Input):
    C = Count(0, KING)
    D = Count(0, KING)
    H = Count(0, KING)
    S = Count(0, KING)


class FoundationsField(Object):
    component = "FoundationsInput"

    def __init__(self) -> None:
        super().__init__(FoundationCounts, "A suit that is left out has no card home.")
        count = Count(0, KING, allow_none=True)
        self.json_schema = answers.Foundations.json_schema | {"additionalProperties": count}


class StateCard(Value):
    """Left for `State.of` to read, so that a misspelled card is listed with the other defects."""

    component = "CardInput"
    json_schema = {"type": "string", "description": _CARD_FORMS, "examples": ["TH"]}

    def read(self, value: Any) -> Any:
        return value


class StateInput(Input):
    """Any arrangement of exactly the 52 cards, reachable or not."""

    rules = Object(RulesInput)
    columns = ListOf(
        ListOf(StateCard(), len(DECK)), len(DECK), "Each from buried to exposed.", required=True
    )
    cells = ListOf(
        StateCard(allow_none=True), len(DECK), "An empty cell is null. A short list is padded."
    )
    foundations = FoundationsField()

    def build(self, values: dict[str, Any]) -> State:
        return State.of(**values)


class StateField(Object):
    def __init__(self, description: str) -> None:
        super().__init__(StateInput, description)
        # With both, a typed client can send back the state that it got.
        self.json_schema = {"anyOf": [answers.State, StateInput]}

    def read(self, value: Any) -> Any:
        return _as_written(value) or super().read(value)


_cached_rules = lru_cache(maxsize=1024, typed=True)(Rules)


def _as_written(value: Any) -> State | None:
    """A shortcut for nearly every request: a sound state, complete, as the service writes it."""
    try:
        columns, cells, home = value["columns"], value["cells"], value["foundations"]
        if (
            len(value) == len(home) == 4
            and {type(columns), type(cells), *map(type, columns)} == {list}
            and len(cells) + sum(map(len, columns)) <= len(DECK) + MAX_CELLS
        ):
            heights = (home["C"], home["D"], home["H"], home["S"])
            rules = _cached_rules(**value["rules"])
            return State(tuple(map(tuple, columns)), tuple(cells), heights, rules)
    except (KeyError, TypeError, InvalidInputError):
        pass
    return None
