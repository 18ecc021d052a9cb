"""The first step of a hint: what its move aims at, without the move."""

from typing import Literal

from kingcell.coach.reasons import HintCode, Reason
from kingcell.game.messages import Params, message, params_by_code, templates
from kingcell.game.moves import Move

NudgeCode = Literal[
    "won",
    "lost",
    "undecided",
    "send_home",
    "finish",
    "free_card",
    "clear_column",
    "free_cell",
    "move_king",
    "build_in_suit",
    "make_place",
    "look_at",
]

# A reason that is not here names no aim, so its nudge can only say where to look.
_AIMS: dict[HintCode, NudgeCode] = {
    "won": "won",
    "lost": "lost",
    "undecided": "undecided",
    "safe_home": "send_home",
    "finishes": "finish",
    "frees_card": "free_card",
    "digs_for_card": "free_card",
    "unblocks_card": "free_card",
    "uncovers_card": "free_card",
    "clears_column_for_king": "clear_column",
    "clears_column": "clear_column",
    "frees_cell": "free_cell",
    "king_to_empty_column": "move_king",
    "builds_in_suit": "build_in_suit",
    "makes_base": "make_place",
}
_PARAM_NAMES = params_by_code(templates("nudge"))


def nudge_for(reason: Reason[HintCode], move: Move | None) -> Reason[NudgeCode]:
    code = _AIMS.get(reason.code, "look_at")
    known = {**reason.params, "source": move and move.source}
    params: Params = {name: known[name] for name in _PARAM_NAMES[code]}  # type: ignore[assignment]
    cards = (params["card"],) if "card" in params else ()
    return Reason(code, message("nudge", code, params), cards, params)
