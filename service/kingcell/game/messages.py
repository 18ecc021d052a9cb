"""Every sentence that a player is shown: why a move is refused, suggested or costly.

Each language is one file of `languages/`, which the browser's bundle imports too. A sentence's key
is `kind.code`, or `kind.code.variant` if the code has several. Its blanks are filled from its
`Params`, with the names of ranks, suits and piles that the same file gives. No sentence depends on
a plural form, so any program can fill one in.
"""

import json
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, Literal, TypedDict, Unpack

from kingcell.game.cards import RANKS, SUITS, Card
from kingcell.game.errors import (
    Defect,
    IllegalMoveError,
    InvalidInputError,
    RefusalCode,
    quoted,
    wrong_type,
)
from kingcell.game.piles import CELL_LETTERS, Pile

# An `action` is how a hint's sentence names its move. A `cost` is why a move that was played is
# worse than another, and a `lesson` is what to learn from all the costs of one code.
Kind = Literal["refusal", "action", "hint", "nudge", "cost", "lesson"]

_FILES = {file.stem: file for file in sorted(Path(__file__).with_name("languages").glob("*.json"))}
LANGUAGES = tuple(_FILES)

_AS_WRITTEN = str.maketrans({"T": "10", "C": "♣", "D": "♦", "H": "♥", "S": "♠"})


class Params(TypedDict, total=False):
    """What a sentence is about, by role. A name has the same type in every sentence."""

    variant: str  # which sentence, where a code has several
    action: str  # how a hint's sentence begins: the code of an `action`
    cards: tuple[Card, ...]  # those that move, from buried to exposed
    card: Card  # the one that the sentence is about
    base: Card  # the card that is built on
    blocker: Card  # a card that is in the way
    wanted: Card  # the card that a foundation takes next
    other: Card  # a second card that the sentence is about
    source: Pile
    target: Pile
    pile: Pile  # one that the game doesn't have
    rank: int  # 1 for an Ace, up to 13 for a King
    suit: str  # its letter
    color: Literal["red", "black"]
    count: int  # how many cards were asked to move, or how many moves made a circle
    max_run: int  # the most cards that may move at once


class Message(str):
    """An English sentence that keeps its key and params, so that `translate` can write it again."""

    key: str
    params: Params


def message(kind: Kind, code: str, params: Params | None = None) -> Message:
    params = params or {}
    key = f"{kind}.{code}.{params['variant']}" if "variant" in params else f"{kind}.{code}"
    english = Message(_fill(_catalog("en"), key, params))
    english.key, english.params = key, params
    return english


def refusal(code: RefusalCode, **params: Unpack[Params]) -> IllegalMoveError:
    return IllegalMoveError(code, message("refusal", code, params), params.get("max_run"), params)


def translate(text: str, lang: str) -> str:
    """The `message` of a refusal, a reason, a nudge or a lesson, in another language."""
    if not isinstance(text, Message):
        raise wrong_type("text", text, "the message of a refusal, a reason, a nudge or a lesson")
    return _fill(_catalog(language_of(lang)), text.key, text.params)


def catalog(lang: str = "en") -> dict[str, str]:
    """Every template of a language by its key, and the names that fill their blanks."""
    return dict(_catalog(language_of(lang)))


def language_of(tag: object) -> str:
    """The language of `LANGUAGES` that serves a tag such as "es", "es-MX" or "es_ES"."""
    if isinstance(tag, str):
        wanted = tag.strip().lower().replace("_", "-") + "-"
        if fitting := [name for name in LANGUAGES if wanted.startswith(f"{name.lower()}-")]:
            return max(fitting, key=len)
    text = f"There are no messages in {quoted(tag)}. Choose from {', '.join(LANGUAGES)}."
    raise InvalidInputError(Defect("invalid_value", text, ("lang",)))


def templates(kind: Kind) -> dict[str, str]:
    """The English templates of one kind, by `code` or `code.variant`."""
    entries = ((*key.split(".", 1), text) for key, text in _catalog("en").items())
    return {code: text for own_kind, code, text in entries if own_kind == kind}


def params_by_code(templates: dict[str, str]) -> dict[str, tuple[str, ...]]:
    """The params that each of these templates comes with.

    One that has `action` also has `base` when the action names it.
    """
    table = {}
    for key, template in templates.items():
        names = [name for _, name, _, _ in Formatter().parse(template) if name]
        if "action" in names:
            names.insert(1, "cards")
        table[key] = ("variant", *names) if "." in key else tuple(names)
    return table


def written(card: Card) -> str:
    """The card as players write it: "10♠"."""
    return card.translate(_AS_WRITTEN)


@cache
def _catalog(language: str) -> dict[str, str]:
    entries: dict[str, str] = json.loads(_FILES[language].read_bytes())
    return entries


def _fill(entries: dict[str, str], key: str, params: Params) -> str:
    words = {name: _in_words(entries, name, value) for name, value in params.items()}
    if "action" in params:
        words["action"] = entries[f"action.{params['action']}"].format_map(words)
    return entries[key].format_map(words)


def _in_words(entries: dict[str, str], name: str, value: Any) -> str:
    match name:
        case "card" | "base" | "blocker" | "wanted" | "other":
            return written(value)
        case "cards":
            return " ".join(map(written, value))
        case "source" | "target" | "pile":
            return _pile_name(entries, value)
        case "rank":
            return entries[f"a_rank.{RANKS[value - 1]}"]
        case "suit" | "color":
            return entries[f"{name}.{value}"]
    return str(value)


def _pile_name(entries: dict[str, str], pile: Pile) -> str:
    template = entries[f"pile.{pile.kind}"]
    if pile.kind == "foundation":
        return template.format(suit=entries[f"suit.{SUITS[pile.slot]}"])
    has_letter = 0 <= pile.slot < len(CELL_LETTERS)  # a caller may ask for any cell
    number = pile.slot + 1
    return template.format(number=number, letter=CELL_LETTERS[pile.slot] if has_letter else number)
