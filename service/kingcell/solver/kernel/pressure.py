"""The part of the beam's score that makes up for what the lower bound leaves out.

The bound counts the runs that must move, but not whether they have anywhere to go, nor how long
the cells will stay full. Like every score, this only orders the search.
"""

from kingcell.solver.kernel.bits import FLOOR, KINGS, bit, count, lowest, only_if, when
from kingcell.solver.kernel.board import Board
from kingcell.solver.kernel.bound import Bound
from kingcell.solver.kernel.score import Weights


def pressure(board: Board, bound: Bound, weights: Weights) -> int:
    """For a board that has found its runs, and that the bound has just measured."""
    loose = board.loose()
    blocking = loose & bound.blocked
    welcome = 0  # the cards that some column would accept, and on which they wouldn't block
    floors = room = 0
    heads = board.heads
    while heads:
        head = lowest(heads)
        heads &= heads - 1
        top, on_floor = lowest(board.run_from[head]), board.under[head] == FLOOR
        welcome |= board.rules.accepts[top] & ~only_if(not on_floor, bound.waiting[head])
        floors |= only_if(on_floor, bit(head))
        room += when(on_floor, top >> 2)

    waits, soonest = 0, when(board.cells, 8)
    cards = board.cells
    while cards:
        runs = count(bound.deadlocks.card_waits_for[lowest(cards)] & loose)
        cards &= cards - 1
        waits, soonest = waits + runs, min(soonest, runs)

    return (
        weights.deadlock * bound.in_deadlocks
        + weights.homeless * count(blocking & ~welcome)
        + weights.ready_to_move * count(blocking & welcome & board.heads)
        + weights.blocking_king * count(blocking & KINGS)
        + weights.built_on_blocking * count(bound.blocked & ~loose)
        + weights.built_on_open * count(bound.open & ~loose)
        + weights.floor_king * count(floors & KINGS)
        + weights.floor_other * count(floors & ~KINGS)
        + (weights.floor_room * room >> 2)
        + (weights.held_waits * waits >> 2)
        + weights.held_soonest * soonest
    )
