"""The report on a game: what each move cost against the shortest known win, and why."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from kingcell.coach import costs
from kingcell.coach.position_graph import PositionGraph, Visit
from kingcell.coach.reasons import Reason
from kingcell.game.cards import Card
from kingcell.game.messages import message
from kingcell.game.moves import Move
from kingcell.game.play import Played
from kingcell.game.state import State
from kingcell.game.unordered import Effect, Layout, effect, effects, layout, move_with, retrace
from kingcell.solver.result import Moves


class Step(NamedTuple):
    cost: int | None  # how much longer the shortest known win became; None if the move lost
    better_move: Move | None  # legal in place of the move; None when the cost is 0
    proved: bool  # the cost is the true one
    reason: Reason[costs.CostCode] | None  # None when the cost is 0
    plan: tuple[str, ...] | None  # the shorter win; None at no cost, and inside a circle
    move: Move
    auto: bool  # autoplay made it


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
    lower_bound: int | None  # no win from the start is shorter; None if it is lost
    lessons: tuple[Lesson, ...]  # costliest first


def report_on(
    states: Sequence[State], played: Sequence[Played], graph: PositionGraph, saving_win: Moves
) -> Report:
    """Grade each move that is known to keep the win, and the next if it is known to lose.

    `states[i]` comes before `played[i]`. `saving_win` replaces the move that lost, if one did.
    """
    winnable = graph.visits[: graph.last_winnable + 1]
    circles = _circles(states)
    stops = Counter(card for move, _ in played for card in _stopping(move))
    steps = []
    for index, (before, after) in enumerate(pairwise(winnable)):
        move = played[index].move
        stops_played = stops[move.cards[0]]
        steps.append(
            _step(states[index], played[index], before, after, circles.get(index), stops_played)
        )
        stops.subtract(_stopping(move))
    if saving_win:
        plan = tuple(map(str, saving_win))
        steps.append(Step(None, saving_win[0], True, costs.loses(), plan, *played[len(steps)]))

    start = graph.visits[0]
    return Report(
        par=int(start.length) if winnable else None,
        steps=tuple(steps),
        exact=not graph.undecided() and all(visit.position.is_proved for visit in winnable),
        lower_bound=len(start.autoplay) + start.position.lower_bound if graph.first_lost else None,
        lessons=_lessons(steps),
    )


def _stopping(move: Move) -> tuple[Card, ...]:
    """The cards that a move takes anywhere but home."""
    return () if move.target.kind == "foundation" else move.cards


def _step(
    state: State, played: Played, before: Visit, after: Visit, circle: int | None, stops_played: int
) -> Step:
    move, cost = played.move, int(after.length + 1 - before.length)
    # A move that leaves the position as it was has a known cost, whatever the length of its win.
    proved = before.position is after.position or (
        before.position.is_proved and (cost == 0 or after.position.is_proved)
    )
    if cost == 0:
        return Step(0, None, proved, None, None, *played)
    if circle and not played.auto:  # there may be thousands, so no win is written out
        better = before.autoplay or [move_with(state, before.position.first_step())]
        return Step(cost, better[0], proved, costs.circle(circle), None, *played)

    win = before.best_win()
    if before.autoplay and not before.settled.won:  # the move after those makes the difference
        win = _starting_with(before.position.first_step(), state, win, move)
    reason = (
        costs.autoplay(move) if played.auto else costs.explain_cost(state, move, win, stops_played)
    )
    if reason.code == "could_go_home":
        win = _starting_with((move.cards[0], "foundation", None), state, win, move)
    return Step(cost, win[0], proved, reason, tuple(map(str, win)), *played)


def _starting_with(step: Effect, state: State, win: Moves, played: Move) -> Moves:
    """The win with this step of it made first, if that is legal and isn't what was played."""
    steps = effects(state, win)
    if step not in (steps[0], effect(state, played)):
        steps.remove(step)
        with suppress(ValueError):
            return retrace(state, [step, *steps])
    return win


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
        Lesson(
            code,
            message("lesson", code),
            sum(by_step.values()),
            (*by_step,),
            max(by_step, key=clarity),
        )
        for code, by_step in costs_by_code.items()
    ]
    return tuple(sorted(lessons, key=lambda lesson: -lesson.cost))
