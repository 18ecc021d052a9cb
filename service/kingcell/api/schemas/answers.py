"""The answers, described for the spec. render.py writes them, and a test holds the two equal."""

from collections.abc import Iterable
from typing import Any, get_args

from marshmallow import Schema
from marshmallow.fields import Boolean, Date, Field, Float, Integer, List, Nested, String

from kingcell import coach, solver
from kingcell.api.errors import MAX_DEFECTS, ProblemCode
from kingcell.api.schemas.base import Value
from kingcell.api.schemas.values import (
    Choice,
    game_choice,
    numbering_choice,
    pile_choice,
    run_limit_choice,
    suit_choice,
)
from kingcell.game import moves
from kingcell.game.cards import KING, SUITS
from kingcell.game.errors import RefusalCode


def _always(description: str = "", **options: Any) -> dict[str, Any]:
    return {"required": True, "metadata": {"description": description}, **options}


def _sometimes(description: str) -> dict[str, Any]:
    return {"metadata": {"description": description}}


def _open_code(codes: Iterable[str]) -> String:
    """Not an enum, so that a generated client survives a new code."""
    listed = ", ".join(f"`{code}`" for code in codes)
    return String(**_always(f"One of {listed}. Later releases may add more."))


def _verdict(subject: str) -> Field[Any]:
    meaning = "`unwinnable` is proved, and `unknown` means that time or memory ran out."
    return Choice("Verdict", get_args(solver.Verdict), f"{subject} {meaning}", required=True)


def _status() -> Field[Any]:
    meaning = "`stuck` means that no move does more than reorder. No search is involved."
    return Choice("Status", get_args(moves.Status), meaning, required=True)


class Card(Value):
    component = "Card"
    json_schema = {"type": "string", "pattern": "^[A2-9TJQK][CDHS]$", "examples": ["TH"]}


class Rules(Schema):
    """A game and its options."""

    game = game_choice(required=True)
    run_limit = run_limit_choice(required=True)
    take_back = Boolean(**_always("Whether a foundation's top card may return to play."))
    free_cells = Integer(**_always("The number of cells."))


class Foundations(Value):
    """A map, as openapi-python-client writes broken code for a property named D."""

    component = "Foundations"
    json_schema = {
        "description": "The number of cards on each foundation, by suit: C, D, H and S.",
        "type": "object",
        "propertyNames": {"enum": list(SUITS)},
        "additionalProperties": {"type": "integer", "minimum": 0, "maximum": KING},
    }


class State(Schema):
    """Where each of the 52 cards is, and the rules. Send it back to go on from here."""

    rules = Nested(Rules, **_always())
    columns = List(List(Card()), **_always("Each from buried to exposed."))
    cells = List(Card(allow_none=True), **_always("An empty cell is null."))
    foundations = Foundations(required=True)


class Pile(Schema):
    """A column or cell by `index`, or a foundation by `suit`."""

    pile = pile_choice(required=True)
    index = Integer(**_sometimes("Counts from 0."))
    suit = suit_choice()


class Move(Schema):
    """A legal move."""

    notation = String(**_always("Standard FreeCell notation: `3a`, `35v4`, `hS3`."))
    source = Nested(Pile, **_always(data_key="from"))
    to = Nested(Pile, **_always())
    cards = List(Card(), **_always("From buried to exposed."))
    reorders = Boolean(**_sometimes("True on a move that only reorders cells or columns."))


class AppliedMove(Move):
    """A move that was played."""

    auto = Boolean(**_always("Whether autoplay made it."))


class RatedMove(Move):
    """A legal move, and where it leads."""

    verdict = _verdict("After this move.")
    moves_to_win = Integer(
        **_always("The length of the best solution found that starts with it.", allow_none=True)
    )


class LosingMove(Move):
    """The move that turned a winnable game into a lost one."""

    index = Integer(**_always("Its place in the request's `moves`."))


class Position(Schema):
    """All that a front end needs to draw a turn."""

    state = Nested(State, **_always())
    moves = List(
        Nested(Move), **_always("Every legal move. A card's first is the usual target of a tap.")
    )
    status = _status()
    can_finish = Boolean(**_always("Not yet won, and foundation moves alone would win."))


