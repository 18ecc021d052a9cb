"""Reading a file, or standard input, as text."""

from typing import BinaryIO

from kingcell.formats.pasted import decoded
from kingcell.formats.record import MAX_RECORD_BYTES
from kingcell.game.errors import Defect, InvalidInputError

_NOT_TEXT = "The input is not text. Save it as plain text, in UTF-8."


def read_text(file: BinaryIO, most_bytes: int = MAX_RECORD_BYTES) -> str:
    """The file's text. A byte that is not UTF-8 is kept as an escape, and no encoding is guessed.

    Cards and moves are ASCII in Windows-1252 and other older encodings too, so those can be read.
    """
    data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise _refusal(f"The input is over {most_bytes >> 20} MiB, which is too large.")
    try:
        text = decoded(data, errors="surrogateescape")
    except UnicodeDecodeError:  # UTF-16 or UTF-32 that is cut short or damaged
        raise _refusal(_NOT_TEXT) from None
    if "\0" in text:
        raise _refusal(_NOT_TEXT)
    return text


def _refusal(message: str) -> InvalidInputError:
    return InvalidInputError(Defect("invalid_value", message))
