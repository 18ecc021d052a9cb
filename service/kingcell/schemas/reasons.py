"""Why a move is refused, suggested or costly: a code, a sentence, and the sentence's parts."""

from typing import get_args

from marshmallow import fields

from kingcell import coach
from kingcell.game.errors import RefusalCode
from kingcell.game.messages import Kind, params_by_code, templates
from kingcell.schemas.base import Answer
from kingcell.schemas.fields import Cards, OpenChoice, about, always, card, message_field, suit
from kingcell.schemas.move import PileField


class Params(Answer):
    """What a message is about, by role: enough to write it in any language."""

    variant = fields.String(**about("Which sentence, where a code has several."))
    action = OpenChoice(
        templates("action"), **about("The kind of move. Those that build also have `base`.")
    )
    cards = Cards(**about("Those that move, from buried to exposed."))
    base = card("The card that is built on.")
    blocker = card("A card that is in the way.")
    wanted = card("The card that a foundation takes next.")
    other = card("A second card that the sentence is about.")
    card = card("The card that the sentence is about.")
    source = PileField(**about("Where the cards come from."))
    target = PileField(**about("Where they go."))
    pile = PileField(**about("One that the game doesn't have."))
    rank = fields.Integer(**about("1 for an Ace, up to 13 for a King."))
    suit = suit()
    color = fields.String(**about("`red` or `black`."))
    count = fields.Integer(**about("How many cards were asked to move, or moves made a circle."))
    max_run = fields.Integer(**about("The most cards that may move at once."))


def _params(kind: Kind) -> fields.Nested:
    lines = [
        f"- `{key}`: {', '.join(f'`{name}`' for name in names) or 'none'}"
        for key, names in params_by_code(templates(kind)).items()
    ]
    heading = "The params of each code, or of each `code.variant`:"
    return fields.Nested(Params, **always("\n".join([heading, "", *lines])))


class Refusal(Answer):
    """Why a move is illegal."""

    code = OpenChoice(get_args(RefusalCode), required=True)
    message = message_field()
    max_run = fields.Integer(**about("With `run_too_long`: how many cards could move."))
    params = _params("refusal")


class _Reason(Answer):
    code = fields.String()  # each kind of reason gives its own choices
    message = message_field()
    cards = Cards(**always("The cards that the message is about."))


class HintReason(_Reason):
    """Why a hint is given."""

    code = OpenChoice(get_args(coach.HintCode), required=True)
    params = _params("hint")


class Nudge(_Reason):
    """What a hint aims at. Show it first, to let the player find the move."""

    code = OpenChoice(get_args(coach.NudgeCode), required=True)
    params = _params("nudge")


class CostReason(_Reason):
    """Why a move was costly: a fact about the position and the shorter win."""

    code = OpenChoice(get_args(coach.CostCode), required=True)
    params = _params("cost")
