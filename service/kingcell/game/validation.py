"""Turning a requested move into a legal one, or saying why it is refused."""

from kingcell.game.cards import (
    IS_RED,
    KING,
    RANK,
    RANK_NAMES,
    SUIT,
    SUIT_NAMES,
    Card,
    card_of,
)
from kingcell.game.errors import Defect, IllegalMoveError, InvalidInputError, quoted
from kingcell.game.moves import Move, longest_run, new_move, run_length
from kingcell.game.notation import MoveRequest, parse_move
from kingcell.game.piles import FOUNDATIONS, Pile, cards_in, pile_of
from kingcell.game.rules import BASES
from kingcell.game.state import State

AnyMove = str | Move | MoveRequest


def validate(state: State, move: AnyMove) -> Move:
    """The legal move that `move` names. Raises IllegalMoveError with the first reason against."""
    request = _as_request(move)
    if state.won:
        raise IllegalMoveError("game_over", "The game is already won.")
    source = _source(state, request)
    target = _named_target(state, request)
    homeward = target is None and request.target_kind == "foundation"
    if source == target or (homeward and source.kind == "foundation"):
        raise IllegalMoveError("same_pile", "A move must go to a different pile.")
    if source.kind == "foundation" and not state.rules.take_back:
        raise IllegalMoveError("take_back_not_allowed", "Cards can't leave the foundations.")

    cards = _moving_cards(state, request, source, target)
    if len(cards) > 1 and request.target_kind != "column":
        message = f"Only one card at a time can go to a {request.target_kind}."
        raise IllegalMoveError("one_card_only", message)
    if request.target_kind == "cell":
        return new_move(source, _open_cell(state, target), cards)
    target = target or FOUNDATIONS[SUIT[cards[0]]]
    if target.kind == "foundation":
        _check_foundation(state, cards[0], target)
        return new_move(source, target, cards)
    _check_column(state, cards, target)
    whole_column = source.kind == "column" and cards == cards_in(state, source)
    return new_move(source, target, cards, not cards_in(state, target), whole_column)


def _as_request(move: AnyMove) -> MoveRequest:
    if isinstance(move, str):
        return parse_move(move)
    if isinstance(move, Move):
        return MoveRequest(*move.target, source=move.source, cards=move.cards)
    if not isinstance(move, MoveRequest):
        message = f"{quoted(move)} is not a move. Give notation, such as '3a', or a Move."
        raise InvalidInputError(Defect("invalid_type", message))
    return move


def _existing(state: State, pile: Pile) -> Pile:
    piles = {"column": state.columns, "cell": state.cells, "foundation": state.foundations}
    if not 0 <= pile.slot < len(piles[pile.kind]):
        raise IllegalMoveError("no_such_pile", f"This game has no {pile}.")
    return pile


def _source(state: State, request: MoveRequest) -> Pile:
    if request.source:
        return _existing(state, request.source)
    return pile_of(state, request.cards[0] if request.cards else request.card or "")


def _named_target(state: State, request: MoveRequest) -> Pile | None:
    if request.target_slot is not None:
        return _existing(state, Pile(request.target_kind, request.target_slot))
    if request.target_kind == "cell" and not state.cells:
        raise IllegalMoveError("no_such_pile", "This game has no cells.")
    return None


def _moving_cards(
    state: State, request: MoveRequest, source: Pile, target: Pile | None
) -> tuple[Card, ...]:
    pile = cards_in(state, source)
    if not pile:
        raise IllegalMoveError("empty_source", f"There is no card in {source}.")
    movable = run_length(state, pile)
    if request.cards:
        size = len(request.cards)
    elif request.card in pile:
        size = len(pile) - pile.index(request.card)
    else:
        size = request.size or _implied_size(state, pile[-movable:], target)
    if size > len(pile) and not request.cards:
        raise IllegalMoveError("card_not_there", f"There are not {size} cards in {source}.")

    cards = pile[-size:]
    if request.cards and request.cards != cards:
        message = f"The top of {source} is not {' '.join(request.cards)}."
        raise IllegalMoveError("card_not_there", message)
    if request.card and request.card != cards[0]:
        raise IllegalMoveError("card_not_there", f"{request.card} can't be taken from {source}.")
    if size > movable:
        upper, lower = pile[-movable], pile[-movable - 1]
        message = f"These cards can't move together: {upper} does not build on {lower}."
        raise IllegalMoveError("not_a_run", message)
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
            raise IllegalMoveError("cell_occupied", "Every cell is full.")
        return Pile("cell", state.cells.index(None))
    if held := state.cells[target.slot]:
        raise IllegalMoveError("cell_occupied", f"{held} is already in {target}.")
    return target


def _check_foundation(state: State, card: Card, target: Pile) -> None:
    height = state.foundations[target.slot]
    if height == KING:
        raise IllegalMoveError("wrong_rank", f"No card can go on {target}: it is complete.")
    if RANK[card] != height + 1:
        message = f"The next card for {target} is {card_of(height + 1, target.slot)}, not {card}."
        raise IllegalMoveError("wrong_rank", message)
    if SUIT[card] != target.slot:
        raise IllegalMoveError("wrong_suit", f"{card} can't go on {target}.")


def _check_column(state: State, cards: tuple[Card, ...], target: Pile) -> None:
    column = cards_in(state, target)
    if column:
        _check_build(state, cards[0], column[-1])
    elif state.rules.kings_only and RANK[cards[0]] != KING:
        raise IllegalMoveError("king_required", "Only a King can fill an empty column.")
    limit = longest_run(state, into_empty_column=not column)
    if len(cards) > limit:
        most = "one card" if limit == 1 else f"{limit} cards"
        message = f"Only {most} can move there at once, and this run has {len(cards)}."
        raise IllegalMoveError("run_too_long", message, max_run=limit)


def _check_build(state: State, card: Card, base: Card) -> None:
    if base in BASES[state.rules.build][card]:
        return
    refusal = f"{card} can't go on {base}"
    if RANK[base] == 1:
        raise IllegalMoveError("wrong_rank", f"{refusal}: nothing builds on an Ace.")
    if RANK[base] != RANK[card] + 1:
        wanted = RANK_NAMES[RANK[base] - 2]
        article = "an" if wanted in ("Ace", "8") else "a"
        raise IllegalMoveError("wrong_rank", f"{refusal}, which takes {article} {wanted}.")
    if state.rules.build == "suit":
        message = f"{refusal}, which takes only {SUIT_NAMES[SUIT[base]]}."
        raise IllegalMoveError("wrong_suit", message)
    color = "black" if IS_RED[SUIT[base]] else "red"
    raise IllegalMoveError("wrong_color", f"{refusal}, which takes a {color} card.")
