"""The shape of the board's source: what imports what, and how much loads before the first card."""

import re
from pathlib import Path

import kingcell

WEB = Path(kingcell.__file__).parent / "web"
EMBED = WEB / "embed"


def imports(file):
    names = re.findall(r'^(?:import|export \{) [^;]*?"(.*)";', file.read_text(), re.MULTILINE)
    return {(file.parent / name).resolve() for name in names}


def loaded_with(file):
    """Every module that a browser must fetch before it can run this one."""
    found, waiting = set(), imports(file)
    while waiting:
        found |= waiting
        waiting = {name for module in waiting for name in imports(module)} - found
    return found


def test_the_first_card_waits_for_four_round_trips_of_six_modules():
    assert len(loaded_with(EMBED / "kingcell-board.js")) == 24


def test_a_module_that_is_fetched_later_imports_only_loaded_ones():
    """A browser remembers a failed import for good, so these could not be tried again."""
    at_first = loaded_with(EMBED / "kingcell-board.js") | {EMBED / "kingcell-board.js"}
    for file in set(EMBED.rglob("*.js")) - at_first:
        assert imports(file) <= at_first, file


def test_the_page_imports_only_what_is_shared():
    used = {name for file in (WEB / "page").rglob("*.js") for name in imports(file)}
    parts = {name.relative_to(EMBED).parts[0] for name in used if name.is_relative_to(EMBED)}
    assert {"shared"} <= parts <= {"shared", "client", "kingcell.js", "kingcell-board.js"}
