"""The requests and answers of the coach's routes: hint, analyze and review."""

from typing import Any

from marshmallow import pre_dump
from marshmallow.fields import Boolean, Integer, List, Nested, String

from kingcell import coach
from kingcell.schemas.base import Answer, Json
from kingcell.schemas.bodies import ENDGAME, SearchRequest, goal_field
from kingcell.schemas.fields import (
    CachedNested,
    MoveList,
    about,
    always,
    nullable,
    status_field,
    verdict,
)
from kingcell.schemas.move import Move
from kingcell.schemas.move_input import MoveField
from kingcell.schemas.reasons import HintReason
from kingcell.schemas.state import State


class HintRequest(SearchRequest):
    """A position (one of `state`, `deal`, `board` and `code`) to get a hint for."""

    plan = MoveList(
        String(), **about("The last hint's `plan`. Followed if it still wins, else ignored.")
    )


class Hint(Answer):
    """A suggested move."""

    verdict = verdict("For the position.")
    move = CachedNested(Move, **nullable("Null if won or lost. A guess if the verdict is unknown."))
    reason = Nested(HintReason, required=True)
    plan = List(String(), **always("The rest of the solution, to send with the next request."))


class AnalyzeRequest(SearchRequest):
    """A position (one of `state`, `deal`, `board` and `code`) whose moves are to be rated."""

    goal = goal_field(
        "With `any` the lengths are rough. `shortest` improves them, and ranks by them."
    )


class RatedMove(Move):
    """A legal move, and where it leads."""

    verdict = verdict("After this move.")
    moves_to_win = Integer(**nullable("The length of the best solution found that starts with it."))
    lower_bound = Integer(
        allow_none=True,
        **about(
            "With the goal `shortest`: no win that starts with it is shorter. Null if it loses."
        ),
    )
    optimal = Boolean(
        **about("With the goal `shortest`: whether `moves_to_win` equals `lower_bound`.")
    )

    @pre_dump
    def flatten(self, rated: coach.RatedMove, **_: Any) -> Json:
        values = rated.move._asdict() | rated._asdict()
        if rated.optimal is None:  # the goal was `any`
            del values["lower_bound"]
        return values


class Analysis(Answer):
    """A verdict on every legal move."""

    verdict = verdict("For the position.")
    moves = List(Nested(RatedMove), **always("Best first."))


class ReviewRequest(SearchRequest):
    """A game: its start (one of `state`, `deal`, `board` and `code`) and its moves."""

    examples = {
        "opening": {"deal": 1, "moves": ["1a", "1b", "1c", "1d"]},
        "report": {"state": ENDGAME, "moves": [], "goal": "shortest"},
    }

    moves = MoveList(MoveField(), **always("Every move, automatic ones too."))
    goal = goal_field("`shortest` adds the `report`.")


class LosingMove(Move):
    """The move that turned a winnable game into a lost one."""

    index = Integer(**always("Its place in the request's `moves`."))


class Step(Answer):
    """How well one move was played."""

    cost = Integer(
        **nullable("The moves that it added to the shortest known win. Null for the one that lost.")
    )
    better_move = CachedNested(Move, **nullable("Null if the cost is 0."))


class Report(Answer):
    """How well a game was played. In a won game, the costs add up to its moves less `par`."""

    par = Integer(**nullable("The shortest win found from the start, if any."))
    steps = List(Nested(Step), **always("One for each move played while a win was known."))
    exact = Boolean(**always("Whether every length in it is proved."))


class Review(Answer):
    """Where a game was lost, and how well it was played."""

    start_verdict = verdict("Before the first move.")
    status = status_field()
    verdict = verdict("After the last move.")
    last_winnable = Integer(**nullable("Moves played when the game was last known winnable."))
    state = Nested(State, **nullable("The position then."))
    losing_move = Nested(LosingMove, **nullable("Only if proved to lose."))
    better_move = Nested(Move, **nullable("One that would have kept the win."))
    report = Nested(Report, **about("Only with the goal `shortest`."))

    @pre_dump
    def number_the_losing_move(self, review: coach.Review, **_: Any) -> Any:
        if not review.losing_move:
            return review
        losing: Any = review.losing_move._asdict() | {"index": review.last_winnable}
        return review._replace(losing_move=losing)
