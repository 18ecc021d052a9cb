"""The answer to a request that fails."""

from typing import Literal, get_args

from marshmallow import fields

from kingcell.schemas.base import Answer
from kingcell.schemas.fields import OpenChoice, about, always
from kingcell.schemas.limits import MAX_DEFECTS
from kingcell.schemas.reasons import Refusal

ProblemCode = Literal[
    "malformed_json",
    "bad_request",
    "unauthorized",
    "origin_not_allowed",
    "not_found",
    "method_not_allowed",
    "request_timeout",
    "too_large",
    "unsupported_media_type",
    "invalid_request",
    "illegal_move",
    "no_such_deal",
    "internal_error",
    "busy",
]


class Defect(Answer):
    """One thing wrong with a request."""

    pointer = fields.String(**always("A JSON pointer into the body, or `/name` for a parameter."))
    code = fields.String(**always("Such as `unknown_field`, `invalid_card` or `duplicate_card`."))
    message = fields.String(required=True)


class Problem(Answer):
    """An error, as in RFC 9457."""

    type = fields.String(dump_default="about:blank", **always("Always `about:blank`."))
    title = fields.String(required=True)
    status = fields.Integer(required=True)
    code = OpenChoice(get_args(ProblemCode), required=True)
    detail = fields.Raw(required=True, **about("What went wrong.", type="string"))
    errors = fields.List(
        fields.Nested(Defect), **about(f"With `invalid_request`: up to {MAX_DEFECTS}.")
    )
    index = fields.Integer(**about("With `illegal_move`: its place in the list of moves."))
    reason = fields.Nested(Refusal, **about("With `illegal_move`."))
