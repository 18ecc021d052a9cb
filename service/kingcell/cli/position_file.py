"""Reading a position from a file, in whichever format and encoding it was saved."""

import json
import re
from typing import BinaryIO, NamedTuple

from kingcell.cli.options import DealOption, given
from kingcell.formats.board import parse_board
from kingcell.formats.board.solvitaire import is_solvitaire
from kingcell.formats.code import parse_code
from kingcell.game.deals import deal
from kingcell.game.errors import Defect, InvalidInputError
from kingcell.game.rules import RULE_NAMES, Rules
from kingcell.game.state import State
from kingcell.solver import Goal, Limit

_MAX_BYTES = 1 << 20
# No board or title has a word so long, with a digit first.
_CODE = re.compile(r"\s*[0-9][0-9A-Za-z]{15}")
_JSON = re.compile(r"^[ \t]*[{]", re.MULTILINE)
_MARKDOWN_FENCE = re.compile(r"^```[a-z]*\r?$", re.MULTILINE)


class Task(NamedTuple):
    """A position, and how to search it if the command line does not say."""

    state: State
    goal: Goal = "any"
    time_limit_ms: float | None = Limit().time_ms
    max_positions: int | None = None


def chosen_task(file: BinaryIO, chosen_deal: DealOption | None, rules: Rules) -> Task:
    """The deal, if the command line has one, or else what is in the file."""
    if chosen_deal:
        return Task(deal(chosen_deal.number, rules, chosen_deal.numbering))
    return _read_task(file, rules if any(map(given, RULE_NAMES)) else None)


def _read_task(file: BinaryIO, rules: Rules | None) -> Task:
    """`rules` are those that the user chose, if any."""
    text = _MARKDOWN_FENCE.sub("", read_text(file))
    is_json = _JSON.search(text) and not is_solvitaire(text)
    if not is_json and not _CODE.match(text):
        return Task(parse_board(text, rules))
    if rules:
        raise _refusal(
            "Rule options go with --deal or a board. JSON and codes hold their own rules."
        )
    return _read_json(text) if is_json else Task(parse_code(text))


def read_text(file: BinaryIO) -> str:
    data = file.read(_MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise _refusal("The input is over 1 MiB, which is too large for a position or a record.")
    try:
        text = data.decode(json.detect_encoding(data))  # any UTF, with or without a BOM
    except UnicodeDecodeError:
        # Cards are ASCII in every older encoding, so a wrong guess can only garble a title.
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise _refusal("The input is not text. Save it as plain text, in UTF-8.")
    return text


def _read_json(text: str) -> Task:
    # Imported late, since they load Flask.
    from kingcell.api.body import parse_json
    from kingcell.api.errors import ProblemError
    from kingcell.schemas.bodies import SolveRequest

    try:
        body = parse_json(text.encode(errors="replace"))
    except ProblemError as error:
        raise _refusal(str(error).replace("The body", "The input")) from None
    if not isinstance(body, dict):
        raise _refusal("The JSON must be one object, not a list.")
    if "columns" in body:
        body = {"state": body}
    elif "state" in body and ("status" in body or {"board", "code"} <= body.keys()):
        body = {"state": body["state"]}  # an answer of the service, saved whole
    return Task(**SolveRequest().read(body))


def _refusal(message: str) -> InvalidInputError:
    return InvalidInputError(Defect("invalid_value", message))
