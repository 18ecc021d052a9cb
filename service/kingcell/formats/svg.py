"""A picture of a position. It needs no script, style sheet, special font or other file."""

from html import escape

from kingcell.formats.board import format_board
from kingcell.game.cards import IS_RED, RANK, SUIT, SUITS, Card
from kingcell.game.errors import expect
from kingcell.game.piles import CELLS, FOUNDATIONS, cards_in
from kingcell.game.rules import GAMES
from kingcell.game.state import State

_WIDTH, _HEIGHT = 72, 100  # of a card
_GAP = 12
_OVERLAP = 28  # how much of a covered card shows
_CELLS_TOP = 28
_COLUMNS_TOP = _CELLS_TOP + _HEIGHT + 2 * _GAP

# Suits are drawn, since fonts differ and some turn the symbols into emoji. Each fits a 20-unit box.
_STEM = "M10 11Q10 17 6.5 20H13.5Q10 17 10 11Z"
_SHAPES = {
    "C": "M10 0a4.7 4.7 0 1 0 .01 0ZM4.9 7a4.7 4.7 0 1 0 .01 0ZM15.1 7a4.7 4.7 0 1 0 .01 0Z"
    "M10 6L6 12H14Z" + _STEM,
    "D": "M10 0Q13.5 5.5 18 10Q13.5 14.5 10 20Q6.5 14.5 2 10Q6.5 5.5 10 0Z",
    "H": "M10 19.5C6 14 .5 10.5 .5 5.8C.5-.3 8.5-.8 10 5C11.5-.8 19.5-.3 19.5 5.8"
    "C19.5 10.5 14 14 10 19.5Z",
    "S": "M10 0C6 5 1 8 1 12C1 17 8 17.5 10 13C12 17.5 19 17 19 12C19 8 14 5 10 0Z" + _STEM,
}


def format_svg(state: State) -> str:
    expect("state", state, State)
    slots = max(len(state.columns), len(state.cells) + len(FOUNDATIONS))
    width = _left(slots)
    longest = max(1, *map(len, state.columns))
    height = _COLUMNS_TOP + (longest - 1) * _OVERLAP + _HEIGHT + _GAP
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" role="img" font-size="21" font-weight="bold" '
        'font-family="Helvetica, Arial, sans-serif">',
        f"<title>A {escape(GAMES[state.rules.game].name)} position</title>",
        f"<desc>{format_board(state)}</desc>",
        "<defs>",
        *(f'<path id="suit-{suit}" d="{shape}"/>' for suit, shape in _SHAPES.items()),
        "</defs>",
        f'<rect width="{width}" height="{height}" rx="10" fill="#176542"/>',
    ]
    if state.cells:
        parts.append(_label("Cells", _left(0)))
    for cell in CELLS[: len(state.cells)]:
        parts += _pile(cards_in(state, cell), _left(cell.slot), _CELLS_TOP)
    first_home = slots - len(FOUNDATIONS)
    parts.append(_label("Foundations", _left(first_home)))
    for home in FOUNDATIONS:
        left = _left(first_home + home.slot)
        parts += _pile(cards_in(state, home), left, _CELLS_TOP, SUITS[home.slot])
    indent = (width - _left(len(state.columns))) // 2  # centers columns under a wider top row
    for slot, column in enumerate(state.columns):
        parts += _pile(column, indent + _left(slot), _COLUMNS_TOP)
    return "\n".join([*parts, "</svg>\n"])


def _left(slot: int) -> int:
    return _GAP + slot * (_WIDTH + _GAP)


def _label(text: str, left: int) -> str:
    return f'<text x="{left}" y="{_CELLS_TOP - 8}" font-size="13" fill="#cfe8da">{text}</text>'


def _pile(cards: tuple[Card, ...], left: int, top: int, suit: str = "") -> list[str]:
    """The cards, fanned downward, or else an outline, marked with a foundation's suit."""
    if cards:
        return [_card(card, left, top + depth * _OVERLAP) for depth, card in enumerate(cards)]
    mark = _pip(suit, 16, 30, scale=2) if suit else ""
    return [_placed(left, top, "#4b9170", 'fill="none" stroke="#4b9170" stroke-width="2"', mark)]


def _card(card: Card, left: int, top: int) -> str:
    rank = "10" if RANK[card] == 10 else card[0]
    color = "#c1121f" if IS_RED[SUIT[card]] else "#1b1b1f"
    face = (
        f'<text x="6" y="22">{rank}</text>{_pip(card[1], 48, 5, 0.9)}{_pip(card[1], 14, 42, 2.2)}'
    )
    return _placed(left, top, color, 'fill="#fffefa" stroke="#59635e"', face)


def _placed(left: int, top: int, color: str, paint: str, face: str) -> str:
    return (
        f'<g transform="translate({left} {top})" fill="{color}">'
        f'<rect width="{_WIDTH}" height="{_HEIGHT}" rx="7" {paint}/>{face}</g>'
    )


def _pip(suit: str, left: int, top: int, scale: float) -> str:
    return f'<use href="#suit-{suit}" transform="translate({left} {top}) scale({scale})"/>'
