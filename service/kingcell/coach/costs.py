"""Saying why a move was worse than the start of a shorter win.

Each reason is a fact about the position and that win. None claims that the win is the shortest.
"""

from collections.abc import Sequence
from typing import Literal, Unpack

from kingcell.coach.choices import left_behind
from kingcell.coach.reasons import Reason
from kingcell.game.cards import RANK, SUIT, Card, card_of
from kingcell.game.messages import Params, message
from kingcell.game.moves import Move, goes_home
from kingcell.game.piles import cards_in
from kingcell.game.state import State
from kingcell.game.unordered import Effect, base_of, effect, effects

CostCode = Literal[
    "loses",
    "autoplay",
    "circle",
    "could_go_home",
    "covers_lower_card",
    "needless_move",
    "needless_take_back",
    "splits_run",
    "home_too_soon",
    "takes_place",
    "extra_stop",
    "longer_win",
]


def loses() -> Reason[CostCode]:
    return _reason("loses")


def autoplay(move: Move) -> Reason[CostCode]:
    return _reason("autoplay", card=move.cards[0])


def circle(count: int) -> Reason[CostCode]:
    """For one of `count` moves that together led back to the same position."""
    if count == 1:
        return _reason("circle", variant="one")
    return _reason("circle", variant="many", count=count)


def explain_cost(
    state: State, move: Move, shorter_win: Sequence[Move], stops_played: int
) -> Reason[CostCode]:
    """The first reason that is true of a costly move.

    `stops_played` counts the moves, from this one on, that take its card anywhere but home.
    """
    card = move.cards[0]
    # The moves of the shorter win that take the card somewhere other than home.
    stops = [m for m in shorter_win if card in m.cards and m.target.kind != "foundation"]
    steps = effects(state, shorter_win)
    guest = _first_built_on(card, steps)  # while it is a base, sending the card home may even lose
    if move.target.kind != "foundation" and move.source.kind != "foundation":
        if not stops and not guest and len(move.cards) == 1 and goes_home(state, card):
            return _reason("could_go_home", card=card)
        if (pair := _covered(state, move)) and effect(state, move) not in steps:
            return _reason("covers_lower_card", card=pair[0], other=pair[1])
        if not stops and (other := _goes_home_before(move, guest, shorter_win)):
            return _reason("needless_move", card=card, source=move.source, other=other)
        if stops and stops[0].cards[0] in left_behind(state, move):
            return _reason("splits_run", card=card, other=stops[0].cards[0])

    if move.source.kind == "foundation" and not stops:
        return _reason("needless_take_back", card=card)
    if move.target.kind == "foundation" and guest:
        return _reason("home_too_soon", card=card, other=guest)
    base = base_of(state, move)
    if base and (rival := _first_built_on(base, steps)) and rival != card:
        return _reason("takes_place", card=card, base=base, other=rival)
    if stops_played > max(len(stops), 1):  # after one stop, the card did stay until it went home
        return _reason("extra_stop", card=card)
    return _reason("longer_win")


def _covered(state: State, move: Move) -> tuple[Card, Card] | None:
    """A card that the move puts above a lower one of its suit, and the lowest such one."""
    beneath = cards_in(state, move.target) if move.target.kind == "column" else ()
    for card in move.cards:
        lower = [c for c in beneath if SUIT[c] == SUIT[card] and RANK[c] < RANK[card]]
        if lower:
            return card, min(lower, key=RANK.__getitem__)
    return None


def _goes_home_before(move: Move, guest: Card | None, win: Sequence[Move]) -> Card | None:
    """What the moved card waits for in a win: the one below it in its suit, or one lying on it.

    `guest` is the first card that the win builds on it.
    """
    card = move.cards[0]
    sent = [m.cards[0] for m in win if m.target.kind == "foundation"]
    earlier = sent[: sent.index(card)]
    awaited = [card_of(RANK[card] - 1, SUIT[card])] if RANK[card] > 1 else []
    return next((other for other in (*awaited, *move.cards[1:], guest) if other in earlier), None)


def _first_built_on(base: Card, steps: Sequence[Effect]) -> Card | None:
    return next((card for card, _, onto in steps if onto == base), None)


def _reason(code: CostCode, **params: Unpack[Params]) -> Reason[CostCode]:
    named = (params.get("card"), params.get("base"), params.get("other"))
    return Reason(code, message("cost", code, params), tuple(filter(None, named)), params)
