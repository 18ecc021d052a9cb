"""How a rating's trials judge positions and moves. Frozen: any change here changes ratings.

A column is a *stack*, which has not moved since the trial began, and the run that lies on it. The
stack's top card is the run's *base*. A run on the floor has the base FLOOR, with an empty stack.
"""

from kingcell.solver.kernel.bits import (
    ACES,
    CARDS,
    CELL,
    DECK,
    FLOOR,
    HOME,
    KINGS,
    PLACES,
    bit,
    count,
    lowest,
    when,
)
from kingcell.solver.kernel.board import Board


class Costs:
    """What each feature costs. Lower is better."""

    # For each card that is:
    in_play: int
    loose: int  # on a card that it doesn't build on
    over_lower: int  # above a card of lower rank
    over_own_suit: int  # above a lower card of its suit
    over_next: int  # above a card that could go home
    over_low: int  # above a card of the two lowest ranks in play
    # For room to move.
    used_cell: int
    last_cell: int  # if none is left
    used_column: int
    # For each earlier position of the trial that had the same stacks.
    revisit: int
    stalling: int  # on a move that neither digs nor goes home
    # For a move, besides what it changes of the above.
    to_home: int
    to_cell: int
    to_column: int
    king_to_column: int
    from_cell: int
    from_home: int
    rearranging: int  # it takes a card off one that it builds on
    uncovers_next: int
    uncovers_movable: int  # a card that some column would accept
    uncovers_base: int  # a card that would accept one which has nowhere to go

    def __init__(self, costs: dict[str, int]) -> None:
        for name, cost in costs.items():
            setattr(self, name, cost)


class Evaluator:
    def __init__(self) -> None:
        self.costs = Costs({})
        # By base.
        self.stack = [0 for _ in range(PLACES)]
        self.higher = [0 for _ in range(PLACES)]  # cards that outrank some card of the stack
        self.higher_in_suit = [0 for _ in range(PLACES)]
        self.stack_cost = [0 for _ in range(PLACES)]
        self.visits = [0] * 1021  # by the set of cards in stacks, modulo this prime
        # By a column's exposed card, in the position last costed.
        self.base_of = [0 for _ in range(CARDS)]
        self.cover_cost = [0 for _ in range(CARDS)]  # of each further card on the column
        self.needed = self.free_cells = self.revisits = 0

    def prepare(self, board: Board) -> None:
        """Study every stack that a trial from this position can meet."""
        for plateau in range(1021):
            self.visits[plateau] = 0
        tops = board.tops
        while tops:
            self._study(board, lowest(tops))
            tops &= tops - 1

    def _study(self, board: Board, card: int) -> None:
        below = board.under[card]
        if below != FLOOR:
            self._study(board, below)
        self.stack[card] = self.stack[below] | bit(card)
        self.higher[card] = self.higher[below] | DECK << (card | 3) << 1 & DECK
        one_suit = DECK // ACES  # every fourth card
        self.higher_in_suit[card] = self.higher_in_suit[below] | one_suit << card << 4 & DECK
        self.stack_cost[card] = self.stack_cost[below] + self._run_cost(bit(card), below)
        if below != FLOOR and not board.rules.bases[card] & bit(below):
            self.stack_cost[card] += self.costs.loose

    def position_cost(self, board: Board, free_cells: int) -> int:
        """The cost of a position that isn't won, after `find_runs`. It counts as a visit."""
        self.free_cells = free_cells
        self.needed = board.needed()
        low = (ACES | ACES << 4) << (lowest(self.needed) & ~3)
        cost = self.costs.in_play * (CARDS - count(board.home)) + self._cells_cost(free_cells)
        heads, stacked = board.heads, 0
        while heads:
            head = lowest(heads)
            heads &= heads - 1
            run, base = board.run_from[head], board.under[head]
            cost += self.costs.used_column + when(base != FLOOR, self.costs.loose)
            cost += self.stack_cost[base] + self._run_cost(run, base)
            stacked |= self.stack[base]
            cover = 0
            sought = self.stack[base] & (self.needed | low)
            while sought:
                card = lowest(sought)
                sought &= sought - 1
                weight = when(bit(card) & self.needed, self.costs.over_next)
                weight += when(bit(card) & low, self.costs.over_low)
                cost += weight * count(run | self.stack[base] & ~self.stack[card])
                cover += weight
            self.base_of[lowest(run)], self.cover_cost[lowest(run)] = base, cover
        # Rearranging runs can go on for long, so each return to the same stacks costs more.
        self.revisits = self.visits[stacked % 1021]
        self.visits[stacked % 1021] += 1
        return cost + self.costs.revisit * self.revisits

    def move_cost(self, board: Board, head: int, top: int, target: int) -> int:
        """An estimate of what a move adds to the cost of the position last costed."""
        run, source = board.run_from[head], board.under[head]
        if source == CELL:
            cost = self.costs.from_cell
            cost += self._cells_cost(self.free_cells + 1) - self._cells_cost(self.free_cells)
        elif source == HOME:
            cost = self.costs.from_home + self.costs.in_play
        else:
            cost = -self._run_cost(run, self.base_of[top]) - self.cover_cost[top] * count(run)
            if source == FLOOR:
                cost -= self.costs.used_column
            else:
                cost += -self.costs.loose if bit(head) & board.heads else self.costs.rearranging
                cost += when(bit(source) & self.needed, self.costs.uncovers_next)
                cost += when(bit(source) & board.wanted, self.costs.uncovers_movable)
                waiting = (board.heads | board.cells) & ~board.wanted & ~run
                cost += when(board.rules.accepts[source] & waiting, self.costs.uncovers_base)

        if target == HOME:
            return cost + self.costs.to_home - self.costs.in_play
        if not self._digs(board, head, top, target):
            cost += self.costs.stalling * self.revisits
        if target == CELL:
            cost += self._cells_cost(self.free_cells - 1) - self._cells_cost(self.free_cells)
            return cost + self.costs.to_cell
        if target == FLOOR:
            cost += self.costs.king_to_column if bit(head) & KINGS else self.costs.to_column
            return cost + self.costs.used_column
        cost += self._run_cost(run, self.base_of[target])
        return cost + self.cover_cost[target] * count(run)

    def _digs(self, board: Board, head: int, top: int, target: int) -> bool:
        """Whether a move lifts a loose card, or puts in a cell one that covers a needed card."""
        if bit(head) & board.heads:
            return board.under[head] != FLOOR
        if target != CELL or not bit(top) & board.tops:
            return False
        return self.stack[self.base_of[top]] & self.needed != 0

    def _run_cost(self, run: int, base: int) -> int:
        cost = self.costs.over_lower * count(run & self.higher[base])
        return cost + self.costs.over_own_suit * count(run & self.higher_in_suit[base])

    def _cells_cost(self, free: int) -> int:
        return when(free < 1, self.costs.last_cell) - self.costs.used_cell * free
