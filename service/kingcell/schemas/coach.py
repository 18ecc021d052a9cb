"""The requests and answers of the coach's routes: hint, analyze and review."""

from typing import Any, get_args

from marshmallow.fields import Boolean, Integer, List, Nested, String

from kingcell.game.messages import templates
from kingcell.game.play import Played
from kingcell.schemas.base import Answer
from kingcell.schemas.bodies import ENDGAME, PositionRequest, autoplay_field, max_positions
from kingcell.schemas.fields import (
    CachedNested,
    Choice,
    MoveList,
    OpenChoice,
    WholeNumber,
    about,
    always,
    message_field,
    nullable,
    status_field,
    verdict,
)
from kingcell.schemas.limits import MAX_TIME_LIMIT_MS
from kingcell.schemas.move import Move
from kingcell.schemas.move_input import MoveField
from kingcell.schemas.reasons import CostReason, HintReason, Nudge
from kingcell.schemas.state import State
from kingcell.solver import Goal, StoppedBy


class _CoachRequest(PositionRequest):
    goal = Choice(
        "Goal",
        get_args(Goal),
        load_default="shortest",
        **about(
            "`shortest` plays for par. `any` is far cheaper, and only keeps the game winnable."
        ),
    )
    time_limit_ms = WholeNumber(
        1,
        MAX_TIME_LIMIT_MS,
        load_default=None,
        **about("With neither limit, a fixed number of positions is searched."),
    )
    max_positions = max_positions()


class _PlannedMove(MoveField):
    """Leaves notation unread, since a hint ignores a plan that it can't read."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        return value if isinstance(value, str) else super()._deserialize(value, *args, **kwargs)


class HintRequest(_CoachRequest):
    """A position (one of `state`, `deal`, `board` and `code`) to get a hint for."""

    examples = {"shortest": {"state": ENDGAME}, "any": {"deal": 1, "goal": "any"}}

    plan = MoveList(
        _PlannedMove(),
        **about(
            "The win to beat: the last hint's `plan`, even after autoplay, or any win that the "
            "service wrote for this position. It is ignored if it no longer wins."
        ),
    )


class Hint(Answer):
    """A suggested move."""

    verdict = verdict("For the position.")
    move = CachedNested(Move, **nullable("Null if won or lost. If undecided, a guess or null."))
    reason = Nested(HintReason, required=True)
    nudge = Nested(Nudge, required=True)
    plan = List(String(), **always("The rest of the solution, to send with the next request."))
    moves_to_win = Integer(**nullable("This move and the plan. Null if no win is known."))
    lower_bound = Integer(**nullable("No win is shorter. Null if the game is lost."))
    optimal = Boolean(**always("Whether `moves_to_win` equals `lower_bound`."))


class AnalyzeRequest(_CoachRequest):
    """A position (one of `state`, `deal`, `board` and `code`) whose moves are to be rated."""

    examples = {"shortest": {"state": ENDGAME}, "any": {"deal": 1, "goal": "any"}}


class RatedMove(Move):
    """A legal move, and where it leads."""

    verdict = verdict("After this move.")
    moves_to_win = Integer(**nullable("The length of the best solution found that starts with it."))
    lower_bound = Integer(**nullable("No win that starts with it is shorter. Null if it loses."))
    optimal = Boolean(**always("Whether `moves_to_win` equals `lower_bound`."))


class Analysis(Answer):
    """A verdict on every legal move."""

    verdict = verdict("For the position.")
    moves = List(Nested(RatedMove), **always("Best first."))


class _PlayedMove(MoveField):
    """Keeps the mark of an automatic move."""

    def _deserialize(self, value: Any, *args: Any, **kwargs: Any) -> Any:
        move: Any = super()._deserialize(value, *args, **kwargs)
        return Played(move, isinstance(value, dict) and value.get("auto") is True)


class ReviewRequest(_CoachRequest):
    """A game: its start (one of `state`, `deal`, `board` and `code`) and its moves."""

    examples = {
        "report": {"state": ENDGAME, "moves": []},
        "verdicts": {"deal": 1, "moves": ["1a", "1b", "1c", "1d"], "goal": "any"},
    }

    moves = MoveList(
        _PlayedMove(),
        **always("In order, less those that `autoplay` makes. With none, a move keeps its `auto`."),
    )
    autoplay = autoplay_field()
    plan = MoveList(
        MoveField(),
        **about("A known win from the start, such as a pack's. It is checked, and caps `par`."),
    )


class LosingMove(Move):
    """The move that turned a winnable game into a lost one."""

    index = Integer(**always("Its place in the game, where automatic moves count too."))


class Step(Answer):
    """How well one move was played."""

    move = CachedNested(Move, required=True)
    auto = Boolean(**always("Whether autoplay made it."))
    cost = Integer(
        **nullable("The moves that it added to the shortest known win. Null for the one that lost.")
    )
    proved = Boolean(**always("Whether the cost is the true one."))
    better_move = CachedNested(Move, **nullable("Legal in its place. Null if the cost is 0."))
    reason = Nested(CostReason, **nullable("Null if the cost is 0."))
    plan = List(
        String(),
        **nullable("The shorter win, from `better_move` on. Null at no cost, and inside a circle."),
    )


class Lesson(Answer):
    """All the costly moves that have one kind of reason."""

    code = OpenChoice(templates("lesson"), required=True)
    message = message_field()
    cost = Integer(**always("Of all these moves together."))
    steps = List(Integer(), **always("Their places in the report's `steps`."))
    example = Integer(**always("The place of the clearest one."))


class Report(Answer):
    """How well a game was played. In a won game, the costs add up to its moves less `par`."""

    par = Integer(**nullable("The deal's par, or a shorter win that the game led to."))
    steps = List(Nested(Step), **always("One for each move made while a win was known."))
    exact = Boolean(**always("Whether every length in it is proved."))
    lower_bound = Integer(**nullable("No win from the start is shorter. Null if there is none."))
    lessons = List(Nested(Lesson), **always("The costs by kind, largest first."))


class Review(Answer):
    """Where a game was lost, and how well it was played."""

    start_verdict = verdict("Before the first move.")
    status = status_field()
    verdict = verdict("After the last move.")
    last_winnable = Integer(**nullable("Moves made, automatic too, when a win was last known."))
    state = Nested(State, **nullable("The position then."))
    losing_move = Nested(LosingMove, **nullable("Only if proved to lose."))
    better_move = Nested(Move, **nullable("One that would have kept the win."))
    report = Nested(Report, **about("Left out with the goal `any`."))
    stopped_by = OpenChoice(
        get_args(StoppedBy), **nullable("The limit that left something undecided or unproved.")
    )
