"""The requests and answers of the coach's routes: hint, analyze and review."""

from typing import Any, ClassVar, get_args

from marshmallow import post_load, pre_dump
from marshmallow.fields import Boolean, Integer, List, Nested, String

from kingcell import coach
from kingcell.coach.limits import HINT_ALLOWANCES, SHORTEST_HINT_LIMIT, SHORTEST_REVIEW_LIMIT
from kingcell.game.messages import LESSONS
from kingcell.schemas.base import Answer, Json
from kingcell.schemas.bodies import ENDGAME, SearchRequest, goal_field
from kingcell.schemas.fields import (
    CachedNested,
    MoveList,
    OpenChoice,
    WholeNumber,
    about,
    always,
    nullable,
    status_field,
    verdict,
)
from kingcell.schemas.limits import DEFAULT_TIME_LIMIT_MS, MAX_TIME_LIMIT_MS
from kingcell.schemas.move import Move
from kingcell.schemas.move_input import MoveField
from kingcell.schemas.reasons import CostReason, HintReason, Nudge
from kingcell.schemas.state import State
from kingcell.solver import Limit, StoppedBy


def _as_fields(limit: Limit) -> Json:
    return {"time_limit_ms": limit.time_ms, "max_positions": limit.positions}


class _GoalRequest(SearchRequest):
    """A request whose goal `shortest`, if it names no limit, has a limit on positions."""

    shortest_defaults: ClassVar[Json]

    time_limit_ms = WholeNumber(
        1,
        MAX_TIME_LIMIT_MS,
        **about(
            f"For the whole request. The default is {DEFAULT_TIME_LIMIT_MS}. But with the goal "
            "`shortest` and neither limit, the search stops at a fixed number of positions, so "
            "that the same request gives the same answer."
        ),
    )

    @post_load
    def fill_in_limits(self, values: Json, **_: Any) -> Json:
        named = "time_limit_ms" in values or values["max_positions"]
        if named or values["goal"] == "any":
            return {"time_limit_ms": DEFAULT_TIME_LIMIT_MS} | values
        return values | self.shortest_defaults


class HintRequest(_GoalRequest):
    """A position (one of `state`, `deal`, `board` and `code`) to get a hint for."""

    examples = {"any": {"deal": 1}, "shortest": {"state": ENDGAME, "goal": "shortest"}}
    shortest_defaults = _as_fields(SHORTEST_HINT_LIMIT) | {"allowances": HINT_ALLOWANCES}

    goal = goal_field("`any` keeps the game winnable. `shortest` plays for par.")
    plan = MoveList(
        String(),
        **about(
            "The last hint's `plan`, unchanged, even after autoplay or a move of the player's own. "
            "It is ignored if no win can be made of it. With `shortest` it is the win to beat."
        ),
    )


class Hint(Answer):
    """A suggested move."""

    verdict = verdict("For the position.")
    move = CachedNested(Move, **nullable("Null if won or lost. A guess if the verdict is unknown."))
    reason = Nested(HintReason, required=True)
    nudge = Nested(Nudge, required=True)
    plan = List(String(), **always("The rest of the solution, to send with the next request."))
    moves_to_win = Integer(
        allow_none=True,
        **about("With the goal `shortest`: this move and the plan. Null if no win is known."),
    )
    lower_bound = Integer(
        allow_none=True,
        **about("With the goal `shortest`: no win is shorter. Null if the game is lost."),
    )
    optimal = Boolean(
        **about("With the goal `shortest`: whether `moves_to_win` equals `lower_bound`.")
    )

    @pre_dump
    def leave_out_lengths(self, hint: coach.Hint, **_: Any) -> Json:
        values = hint._asdict()
        if hint.optimal is None:  # the goal was `any`
            del values["moves_to_win"], values["lower_bound"]
        return values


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


class ReviewRequest(_GoalRequest):
    """A game: its start (one of `state`, `deal`, `board` and `code`) and its moves."""

    examples = {
        "opening": {"deal": 1, "moves": ["1a", "1b", "1c", "1d"]},
        "report": {"state": ENDGAME, "moves": [], "goal": "shortest"},
    }
    shortest_defaults = _as_fields(SHORTEST_REVIEW_LIMIT)

    moves = MoveList(MoveField(), **always("Every move, automatic ones too."))
    goal = goal_field("`shortest` adds the `report`.")
    plan = MoveList(
        MoveField(),
        **about("A known win from the start, such as a pack's. It is checked, and caps `par`."),
    )


class LosingMove(Move):
    """The move that turned a winnable game into a lost one."""

    index = Integer(**always("Its place in the request's `moves`."))


class Step(Answer):
    """How well one move was played."""

    cost = Integer(
        **nullable("The moves that it added to the shortest known win. Null for the one that lost.")
    )
    proved = Boolean(**always("Whether the cost is the true one."))
    better_move = CachedNested(
        Move,
        **nullable(
            "The move that makes the difference. Unless it sends a safe card home itself, it is "
            "played after autoplay, and may be illegal before. Null if the cost is 0."
        ),
    )
    reason = Nested(CostReason, **nullable("Null if the cost is 0."))
    plan = List(
        String(),
        **nullable(
            "The shorter win, from the position before the move. Null if the cost is 0, or the "
            "move is part of a circle."
        ),
    )


class Lesson(Answer):
    """All the costly moves that have one kind of reason."""

    code = OpenChoice(LESSONS, required=True)
    message = String(**always("Can be shown to a player."))
    cost = Integer(**always("Of all these moves together."))
    steps = List(Integer(), **always("Their places in the report's `steps`."))
    example = Integer(**always("The place of the clearest one."))


class Report(Answer):
    """How well a game was played. In a won game, the costs add up to its moves less `par`."""

    par = Integer(**nullable("The shortest win found from the start, if any."))
    steps = List(Nested(Step), **always("One for each move played while a win was known."))
    exact = Boolean(**always("Whether every length in it is proved."))
    lower_bound = Integer(**nullable("No win from the start is shorter. Null if there is none."))
    lessons = List(Nested(Lesson), **always("The costs by kind, largest first."))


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
    stopped_by = OpenChoice(
        get_args(StoppedBy), **nullable("The limit that left something undecided or unproved.")
    )

    @pre_dump
    def number_the_losing_move(self, review: coach.Review, **_: Any) -> Any:
        if not review.losing_move:
            return review
        losing: Any = review.losing_move._asdict() | {"index": review.last_winnable}
        return review._replace(losing_move=losing)
