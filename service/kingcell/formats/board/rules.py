"""The line that lets board text carry its rules: "# Rules: game=freecell free_cells=2".

It is a comment, so that readers which don't know it still get the cards.
"""

import re
from typing import Any

from kingcell.game.errors import Defect, InvalidInputError, expect, quoted
from kingcell.game.rules import DEFAULT_RULES, RULE_NAMES, Rules

_RULES_LINE = re.compile(r"[#\s,;\"`]*rules\s*:[\s,;\"`]*(\w+=.*)", re.IGNORECASE)
_SETTING = re.compile(r"[^\s,;\"`]+")


def format_rules_line(rules: Rules) -> str:
    settings = (f"{name}={value}".lower() for name, value in rules.as_dict().items())
    return f"# Rules: {' '.join(settings)}\n"


def split_rules(text: str, given: Rules | None) -> tuple[str, Rules]:
    """The text with any such line reduced to "#", and the rules to read the board by."""
    if given is not None:
        expect("rules", given, Rules)
    lines = text.splitlines()
    for index, line in enumerate(lines):
        if match := _RULES_LINE.match(line):
            try:
                given = _agreed(_read(match[1].partition("#")[0].lower()), given)
            except InvalidInputError as error:
                raise _refusal(f"Line {index + 1}: {error.defects[0].message}") from None
            lines[index] = "#"
    return "".join(line + "\n" for line in lines), given or DEFAULT_RULES


def _read(settings: str) -> Rules:
    values: dict[str, Any] = {}
    for setting in _SETTING.findall(settings):
        name, _, value = setting.partition("=")
        if name not in RULE_NAMES:
            raise _refusal(f"{quoted(name)} is not a rule. Choose from {', '.join(RULE_NAMES)}.")
        if name in values:
            raise _refusal(f"{name} is set twice.")
        is_count = re.fullmatch("[0-9]{1,2}", value)
        values[name] = int(value) if is_count else {"true": True, "false": False}.get(value, value)
    return Rules(**values)


def _agreed(written: Rules, given: Rules | None) -> Rules:
    if given in (None, written):
        return written
    name = next(name for name in RULE_NAMES if getattr(written, name) != getattr(given, name))
    ours, theirs = (str(getattr(rules, name)).lower() for rules in (written, given))
    raise _refusal(
        f"The board names its own rules, with {name}={ours}, but {name}={theirs} was also given. "
        "Give no other rules, or remove this line."
    )


def _refusal(message: str) -> InvalidInputError:
    return InvalidInputError(Defect("invalid_board", message))
