"""Writes the client's copy of the English templates: python -m tests.web.client.templates"""

import json
from pathlib import Path

from kingcell.game import messages

MODULE = Path(__file__).parents[3] / "web/src/client/templates.js"
CATALOGS = ("REFUSALS", "ACTIONS", "REASONS", "NUDGES", "COSTS", "LESSONS")
HEADING = """\
// The English sentences of the service, generated from game/messages.py. Don't edit this file:
// change that one, and run `python -m tests.web.client.templates`.
"""


def module_text():
    return HEADING + "".join(
        f"\n/** @type {{Record<string, string>}} */\n// prettier-ignore\n"
        f"export const {name} = {json.dumps(getattr(messages, name), indent=2)};\n"
        for name in CATALOGS
    )


if __name__ == "__main__":
    MODULE.write_text(module_text(), "utf-8")
