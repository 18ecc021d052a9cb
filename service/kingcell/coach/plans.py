"""Getting a win from the plan that a caller sends back, even if the position has moved on.

A plan names piles, not cards, so it makes sense only from the position that it was made for. Since
then autoplay may have sent cards home, and the player may have made a move of their own, in place
of the hinted one or after it. The service keeps no history, so it guesses that position: it makes
and unmakes moves from the present one, favoring the guesses from which more of the plan is legal.
Once the plan wins from a guess, that win is adapted to the present position.
"""

import heapq
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import count, takewhile
from typing import NamedTuple

from kingcell.coach.choices import choices
from kingcell.coach.reuse import win_after
from kingcell.game.cards import DECK
from kingcell.game.errors import IllegalMoveError
from kingcell.game.moves import Move, make_move, new_move, run_length
from kingcell.game.notation import MoveRequest
from kingcell.game.piles import CELLS, COLUMNS, FOUNDATIONS, cards_in
from kingcell.game.state import State
from kingcell.game.validation import validate
from kingcell.solver.limit import Budget, Limit
from kingcell.solver.result import Moves

_MOST_TRIED_MOVES = 1500  # in all the guesses of one repair
_MOST_CHANGES = 4  # moves made or unmade in one guess


class _Guess(NamedTuple):
    state: State
    origin: "_Guess | None" = None  # the guess that this one changes by a move
    move: Move | None = None
    unmade: bool = False  # the move leads from this guess to its origin, not the other way
    changes: int = 0


def followed(state: State, plan: Sequence[MoveRequest]) -> Moves:
    """The plan's win, less the moves that autoplay has made, or no moves if it doesn't win."""
    # A plan from the solver starts with whatever autoplay would do.
    opening = plan[: max(0, _surplus(state, plan))]
    made = list(takewhile(lambda move: move.target_kind == "foundation", opening))
    return _replay(state, plan[len(made) :])[0] or ()


def repaired(state: State, plan: Sequence[MoveRequest], budget: Budget) -> Moves:
    """A win made from a plan that was for another position, or no moves if none is found."""
    # Autoplay and one move of the player's own can't account for more than this.
    if not plan or _surplus(state, plan) < -2:
        return ()
    order, seen, tried = count(), {state}, 0
    queue = [(0, 0, next(order), _Guess(state))]
    while queue:
        *_, origin = heapq.heappop(queue)
        for guess in _changed(origin):
            if guess.state in seen:
                continue
            if tried > _MOST_TRIED_MOVES or budget.stopped_by == "time":
                return ()
            seen.add(guess.state)
            win, reached = _replay(guess.state, plan)
            tried += reached + 1
            if win is not None:
                return _brought_back(guess, win)
            if guess.changes < _MOST_CHANGES:
                heapq.heappush(queue, (-reached, guess.changes, next(order), guess))
    return ()


def _surplus(state: State, plan: Sequence[MoveRequest]) -> int:
    """How many of the cards that the plan sends home are there already."""
    sent = sum(move.target_kind == "foundation" for move in plan)
    taken_back = sum(bool(move.source and move.source.kind == "foundation") for move in plan)
    return sum(state.foundations) + sent - taken_back - len(DECK)


def _replay(state: State, plan: Sequence[MoveRequest]) -> tuple[Moves | None, int]:
    """The win that the plan gives from a position, if it does, and how far into the plan it got.

    A move home that can't be made is passed over, as long as a card has gone home without it.
    """
    moves, surplus = [], _surplus(state, plan)
    for index, request in enumerate(plan):
        try:
            move = validate(state, request)
        except IllegalMoveError:
            if surplus <= 0 or request.target_kind != "foundation":
                return None, index
            surplus -= 1
            continue
        moves.append(move)
        state = make_move(state, move)
    return tuple(moves) if state.won else None, len(plan)


def _changed(guess: _Guess) -> Iterator[_Guess]:
    state, changes = guess.state, guess.changes + 1
    for move in choices(state):
        yield _Guess(make_move(state, move), guess, move, False, changes)
    for before, move in _last_moves(state):
        yield _Guess(before, guess, move, True, changes)


def _last_moves(state: State) -> Iterator[tuple[State, Move]]:
    """Each legal move that could have led to this position, with the position before it."""
    columns, cells = COLUMNS[: len(state.columns)], CELLS[: len(state.cells)]
    empty_cells = [cell for cell in cells if not cards_in(state, cell)]
    for target in (*cells, *columns, *FOUNDATIONS):
        pile = cards_in(state, target)
        for size in range(1, run_length(state, pile) + 1):
            cards = pile[-size:]
            for source in (*columns, *(empty_cells if size == 1 else ())):
                if source != target:
                    before = make_move(state, new_move(target, source, cards))
                    with suppress(IllegalMoveError):
                        yield before, validate(before, MoveRequest(*target, source, cards))


def _brought_back(guess: _Guess, win: Moves) -> Moves:
    """Turn a win from a guess into one from the present position, if it can be."""
    while guess.origin and guess.move:
        if not guess.unmade:
            win = (guess.move, *win)
        elif adapted := win_after(guess.state, win, guess.move, math.inf, Budget(Limit(None))):
            win = adapted
        else:
            return ()
        guess = guess.origin
    return win
