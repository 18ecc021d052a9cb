from io import BytesIO

import pytest

from kingcell import deal, format_board
from kingcell.cli.text_file import read_text

BOARD = format_board(deal(1))
TYPESET = ["1\u2013a", "1a\u00a02b", "Partie gagnée…\n" + BOARD.replace("JD", "“JD”")]
BEYOND_WINDOWS = ["K♥", "Игра 5\n" + BOARD, BOARD * 50 + "🃎", f"\x1b[32m{BOARD}\x1b[0m"]


@pytest.mark.parametrize("text", TYPESET, ids=range(len(TYPESET)))
def test_a_file_from_word_reads(text):
    assert read_text(BytesIO(text.encode("cp1252"))) == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_a_file_from_notepad_reads(encoding):
    for text in TYPESET + BEYOND_WINDOWS:
        assert read_text(BytesIO(f"\ufeff{text}".encode(encoding))) == text
        assert read_text(BytesIO(text.encode())) == text
