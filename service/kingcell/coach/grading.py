"""Spending a review's budget on the positions of a game after its start."""

import math
from collections.abc import Iterator
from itertools import pairwise

from kingcell.coach.position_graph import Position, PositionGraph
from kingcell.coach.rounds import Rounds
from kingcell.game.unordered import effects
from kingcell.solver.result import Result


class Grader:
    def __init__(self, graph: PositionGraph, rounds: Rounds) -> None:
        self._graph, self._rounds = graph, rounds
        self._solved: set[Position] = set()

    def improve(self) -> None:
        """Search for one round among the positions that are known to be winnable."""
        budget = self._rounds.budget
        for position in self._graph.positions:
            if self._is_open(position) and position not in self._solved and not budget.spent:
                self._solved.add(position)
                self._learn(position, self._rounds.solve(position.state))
        # Go backward: later positions are easier, and a move is never blamed wrongly once the
        # position after it is proved.
        tried: set[Position] = set()
        while heads := [position for position in self._heads() if position not in tried]:
            for position in reversed(heads):
                if budget.spent:
                    return
                tried.add(position)
                if self._is_open(position):
                    self._shorten(position)

    @property
    def is_finished(self) -> bool:
        """Whether more rounds would add nothing."""
        return not any(map(self._is_open, self._graph.positions))

    def _shorten(self, position: Position) -> None:
        """The best win from here is often much like the one from a move earlier."""
        known = Result("winnable", position.best_win(position.state), position.lower_bound)
        earlier = position.links_in[0].start if position.links_in else None
        nearby_win = effects(earlier.state, earlier.best_win(earlier.state)) if earlier else ()
        self._learn(position, self._rounds.shorten(position.state, known, nearby_win))

    def _heads(self) -> list[Position]:
        """The first open position of each series of best moves. Its proof covers the rest."""
        return list(dict.fromkeys(self._first_open_of_each_series()))

    def _first_open_of_each_series(self) -> Iterator[Position]:
        found = False
        for before, after in pairwise(self._graph.visits):
            if after.length + 1 != before.length:
                found = False
            if not found and self._is_open(after.position):
                found = True
                yield after.position

    def _is_open(self, position: Position) -> bool:
        """Whether a search might still shorten or prove the position's win."""
        # More search of the start would give the players of one deal different pars.
        if position is self._graph.visits[0].position:
            return False
        if position.is_proved or position.length == math.inf:
            return False
        return not (self._rounds.too_big and position.state in self._rounds.too_big)

    def _learn(self, position: Position, result: Result) -> None:
        if result.verdict == "winnable":
            self._graph.add_win(position, result.moves)
        self._graph.add_bound(position, result.lower_bound or 0)
