"""The rules in force, and the five games that are presets of them."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Any, Literal, get_args

from kingcell.game.cards import DECK, IS_RED, KING, RANK, SUIT, Card
from kingcell.game.errors import Defect, InvalidInputError, plain_choice, plain_int, quoted

Build = Literal["rank", "color", "suit"]
EmptyColumn = Literal["any", "king"]
RunLimit = Literal["linear", "doubling", "stepwise", "single", "unlimited"]

BUILDS: tuple[Build, ...] = get_args(Build)
EMPTY_COLUMNS: tuple[EmptyColumn, ...] = get_args(EmptyColumn)
RUN_LIMITS: tuple[RunLimit, ...] = get_args(RunLimit)
MAX_CELLS = 8
MIN_COLUMNS = 4
MAX_COLUMNS = 10

HOUSE_RULES = ("build", "empty_column", "column_count")
RULE_NAMES = ("game", "run_limit", "take_back", "free_cells", *HOUSE_RULES)


@dataclass(frozen=True, slots=True)
class Game:
    """A preset: the value of each rule that a caller leaves out."""

    name: str
    description: str
    column_sizes: tuple[int, ...]
    build: Build
    empty_column: EmptyColumn
    free_cells: int = 4
    run_limit: RunLimit = "stepwise"

    @property
    def column_count(self) -> int:
        return len(self.column_sizes)


GAMES = {
    "kingcell": Game(
        "KingCell",
        "Build down by rank in any suit. Only a King fills an empty column.",
        (7, 7, 7, 7, 6, 6, 6, 6),
        build="rank",
        empty_column="king",
        run_limit="linear",
    ),
    "freecell": Game(
        "FreeCell",
        "Build down in alternating colors. Any card fills an empty column.",
        (7, 7, 7, 7, 6, 6, 6, 6),
        build="color",
        empty_column="any",
    ),
    "bakers_game": Game(
        "Baker's Game",
        "Build down in suit. Any card fills an empty column.",
        (7, 7, 7, 7, 6, 6, 6, 6),
        build="suit",
        empty_column="any",
    ),
    "seahaven_towers": Game(
        "Seahaven Towers",
        "Build down in suit, on ten columns. Only a King fills an empty column.",
        (5,) * 10,
        build="suit",
        empty_column="king",
    ),
    "bath": Game(
        "Bath",
        "Build down in alternating colors, on ten columns. Only a King fills an empty column.",
        (1, 2, 3, 4, 5, 6, 7, 8, 8, 8),
        build="color",
        empty_column="king",
        free_cells=2,
    ),
}


def plain_column_sizes(column_count: int) -> tuple[int, ...]:
    """The columns' sizes when the whole deck is dealt in rows, left to right."""
    return tuple(len(DECK[slot::column_count]) for slot in range(column_count))


def _builds(build: Build, card: Card, base: Card) -> bool:
    if RANK[base] != RANK[card] + 1:
        return False
    if build == "color":
        return IS_RED[SUIT[card]] != IS_RED[SUIT[base]]
    return build == "rank" or SUIT[card] == SUIT[base]


# For each build rule, the cards that a card may be put on.
BASES: dict[Build, dict[Card, frozenset[Card]]] = {
    build: {card: frozenset(base for base in DECK if _builds(build, card, base)) for card in DECK}
    for build in BUILDS
}


@dataclass(frozen=True, slots=True, init=False)
class Rules:
    """A game and its options. What is left out takes the game's default."""

    game: str
    run_limit: RunLimit
    take_back: bool
    free_cells: int
    build: Build
    empty_column: EmptyColumn
    column_count: int

    def __init__(
        self,
        game: str = "kingcell",
        run_limit: RunLimit | None = None,
        take_back: bool = False,
        free_cells: int | None = None,
        build: Build | None = None,
        empty_column: EmptyColumn | None = None,
        column_count: int | None = None,
    ) -> None:
        given = (game, run_limit, take_back, free_cells, build, empty_column, column_count)
        chosen = {
            name: plain_choice(value, _CHOICES[name][1]) if name in _CHOICES else plain_int(value)
            for name, value in zip(RULE_NAMES, given, strict=True)
            if value is not None or name in ("game", "take_back")
        }
        if defects := list(_defects(chosen)):
            raise InvalidInputError(*defects)
        preset = GAMES[chosen["game"]]
        for name in RULE_NAMES:
            value = chosen[name] if name in chosen else getattr(preset, name)
            object.__setattr__(self, name, value)

    @property
    def name(self) -> str:
        """What to call the game in a message."""
        return GAMES[self.game].name + (" with house rules" if self.house_rules else "")

    @property
    def kings_only(self) -> bool:
        return self.empty_column == "king"

    @property
    def column_sizes(self) -> tuple[int, ...]:
        """How many cards a deal gives each column."""
        if self.column_count == GAMES[self.game].column_count:
            return GAMES[self.game].column_sizes
        return plain_column_sizes(self.column_count)

    @property
    def house_rules(self) -> dict[str, Any]:
        """The house rules that differ from the game's own, by name."""
        values = {name: getattr(self, name) for name in HOUSE_RULES}
        game = GAMES[self.game]
        return {name: value for name, value in values.items() if value != getattr(game, name)}

    def as_dict(self) -> dict[str, Any]:
        """The rules as JSON has them: a house rule only if it differs from the game's own."""
        return {
            "game": self.game,
            "run_limit": self.run_limit,
            "take_back": self.take_back,
            "free_cells": self.free_cells,
            **self.house_rules,
        }

    def longest_run(self, empty_cells: int, empty_columns: int) -> int:
        """How many cards may move as one. The destination is not among `empty_columns`."""
        if self.run_limit == "single":
            return 1
        if self.run_limit == "linear":
            return (empty_cells + 1) * (empty_columns + 1)
        if self.run_limit == "unlimited":
            return KING  # no run is longer than King to Ace
        if self.run_limit == "stepwise" and self.kings_only:
            return empty_cells + 1
        return (empty_cells + 1) << empty_columns


def _defects(chosen: dict[str, object]) -> Iterator[Defect]:
    for name, value in chosen.items():
        if message := _problem(name, value):
            yield Defect("invalid_value", message, (name,))


def _problem(name: str, value: object) -> str | None:
    if name == "take_back":
        return None if isinstance(value, bool) else "take_back must be true or false."
    if name in _COUNTS:
        least, most = _COUNTS[name]
        if type(value) is int and least <= value <= most:
            return None
        return f"{name} must be a whole number from {least} to {most}."
    noun, choices = _CHOICES[name]
    if isinstance(value, str) and value in choices:
        return None
    return f"{quoted(value)} is not {noun}. Choose from {', '.join(choices)}."


_COUNTS = {"free_cells": (0, MAX_CELLS), "column_count": (MIN_COLUMNS, MAX_COLUMNS)}
_CHOICES: dict[str, tuple[str, Collection[str]]] = {
    "game": ("a game", GAMES),
    "run_limit": ("a run limit", RUN_LIMITS),
    "build": ("a build rule", BUILDS),
    "empty_column": ("a rule for empty columns", EMPTY_COLUMNS),
}

DEFAULT_RULES = Rules()
