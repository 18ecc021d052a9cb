"""Spending a review's rounds on a game: finding the move that lost, and shortening each win."""

import math
from collections.abc import Iterator
from itertools import pairwise

from kingcell.coach.position_graph import Position, PositionGraph
from kingcell.coach.rounds import Rounds
from kingcell.game.unordered import effects
from kingcell.solver.result import Goal, Result

# After this many undecided positions, deeper searches are likelier to help than more of them.
_UNKNOWNS_PER_ROUND = 6


def grade(graph: PositionGraph, rounds: Rounds, goal: Goal) -> None:
    """The two jobs take turns, so that one undecided position can't use the whole limit."""
    for _ in rounds:
        has_bisected = _bisect(graph, rounds)
        has_shortened = goal == "shortest" and _shorten(graph, rounds)
        if not (has_bisected or has_shortened):
            return


def _bisect(graph: PositionGraph, rounds: Rounds) -> bool:
    """Narrow the gap between the won and the lost, and say whether there was anything to search.

    Only a winnable position leads to a winnable one, so each verdict settles one side of it.
    """
    tried: set[Position] = set()
    ends = graph.visits[-1].position, graph.visits[0].position
    while not rounds.budget.spent:
        undecided = [visit.position for visit in graph.undecided()]
        open_ = [p for p in undecided if p not in tried and p.state not in rounds.too_big]
        if not open_ or len(tried.intersection(undecided)) == _UNKNOWNS_PER_ROUND:
            break
        position = next((end for end in ends if end in open_), open_[len(open_) // 2])
        tried.add(position)
        graph.learn(position, rounds.improve(position.state, Result("unknown")))
    return bool(tried)


def _shorten(graph: PositionGraph, rounds: Rounds) -> bool:
    """Give unproved positions a turn each, and say whether there were any.

    Go backward: later positions are easier, and a move is never blamed wrongly once the position
    after it is proved.
    """
    tried: set[Position] = set()
    while heads := [head for head in dict.fromkeys(_heads(graph, rounds)) if head not in tried]:
        for position in reversed(heads):
            tried.add(position)
            if rounds.budget.spent:
                return True
            if not position.is_proved:
                known = Result("winnable", position.best_win(position.state), position.lower_bound)
                # The best win from here is often much like the one from a move earlier.
                earlier = position.links_in[0].start if position.links_in else None
                nearby_win = (
                    effects(earlier.state, earlier.best_win(earlier.state)) if earlier else ()
                )
                graph.learn(position, rounds.improve(position.state, known, nearby_win))
    return bool(tried)


def _heads(graph: PositionGraph, rounds: Rounds) -> Iterator[Position]:
    """The first unproved position of each series of best moves. Its proof covers the rest.

    The start is left out, since more search there would give a deal's players different pars.
    """
    start, found = graph.visits[0].position, False
    for before, after in pairwise(graph.visits):
        position, found = after.position, found and after.length + 1 == before.length
        is_open = position is not start and position.length < math.inf and not position.is_proved
        if is_open and not found and position.state not in rounds.too_big:
            found = True
            yield position
