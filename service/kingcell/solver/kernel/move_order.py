"""The order in which the depth-first search tries moves. It decides only how soon a win is found.

The search may have a *guide*: a line that has won, or that has come near. Its moves are tried
first, in its own order. So the search follows that line while it can, and then looks for a better
ending from ever earlier in it.
"""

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


class MoveOrder:
    def __init__(self) -> None:
        # By head and target: when the guide first makes that move, counting from 1, or else 0.
        self.turn = [0 for _ in range(CARDS * PLACES)]

    def follow(self, guide: list[int]) -> None:
        for index in range(CARDS * PLACES):
            self.turn[index] = 0
        for turn in range(len(guide), 0, -1):
            step = guide[turn - 1]
            self.turn[PLACES * head_of(step) + target_of(step)] = turn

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
