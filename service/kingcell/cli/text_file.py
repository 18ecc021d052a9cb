"""Reading a file, or standard input, as text."""

import math
from typing import BinaryIO

from kingcell.formats.record import MAX_RECORD_BYTES
from kingcell.game.errors import Defect, InvalidInputError

# What Word, Notepad and PowerShell save. Among all encodings, a short text would be guessed wrong.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]


def read_text(file: BinaryIO, most_bytes: int = MAX_RECORD_BYTES) -> str:
    import charset_normalizer  # here, or `kingcell serve` would hold its 5 MB for nothing

    data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise _refusal(f"The input is over {most_bytes >> 20} MiB, which is too large.")
    # The threshold would reject what looks unlike prose, as cards and color codes do.
    match = charset_normalizer.from_bytes(data, threshold=math.inf, cp_isolation=_ENCODINGS).best()
    if match is None or "\0" in str(match):
        raise _refusal("The input is not text. Save it as plain text, in UTF-8.")
    return str(match)


def _refusal(message: str) -> InvalidInputError:
    return InvalidInputError(Defect("invalid_value", message))
