"""The answers of the routes. Each schema both writes its answer and describes it in the spec."""

from typing import Any, get_args

from marshmallow.fields import Boolean, Dict, Float, Integer, List, Nested, String

from kingcell.formats.record import DIALECTS, MOST_SKIPPED, SKIP_REASONS
from kingcell.game.moves import Status
from kingcell.game.rules import BUILDS, EMPTY_COLUMNS, GAMES
from kingcell.schemas.base import Answer
from kingcell.schemas.fields import (
    CachedNested,
    Choice,
    OpenChoice,
    about,
    always,
    level,
    nullable,
    status_field,
    verdict,
)
from kingcell.schemas.move import AppliedMove, Move
from kingcell.schemas.reasons import Refusal
from kingcell.schemas.state import Rules, State
from kingcell.solver.result import StoppedBy


class Position(Answer):
    """All that a front end needs to draw a turn."""

    state = Nested(State, required=True)
    moves = CachedNested(
        Move,
        many=True,
        **always("Every legal move. A card's first is the usual target of a tap."),
    )
    status = status_field()
    can_finish = Boolean(**always("Not yet won, and foundation moves alone would win."))


class Outcome(Position):
    """The position after some moves."""

    applied = List(CachedNested(AppliedMove), **always("Each move played, in order."))
    verdict = verdict("Only with `check`: for the new position.", required=False)


class Rating(Answer):
    """How hard a position is. The score and its parts are null unless it is winnable."""

    verdict = verdict("For the position.")
    score = Integer(**nullable("From 0 to 100: its percentile among the game's winnable deals."))
    level = level(**nullable("`easy` below 25, `medium` below 60, `hard` below 90, else `expert`."))
    effort = Integer(**nullable("How hard a win is to find, as a percentile."))
    risk = Integer(**nullable("How easily it is thrown away, as a percentile."))
    model = Integer(**always("Ratings by one model are the same in every release."))


class Validation(Answer):
    """The move if it is legal, else the reason."""

    legal = Boolean(required=True)
    move = CachedNested(Move, **nullable())
    reason = Nested(Refusal, **nullable())


class _Milliseconds(Float):
    def _serialize(self, value: Any, *_: Any, **__: Any) -> Any:
        return round(value, 3)


class Solution(Answer):
    """The result of a search."""

    verdict = verdict("For the position.")
    moves = List(CachedNested(Move), **always("The whole solution, to apply with no autoplay."))
    optimal = Boolean(**always("True exactly when `lower_bound` is the number of `moves`."))
    lower_bound = Integer(
        **nullable("It is proved that no win is shorter. Null if the game is lost.")
    )
    stopped_by = OpenChoice(get_args(StoppedBy), **nullable("The limit that cut the search short."))
    searched = Integer(**always("Positions looked at."))
    elapsed_ms = _Milliseconds(required=True)


class Skipped(Answer):
    """Text in a record that was not read as moves. A board is listed once, by its first line."""

    line = Integer(**always("Counts from 1."))
    text = String(**always("Shortened if it is long."))
    reason = OpenChoice(SKIP_REASONS, **always("`more` is a last entry that counts the rest."))


class Conversion(Answer):
    """One position in its three forms, and the moves of a record that starts there."""

    state = Nested(State, required=True)
    board = String(**always("Text in Freecell Solver's layout. It does not hold the rules."))
    code = String(**always("At most 100 URL-safe characters, rules included."))
    moves = List(
        CachedNested(AppliedMove), **about("With `record`: every move, automatic ones too.")
    )
    dialect = OpenChoice(DIALECTS, **about("With `record`: how it was read."))
    status = Choice("Status", get_args(Status), **about("With `record`: after its moves."))
    skipped = List(
        Nested(Skipped),
        **about(f"With `record`: what was passed over, up to {MOST_SKIPPED} entries."),
    )


class Game(Answer):
    """A game that the service plays."""

    id = OpenChoice(GAMES, required=True)
    name = String(required=True)
    rules = Nested(Rules, **always("Its defaults."))
    build = OpenChoice(BUILDS, **always("How its runs are built."))
    empty_column = OpenChoice(EMPTY_COLUMNS, **always("What may fill an empty column."))
    column_count = Integer(required=True)
    column_sizes = List(Integer(), **always("Cards dealt to each column."))
    description = String(required=True)


class Limits(Answer):
    """The most that this server takes in one request."""

    max_body_bytes = Integer(data_key="body_bytes", required=True)
    max_moves = Integer(data_key="moves", required=True)
    max_time_limit_ms = Integer(data_key="time_limit_ms", required=True)


class Catalog(Answer):
    """What this server offers."""

    games = List(Nested(Game), required=True)
    limits = Nested(Limits, required=True)


class Messages(Answer):
    """Every sentence that the service writes for a player, in one language."""

    lang = String(**always("The language that was chosen."))
    languages = List(String(), **always("All that the service has."))
    messages = Dict(
        values=String(),
        **always(
            "Templates by `kind.code` or `kind.code.variant`, whose blanks are the names of "
            "`params`, and the words for ranks, suits, colors, piles and actions that fill them."
        ),
    )


class Health(Answer):
    """The server is up."""

    status = String(**always("Always `ok`."))
    version = String(required=True)
    solver = Choice("SolverBuild", ("compiled", "interpreted"), required=True)
