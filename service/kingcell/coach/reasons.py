"""Saying why a move is good.

A reason is a fact about the position, or a promise about the moves that follow.
"""

from collections.abc import Callable, Iterable
from typing import Generic, Literal, NamedTuple, TypeVar, Unpack

from kingcell.coach.choices import is_safe_home, left_behind
from kingcell.coach.promises import is_dug_out, next_to_arrive
from kingcell.game.cards import KING, RANK, SUIT, SUITS, Card
from kingcell.game.messages import Params, message
from kingcell.game.moves import Move, goes_home
from kingcell.game.state import State
from kingcell.game.unordered import base_of
from kingcell.solver.result import Moves, Verdict

HintCode = Literal[
    "won",
    "lost",
    "undecided",
    "safe_home",
    "best_guess",
    "finishes",
    "only_move",
    "frees_card",
    "clears_column_for_king",
    "clears_column",
    "frees_cell",
    "digs_for_card",
    "king_to_empty_column",
    "builds_in_suit",
    "makes_base",
    "unblocks_card",
    "uncovers_card",
    "keeps_win",
]

_WITH_NO_MOVE: dict[Verdict, HintCode] = {
    "winnable": "won",
    "unwinnable": "lost",
    "unknown": "undecided",
}

# Gives the moves that will follow a hint. Each call starts again from the first of them.
Future = Callable[[], Iterable[Move]]


Code = TypeVar("Code", bound=str)


class Reason(NamedTuple, Generic[Code]):
    code: Code
    message: str
    cards: tuple[Card, ...]  # those that the message names, in its order
    params: Params  # what it takes to write the message in other words


def no_move(verdict: Verdict) -> Reason[HintCode]:
    code = _WITH_NO_MOVE[verdict]
    return Reason(code, message("hint", code), (), {})


def best_guess(state: State, move: Move) -> Reason[HintCode]:
    return _reason("safe_home" if is_safe_home(state, move) else "best_guess", state, move)


def only_move(state: State, move: Move) -> Reason[HintCode]:
    return _reason("only_move", state, move)


def explain(state: State, win: Moves, *other_futures: Future) -> Reason[HintCode]:
    """The first reason that is true of the first move of a win.

    A promise must hold in the rest of the win, and also in each of `other_futures`.
    """
    move = win[0]
    if is_safe_home(state, move):
        return _reason("safe_home", state, move)
    if move.reorders:  # only a caller's own plan has such a move
        return _reason("keeps_win", state, move)
    if all(later.target.kind == "foundation" for later in win):
        return _reason("finishes", state, move)
    if move.source.kind == "cell":
        return _reason("frees_cell", state, move)
    if move.source.kind == "column" and not left_behind(state, move):
        king = next_to_arrive(move.source, win[1:])
        if (
            king
            and RANK[king] == KING
            and all(next_to_arrive(move.source, later()) == king for later in other_futures)
        ):
            return _reason("clears_column_for_king", state, move, source=move.source, card=king)
        return _reason("clears_column", state, move, source=move.source)
    return _reaches_card(state, win, other_futures) or _prepares(state, win, other_futures)


def _reaches_card(
    state: State, win: Moves, other_futures: Iterable[Future]
) -> Reason[HintCode] | None:
    """The reason for a move that leads to the next card of a foundation, if it does."""
    move = win[0]
    for depth, card in enumerate(reversed(left_behind(state, move))):
        if not goes_home(state, card):
            continue
        if depth == 0:
            return _reason("frees_card", state, move, card=card)
        if is_dug_out(move.source, depth, win[1:]) and all(
            is_dug_out(move.source, depth, later()) for later in other_futures
        ):
            return _reason("digs_for_card", state, move, card=card)
        break
    return None


def _prepares(state: State, win: Moves, other_futures: Iterable[Future]) -> Reason[HintCode]:
    """The reason for a move that pays only later."""
    move = win[0]
    base, below = base_of(state, move), left_behind(state, move)
    if below and RANK[move.cards[0]] == KING and move.target.kind == "column":
        return _reason("king_to_empty_column", state, move, card=below[-1])
    if base and state.rules.build == "rank" and SUIT[base] == SUIT[move.cards[0]]:
        return _reason("builds_in_suit", state, move, suit=SUITS[SUIT[base]])
    if move.target.kind == "column":
        guest = next_to_arrive(move.target, win[1:])
        if guest and all(next_to_arrive(move.target, later()) == guest for later in other_futures):
            return _reason("makes_base", state, move, card=guest)
    for card in sorted(below, key=RANK.__getitem__):
        for blocker in move.cards:
            if SUIT[blocker] == SUIT[card] and RANK[blocker] > RANK[card]:
                return _reason("unblocks_card", state, move, blocker=blocker, card=card)
    if below:
        return _reason("uncovers_card", state, move, card=below[-1])
    return _reason("keeps_win", state, move)


def _reason(code: HintCode, state: State, move: Move, **about: Unpack[Params]) -> Reason[HintCode]:
    base = base_of(state, move)
    params: Params = {"action": _action(move, base), "cards": move.cards}
    if base:
        params["base"] = base
    params |= about
    named = (*move.cards, base, about.get("blocker"), about.get("card"))
    return Reason(code, message("hint", code, params), tuple(filter(None, named)), params)


def _action(move: Move, base: Card | None) -> str:
    if move.target.kind == "foundation":
        return "home"
    action = "cell" if move.target.kind == "cell" else "build" if base else "empty_column"
    return f"take_back_{action}" if move.source.kind == "foundation" else action
