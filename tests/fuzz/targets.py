"""What must hold of each parser, whatever the text. The fuzzer and the seeded tests share these."""

import re
from collections.abc import Callable
from typing import NamedTuple

from kingcell.formats.board import format_board, parse_board
from kingcell.formats.code import format_code, parse_code
from kingcell.game.cards import DECK, parse_card
from kingcell.game.deals import deal
from kingcell.game.errors import IllegalMoveError, InvalidInputError
from kingcell.game.moves import legal_moves
from kingcell.game.notation import parse_move
from kingcell.game.rules import Rules
from kingcell.game.validation import validate
from tests.formats.test_board import BOARD, DEAL_1_ROWS, RESPELLINGS
from tests.formats.test_code import RELEASED, with_checksum
from tests.positions import FINISHABLE, FULL_CELLS, position

STATES = [
    position(FULL_CELLS, Rules("freecell", take_back=True)),
    position(FINISHABLE, Rules(take_back=True, free_cells=0)),
    deal(1, Rules("seahaven_towers")),
]
LEGAL = {state: legal_moves(state) for state in STATES}


def card(text):
    assert parse_card(text) in DECK


def notation(text):
    request = parse_move(text)
    for state, legal in LEGAL.items():
        try:
            assert validate(state, request) in legal
        except IllegalMoveError as error:
            check_message(error.message)


def board(text):
    """Text of odd length is read under other rules, so that one input can explore both."""
    rules = Rules("bath") if len(text) % 2 else Rules()
    state = parse_board(text, rules)
    assert parse_board(format_board(state), rules) == state


def code(text):
    assert format_code(parse_code(text)) == "".join(text.split())


def code_body(text):
    """No fuzzer guesses a checksum, so this supplies it."""
    code(with_checksum(re.sub("[^0-9A-Za-z]", "", text[:200])))


class Target(NamedTuple):
    check: Callable[[str], None]
    seeds: list[str]

    def accepts(self, text):
        """Whether the parser reads the text. Raises if it does anything but read or refuse it."""
        try:
            self.check(text)
        except InvalidInputError as error:
            for defect in error.defects:
                check_message(defect.message)
            return False
        return True


def check_message(message):
    """Fit for a log line, a terminal or JSON: short, with no control character or surrogate."""
    assert message.isprintable()
    assert 0 < len(message) < 500


TARGETS = {
    "card": Target(card, ["TH", " 10♥\ufe0f", "as"]),
    "notation": Target(notation, ["12", "3a", "ah", "35v4", "hS5", "105", "d10"]),
    "board": Target(
        board,
        [DEAL_1_ROWS, format_board(deal(1, Rules("bath")))]
        + [respell(BOARD) for respell in RESPELLINGS.values()],
    ),
    "code": Target(code, list(RELEASED)),
    "code_body": Target(code_body, [released[:-5] for released in RELEASED]),
}
