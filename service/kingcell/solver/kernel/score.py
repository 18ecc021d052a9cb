"""How far a position looks from a win. Scores only order the search: no verdict rests on them."""

import cython

from kingcell.solver.kernel.board import Board

if not cython.compiled:
    from kingcell.solver.kernel.bits import (
        ACES,
        CELL,
        CLUBS,
        DECK,
        FLOOR,
        HOME,
        KINGS,
        bit,
        count,
        head_of,
        lowest,
        target_of,
    )


class Weights:
    """The cost of each feature of a position. docs/solver.md lists them."""

    def __init__(self, costs: dict[str, int]) -> None:
        for name, cost in costs.items():
            setattr(self, name, cost)


class Scorer:
    """Surveys one position in full, then estimates each move from it by what the move changes."""

    def __init__(self) -> None:
        self.scores = [0] * 320  # of each of the board's moves
        self.later_in_suit = [CLUBS << (card + 4) & DECK for card in range(52)]
        self.higher = [DECK & -bit((card | 3) + 1) for card in range(52)]
        # By the card on top of a column, or FLOOR, CELL or HOME: what it costs to land there.
        self.would_block = [0] * 55
        self.would_be_over = [0] * 55
        self.toll_per_card = [0] * 55
        self.toll = [0] * 55
        self.strand_toll = [0] * 55
        self.columns = [0] * 52

    def survey(self, board: Board) -> None:
        """Sort the cards of the columns into sets by what they are in the way of."""
        needed = board.needed()
        last_rank = lowest(needed) & ~3
        urgent = needed & ACES << last_rank
        soon = ACES << (last_rank + 4) & ~board.home
        loose = blocking = over = far_over = on_needed = on_urgent = on_soon = 0
        tops = board.tops
        while tops:
            top = lowest(tops)
            tops &= tops - 1
            above, upper, card = bit(top), top, board.under[top]
            while card != FLOOR:
                loose |= 0 if board.rules.bases[upper] & bit(card) else bit(upper)
                blocking |= above & self.later_in_suit[card]
                over |= above & self.higher[card]
                far_over |= above & self.higher[card] << 16
                on_needed |= above if needed & bit(card) else 0
                on_urgent |= above if urgent & bit(card) else 0
                on_soon |= above if soon & bit(card) else 0
                above |= bit(card)
                upper, card = card, board.under[card]
            self.columns[top] = above
        self.needed, self.urgent, self.soon = needed, urgent, soon
        self.distant = DECK & -bit(min(last_rank + 20, 52))
        self.loose, self.blocking, self.over, self.far_over = loose, blocking, over, far_over
        self.on_needed, self.on_urgent, self.on_soon = on_needed, on_urgent, on_soon
        self.stranded = self._heads(board, blocking)

    def fewest_moves(self, board: Board) -> int:
        """A lower bound on the moves still needed, besides those to the foundations.

        A card above a lower one of its suit must move, and only cards of one run can share
        their first move.
        """
        return count(self.stranded if board.rules.runs_move else self.blocking)

    def rate_moves(self, board: Board, offset: int) -> int:
        """Fill `scores` for the board's moves, each plus `offset`, and return the board's own."""
        free_cells = board.rules.cells - count(board.cells)
        empty_columns = board.rules.columns - count(board.tops)
        here = (
            self.weights.in_play * (52 - count(board.home))
            + self._burden(DECK)
            + self._held(board.cells)
            + self._cramp(free_cells, empty_columns)
        )
        cramp = self._cramp(free_cells, empty_columns)
        self._price_columns(board)
        self.toll[CELL] = self._cramp(free_cells - 1, empty_columns) - cramp
        self.toll[FLOOR] = self._cramp(free_cells, empty_columns - 1) - cramp
        self.toll[HOME] = -self.weights.in_play - self.weights.move
        frees_cell = self._cramp(free_cells + 1, empty_columns) - cramp
        frees_column = self._cramp(free_cells, empty_columns + 1) - cramp

        for index in range(board.move_count):
            run, target = board.runs[index], target_of(board.moves[index])
            source = board.under[head_of(board.moves[index])]
            score = (
                here + offset + self.weights.move - self._burden(run) + self._landing(run, target)
            )
            score += self._held(run) if target == CELL else 0
            score += frees_cell - self._held(run) if source == CELL else 0
            score += frees_column if source == FLOOR else 0
            score += self.weights.in_play + self.weights.move if source == HOME else 0
            score += self.weights.uncovers_urgent if bit(source) & self.urgent else 0
            score += self.weights.uncovers_needed if bit(source) & self.needed else 0
            self.scores[index] = score
        return here

    def _heads(self, board: Board, cards: int) -> int:
        """The buried card of each run that holds any of these cards."""
        heads = cards & self.loose
        cards &= ~self.loose
        while cards:
            card = lowest(cards)
            cards &= cards - 1
            while not bit(card) & self.loose:
                card = board.under[card]
            heads |= bit(card)
        return heads

    def _burden(self, cards: int) -> int:
        """What these cards cost where they lie in the columns."""
        return (
            self.weights.loose * count(cards & self.loose)
            + self.weights.blocking * count(cards & self.blocking)
            + self.weights.stranded * count(cards & self.stranded)
            + self.weights.over * count(cards & self.over)
            + self.weights.loose_over * count(cards & self.over & self.loose)
            + self.weights.far_over * count(cards & self.far_over)
            + self.weights.loose_king * count(cards & self.loose & KINGS)
            + self.weights.on_needed * count(cards & self.on_needed)
            + self.weights.on_urgent * count(cards & self.on_urgent)
            + self.weights.on_soon * count(cards & self.on_soon)
        )

    def _held(self, cards: int) -> int:
        """What these cards cost in cells."""
        return self.weights.held_distant * count(cards & self.distant) + (
            self.weights.held_king * count(cards & KINGS)
        )

    def _cramp(self, free_cells: int, empty_columns: int) -> int:
        return (
            self.weights.no_cell * (free_cells < 1)
            + self.weights.one_cell * (free_cells < 2)
            + self.weights.no_column * (empty_columns < 1)
            + self.weights.no_room * (free_cells + empty_columns < 1)
            - self.weights.cell * free_cells
            - self.weights.column * empty_columns
        )

    def _price_columns(self, board: Board) -> None:
        tops = board.tops
        while tops:
            top = lowest(tops)
            tops &= tops - 1
            column = self.columns[top]
            later = column << 4
            later |= later << 4
            later |= later << 8
            later |= later << 16
            self.would_block[top] = later | later << 32
            self.would_be_over[top] = self.higher[lowest(column)]
            self.strand_toll[top] = 0 if bit(top) & self.blocking else self.weights.stranded
            self.toll_per_card[top] = (
                self.weights.on_needed * (column & self.needed != 0)
                + self.weights.on_urgent * (column & self.urgent != 0)
                + self.weights.on_soon * (column & self.soon != 0)
            )

    def _landing(self, run: int, target: int) -> int:
        """What a run would cost on a target."""
        return (
            self.toll[target]
            + self.toll_per_card[target] * count(run)
            + self.strand_toll[target] * (run & self.would_block[target] != 0)
            + self.weights.blocking * count(run & self.would_block[target])
            + self.weights.over * count(run & self.would_be_over[target])
            + self.weights.far_over * count(run & self.would_be_over[target] << 16)
        )
