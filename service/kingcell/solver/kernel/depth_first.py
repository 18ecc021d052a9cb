"""The search that proves a win shortest: one pass of iterative-deepening A*.

A pass finds a win within a given number of extra moves, or shows that there is none. A move is
*refuted* once it is known to lead to no such win.
"""

from kingcell.game.state import State
from kingcell.solver.kernel.bits import (
    CELL,
    DECK,
    DEEPEST,
    EXHAUSTED,
    FLOOR,
    FOUND,
    HOME,
    MOST_MOVES,
    NONE,
    OUT_OF_MEMORY,
    PAUSED,
    PILED_MOVES,
    bit,
    count,
    head_of,
    move_of,
    new_rated,
    only_if,
    target_of,
    top_of,
)
from kingcell.solver.kernel.bound import Bound
from kingcell.solver.kernel.compound import CompoundMoves
from kingcell.solver.kernel.key_set import KEY_BYTES, KeySet
from kingcell.solver.kernel.rulebook import Rulebook
from kingcell.solver.kernel.search import Search
from kingcell.solver.kernel.table import ROW_BYTES, Table


class DepthFirst(Search):
    """The table has a row for each position on the present line, and `moves` has their moves.

    Those of the position at some depth run from `first[depth]` to `first[depth + 1]`, and the
    refuted ones come before `untried[depth]`.
    """

    def __init__(self, memory: memoryview, bound: Bound) -> None:
        line_end = DEEPEST * ROW_BYTES  # a whole number of words
        keys_end = len(memory) - len(memory) // (KEY_BYTES + 1)
        Search.__init__(self, Table(memory[:line_end]))
        self.seen = KeySet(memory[line_end:keys_end])
        self.needs = memory[keys_end:]  # by position seen: the fewest extra moves not ruled out
        self.bound = bound
        self.compound = CompoundMoves()
        self.moves = [0 for _ in range(PILED_MOVES)]
        self.parked = [0 for _ in range(PILED_MOVES)]
        self.first = [0 for _ in range(DEEPEST)]
        self.untried = [0 for _ in range(DEEPEST)]
        self.allowed = [0 for _ in range(DEEPEST)]  # extra moves, from there on
        self.number = [0 for _ in range(DEEPEST)]  # among the positions seen
        self.asleep = [0] * 8  # the heads of moves known to be refuted, by `_kind` of target
        self.depth = 0

    def start(self, state: State, rules: Rulebook) -> int:
        """Prepare the bound for this position, and return its value there."""
        self.state = state
        self.begin(state, rules)
        self.seen.clear()
        self.bound.prepare(self.board)
        return self.bound.here(self.board)

    def begin_pass(self, extra_moves: int, opening: list[int]) -> None:
        """Look for a win that starts with these steps. All passes share what has been refuted."""
        self.begin(self.state, self.board.rules)
        self.opening = opening
        for step in opening:
            parked = self.board.parking_for(step)
            extra_moves -= self._cost(move_of(step), parked)
            self.board.park(parked)
            self.board.advance(step)
        for kind in range(8):
            self.asleep[kind] = 0
        self.depth = -1
        self._enter(extra_moves)

    def steps(self) -> list[int]:
        line = [move_of(self.moves[self.untried[depth] - 1]) for depth in range(self.depth + 1)]
        return self.opening + line

    def search(self, until: int) -> int:
        while self.board.home != DECK:
            depth = self.depth
            if depth < 0:
                return EXHAUSTED
            if self.untried[depth] == self.first[depth + 1]:
                self.needs[self.number[depth]] = self.allowed[depth] + 1
                self.depth -= 1
            elif self.searched >= until:
                return PAUSED
            elif self._is_full():
                return OUT_OF_MEMORY
            else:
                self.searched += 1
                self._try(self._choose())
        return FOUND

    def _is_full(self) -> bool:
        return (
            self.seen.size + 1 >= self.seen.capacity  # leaving room to begin a pass
            or self.first[self.depth + 1] + MOST_MOVES > PILED_MOVES
            or self.depth + 3 > DEEPEST
            or self.allowed[0] >= 254  # `needs` holds bytes
        )

    def _choose(self) -> int:
        """Bring the best untried move forward, and return its place."""
        place = best = self.untried[self.depth]
        for index in range(place + 1, self.first[self.depth + 1]):
            best = index if self.moves[index] < self.moves[best] else best
        self._swap(place, best)
        self.untried[self.depth] += 1
        return place

    def _try(self, place: int) -> None:
        move, parked = self.moves[place], self.parked[place]
        self.table.load(self.depth, self.board)
        allowed = self.allowed[self.depth] - self._cost(move, parked)
        free = self.board.rules.cells - count(self.board.cells | parked) - (target_of(move) == CELL)
        empty = self.board.rules.columns - count(self.board.tops) - (target_of(move) == FLOOR)
        home = self.board.home
        self.board.park(parked)
        self.board.advance(move)
        if self.board.home != DECK:
            self._put_to_sleep(place, home ^ self.board.home, free, empty)
            self._enter(allowed)

    def _put_to_sleep(self, place: int, sent_home: int, free: int, empty: int) -> None:
        """A refuted move stays so after the move at `place`, if that one could have followed it.

        It could if they share no pile, and enough is left of the cells and columns that it spared.
        """
        touched = self._touches(place) | sent_home
        size = (head_of(self.moves[place]) >> 2) - (top_of(self.moves[place]) >> 2) + 1
        for kind in range(8):
            self.asleep[kind] = 0
        for index in range(self.first[self.depth], place):
            move = self.moves[index]
            cells = free - count(self.parked[index]) - (target_of(move) == CELL)
            columns = empty - (target_of(move) == FLOOR)
            commutes = (self._touches(index) & touched == 0) & (cells >= 0) & (columns >= 0)
            if size > 1 and commutes:
                commutes = size <= self.board.rules.longest_run(cells, columns)
            self.asleep[_kind(target_of(move))] |= only_if(commutes, bit(head_of(move)))

    def _touches(self, place: int) -> int:
        """Cards among which is the exposed one of each pile that a move uses."""
        move = self.moves[place]
        return (self.parked[place] | bit(top_of(move)) | bit(target_of(move))) & DECK

    def _enter(self, allowed: int) -> None:
        """Add the board's position to the line, unless all its moves are refuted."""
        number = self.seen.find(self.board.key_low, self.board.key_high, self.board.key_built)
        if number != NONE and self.needs[number] > allowed:
            return
        first = self.first[self.depth + 1]
        untried = self._list_moves(first, allowed)
        if untried == first + self.compound.size:
            return
        if number == NONE:
            number = self.seen.add(self.board.key_low, self.board.key_high, self.board.key_built)
            self.needs[number] = 0
        self.depth += 1
        self.table.store(self.depth, self.board, 0)
        self.first[self.depth + 1] = first + self.compound.size
        self.untried[self.depth] = untried
        self.allowed[self.depth] = allowed
        self.number[self.depth] = number

    def _list_moves(self, first: int, allowed: int) -> int:
        """Pile up the board's moves, and return where those start that the bound can't refute."""
        self.compound.find(self.board, self.board.needed())
        self.bound.measure(self.board)
        untried = first + self.compound.size
        for index in range(self.compound.size):
            move, parked = self.compound.moves[index], self.compound.parked[index]
            head, target = head_of(move), target_of(move)
            fewest = allowed + 1
            if not self.asleep[_kind(target)] & bit(head):
                run = bit(head) if head == top_of(move) else self.compound.run_from[head]
                fewest = self._cost(move, parked)
                fewest += self.bound.after(self.board, run, head, target, parked)
            if fewest > allowed:
                place, first = first, first + 1
            else:
                place = untried = untried - 1
            order = 16 * fewest + 2 * count(parked) + (target != HOME)
            self.moves[place], self.parked[place] = new_rated(order, move), parked
        return untried

    def _cost(self, move: int, parked: int) -> int:
        """In extra moves. A card that is taken back must go home again, which is one more."""
        taken_back = self.board.under[head_of(move)] == HOME
        return count(parked) + (target_of(move) != HOME) + taken_back

    def _swap(self, one: int, other: int) -> None:
        self.moves[one], self.moves[other] = self.moves[other], self.moves[one]
        self.parked[one], self.parked[other] = self.parked[other], self.parked[one]


def _kind(target: int) -> int:
    """Tells apart the targets that one card can have: a base by its suit, and the three others."""
    return (target & 3) + 4 * (target >= FLOOR)
