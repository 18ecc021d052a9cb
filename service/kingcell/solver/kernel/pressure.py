"""The part of the beam's score that makes up for what the lower bound leaves out.

The bound counts the cards that must move, but not whether they have anywhere to go, nor how long
the cells will stay full. Like every score, this only orders the search.
"""

from kingcell.solver.kernel.bits import FLOOR, KINGS, bit, count, lowest, only_if, when
from kingcell.solver.kernel.board import Board
from kingcell.solver.kernel.bound import Bound
from kingcell.solver.kernel.score import Weights


def pressure(board: Board, bound: Bound, weights: Weights) -> int:
    """For a board that has found its runs, and that the bound has just measured."""
    must_move = bound.blocking | bound.cuts
    welcome = 0  # the cards that some column would accept, and on which they wouldn't block
    floors = on_moving = on_staying = 0
    heads = board.heads
    while heads:
        head = lowest(heads)
        heads &= heads - 1
        run, on_floor = board.run_from[head], board.under[head] == FLOOR
        would_block = only_if(not on_floor, bound.first_waiting[head])
        welcome |= board.rules.accepts[lowest(run)] & ~would_block
        floors |= only_if(on_floor, bit(head))
        on_moving += when(must_move & run, count(run) - 1)
        on_staying += when(not (must_move & run or on_floor), count(run) - 1)

    waits, cards = 0, board.cells
    while cards:
        waits += count(bound.deadlocks.waits_for[lowest(cards)] & board.loose())
        cards &= cards - 1

    exposed = board.movable if board.rules.runs_move else board.tops
    return (
        weights.deadlock * count(bound.cuts)
        + weights.homeless * count(bound.blocking & ~welcome)
        + weights.homeless_cut * count(bound.cuts & ~welcome)
        + weights.ready_to_move * count(must_move & welcome & exposed)
        + weights.blocking_king * count(must_move & KINGS)
        + weights.built_on_blocking * on_moving
        + weights.built_on_open * on_staying
        + weights.floor_king * count(floors & KINGS)
        + weights.floor_other * count(floors & ~KINGS)
        + (weights.held_waits * waits >> 2)
    )
