"""The search that decides hard positions, which are hard because of twins.

*Twins* are cards that build alike, such as the two red sevens in FreeCell. Most of a vast search is
the same position with twins changing places. This one stores just one of those, and makes up for it
by letting a twin stand in for the card that a foundation needs. That can only help the player, so a
loss here is a real loss. A win is real if no twin stood in. Otherwise the card that one stood in
for is told apart from its twins, and the search begins again.
"""

from kingcell.game.state import State
from kingcell.solver.kernel.bits import (
    CARDS,
    CELL,
    DECK,
    EXHAUSTED,
    FLOOR,
    FOUND,
    HOME,
    MOST_MOVES,
    NONE,
    OUT_OF_MEMORY,
    PAUSED,
    bit,
    count,
    depth_of,
    head_of,
    highest,
    lowest,
    new_move,
    new_scored,
    parent_of,
    target_of,
    top_of,
    when,
)
from kingcell.solver.kernel.board import Board
from kingcell.solver.kernel.compound import CompoundMoves
from kingcell.solver.kernel.queue import Queue
from kingcell.solver.kernel.rulebook import Rulebook
from kingcell.solver.kernel.search import Search
from kingcell.solver.kernel.table import Table


class TwinSearch(Search):
    """Best first, by compound moves. In a move home, `head` is the card needed and `top` goes."""

    def __init__(self, table: Table, queue: Queue) -> None:
        Search.__init__(self, table)
        self.queue = queue
        self.compound = CompoundMoves()
        self.alias = Board()  # only its key counts
        self.scored = [0 for _ in range(MOST_MOVES)]
        self.told_apart = 0

    def start(self, state: State, rules: Rulebook) -> None:
        self.begin(state, rules)
        self.told_apart = 0
        self._restart()

    def steps(self) -> list[int]:
        """Every move of the win, including those that `_free_move` gave, but for parking."""
        self.table.load(0, self.board)
        steps: list[int] = []
        free_moves: list[int] = []
        for step in self.table.path_to(self.table.size - 1):
            # A card that would be parked again at once may as well have stayed in its cell.
            parked = self.board.parking_for(step)
            steps += [move for move in free_moves if not parked & bit(head_of(move))]
            steps.append(step)
            self._play(step)
            free_moves = []
            while (move := self._free_move()) != NONE:
                free_moves.append(move)
                self._play(move)
        return steps + free_moves

    def search(self, until: int) -> int:
        while self.board.home != DECK or self._found_false_win():
            if self.searched >= until:
                return PAUSED
            if self.table.size == self.table.capacity or self.queue.is_full():
                return OUT_OF_MEMORY
            step = self.queue.pop()
            if step == NONE:
                return EXHAUSTED
            self.table.load(parent_of(step), self.board)
            move = step
            while move != NONE:
                self._play(move)
                move = self._free_move()
            self._visit(step, depth_of(step) + 1)
        return FOUND

    def _restart(self) -> None:
        self.table.load(0, self.board)
        self.table.clear()
        self.queue.clear()
        self._visit(0, 0)

    def _found_false_win(self) -> bool:
        """If a twin stood in on the way to the win, tell the lowest such card apart and restart."""
        replaced, row = 0, self.table.size - 1
        while row:
            step = self.table.step_to(row)
            if target_of(step) == HOME and head_of(step) != top_of(step):
                replaced |= bit(head_of(step))
            row = parent_of(step)
        if replaced:
            self.told_apart |= bit(lowest(replaced))
            self._restart()
        return replaced != 0

    def _visit(self, step: int, depth: int) -> None:
        anonymous = self._anonymous()
        self._rename(anonymous)
        row = self.table.add_as(self.alias, self.board, step)
        if row == NONE:
            return
        self.searched += 1
        if self.board.home == DECK:
            return
        self.queue.push(self.scored, self._score_moves(anonymous, depth), row, depth)

    def _score_moves(self, anonymous: int, depth: int) -> int:
        """Fill `scored`, and return the number of moves."""
        needed = homeward = self.board.needed()
        cards = needed & anonymous
        while cards:
            homeward |= self.board.rules.twins[lowest(cards)] & anonymous
            cards &= cards - 1
        self.compound.find(self.board, homeward, DECK, CARDS)
        size = 0
        for index in range(self.compound.size):
            move, parked = self.compound.moves[index], self.compound.parked[index]
            head, top, target = head_of(move), top_of(move), target_of(move)
            score = self._score(head, target, parked, depth)
            heads = bit(head)
            if target == HOME and anonymous & bit(top):
                heads = needed & anonymous & self.board.rules.twins[top]
            while heads:
                # A win with a stand-in is no use, so those moves are tried last.
                last = when(lowest(heads) != head, 1000)
                self.scored[size] = new_scored(score + last, new_move(lowest(heads), top, target))
                size += 1
                heads &= heads - 1
        return size

    def _score(self, head: int, target: int, parked: int, depth: int) -> int:
        """How far from a win a move seems to leave the game. It decides only the order."""
        loose = count(self.board.loose() & ~parked & ~bit(head))
        in_play = CARDS - count(self.board.home) - when(target == HOME, 1)
        return 16 * loose + 8 * in_play + 20 * count(self.board.cells | parked) + 4 * depth

    def _anonymous(self) -> int:
        """The cards that may change places with their twins."""
        self.board.find_runs()
        return self.board.movable & ~self.board.loose() & ~self.told_apart

    def _rename(self, anonymous: int) -> None:
        """Put the position on `alias`, with the anonymous twins handed out in a fixed order."""
        self.alias.key_low, self.alias.key_high = self.board.key_low, self.board.key_high
        self.alias.key_built = self.board.key_built
        unused = anonymous
        unused = self._rename_runs(self.board.heads & self.board.loose(), anonymous, unused)
        unused = self._rename_runs(self.board.heads & ~self.board.loose(), anonymous, unused)
        while unused:
            self.alias.place(lowest(unused), CELL)
            unused &= unused - 1

    def _rename_runs(self, heads: int, anonymous: int, unused: int) -> int:
        while heads:
            base = lowest(heads)
            heads &= heads - 1
            run = self.board.run_from[base]
            if self.board.under[base] == FLOOR:
                base = FLOOR
            else:
                run &= ~bit(base)
            while run:
                card = highest(run)
                run &= ~bit(card)
                if anonymous & bit(card):
                    card = lowest(unused & self.board.rules.twins[card])
                    unused &= ~bit(card)
                self.alias.place(card, base)
                base = card
        return unused

    def _free_move(self) -> int:
        """A move that gives nothing up, or NONE: a safe card home, or from a cell to a base."""
        cards = (self.board.tops | self.board.cells) & self.board.needed()
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            if self.board.is_safe(card):
                anonymous = self._anonymous()
                if (
                    not anonymous & bit(card)
                    or count(anonymous & self.board.rules.twins[card]) == 1
                ):
                    return new_move(card, card, HOME)
        cards = self.board.cells
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            if self.board.rules.bases[card] & self.board.tops:
                return new_move(card, card, lowest(self.board.rules.bases[card] & self.board.tops))
        return NONE

    def _play(self, move: int) -> None:
        head, top, target = head_of(move), top_of(move), target_of(move)
        self.board.park(self.board.parking_for(move))
        if target == HOME and head != top:
            self._swap(head, top)
            top = head
        self.board.play(head, top, target)

    def _swap(self, card: int, twin: int) -> None:
        both = bit(card) | bit(twin)
        for other in range(CARDS):
            if bit(self.board.under[other]) & both:
                self.board.place(other, self.board.under[other] ^ card ^ twin)
        base = self.board.under[card]
        self.board.place(card, self.board.under[twin])
        self.board.place(twin, base)
        self.board.tops ^= both if count(self.board.tops & both) == 1 else 0
        self.board.cells ^= both if count(self.board.cells & both) == 1 else 0
