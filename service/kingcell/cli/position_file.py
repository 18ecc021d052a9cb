"""Reading a position from a file, in whichever format it was saved."""

import re
from typing import BinaryIO, NamedTuple

from kingcell.cli.options import DealOption, given
from kingcell.cli.text_file import read_text
from kingcell.formats.board import parse_board
from kingcell.formats.board.solvitaire import is_solvitaire
from kingcell.formats.code import parse_code
from kingcell.game.deals import deal
from kingcell.game.errors import Defect, InvalidInputError
from kingcell.game.rules import RULE_NAMES, Rules
from kingcell.game.state import State
from kingcell.schemas.bodies import SolveRequest
from kingcell.schemas.json_text import parse_json
from kingcell.solver import Goal, Limit

_MAX_BYTES = 1 << 20  # as for the body of a request
# How a share code starts. No board or title starts with a digit and so long a word.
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
    """Read a board, a share code or JSON. `rules` are from the command line, if it has any."""
    text = _MARKDOWN_FENCE.sub("", read_text(file, _MAX_BYTES))
    is_json = _JSON.search(text) and not is_solvitaire(text)
    if not is_json and not _CODE.match(text):
        return Task(parse_board(text, rules))
    if rules:
        raise _refusal(
            "Rule options go with --deal or a board. JSON and codes hold their own rules."
        )
    return _read_json(text) if is_json else Task(parse_code(text))


def _read_json(text: str) -> Task:
    body = parse_json(text.encode())
    if not isinstance(body, dict):
        raise _refusal("The JSON must be one object, not a list.")
    is_result = "status" in body or "solution" in body or {"board", "code"} <= body.keys()
    if "columns" in body:
        body = {"state": body}
    elif "state" in body and is_result:  # an answer of the service, or a line of a pack
        body = {"state": body["state"]}
    return Task(**SolveRequest().read(body))


def _refusal(message: str) -> InvalidInputError:
    return InvalidInputError(Defect("invalid_value", message))
