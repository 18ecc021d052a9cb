"""The report on a game: what each move cost against the shortest known win, and why."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from kingcell.coach import costs
from kingcell.coach.position_graph import Visit
from kingcell.coach.reasons import Reason
from kingcell.game.messages import LESSONS
from kingcell.game.moves import Move, goes_home
from kingcell.game.state import State
from kingcell.game.unordered import Layout, layout, move_with


class Step(NamedTuple):
    cost: int | None  # how much longer the shortest known win became; None if the move lost
    better_move: Move | None  # None when the cost is 0
    proved: bool = False  # the cost is the true one
    reason: Reason[costs.CostCode] | None = None  # None when the cost is 0
    plan: tuple[str, ...] | None = None  # the shorter win; None at no cost, and inside a circle


class Lesson(NamedTuple):
    """All the costly moves that have one kind of reason."""

    code: costs.CostCode
    message: str
    cost: int
    steps: tuple[int, ...]  # indexes into the report's steps
    example: int  # the clearest of them


class Report(NamedTuple):
    par: int | None  # the shortest win found from the start, if any was
    steps: tuple[Step, ...]  # one for each move, from the first, while the game is known winnable
    exact: bool  # every length is proved, and no step is left out for want of a verdict
    lower_bound: int | None = None  # no win from the start is shorter; None if it is lost
    lessons: tuple[Lesson, ...] = ()  # costliest first


def report_on(
    states: Sequence[State], played: Sequence[Move], visits: Sequence[Visit], first_lost: int
) -> Report:
    """Grade each move that is known to keep the win, and the next if it is known to lose.

    `states[i]` and `visits[i]` come before `played[i]`. `first_lost` indexes the first state that
    is proved lost, or is past the end.
    """
    winnable = [visit for visit in visits if visit.length < math.inf]
    graded = len(winnable) if first_lost == len(winnable) < len(states) else len(winnable) - 1
    circles = _circles(states)
    stops = Counter(move.cards[0] for move in played if move.target.kind != "foundation")
    steps = []
    for index, move in enumerate(played[: max(graded, 0)]):
        before, after, card = visits[index], visits[index + 1], move.cards[0]
        steps.append(_step(states[index], move, before, after, circles.get(index), stops[card]))
        stops[card] -= move.target.kind != "foundation"

    start = visits[0]
    return Report(
        par=int(start.length) if winnable else None,
        steps=tuple(steps),
        exact=first_lost == len(winnable) and all(visit.position.is_proved for visit in winnable),
        lower_bound=len(start.autoplay) + start.position.lower_bound if first_lost else None,
        lessons=_lessons(steps),
    )


def _step(
    state: State, move: Move, before: Visit, after: Visit, circle: int | None, stops_played: int
) -> Step:
    if after.length == math.inf:
        plan = tuple(map(str, before.best_win()))
        better = _better_move(state, move, before)
        return Step(None, better, proved=True, reason=costs.loses(), plan=plan)

    cost = int(after.length + 1 - before.length)
    # A move that leaves the position as it was has a known cost, whatever the length of its win.
    proved = before.position is after.position or (
        before.position.is_proved and (cost == 0 or after.position.is_proved)
    )
    if cost == 0:
        return Step(0, None, proved=proved)
    better = _better_move(state, move, before)
    if circle:
        return Step(cost, better, proved=proved, reason=costs.circle(circle))
    win = before.best_win()
    reason = costs.explain_cost(state, move, win, stops_played)
    return Step(cost, better, proved=proved, reason=reason, plan=tuple(map(str, win)))


def _better_move(state: State, move: Move, before: Visit) -> Move:
    """The first move of the shorter win that autoplay wouldn't make: it makes the difference.

    But if the fault was to move a card that was free to go home, the better move sends it there.
    """
    for automatic in before.autoplay:
        if automatic.cards == move.cards and goes_home(state, move.cards[0]):
            return automatic
    if before.settled.won:
        return before.autoplay[0]
    return move_with(before.settled, before.position.first_step())


def _circles(states: Sequence[State]) -> dict[int, int]:
    """For each move after which play came back to an earlier position, the length of its circle."""
    circles, last_seen = {}, dict[Layout, int]()
    outside: list[int] = []  # the moves so far that are in no circle
    for index, state in enumerate(states):
        start = last_seen.get(layout(state), index)
        while outside and outside[-1] >= start:
            circles[outside.pop()] = index - start
        last_seen[layout(state)] = index
        outside.append(index)
    return circles


def _lessons(steps: Sequence[Step]) -> tuple[Lesson, ...]:
    costs_by_code: dict[costs.CostCode, dict[int, int]] = defaultdict(dict)
    for index, step in enumerate(steps):
        if step.cost and step.reason:
            costs_by_code[step.reason.code][index] = step.cost

    def clarity(index: int) -> tuple[bool, int | None]:
        return steps[index].proved, steps[index].cost

    lessons = [
        Lesson(code, LESSONS[code], sum(by_step.values()), (*by_step,), max(by_step, key=clarity))
        for code, by_step in costs_by_code.items()
    ]
    return tuple(sorted(lessons, key=lambda lesson: -lesson.cost))
