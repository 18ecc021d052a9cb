"""Reading the file that `kingcell pack` wrote, so that it can be resumed or extended."""

import hashlib
from collections.abc import Iterator
from typing import Any

import orjson

from kingcell.batch.output_file import OutputFile
from kingcell.formats.code import parse_code
from kingcell.game.deals import deal
from kingcell.game.rules import Rules


class PackFile:
    """The entries of a file, whose lines may be in any order. It is refused if any line is wrong.

    A line's first key tells it from the others: the number of its `deal` or, in a ladder and among
    puzzles, its `place`. `rules` is None for puzzles, since theirs differ by level.
    """

    def __init__(self, file: OutputFile, rules: Rules | None, options: dict[str, Any]) -> None:
        self._file = file
        self._rules = rules
        self._options = options
        self._key = "place" if "ladder" in options or "puzzles" in options else "deal"
        if _is_json(file.unended):
            file.keep_unended()  # only its line break is missing
        self._digests: dict[int, bytes] = {}  # by key, a hash of the line's JSON
        self._has_repeats = False
        for index, line in self._lines():
            self._add(index, line)
        line_start = f'{{"{self._key}":'
        if not line_start.startswith(file.unended[: len(line_start)]):
            raise file.error("is not a pack: its last line is not one of its deals.")

    @property
    def keys(self) -> frozenset[int]:
        return frozenset(self._digests)

    def tidy(self) -> None:
        """Leave one whole line for each key, and places in their order, as a run's last step."""
        if not self._file.is_writable:
            return
        if self._key == "place":
            self._file.replace(sorted(self._without_repeats(), key=self._key_of))
        elif self._has_repeats:
            self._file.replace(self._without_repeats())
        else:
            self._file.end_with_a_whole_line()

    def _lines(self) -> Iterator[tuple[int, str]]:
        return ((index, line) for index, line in enumerate(self._file.lines(), 1) if line.strip())

    def _key_of(self, line: str) -> int:
        return int(orjson.loads(line)[self._key])

    def _add(self, index: int, line: str) -> None:
        try:
            entry = orjson.loads(line)
            made_with = {**entry["options"], **(entry["state"]["rules"] if self._rules else {})}
            other_option = self._other_option(made_with)
            agrees = not other_option and self._agrees_with_itself(entry)
            key = int(entry[self._key]) if agrees else 0
            digest = hashlib.sha256(orjson.dumps(entry, option=orjson.OPT_SORT_KEYS)).digest()
        except (KeyError, TypeError, ValueError):
            raise self._file.error(
                f"is not a pack: line {index} is not one of its deals."
            ) from None
        if other_option:
            raise self._file.error(
                f"was made with another {other_option}. Use the same, or choose another file."
            )
        if not agrees:
            raise self._file.error(f"has a line that contradicts itself: line {index}.")
        self._has_repeats |= key in self._digests
        if self._digests.setdefault(key, digest) != digest:
            raise self._file.error(f"has two different lines for {self._key} {key}. Remove one.")

    def _other_option(self, made_with: dict[str, Any]) -> str | None:
        wanted = self._options | (self._rules.as_dict() if self._rules else {})
        for name in ("puzzles", "ladder", *wanted, *made_with):
            if wanted.get(name) != made_with.get(name):
                return "--" + name.replace("_", "-")
        return None

    def _agrees_with_itself(self, entry: dict[str, Any]) -> bool:
        if self._rules:
            state, level = deal(int(entry["deal"]), self._rules), entry["rating"]["level"]
            counts_agree = entry["lower_bound"] <= entry["par"] == len(entry["solution"])
        else:
            state, level = parse_code(entry["code"]), entry["difficulty"]
            counted = [move for move in entry["solution"] if move["to"]["pile"] != "foundation"]
            counts_agree = entry["moves_allowed"] == len(counted)
        return bool(
            entry["state"]["columns"] == list(map(list, state.columns))
            and self._options["difficulty"] in (None, level)
            and counts_agree
            and ("ladder" not in self._options or 1 <= entry["place"] <= self._options["count"])
        )

    def _without_repeats(self) -> Iterator[str]:
        seen = set()
        for _, line in self._lines():
            if (key := self._key_of(line)) not in seen:
                seen.add(key)
                yield line


def _is_json(text: str) -> bool:
    try:
        orjson.loads(text)
    except orjson.JSONDecodeError:
        return False
    return True
