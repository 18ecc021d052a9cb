"""Finding the move that lost a game, and grading the others."""

from collections.abc import Iterable
from itertools import accumulate
from typing import NamedTuple, get_args

from kingcell.coach.reports import Grader, Report
from kingcell.coach.rounds import Rounds
from kingcell.game.errors import expect_choice
from kingcell.game.extended import Extended
from kingcell.game.moves import Move, Status, make_move, status
from kingcell.game.play import Played, apply
from kingcell.game.state import State
from kingcell.game.validation import AnyMove
from kingcell.solver.limit import DEFAULT_LIMIT, Budget, Limit
from kingcell.solver.result import Goal, Moves, Verdict

# After this many undecided positions, deeper searches are likelier to help than more of them.
_UNKNOWNS_PER_ROUND = 6
# A proof that is cut off must start again, so a report has few rounds, each far longer.
_REPORT_GROWTH = 16


class _Review(NamedTuple):
    start_verdict: Verdict
    status: Status  # at the end
    verdict: Verdict  # at the end
    last_winnable: int | None  # the moves played when the game was last known to be winnable
    state: State | None  # the position then
    losing_move: Move | None  # the move played next, if it is proved to lose
    better_move: Move | None


class Review(Extended, _Review):
    report: Report | None = None  # only for the goal "shortest"


def review(
    state: State,
    moves: Iterable[AnyMove | Played],
    limit: Limit = DEFAULT_LIMIT,
    goal: Goal = "any",
) -> Review:
    """Replay a game, with no autoplay, and find where it stopped being winnable.

    The goal "shortest" also grades each move, in `report`.
    """
    expect_choice("goal", goal, get_args(Goal))
    budget = Budget(limit)
    rounds = Rounds(budget, _REPORT_GROWTH) if goal == "shortest" else Rounds(budget)
    played = [move for move, _ in apply(state, moves).applied]
    states = list(accumulate(played, make_move, initial=state))
    known = _Bisection(states, rounds)
    report = None
    if goal == "shortest":
        report = _grade(Grader(states, played, rounds), known, rounds)
    else:
        for _ in rounds:
            known.narrow()
            if known.is_finished:
                break

    last = known.winnable
    blamed = last >= 0 and known.lost == last + 1 < len(states)
    return Review(
        start_verdict=known.verdict_at(0),
        status=status(states[-1]),
        verdict=known.verdict_at(len(played)),
        last_winnable=last if last >= 0 else None,
        state=states[last] if last >= 0 else None,
        losing_move=played[last] if blamed else None,
        better_move=known.win[0] if blamed else None,
        report=report,
    )


class _Bisection:
    """Closes in on the move that lost.

    Only a winnable position leads to a winnable one, so each verdict settles one side of it.
    """

    def __init__(self, states: list[State], rounds: Rounds) -> None:
        self._states, self._rounds = states, rounds
        self.winnable = len(states) - 1 if states[-1].won else -1  # the last known to be so
        self.win: Moves = ()  # from that position
        self.lost = len(states)  # the first known to be so

    def narrow(self) -> None:
        """Search for one round."""
        states, last = self._states, len(self._states) - 1
        unknown: set[State] = set()
        while len(unknown) < _UNKNOWNS_PER_ROUND and not self._rounds.budget.spent:
            skipped = unknown | self._rounds.too_big
            open_ = [i for i in range(self.winnable + 1, self.lost) if states[i] not in skipped]
            if not open_:
                break
            index = last if last in open_ else 0 if 0 in open_ else open_[len(open_) // 2]
            result = self._rounds.solve(states[index])
            if result.verdict == "winnable":
                self.winnable, self.win = index, result.moves
            elif result.verdict == "unwinnable":
                self.lost = index
            else:
                unknown.add(states[index])

    @property
    def is_finished(self) -> bool:
        """Whether more rounds would add nothing."""
        return self._rounds.too_big.issuperset(self._states[self.winnable + 1 : self.lost])

    def verdict_at(self, index: int) -> Verdict:
        if index <= self.winnable:
            return "winnable"
        return "unwinnable" if index >= self.lost else "unknown"


def _grade(grader: Grader, known: _Bisection, rounds: Rounds) -> Report:
    """Take turns with the bisection, so that one undecided position can't use the whole limit."""
    if known.winnable >= 0:
        grader.add_win(known.winnable, known.win)
    for _ in rounds:
        known.narrow()
        if known.winnable >= 0:
            grader.add_win(known.winnable, known.win)
            grader.improve(known.winnable)
            known.win = grader.best_win(known.winnable)
        if known.is_finished and grader.is_finished(known.winnable):
            break
    return grader.report(known.winnable, next_is_lost=known.lost == known.winnable + 1)