class Outcome(Position):
    """The position after some moves."""

    applied = List(Nested(AppliedMove), **_always("Each move played, in order."))


class Deal(Position):
    """The opening position of a deal."""

    deal = String(**_always("Its number, as a string, since it can pass 2^53."))
    numbering = numbering_choice(required=True)


class DailyDeal(Deal):
    """The deal of a day."""

    date = Date(**_always())


class Refusal(Schema):
    """Why a move is illegal."""

    code = _open_code(get_args(RefusalCode))
    message = String(**_always("Can be shown to a player."))
    max_run = Integer(**_sometimes("With `run_too_long`: how many cards could move."))


class Validation(Schema):
    """The move if it is legal, else the reason."""

    legal = Boolean(**_always())
    move = Nested(Move, **_always(allow_none=True))
    reason = Nested(Refusal, **_always(allow_none=True))


class Solution(Schema):
    """The result of a search."""

    verdict = _verdict("For the position.")
    moves = List(Nested(Move), **_always("The whole solution, to apply with no autoplay."))
    optimal = Boolean(**_always("True only with a proof that no solution is shorter."))
    searched = Integer(**_always("Positions looked at."))
    elapsed_ms = Float(**_always())


class HintReason(Schema):
    """Why a hint is given."""

    code = _open_code(get_args(coach.HintCode))
    message = String(**_always("Can be shown to a player."))
    cards = List(Card(), **_always("The cards that the message is about."))


class Hint(Schema):
    """A suggested move."""

    verdict = _verdict("For the position.")
    move = Nested(
        Move, **_always("Null if won or lost. A guess if the verdict is unknown.", allow_none=True)
    )
    reason = Nested(HintReason, **_always())
    plan = List(String(), **_always("The rest of the solution, to send with the next request."))


class Analysis(Schema):
    """A verdict on every legal move."""

    verdict = _verdict("For the position.")
    moves = List(Nested(RatedMove), **_always("Best first."))


class Review(Schema):
    """Where a game was lost."""

    start_verdict = _verdict("Before the first move.")
    status = _status()
    verdict = _verdict("After the last move.")
    last_winnable = Integer(
        **_always("Moves played when the game was last known winnable.", allow_none=True)
    )
    state = Nested(State, **_always("The position then.", allow_none=True))
    losing_move = Nested(LosingMove, **_always("Only if proved to lose.", allow_none=True))
    better_move = Nested(Move, **_always("One that would have kept the win.", allow_none=True))


class Conversion(Schema):
    """One position in its three forms."""

    state = Nested(State, **_always())
    board = String(**_always("Text in Freecell Solver's layout. It does not hold the rules."))
    code = String(**_always("At most 100 URL-safe characters, rules included."))


class Game(Schema):
    """A game that the service plays."""

    id = game_choice(required=True)
    name = String(**_always())
    rules = Nested(Rules, **_always("Its defaults."))
    column_sizes = List(Integer(), **_always("Cards dealt to each column."))
    description = String(**_always())


class Limits(Schema):
    """The most that this server takes in one request."""

    body_bytes = Integer(**_always())
    moves = Integer(**_always())
    time_limit_ms = Integer(**_always())


class Catalog(Schema):
    """What this server offers."""

    games = List(Nested(Game), **_always())
    limits = Nested(Limits, **_always())


class Health(Schema):
    """The server is up."""

    status = String(**_always("Always `ok`."))
    version = String(**_always())
    solver = Choice("SolverBuild", ("compiled", "interpreted"), required=True)


class Defect(Schema):
    """One thing wrong with a request."""

    pointer = String(**_always("A JSON pointer into the body, or `/name` for a URL's parameter."))
    code = String(**_always("Such as `unknown_field`, `invalid_card` or `duplicate_card`."))
    message = String(**_always())


class Problem(Schema):
    """An error, as in RFC 9457."""

    type = String(**_always("Always `about:blank`."))
    title = String(**_always())
    status = Integer(**_always())
    code = _open_code(get_args(ProblemCode))
    detail = String(**_always())
    errors = List(Nested(Defect), **_sometimes(f"With `invalid_request`: up to {MAX_DEFECTS}."))
    index = Integer(**_sometimes("With `illegal_move`: its place in `moves`."))
    reason = Nested(Refusal, **_sometimes("With `illegal_move`."))
