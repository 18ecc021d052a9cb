"""Records: the moves of a game as one text, written here or by another program.

`reader` takes a record through three steps. `tokens` splits the text, `written` tells the moves
from the titles and remarks, and `dialects` plays the moves. `words` says what a word could be.
"""

from kingcell.formats.record.dialects import DIALECTS, Dialect
from kingcell.formats.record.reader import MAX_RECORD_BYTES, Record, parse_record
from kingcell.formats.record.skipped import MOST_SKIPPED, SKIP_REASONS, Skipped
from kingcell.formats.record.writer import format_record

__all__ = [
    "DIALECTS",
    "MAX_RECORD_BYTES",
    "MOST_SKIPPED",
    "SKIP_REASONS",
    "Dialect",
    "Record",
    "Skipped",
    "format_record",
    "parse_record",
]
