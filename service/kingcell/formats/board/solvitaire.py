"""Solvitaire's JSON for a deal, as the lines of a board."""

import json
import re

from kingcell.formats.board.lines import Line, read_card
from kingcell.game.cards import RANK, SUIT
from kingcell.game.errors import Defect, InvalidInputError, quoted

_COLUMNS = "tableau piles"
_COURT_CARDS = {"11": "J", "12": "Q", "13": "K"}


def is_solvitaire(text: str) -> bool:
    return "{" in text and f'"{_COLUMNS}"' in text.lower()


def solvitaire_lines(text: str) -> list[Line]:
    fields = _read_json(text)
    piles = _list(fields.pop(_COLUMNS, None), _COLUMNS)
    lines = [
        Line(f"Pile {number}", "column", _cards(pile, f"Pile {number}"))
        for number, pile in enumerate(piles, start=1)
    ]
    cells = [card or "-" for card in _list(fields.pop("cells", []), "cells")]
    lines.append(Line("The cells", "cells", _cards(cells, "cells")))
    lines.append(Line("The foundations", "foundations", _tops(fields.pop("foundations", []))))
    if strangers := [name for name, value in fields.items() if value]:
        raise _refusal(f"These games have no {quoted(strangers[0])}.")
    return lines


def _read_json(text: str) -> dict[str, object]:
    start = text.index("{")
    try:
        fields, end = json.JSONDecoder(object_pairs_hook=_fields).raw_decode(text, start)
    except json.JSONDecodeError as error:
        raise _refusal(f"Line {error.lineno}: This is not JSON at column {error.colno}.") from None
    except InvalidInputError:
        raise
    except (RecursionError, ValueError):
        raise _refusal("The JSON is nested too deeply, or has too long a number.") from None
    if "{" in text[end:]:
        raise _refusal("The text has more than one deal.")
    return dict(fields)


def _fields(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields = {name.lower(): value for name, value in pairs}
    if len(fields) < len(pairs):
        raise _refusal("The JSON has the same key twice.")
    return fields


def _list(value: object, name: str) -> list[object]:
    if not isinstance(value, list):
        raise _refusal(f"{name} must be a list.")
    return value


def _cards(pile: object, name: str) -> list[str]:
    cards = []
    for card in _list(pile, name):
        if not isinstance(card, str):
            raise _refusal(f'{name} must hold only cards, such as "10H".')
        cards.append(re.sub("^1[123]", lambda rank: _COURT_CARDS[rank[0]], card.strip()))
    return cards


def _tops(foundations: object) -> list[str]:
    """The top card of each foundation. They are listed a pile at a time, or all in one list."""
    highest: dict[int, str] = {}
    for pile in _list(foundations, "foundations"):
        for token in _cards(pile if isinstance(pile, list) else [pile], "foundations"):
            if (card := read_card(token)) is None:
                raise _refusal(f"The foundations: {quoted(token)} is not a card.")
            highest[SUIT[card]] = max(card, highest.get(SUIT[card], card), key=RANK.__getitem__)
    return list(highest.values())


def _refusal(message: str) -> InvalidInputError:
    return InvalidInputError(Defect("invalid_board", message))
