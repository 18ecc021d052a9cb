"""How far a position looks from a win. Scores only order the search: no verdict rests on them."""

from kingcell.solver.kernel.bits import (
    CARDS,
    CELL,
    DECK,
    FLOOR,
    HOME,
    KINGS,
    MOST_MOVES,
    SCORES,
    bit,
    count,
    head_of,
    lowest,
    new_scored,
    target_of,
    when,
)
from kingcell.solver.kernel.board import Board
from kingcell.solver.kernel.features import Features


class Weights:
    """What each feature costs. The values are in weights.json."""

    move: int  # for each move so far that isn't to a foundation
    in_play: int  # for each card not home
    # A scout digs first for a set of cards of its own, and pays `focus` for each that is loose.
    focus_cards: int
    focus: int
    # For each card in the features' set of this name.
    loose: int
    loose_over: int
    loose_king: int
    blocking: int
    far_over: int
    on_needed: int
    on_urgent: int
    # Room to move.
    used_cell: int
    used_column: int
    no_cell: int
    one_cell: int
    no_column: int
    held_distant: int
    held_king: int
    # For a move, standing in for what it leads to.
    unsafe_home: int
    in_suit: int
    uncovers_needed: int
    uncovers_urgent: int
    uncovers_movable: int
    uncovers_base: int
    nears_needed: int
    digresses: int  # it makes no use of the card that the last move uncovered
    parked_early: int  # besides, if that move was to a cell
    # For each doubling of the visits to a plateau: on all its moves, and on those that stay on it.
    crowd: int
    shuffle: int
    bound: int  # in the beam, for each move that the lower bound says is still needed
    # In the beam alone, for what `pressure` finds. Each is paid for every:
    deadlock: int  # link that is cut to break a deadlock
    homeless: int  # blocking card that could go on no column without blocking again
    homeless_cut: int  # the same, of the links that are cut
    ready_to_move: int  # exposed card of either kind that could
    blocking_king: int  # King of either kind
    built_on_blocking: int  # card of a last run that holds one of either kind, besides its head
    built_on_open: int  # the same, in another run that isn't on the floor
    floor_king: int  # column that is one run, from a King down
    floor_other: int  # other column that is one run
    held_waits: int  # four links that a card in a cell waits for

    def __init__(self, costs: dict[str, int]) -> None:
        self.focus_cards = self.focus = 0
        for name, cost in costs.items():
            setattr(self, name, cost)


