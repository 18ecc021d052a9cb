"""The order in which the depth-first search tries moves. It decides only how soon a win is found.

The search may have a *guide*: a known win, whose moves are tried first, in its own order. So the
search follows that win while it can, and then looks for a better ending from ever earlier in it.
"""

from kingcell.game.unordered import Effect
from kingcell.solver.kernel.bits import (
    CARDS,
    CELL,
    FLOOR,
    HOME,
    PLACES,
    bit,
    count,
    head_of,
    only_if,
    target_of,
    when,
)
from kingcell.solver.kernel.board import Board
from kingcell.solver.kernel.rulebook import NUMBERS

_TARGETS = {"column": FLOOR, "cell": CELL, "foundation": HOME}


class MoveOrder:
    def __init__(self) -> None:
        # By head and target: when the guide first makes that move, counting from 1, or else 0.
        self.turn = [0 for _ in range(CARDS * PLACES)]

    def follow(self, guide: list[Effect]) -> None:
        for index in range(CARDS * PLACES):
            self.turn[index] = 0
        for turn in range(len(guide), 0, -1):
            card, kind, base = guide[turn - 1]
            self.turn[PLACES * NUMBERS[card] + (NUMBERS[base] if base else _TARGETS[kind])] = turn

    def score(self, board: Board, move: int, parked: int, change: int) -> int:
        """Lower is sooner. `change` is what the move does to the lower bound.

        The costs were fitted to find par in the fewest positions, on KingCell's tuning deals.
        """
        head, target, needed = head_of(move), target_of(move), board.needed()
        source, turn = board.under[head], self.turn[PLACES * head + target]
        wasted = count(parked) + (target != HOME) + change
        to_cells = parked | only_if(target == CELL, bit(head))
        return (
            2000
            + when(turn, 8 * turn - 1500)
            + 345 * wasted
            + 35 * count(parked)
            + when(target != HOME, 65)
            + 48 * count(to_cells & ~(needed | needed << 4 | needed << 8))  # they will stay long
            + 58 * count(to_cells >> 40)  # Jacks, Queens and Kings
            - when(target < FLOOR and (head ^ target) & 3 == 0, 118)  # it builds in suit
            - when(bit(source) & needed, 38)
            - when(source < FLOOR and bit(board.under[source]) & needed, 76)
        )
