"""What must hold of each parser, whatever the text. The fuzzer and the seeded tests share these."""

import re
from collections.abc import Callable
from typing import NamedTuple

from kingcell.formats.board import format_board, parse_board
from kingcell.formats.code import format_code, parse_code
from kingcell.formats.record import format_record, parse_record
from kingcell.game.cards import DECK, parse_card
from kingcell.game.deals import deal, parse_deal
from kingcell.game.errors import IllegalMoveError, InvalidInputError
from kingcell.game.moves import legal_moves
from kingcell.game.notation import parse_move
from kingcell.game.play import apply
from kingcell.game.rules import Rules
from kingcell.game.validation import validate
from tests.formats.test_board import BOARD, DEAL_1_ROWS, RESPELLINGS
from tests.formats.test_board_layout import FRESH, HOME, IN_PLAY, PYSOL, solvitaire
from tests.formats.test_code import RELEASED, with_checksum
from tests.formats.test_record import SPELLINGS
from tests.formats.test_record import START as RECORD_START
from tests.fuzz.work import counted
from tests.positions import FINISHABLE, FULL_CELLS, position

STEPS_PER_CHARACTER = 300
STATES = [
    position(FULL_CELLS, Rules("freecell", take_back=True)),
    position(FINISHABLE, Rules(take_back=True, free_cells=0)),
    deal(1, Rules("seahaven_towers")),
    deal(1, Rules("freecell", "unlimited", free_cells=8, column_count=4)),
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
    state = parse_board(text, Rules("seahaven_towers") if len(text) % 2 else None)
    assert parse_board(format_board(state, with_rules=True)) == state


def record(text):
    try:
        read = parse_record(RECORD_START, text, max_moves=1000)
    except IllegalMoveError as error:
        check_message(error.message)
        return
    assert apply(RECORD_START, read.moves).state == read.state
    assert parse_record(RECORD_START, format_record(read.moves)).moves == read.moves


def deal_number(text):
    number, numbering = parse_deal(text)
    assert deal(text) == deal(number, numbering=numbering)


def code(text):
    assert format_code(parse_code(text)) == "".join(text.split())


def code_body(text):
    """No fuzzer guesses a checksum, so this supplies it."""
    code(with_checksum(re.sub("[^0-9A-Za-z]", "", text[:200])))


class Target(NamedTuple):
    check: Callable[[str], None]
    seeds: list[str]
    fixed_steps: int = 100_000  # the work that is allowed for a text of no length

    def accepts_in_time(self, text):
        """`accepts`, but raises TooSlowError on more work than the text's length calls for."""
        with counted(self.fixed_steps + STEPS_PER_CHARACTER * len(text)):
            return self.accepts(text)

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
    "notation": Target(notation, ["12", "3a", "ah", "35v4", "hS5", "105", "d10", "1k"]),
    "board": Target(
        board,
        [DEAL_1_ROWS, format_board(deal(1, Rules("seahaven_towers")))]
        + [respell(BOARD) for respell in RESPELLINGS.values()],
    ),
    "layout": Target(
        board,
        [
            PYSOL,
            HOME + "KH QS JH\n   KS QH",
            HOME + "KH,QS,JH\n,KS,QH",
            HOME + "Rows:\nKH QS JH\n- KS QH",
            HOME + "Freecells:      QH\n: KH JH\n: QS KS",
            format_board(deal(1, Rules(build="suit", column_count=5)), with_rules=True),
        ],
    ),
    "solvitaire": Target(
        board,
        [
            solvitaire(FRESH),
            solvitaire(IN_PLAY, cells=IN_PLAY.cells, foundations=[["AC", "2C"], ["AS"]]),
        ],
    ),
    "record": Target(
        record,
        [
            *SPELLINGS.values(),
            re.sub("v.", "", format_record(parse_record(RECORD_START, SPELLINGS["JSON"]).moves)),
            "Move 1 cards from stack 1 to stack 5\n====\nMove a card from stack 4 to freecell 0",
        ],
        fixed_steps=4_000_000,  # for the bounded search for counts that a record leaves out
    ),
    "deal": Target(deal_number, ["617", "ms617", "#11,982", "-1"]),
    "code": Target(code, list(RELEASED)),
    "code_body": Target(code_body, [released[:-5] for released in RELEASED]),
}