class Scorer:
    """Scores a position, and each move from it by what the move would change."""

    def __init__(self) -> None:
        self.features = Features()
        self.offset = 0  # puts scores within the queue's range
        self.weights = Weights({})
        self.scored = [0 for _ in range(MOST_MOVES)]  # the board's moves, each with its score
        self.pickup_scores = [0 for _ in range(CARDS)]  # by a run's head

    def prepare(self, board: Board, weights: Weights) -> None:
        """Study the position that a search starts from, which is not won."""
        self.weights, self.offset = weights, 0
        self.features.prepare(board)
        board.find_runs()
        self.offset = 5 * (SCORES >> 3) - self.score(board)

    def score(self, board: Board) -> int:
        """The board has found its runs."""
        self.features.measure(board)
        return (
            self.offset
            + self.weights.in_play * (CARDS - count(board.home))
            + self._burden(DECK)
            + self._held(board.cells)
            + self._cells_cost(board.rules.cells - count(board.cells))
            + self._columns_cost(board.rules.columns - count(board.tops))
        )

    def score_moves(self, board: Board, base: int, shuffle_cost: int) -> None:
        """Fill `scored`, counting from `base`. A move that lifts no loose card is a shuffle."""
        free = board.rules.cells - count(board.cells)
        empty = board.rules.columns - count(board.tops)
        takes_cell = self._cells_cost(free - 1) - self._cells_cost(free)
        takes_column = self._columns_cost(empty - 1) - self._columns_cost(empty)
        frees_cell = self._cells_cost(free + 1) - self._cells_cost(free)
        frees_column = self._columns_cost(empty + 1) - self._columns_cost(empty)

        digression = self.weights.digresses + when(board.just_parked, self.weights.parked_early)
        digression = when(board.uncovered, digression)
        waiting = (board.heads & self.features.loose_over | board.cells) & ~board.wanted

        heads = board.movers
        while heads:
            head = lowest(heads)
            heads &= heads - 1
            run, source = board.run_from[head], board.under[head]
            self.pickup_scores[head] = (
                base
                - self._burden(run)
                + self._uncovering(board, source, waiting & ~run)
                + when(source == CELL, frees_cell - self._held(run))
                + when(source == FLOOR, frees_column)
                + when(source == HOME, self.weights.in_play + self.weights.move)
                + when(not run & self.features.loose, shuffle_cost)
            )

        for index in range(board.move_count):
            move = board.moves[index]
            head, target = head_of(move), target_of(move)
            run = board.run_from[head]
            if target == HOME:
                landing = self.weights.unsafe_home - self.weights.in_play
            elif target == CELL:
                landing = self.weights.move + takes_cell + self._held(run)
            elif target == FLOOR:
                landing = self.weights.move + takes_column
            else:
                landing = self.weights.move + self._building(run, target)
                landing += when((head ^ target) & 3 == 0, self.weights.in_suit)
            landing += when(not (run | bit(target)) & board.uncovered, digression)
            self.scored[index] = new_scored(self.pickup_scores[head] + landing, move)

    def _burden(self, cards: int) -> int:
        """What these cards cost where they lie in the columns."""
        return (
            self.weights.loose * count(cards & self.features.loose)
            + self.weights.focus * count(cards & self.features.loose & self.weights.focus_cards)
            + self.weights.loose_over * count(cards & self.features.loose_over)
            + self.weights.loose_king * count(cards & self.features.loose & KINGS)
            + self.weights.blocking * count(cards & self.features.blocking)
            + self.weights.far_over * count(cards & self.features.far_over)
            + self.weights.on_needed * count(cards & self.features.on_needed)
            + self.weights.on_urgent * count(cards & self.features.on_urgent)
        )

    def _building(self, run: int, top: int) -> int:
        """What a run would cost on this card."""
        anchor = self.features.anchor[top]
        per_card = when(
            self.features.stack[anchor] & self.features.needed, self.weights.on_needed
        ) + when(self.features.stack[anchor] & self.features.urgent, self.weights.on_urgent)
        return (
            per_card * count(run)
            + self.weights.blocking * count(run & self.features.later_in_suit[anchor])
            + self.weights.far_over * count(run & self.features.far_higher[anchor])
        )

    def _uncovering(self, board: Board, card: int, waiting: int) -> int:
        """What it is worth to lift a run off this card, while `waiting` have no base."""
        can_move_on = self.features.loose_over & board.wanted
        return (
            when(bit(card) & self.features.needed, self.weights.uncovers_needed)
            + when(bit(card) & self.features.urgent, self.weights.uncovers_urgent)
            + when(bit(card) & can_move_on, self.weights.uncovers_movable)
            + when(board.rules.accepts[card] & waiting, self.weights.uncovers_base)
            + when(bit(board.under[card]) & self.features.needed, self.weights.nears_needed)
        )

    def _held(self, cards: int) -> int:
        """What these cards cost in cells."""
        return self.weights.held_distant * count(
            cards & self.features.distant
        ) + self.weights.held_king * count(cards & KINGS)

    def _cells_cost(self, free: int) -> int:
        shortage = when(free < 1, self.weights.no_cell) + when(free < 2, self.weights.one_cell)
        return shortage - self.weights.used_cell * free

    def _columns_cost(self, empty: int) -> int:
        return when(empty < 1, self.weights.no_column) - self.weights.used_column * empty
