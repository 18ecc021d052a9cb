"""Saying why a move is good. Every reason is a fact about the position or the win that follows."""

from typing import Literal, NamedTuple

from kingcell.coach.choices import clears_column, is_safe_home, left_behind, places_king
from kingcell.game.cards import KING, RANK, SUIT, SUIT_NAMES, Card, spoken
from kingcell.game.moves import Move, goes_home
from kingcell.game.state import State
from kingcell.game.unordered import base_of
from kingcell.solver.searches import Moves

HintCode = Literal[
    "won",
    "lost",
    "best_guess",
    "safe_home",
    "only_move",
    "finishes",
    "frees_card",
    "king_to_empty_column",
    "clears_column_for_king",
    "clears_column",
    "frees_cell",
    "digs_for_card",
    "builds_in_suit",
    "makes_base",
    "uncovers_card",
    "keeps_win",
]


class Reason(NamedTuple):
    code: HintCode
    message: str
    cards: tuple[Card, ...]  # those that the message names, in its order


WON = Reason("won", "The game is won.", ())
LOST = Reason("lost", "The game is lost: no order of moves wins from here.", ())


def best_guess(state: State, move: Move) -> Reason:
    return _if_safe(state, move) or _reason(
        "best_guess", state, move, ": a guess, as the search found no win in its limit"
    )


def only_move(state: State, move: Move) -> Reason:
    return _reason("only_move", state, move, ": it is the only move that still wins")


def explain(state: State, win: Moves) -> Reason:
    """The reason for the first move of a win: the first of these that is true."""
    move = win[0]
    if safe := _if_safe(state, move):
        return safe
    if move.reorders:  # only a caller's own plan has such a move
        return _keeps_win(state, move)
    if all(later.target.kind == "foundation" for later in win):
        return _reason("finishes", state, move, ": from here every card can go straight home")

    below = left_behind(state, move)
    needed = [buried for buried in below if goes_home(state, buried)]
    if needed and needed[-1] == below[-1]:
        return _reason("frees_card", state, move, f" to free {spoken(below[-1])}", below[-1])
    if places_king(move):
        return _reason("king_to_empty_column", state, move, ", where the King blocks nothing")
    if clears_column(state, move):
        return _cleared(state, win)
    if move.source.kind == "cell":
        return _reason("frees_cell", state, move, " to free a cell")
    if needed:
        goal = needed[-1]
        return _reason("digs_for_card", state, move, f" to dig toward {spoken(goal)}", goal)
    return _preparation(state, win)


def _cleared(state: State, win: Moves) -> Reason:
    move = win[0]
    heir = next((later.cards[0] for later in win if later.target == move.source), None)
    if heir and RANK[heir] == KING:
        purpose = f" to clear {move.source} for {spoken(heir)}"
        return _reason("clears_column_for_king", state, move, purpose, heir)
    return _reason("clears_column", state, move, f" to clear {move.source}")


def _preparation(state: State, win: Moves) -> Reason:
    """The reason for a move that pays only later."""
    move, base = win[0], base_of(state, win[0])
    if base and state.rules.build == "rank" and SUIT[base] == SUIT[move.cards[0]]:
        purpose = f" to build in suit, in {SUIT_NAMES[SUIT[base]]}"
        return _reason("builds_in_suit", state, move, purpose)
    if move.target.kind == "column":
        use = next(later for later in win[1:] if move.target in (later.source, later.target))
        if use.target == move.target:
            guest = use.cards[0]
            return _reason("makes_base", state, move, f" to make a place for {guest}", guest)
    if below := left_behind(state, move):
        return _reason("uncovers_card", state, move, f" to uncover {below[-1]}", below[-1])
    return _keeps_win(state, move)


def _if_safe(state: State, move: Move) -> Reason | None:
    if is_safe_home(state, move):
        return _reason("safe_home", state, move, ": it is safe, as no card needs to build on it")
    return None


def _keeps_win(state: State, move: Move) -> Reason:
    return _reason("keeps_win", state, move, ": the game can still be won after it")


def _reason(code: HintCode, state: State, move: Move, purpose: str, *about: Card) -> Reason:
    moved, base = " ".join(move.cards), base_of(state, move)
    if move.target.kind == "foundation":
        action = f"Send {moved} home"
    else:
        verb = f"Take {moved} back" if move.source.kind == "foundation" else f"Move {moved}"
        place = "to a cell" if move.target.kind == "cell" else "to an empty column"
        action = f"{verb} onto {base}" if base else f"{verb} {place}"
    named = (*move.cards, base, *about) if base else (*move.cards, *about)
    return Reason(code, f"{action}{purpose}.", named)
