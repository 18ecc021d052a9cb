"""Moves: listing the legal ones, and making one."""

from functools import lru_cache
from operator import attrgetter
from typing import Literal, NamedTuple

from kingcell.game.cards import KING, RANK, SUIT, Card
from kingcell.game.errors import expect
from kingcell.game.notation import format_move
from kingcell.game.piles import CELLS, COLUMNS, FOUNDATIONS, Pile, cards_in
from kingcell.game.rules import BASES
from kingcell.game.state import Column, State, rearranged

Status = Literal["won", "stuck", "playing"]

_LARGEST_CIRCLE = 32  # positions, whatever the order of their cells and columns


class Move(NamedTuple):
    """A legal move. `cards` runs from buried to exposed."""

    source: Pile
    target: Pile
    cards: tuple[Card, ...]
    notation: str
    reorders: bool  # it only changes which cell or column holds the cards

    def __repr__(self) -> str:
        return f"<Move {self.notation}: {' '.join(self.cards)}>"

    def __str__(self) -> str:
        return self.notation


@lru_cache(maxsize=1 << 14)
def new_move(
    source: Pile,
    target: Pile,
    cards: tuple[Card, ...],
    into_empty_column: bool = False,
    whole_column: bool = False,
) -> Move:
    notation = format_move(source, target, len(cards), into_empty_column)
    reorders = source.kind == target.kind == "cell" or (whole_column and into_empty_column)
    return Move(source, target, cards, notation, reorders)


def run_length(state: State, column: Column) -> int:
    """How many cards at the exposed end of the column obey the build rule."""
    bases = BASES[state.rules.build]
    length = 1 if column else 0
    while length < len(column) and column[-length - 1] in bases[column[-length]]:
        length += 1
    return length


def longest_run(state: State, into_empty_column: bool) -> int:
    empty_columns = state.columns.count(()) - into_empty_column
    return state.rules.longest_run(state.cells.count(None), empty_columns)


def goes_home(state: State, card: Card) -> bool:
    return state.foundations[SUIT[card]] == RANK[card] - 1


def exposed(state: State) -> list[tuple[Pile, Card]]:
    """The top card of each column, then the card of each cell."""
    tops = [(COLUMNS[slot], column[-1]) for slot, column in enumerate(state.columns) if column]
    return tops + [(CELLS[slot], card) for slot, card in enumerate(state.cells) if card]


def legal_moves(state: State) -> list[Move]:
    """Every legal move, ordered so that the first one for a card is what a tap on it should play.

    The order is: moves home, builds (in suit first), moves to an empty column, moves to a cell,
    take-backs, and last the moves that only reorder cells or columns.
    """
    expect("state", state, State)
    if state.won:
        return []
    singles = exposed(state)
    moves = [
        new_move(source, FOUNDATIONS[SUIT[card]], (card,))
        for source, card in singles
        if goes_home(state, card)
    ]
    moves += _moves_in_play(state, _runs(state, singles), singles)
    if state.rules.take_back:
        tops = [(pile, cards) for pile in FOUNDATIONS if (cards := cards_in(state, pile))]
        moves += _moves_in_play(state, tops, [(pile, cards[0]) for pile, cards in tops])
    moves.sort(key=attrgetter("reorders"))
    return moves


def _runs(state: State, singles: list[tuple[Pile, Card]]) -> list[tuple[Pile, Column]]:
    """Each exposed card, and each run that the limit lets move."""
    limit = longest_run(state, into_empty_column=False)
    bases = BASES[state.rules.build]
    runs: list[tuple[Pile, Column]] = []
    for source, card in singles:
        runs.append((source, (card,)))
        if source.kind == "column":
            column = state.columns[source.slot]
            for size in range(2, min(limit, len(column)) + 1):
                if column[-size] not in bases[column[1 - size]]:
                    break
                runs.append((source, column[-size:]))
    return runs


def _moves_in_play(
    state: State, runs: list[tuple[Pile, Column]], singles: list[tuple[Pile, Card]]
) -> list[Move]:
    """The moves of `runs` to columns, and of `singles` to cells."""
    bases = BASES[state.rules.build]
    tops = {column[-1]: COLUMNS[slot] for slot, column in enumerate(state.columns) if column}
    in_suit: list[Move] = []
    others: list[Move] = []
    for source, cards in runs:
        head = cards[0]
        if not bases[head].isdisjoint(tops):
            for top, target in tops.items():
                if top in bases[head]:
                    moves = in_suit if SUIT[top] == SUIT[head] else others
                    moves.append(new_move(source, target, cards))

    if () in state.columns:
        limit = longest_run(state, into_empty_column=True)
        targets = [COLUMNS[slot] for slot, column in enumerate(state.columns) if not column]
        any_card = not state.rules.kings_only
        for source, cards in runs:
            if len(cards) <= limit and (any_card or RANK[cards[0]] == KING):
                whole = source.kind == "column" and cards == state.columns[source.slot]
                others += [new_move(source, target, cards, True, whole) for target in targets]

    targets = [CELLS[slot] for slot, card in enumerate(state.cells) if card is None]
    others += [new_move(source, target, (card,)) for source, card in singles for target in targets]
    return in_suit + others


def status(state: State, moves: list[Move] | None = None) -> Status:
    """`stuck` if there is no move, or all moves go round in a small circle. Such a game is lost.

    Pass the state's legal `moves` if they are at hand.
    """
    expect("state", state, State)
    if state.won:
        return "won"
    moves = legal_moves(state) if moves is None else moves
    return "stuck" if _only_circles(state, moves) else "playing"


def _only_circles(start: State, first_moves: list[Move]) -> bool:
    """Whether few positions can be reached, none is won, and every move among them can be undone.

    In nearly every position one of the first moves can't be undone, and no move is then made.
    """
    seen = {(frozenset(start.columns), frozenset(start.cells))}
    waiting = [start]
    while waiting:
        state = waiting.pop()
        moves = first_moves if state is start else legal_moves(state)
        if state.won or not all(can_be_undone(state, move) for move in moves):
            return False
        for move in moves:
            after = make_move(state, move)
            if (layout := (frozenset(after.columns), frozenset(after.cells))) not in seen:
                seen.add(layout)
                if len(seen) > _LARGEST_CIRCLE:
                    return False
                waiting.append(after)
    return True


def can_be_undone(state: State, move: Move) -> bool:
    """Whether the cards may go straight back. The limit on runs is the same in both directions."""
    if move.target.kind == "foundation" and not state.rules.take_back:
        return False
    if move.source.kind != "column":
        return True
    head, beneath = move.cards[0], state.columns[move.source.slot][: -len(move.cards)]
    if beneath:
        return beneath[-1] in BASES[state.rules.build][head]
    return RANK[head] == KING or not state.rules.kings_only


def make_move(state: State, move: Move) -> State:
    """The state after a move that is known to be legal."""
    columns, cells, foundations = list(state.columns), list(state.cells), list(state.foundations)
    kind, slot = move.source
    if kind == "column":
        columns[slot] = columns[slot][: -len(move.cards)]
    elif kind == "cell":
        cells[slot] = None
    else:
        foundations[slot] -= 1
    kind, slot = move.target
    if kind == "column":
        columns[slot] += move.cards
    elif kind == "cell":
        cells[slot] = move.cards[0]
    else:
        foundations[slot] += 1
    return rearranged(state, tuple(columns), tuple(cells), tuple(foundations))
