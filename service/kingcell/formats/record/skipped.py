"""The list of what was passed over in reading a record."""

from typing import Literal, NamedTuple, get_args

SkipReason = Literal["title", "remark", "board", "more"]
SKIP_REASONS: tuple[SkipReason, ...] = get_args(SkipReason)

MOST_SKIPPED = 100
_LONGEST_TEXT = 80


class Skipped(NamedTuple):
    """Text in a record that was not read as moves. A board is listed once, by its first line."""

    line: int  # from 1
    text: str
    reason: SkipReason


def bounded(skipped: list[Skipped]) -> tuple[Skipped, ...]:
    """A list that is short enough to show. If any are left off, a last entry counts them."""
    # Boards are left off first, since they are the least likely to hide a move.
    ranked = sorted(skipped, key=lambda entry: (entry.reason == "board", entry.line))
    room = MOST_SKIPPED if len(ranked) <= MOST_SKIPPED else MOST_SKIPPED - 1
    listed = sorted(map(_shortened, ranked[:room]), key=lambda entry: entry.line)
    if rest := ranked[room:]:
        listed.append(Skipped(min(entry.line for entry in rest), f"{len(rest):,} more", "more"))
    return tuple(listed)


def _shortened(entry: Skipped) -> Skipped:
    """The entry with text that is safe to print: short, and without control characters."""
    text = entry.text if len(entry.text) <= _LONGEST_TEXT else entry.text[: _LONGEST_TEXT - 1] + "…"
    return entry._replace(text="".join(one if one.isprintable() else "\ufffd" for one in text))
