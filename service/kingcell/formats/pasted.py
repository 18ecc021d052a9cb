"""Cleaning up text from a terminal, a word processor or a web page."""

import re
import unicodedata

# Color codes, also as a pager or a log shows them: with the escape spelled out, or lost.
_TERMINAL_CODE = re.compile(r"(?:\x1b|\^\[|␛|\\(?:033|e|x1b|u001b))?\[[0-9;]*m|\x1b\[K|\x1b\(B")
# Each plain character, and the typeset ones that stand for it.
_TYPESET = {
    "-": "\u2010\u2012\u2013\u2014\u2212",
    '"': "\u201c\u201d",
    "": "\ufeff\u200b\u200e\u200f\u2060\ufe0e\ufe0f",  # invisible
}
# Normalizing sorts each run of combining accents in quadratic time, so it is done a slice at a
# time. At worst that leaves an accent apart from its letter, and no card or move has an accent.
_SLICE = 64


def plain(text: str) -> str:
    """The text without color codes or typeset punctuation. Lines and alignment are kept."""
    if not text.isascii():
        slices = (text[start : start + _SLICE] for start in range(0, len(text), _SLICE))
        text = "".join(unicodedata.normalize("NFKC", part) for part in slices)
        for replacement, characters in _TYPESET.items():
            for character in characters:
                text = text.replace(character, replacement)
    return _TERMINAL_CODE.sub("", text)


def is_over(text: str, most_bytes: int) -> bool:
    """Whether the text is longer than this in UTF-8. A huge text is not encoded to find out."""
    return len(text) > most_bytes or len(text.encode(errors="replace")) > most_bytes
