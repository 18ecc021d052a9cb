"""The distinct positions of a game, with what is known of the shortest win from each.

Two states are one position here if they are the same once autoplay has run, in any order of cells
and columns. A safe move home is always a best move, so nothing is lost by that, and a game that
goes in circles has no more positions than it needs.

What is learned of one position is passed to its neighbors. In particular, no win is longer than a
move that was played plus the win after it, so no move's cost can come out negative.
"""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kingcell.coach.reuse import follow, win_after, with_autoplay
from kingcell.game.moves import Move, make_move
from kingcell.game.state import State
from kingcell.game.unordered import Effect, Layout, effect, effects, layout, move_with, retrace
from kingcell.solver.limit import Budget
from kingcell.solver.result import Moves, Result, Verdict


@dataclass(eq=False)
class Position:
    state: State  # as it was first reached, after autoplay
    lower_bound: int
    length: float = math.inf  # of the shortest known win
    # That win is either its own list of moves, or a link followed by the win at the link's end.
    win: "Moves | Link" = ()
    links_out: "dict[Position, Link]" = field(default_factory=dict)
    links_in: "list[Link]" = field(default_factory=list)

    @property
    def is_proved(self) -> bool:
        return self.length == self.lower_bound

    def win_like(self, state: State, win: Moves) -> Moves:
        """Rewrite for `self.state` a win from any state of this position."""
        moves = follow(self.state, effects(state, win))
        assert moves is not None
        return moves

    def first_step(self) -> Effect:
        moves = self.win.moves if isinstance(self.win, Link) else self.win
        return effect(self.state, moves[0])

    def best_win(self, state: State) -> Moves:
        """The shortest known win, written for a state that has this position's layout."""
        parts, position, same_order = [], self, state == self.state
        while isinstance(link := position.win, Link):
            parts.append((position.state, link.moves))
            position, same_order = link.end, same_order and link.keeps_order
        parts.append((position.state, link))
        if same_order:
            return tuple(move for _, moves in parts for move in moves)
        return retrace(state, [step for part in parts for step in effects(*part)])


@dataclass(frozen=True)
class Link:
    """A move that was played, with the autoplay after it."""

    start: Position
    end: Position
    moves: Moves  # from `start.state`
    keeps_order: bool  # they lead to `end.state` itself, not to its piles in another order


class Visit(NamedTuple):
    """One state of the game, and its position."""

    autoplay: Moves
    settled: State  # after those moves
    position: Position

    @property
    def length(self) -> float:
        """Of the shortest known win."""
        return len(self.autoplay) + self.position.length

    def best_win(self) -> Moves:
        return (*self.autoplay, *self.position.best_win(self.settled))


class PositionGraph:
    """`visits[i]` is for `states[i]`, the state before `played[i]`."""

    def __init__(self, states: Sequence[State], played: Sequence[Move], budget: Budget) -> None:
        self._budget = budget
        self._positions: dict[Layout, Position] = {}
        by_state = {state: self._visit(state) for state in dict.fromkeys(states)}
        self.visits = [by_state[state] for state in states]
        for index, move in enumerate(played):
            start, end = self.visits[index].position, self.visits[index + 1].position
            if start is not end and end not in start.links_out and not start.state.won:
                _link(start, end, effect(states[index], move))
        self.first_lost = len(states)  # indexes the first state that is proved lost, if any is
        for position in self._positions.values():
            if position.state.won:
                self.add_win(position, ())

    @property
    def last_winnable(self) -> int:
        """The index of the last state from which a win is known, or -1."""
        return sum(visit.length < math.inf for visit in self.visits) - 1

    def verdict_at(self, index: int) -> Verdict:
        if index <= self.last_winnable:
            return "winnable"
        return "unwinnable" if index >= self.first_lost else "unknown"

    def undecided(self) -> list[Visit]:
        return self.visits[self.last_winnable + 1 : self.first_lost]

    def learn(self, position: Position, result: Result) -> None:
        """Take the result of a search of `position.state`."""
        if result.lower_bound is None:
            first = [visit.position for visit in self.visits].index(position)
            self.first_lost = min(self.first_lost, first)
        if result.verdict == "winnable":
            self.add_win(position, result.moves)
        self._add_bound(position, result.lower_bound or 0)

    def add_win_from(self, index: int, state: State, win: Moves) -> None:
        """Take a win from `state`, which is the game's state at that index."""
        position = self.visits[index].position
        if len(win) < self.visits[index].length:
            self.add_win(position, position.win_like(state, win))

    def add_win(self, position: Position, win: Moves) -> None:
        """Take a win from `position.state` if it is the shortest yet, and pass it on."""
        if len(win) >= position.length:
            return
        position.length, position.win = len(win), win
        improved = deque([position])
        while improved:
            position = improved.popleft()
            for link in position.links_in:
                if len(link.moves) + position.length < link.start.length:
                    link.start.length, link.start.win = len(link.moves) + position.length, link
                    improved.append(link.start)
            for link in position.links_out.values():
                if (adapted := self._adapted(link)) is not None:
                    link.end.length, link.end.win = len(adapted), adapted
                    improved.append(link.end)

    def _add_bound(self, position: Position, lower_bound: int) -> None:
        """Take a lower bound, and pass it on: each move brings the win at most one move nearer."""
        pending = [(position, lower_bound)]
        while pending:
            position, lower_bound = pending.pop()
            if lower_bound > position.lower_bound:
                position.lower_bound = lower_bound
                links = position.links_out.values()
                pending += [(link.end, lower_bound - len(link.moves)) for link in links]

    def _visit(self, state: State) -> Visit:
        settled, autoplay = with_autoplay(state)
        new = Position(settled, lower_bound=settled.cards_in_play)
        return Visit(autoplay, settled, self._positions.setdefault(layout(settled), new))

    def _adapted(self, link: Link) -> Moves | None:
        """A win for a link's end that shows its move to be a best one, made from the start's win.

        A search finds longer wins for less of the budget.
        """
        start, end = link.start, link.end
        if start.length - len(link.moves) >= end.length:
            return None
        move, *autoplay = link.moves
        adapted = win_after(start.state, start.best_win(start.state), move, self._budget)
        if adapted is None:
            return None
        if link.keeps_order and list(adapted[: len(autoplay)]) == autoplay:
            return adapted[len(autoplay) :]
        return end.win_like(make_move(start.state, move), adapted)


def _link(start: Position, end: Position, step: Effect) -> None:
    move = move_with(start.state, step)
    reached, autoplay = with_autoplay(make_move(start.state, move))
    link = Link(start, end, (move, *autoplay), keeps_order=reached == end.state)
    start.links_out[end] = link
    end.links_in.append(link)
