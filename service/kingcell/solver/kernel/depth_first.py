"""The search that proves a win shortest: one pass of iterative-deepening A*.

A pass finds a win within a given number of extra moves, or shows that there is none. A move is
*refuted* once it is known to lead to no such win.
"""

import cython

from kingcell.game.state import State
from kingcell.solver.kernel.bits import (
    CARDS,
    CELL,
    DECK,
    EXHAUSTED,
    FLOOR,
    FOUND,
    HOME,
    MAX_DEPTH,
    MOST_MOVES,
    MOVE_STACK_SIZE,
    NONE,
    OUT_OF_MEMORY,
    PAUSED,
    SCORES,
    TRIES_PER_POSITION,
    bit,
    count,
    head_of,
    lowest,
    move_of,
    new_move,
    new_scored,
    only_if,
    target_of,
    top_of,
)
from kingcell.solver.kernel.bound import Bound
from kingcell.solver.kernel.compound import CompoundMoves
from kingcell.solver.kernel.key_set import KEY_BYTES, KeySet
from kingcell.solver.kernel.move_order import MoveOrder
from kingcell.solver.kernel.rulebook import Rulebook
from kingcell.solver.kernel.search import Search
from kingcell.solver.kernel.table import ROW_BYTES, Table


class DepthFirst(Search):
    """The table has a row for each position on the present line, and `moves` has their moves.

    Those of the position at some depth run from `first[depth]` to `first[depth + 1]`, and the
    refuted ones come before `untried[depth]`.
    """

    def __init__(self, memory: memoryview, bound: Bound) -> None:
        line_end = MAX_DEPTH * ROW_BYTES  # a whole number of words
        keys_end = len(memory) - len(memory) // (KEY_BYTES + 1)
        Search.__init__(self, Table(memory[:line_end]))
        self.seen = KeySet(memory[line_end:keys_end])
        self.needs = memory[keys_end:]  # by position seen: the fewest extra moves not ruled out
        self.bound = bound
        self.compound = CompoundMoves()
        self.order = MoveOrder()
        if not cython.compiled:  # in C they are there already, and filling them would take 1 ms
            self.moves = [0 for _ in range(MOVE_STACK_SIZE)]
            self.parked = [0 for _ in range(MOVE_STACK_SIZE)]
            self.fewest = [0 for _ in range(MOVE_STACK_SIZE)]  # the bound after each move
            # What a move parks, its top card and its target: the top of each pile that it uses.
            self.touches = [0 for _ in range(MOVE_STACK_SIZE)]
            self.cells_used = [0 for _ in range(MOVE_STACK_SIZE)]
        self.outcome = [0 for _ in range(MOST_MOVES)]  # `_bound_after` of the moves being listed
        self.first = [0 for _ in range(MAX_DEPTH)]
        self.untried = [0 for _ in range(MAX_DEPTH)]
        self.allowed = [0 for _ in range(MAX_DEPTH)]  # extra moves, from there on
        self.number = [0 for _ in range(MAX_DEPTH)]  # among the positions seen
        self.asleep = [0] * 8  # the heads of moves known to be refuted, by `_kind` of target
        self.furthest = [0 for _ in range(MAX_DEPTH)]  # the steps of `furthest_line`
        self.furthest_depth = 0
        self.least_distance = 0  # a guess at how far that line ends from a win
        self.depth = 0
        self.tried = 0  # the moves tried in this pass
        self.won = False

    def start(self, state: State, rules: Rulebook) -> int:
        """Forget all refutations, prepare the bound for this position, and return its value."""
        self.state = state
        self.begin(state, rules)
        self.seen.clear()
        return self.bound.prepare(self.board)

    def begin_pass(self, extra_moves: int, guide: list[int]) -> None:
        """Look for a win with so many extra moves at most. Passes share what has been refuted."""
        self.begin(self.state, self.board.rules)
        self.order.follow(guide)
        self.tried = self.furthest_depth = 0
        self.least_distance = SCORES
        for kind in range(8):
            self.asleep[kind] = 0
        self.depth = -1
        self.won = self.board.home == DECK and extra_moves >= 0
        if not self.won:
            self._enter(extra_moves)

    def steps(self) -> list[int]:
        """The line, and the moves home that `_empty_cells` made along the way."""
        steps = []
        for depth in range(self.depth + 1):
            home = DECK
            if depth < self.depth:
                self.table.load(depth + 1, self.board)
                home = self.board.home
            self.table.load(depth, self.board)
            place = self.untried[depth] - 1
            steps.append(move_of(self.moves[place]))
            self.board.park(self.parked[place])
            self.board.advance(self.moves[place])
            while ready := self.board.ready() & home:
                steps.append(new_move(lowest(ready), lowest(ready), HOME))
                self.board.advance(steps[len(steps) - 1])
        return steps

    def furthest_line(self) -> list[int]:
        """The steps to the position of this pass that looked nearest to a win."""
        return [self.furthest[depth] for depth in range(self.furthest_depth)]

    def search(self, until: int) -> int:
        while not self.won:
            depth = self.depth
            if depth < 0:
                return EXHAUSTED
            if self.untried[depth] == self.first[depth + 1]:
                self.needs[self.number[depth]] = self.allowed[depth] + 1
                self.depth -= 1
            elif self.searched >= until or self.bound.deadlocks.time_to_check_clock():
                return PAUSED
            elif self._is_full():
                return OUT_OF_MEMORY
            else:
                self.tried += 1
                self.searched = self.tried // TRIES_PER_POSITION
                self._try(self._choose())
        return FOUND

    def _is_full(self) -> bool:
        return (
            self.seen.size + 1 >= self.seen.capacity  # leaving room to begin a pass
            or self.first[self.depth + 1] + MOST_MOVES > MOVE_STACK_SIZE
            or self.depth + 3 > MAX_DEPTH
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
        allowed = self.allowed[self.depth] - self.board.cost(move, parked)
        free = self.board.rules.cells - count(self.board.cells | parked) - (target_of(move) == CELL)
        empty = self.board.rules.columns - count(self.board.tops) - (target_of(move) == FLOOR)
        home = self.board.home
        self.board.park(parked)
        self.board.advance(move)
        if self.fewest[place] == allowed:
            self._empty_cells()
        self.won = self.board.home == DECK
        if self.won:
            return
        self.seen.prefetch(self.board.key_low, self.board.key_high, self.board.key_built)
        self._put_to_sleep(place, home ^ self.board.home, free, empty)
        self._enter(allowed)

    def _empty_cells(self) -> None:
        """With no move to waste, a card in a cell can never become a base, so it may go home."""
        while cards := self.board.cells & self.board.needed():
            self.board.play(lowest(cards), lowest(cards), HOME)
            self.board.autoplay()

    def _put_to_sleep(self, place: int, sent_home: int, free: int, empty: int) -> None:
        """A refuted move stays so after the move at `place`, if that one could have followed it.

        It could if they share no pile, and enough is left of the cells and columns that it spared.
        """
        touched = self.touches[place] & DECK | sent_home
        size = (head_of(self.moves[place]) >> 2) - (top_of(self.moves[place]) >> 2) + 1
        spare = free  # the cells that an earlier move could have taken
        while size > 1 and size > self.board.rules.longest_run(free - spare, empty):
            spare -= 1
        if not empty or size > self.board.rules.longest_run(free - spare, empty - 1):
            touched |= bit(FLOOR)
        for kind in range(8):
            self.asleep[kind] = 0
        for index in range(self.first[self.depth], place):
            move = self.moves[index]
            commutes = (self.touches[index] & touched == 0) & (self.cells_used[index] <= spare)
            self.asleep[_kind(target_of(move))] |= only_if(commutes, bit(head_of(move)))

    def _enter(self, allowed: int) -> None:
        """Add the board's position to the line, unless all its moves are refuted."""
        number = self.seen.find(self.board.key_low, self.board.key_high, self.board.key_built)
        if number != NONE and self.needs[number] > allowed:
            return
        fewest = self.bound.measure(self.board)
        if fewest > allowed or not self._list_moves(allowed, fewest):
            return
        if number == NONE:
            number = self.seen.add(self.board.key_low, self.board.key_high, self.board.key_built)
            self.needs[number] = 0
        self.depth += 1
        self.table.store(self.depth, self.board, 0)
        self.allowed[self.depth] = allowed
        self.number[self.depth] = number
        self._note_if_furthest(fewest)

    def _note_if_furthest(self, fewest: int) -> None:
        distance = 4 * fewest + CARDS - count(self.board.home) + 3 * count(self.board.cells)
        if distance < self.least_distance:
            self.least_distance, self.furthest_depth = distance, self.depth
            for depth in range(self.depth):
                self.furthest[depth] = move_of(self.moves[self.untried[depth] - 1])

    def _list_moves(self, allowed: int, here: int) -> bool:
        """Push the board's moves on the move stack. False if they are all refuted."""
        slack = allowed - here
        helpful = self.bound.bound_lowering_cards(slack)
        self.compound.find(self.board, self.board.needed(), helpful, slack)
        alive = 0
        for index in range(self.compound.size):
            self.outcome[index] = self._bound_after(index, allowed, here)
            alive += self.outcome[index] != NONE
        if not alive:
            return False
        refuted = self.first[self.depth + 1]
        end = self.first[self.depth + 2] = refuted + self.compound.size
        self.untried[self.depth + 1] = untried = end - alive
        for index in range(self.compound.size):
            move, parked = self.compound.moves[index], self.compound.parked[index]
            target, fewest = target_of(move), self.outcome[index]
            is_alive = fewest != NONE
            place = untried if is_alive else refuted
            untried, refuted = untried + is_alive, refuted + 1 - is_alive
            score = self.order.score(self.board, move, parked, fewest - here) if is_alive else 0
            self.moves[place] = new_scored(score, move)
            self.parked[place], self.fewest[place] = parked, fewest
            self.touches[place] = parked | bit(top_of(move)) | bit(target)
            self.cells_used[place] = count(parked) + (target == CELL)
        return True

    def _bound_after(self, index: int, allowed: int, here: int) -> int:
        """The bound after one of the compound moves, or NONE if the move is refuted."""
        move, parked = self.compound.moves[index], self.compound.parked[index]
        head, target = head_of(move), target_of(move)
        if self.asleep[_kind(target)] & bit(head):
            return NONE
        cost = self.board.cost(move, parked)
        if not cost:
            return here  # a move home doesn't change the bound
        fewest = self.bound.after(self.board, head, target, parked, allowed - cost)
        return fewest if cost + fewest <= allowed else NONE

    def _swap(self, one: int, other: int) -> None:
        self.moves[one], self.moves[other] = self.moves[other], self.moves[one]
        self.parked[one], self.parked[other] = self.parked[other], self.parked[one]
        self.fewest[one], self.fewest[other] = self.fewest[other], self.fewest[one]
        self.touches[one], self.touches[other] = self.touches[other], self.touches[one]
        self.cells_used[one], self.cells_used[other] = self.cells_used[other], self.cells_used[one]


def _kind(target: int) -> int:
    """Tells apart the targets that one card can have: a base by its suit, and the three others."""
    return (target & 3) + 4 * (target >= FLOOR)
