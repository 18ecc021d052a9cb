"""The five games, and the choices that a caller can make within one."""

from dataclasses import dataclass
from typing import Literal, get_args

from kingcell.game.cards import DECK, IS_RED, RANK, SUIT, Card
from kingcell.game.errors import Defect, InvalidInputError, quoted

Build = Literal["rank", "color", "suit"]
RunLimit = Literal["linear", "doubling", "stepwise", "single"]

RUN_LIMITS: tuple[RunLimit, ...] = get_args(RunLimit)
MAX_CELLS = 4


@dataclass(frozen=True, slots=True)
class Game:
    name: str
    description: str
    column_sizes: tuple[int, ...]
    build: Build
    kings_only: bool  # whether only a King may fill an empty column
    free_cells: int = 4
    run_limit: RunLimit = "stepwise"


GAMES = {
    "kingcell": Game(
        "KingCell",
        "Build down by rank in any suit. Only a King fills an empty column.",
        (7, 7, 7, 7, 6, 6, 6, 6),
        build="rank",
        kings_only=True,
        run_limit="linear",
    ),
    "freecell": Game(
        "FreeCell",
        "Build down in alternating colors. Any card fills an empty column.",
        (7, 7, 7, 7, 6, 6, 6, 6),
        build="color",
        kings_only=False,
    ),
    "bakers_game": Game(
        "Baker's Game",
        "Build down in suit. Any card fills an empty column.",
        (7, 7, 7, 7, 6, 6, 6, 6),
        build="suit",
        kings_only=False,
    ),
    "seahaven_towers": Game(
        "Seahaven Towers",
        "Build down in suit, on ten columns. Only a King fills an empty column.",
        (5,) * 10,
        build="suit",
        kings_only=True,
    ),
    "bath": Game(
        "Bath",
        "Build down in alternating colors, on ten columns. Only a King fills an empty column.",
        (1, 2, 3, 4, 5, 6, 7, 8, 8, 8),
        build="color",
        kings_only=True,
        free_cells=2,
    ),
}


def _builds(build: Build, card: Card, base: Card) -> bool:
    if RANK[base] != RANK[card] + 1:
        return False
    if build == "color":
        return IS_RED[SUIT[card]] != IS_RED[SUIT[base]]
    return build == "rank" or SUIT[card] == SUIT[base]


# For each build rule, the cards that a card may be put on.
BASES: dict[Build, dict[Card, frozenset[Card]]] = {
    build: {card: frozenset(base for base in DECK if _builds(build, card, base)) for card in DECK}
    for build in get_args(Build)
}


@dataclass(frozen=True, slots=True, init=False)
class Rules:
    """A game and its options. What is left out takes the game's default."""

    game: str
    run_limit: RunLimit
    take_back: bool
    free_cells: int

    def __init__(
        self,
        game: str = "kingcell",
        run_limit: RunLimit | None = None,
        take_back: bool = False,
        free_cells: int | None = None,
    ) -> None:
        if defects := _defects(game, run_limit, take_back, free_cells):
            raise InvalidInputError(*defects)
        defaults = GAMES[game]
        cells = defaults.free_cells if free_cells is None else free_cells
        object.__setattr__(self, "game", game)
        object.__setattr__(self, "run_limit", run_limit or defaults.run_limit)
        object.__setattr__(self, "take_back", take_back)
        object.__setattr__(self, "free_cells", cells)

    @property
    def kings_only(self) -> bool:
        return GAMES[self.game].kings_only

    @property
    def build(self) -> Build:
        return GAMES[self.game].build

    def longest_run(self, empty_cells: int, empty_columns: int) -> int:
        """How many cards may move as one. The destination is not among `empty_columns`."""
        if self.run_limit == "single":
            return 1
        if self.run_limit == "linear":
            return (empty_cells + 1) * (empty_columns + 1)
        if self.run_limit == "stepwise" and self.kings_only:
            return empty_cells + 1
        return (empty_cells + 1) << empty_columns


def _defects(game: object, run_limit: object, take_back: object, cells: object) -> list[Defect]:
    problems = {}
    if not isinstance(game, str) or game not in GAMES:
        problems["game"] = f"{quoted(game)} is not a game. Choose from {', '.join(GAMES)}."
    if run_limit is not None and run_limit not in RUN_LIMITS:
        choices = ", ".join(RUN_LIMITS)
        problems["run_limit"] = f"{quoted(run_limit)} is not a run limit. Choose from {choices}."
    if not isinstance(take_back, bool):
        problems["take_back"] = "take_back must be true or false."
    if cells is not None and (type(cells) is not int or not 0 <= cells <= MAX_CELLS):
        problems["free_cells"] = f"free_cells must be a whole number from 0 to {MAX_CELLS}."
    return [Defect("invalid_value", message, (name,)) for name, message in problems.items()]


DEFAULT_RULES = Rules()
