"""Turning a requested move into a legal one, or saying why it is refused."""

from kingcell.game.cards import IS_RED, KING, RANK, SUIT, SUITS, Card, card_of
from kingcell.game.errors import Defect, InvalidInputError, expect, quoted
from kingcell.game.messages import refusal
from kingcell.game.moves import Move, longest_run, new_move, run_length
from kingcell.game.notation import MoveRequest, parse_move
from kingcell.game.piles import FOUNDATIONS, Pile, cards_in, pile_of
from kingcell.game.rules import BASES
from kingcell.game.state import State

AnyMove = str | Move | MoveRequest


def validate(state: State, move: AnyMove) -> Move:
    """The legal move that `move` names. Raises IllegalMoveError with the first reason against."""
    expect("state", state, State)
    request = as_request(move)
    if state.won:
        raise refusal("game_over")
    source = _source(state, request)
    target = _named_target(state, request)
    homeward = target is None and request.target_kind == "foundation"
    if source == target or (homeward and source.kind == "foundation"):
        raise refusal("same_pile")
    if source.kind == "foundation" and not state.rules.take_back:
        raise refusal("take_back_not_allowed")

    cards = _moving_cards(state, request, source, target)
    if len(cards) > 1 and request.target_kind != "column":
        raise refusal("one_card_only", variant=request.target_kind)
    if request.target_kind == "cell":
        return new_move(source, _open_cell(state, target), cards)
    target = target or FOUNDATIONS[SUIT[cards[0]]]
    if target.kind == "foundation":
        _check_foundation(state, cards[0], target)
        return new_move(source, target, cards)
    _check_column(state, cards, target)
    whole_column = source.kind == "column" and cards == cards_in(state, source)
    return new_move(source, target, cards, not cards_in(state, target), whole_column)


def as_request(move: AnyMove) -> MoveRequest:
    if isinstance(move, str):
        return parse_move(move)
    if isinstance(move, Move):
        return MoveRequest(*move.target, source=move.source, cards=move.cards)
    if not isinstance(move, MoveRequest):
        message = f"{quoted(move)} is not a move. Give notation, such as '3a', or a Move."
        raise InvalidInputError(Defect("invalid_type", message))
    return move


def most_cards_meant(state: State, request: MoveRequest) -> int:
    """For a move to an empty column with no count, the longest run that may go. Otherwise 1.

    Where only a King may go, notation already says how many cards move.
    """
    source, target = request.source, request.target_slot
    if request.size or request.cards or request.card:
        return 1
    if state.rules.kings_only or not source or target is None:
        return 1
    if not source.kind == request.target_kind == "column":
        return 1
    if max(source.slot, target) >= len(state.columns) or state.columns[target]:
        return 1
    run = run_length(state, state.columns[source.slot])
    return min(run, longest_run(state, into_empty_column=True))


def _existing(state: State, pile: Pile) -> Pile:
    piles = {"column": state.columns, "cell": state.cells, "foundation": state.foundations}
    if not 0 <= pile.slot < len(piles[pile.kind]):
        raise refusal("no_such_pile", variant="named", pile=pile)
    return pile


def _source(state: State, request: MoveRequest) -> Pile:
    if request.source:
        return _existing(state, request.source)
    return pile_of(state, request.cards[0] if request.cards else request.card or "")


def _named_target(state: State, request: MoveRequest) -> Pile | None:
    if request.target_slot is not None:
        return _existing(state, Pile(request.target_kind, request.target_slot))
    if request.target_kind == "cell" and not state.cells:
        raise refusal("no_such_pile", variant="no_cells")
    return None


def _moving_cards(
    state: State, request: MoveRequest, source: Pile, target: Pile | None
) -> tuple[Card, ...]:
    pile = cards_in(state, source)
    if not pile:
        raise refusal("empty_source", source=source)
    movable = run_length(state, pile)
    if request.cards:
        size = len(request.cards)
    elif request.card in pile:
        size = len(pile) - pile.index(request.card)
    else:
        size = request.size or _implied_size(state, pile[-movable:], target)
    if size > len(pile) and not request.cards:
        raise refusal("card_not_there", variant="count", count=size, source=source)

    cards = pile[-size:]
    if request.cards and request.cards != cards:
        raise refusal("card_not_there", variant="cards", cards=request.cards, source=source)
    if request.card and request.card != cards[0]:
        raise refusal("card_not_there", variant="card", card=request.card, source=source)
    if size > movable:
        raise refusal("not_a_run", card=pile[-movable], base=pile[-movable - 1])
    return cards


def _implied_size(state: State, run: tuple[Card, ...], target: Pile | None) -> int:
    """How many cards a move means when it names only piles."""
    if target is None or target.kind != "column":
        return 1
    if column := cards_in(state, target):
        size = RANK[column[-1]] - RANK[run[-1]]
        return size if 1 <= size <= len(run) else 1
    return len(run) if state.rules.kings_only and RANK[run[0]] == KING else 1


def _open_cell(state: State, target: Pile | None) -> Pile:
    if target is None:
        if None not in state.cells:
            raise refusal("cell_occupied", variant="all")
        return Pile("cell", state.cells.index(None))
    if held := state.cells[target.slot]:
        raise refusal("cell_occupied", variant="named", blocker=held, target=target)
    return target


def _check_foundation(state: State, card: Card, target: Pile) -> None:
    height = state.foundations[target.slot]
    if height == KING:
        raise refusal("wrong_rank", variant="complete", target=target)
    if RANK[card] != height + 1:
        wanted = card_of(height + 1, target.slot)
        raise refusal("wrong_rank", variant="foundation", card=card, target=target, wanted=wanted)
    if SUIT[card] != target.slot:
        raise refusal("wrong_suit", variant="foundation", card=card, target=target)


def _check_column(state: State, cards: tuple[Card, ...], target: Pile) -> None:
    column = cards_in(state, target)
    if column:
        _check_build(state, cards[0], column[-1])
    elif state.rules.kings_only and RANK[cards[0]] != KING:
        raise refusal("king_required")
    limit = longest_run(state, into_empty_column=not column)
    if len(cards) > limit:
        raise refusal("run_too_long", max_run=limit, count=len(cards))


def _check_build(state: State, card: Card, base: Card) -> None:
    if base in BASES[state.rules.build][card]:
        return
    if RANK[base] == 1:
        raise refusal("wrong_rank", variant="ace", card=card, base=base)
    if RANK[base] != RANK[card] + 1:
        raise refusal("wrong_rank", variant="column", card=card, base=base, rank=RANK[base] - 1)
    if state.rules.build == "suit":
        raise refusal("wrong_suit", variant="column", card=card, base=base, suit=SUITS[SUIT[base]])
    raise refusal(
        "wrong_color", card=card, base=base, color="black" if IS_RED[SUIT[base]] else "red"
    )
