"""For Schemathesis: what the spec allows is refused only for what no schema can say."""

import re

import schemathesis

# A state holds each card once, text must parse, a checksum must be right, and so on.
BEYOND_A_SCHEMA = {
    "duplicate_card",
    "invalid_board",
    "invalid_card",
    "invalid_code",
    "invalid_notation",
    "missing_card",
    "too_many_cells",
    "wrong_column_count",
}
# The range of a deal number depends on its numbering, and the cells that a deal needs on its game.
DEPENDS_ON_ANOTHER_FIELD = re.compile(r"is not a deal|deal is a whole number|Seahaven|daily deal")


@schemathesis.check
def valid_data_is_accepted(_context, response, case):
    if case.meta.generation.mode.is_positive and response.status_code in (400, 422):
        problem = response.json()
        assert problem["code"] in ("invalid_request", "illegal_move", "no_such_deal"), problem
        for error in problem.get("errors", ()):
            depends = DEPENDS_ON_ANOTHER_FIELD.search(error["message"])
            assert depends or error["code"] in BEYOND_A_SCHEMA, error


@schemathesis.hook
def before_call(_context, case, _kwargs):
    """Keep searches short: under some rules, a deal of a level takes the whole time limit."""
    if case.query and "difficulty" in case.query and case.meta.generation.mode.is_positive:
        case.query["max_positions"] = 20_000
