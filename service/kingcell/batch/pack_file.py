"""Reading the file that `kingcell pack` wrote, so that it can be resumed or extended."""

import hashlib
from collections.abc import Iterator
from typing import Any

import orjson

from kingcell.batch.output_file import OutputFile
from kingcell.game.deals import deal
from kingcell.game.rules import Rules

_LINE_START = '{"deal":"'


class PackFile:
    """The deals in a file, whose lines may be in any order. It is refused if any line is wrong."""

    def __init__(self, file: OutputFile, rules: Rules, options: dict[str, Any]) -> None:
        self._file = file
        self._rules = rules
        self._options = options
        if _is_json(file.unended):
            file.keep_unended()  # only its line break is missing
        self._digests: dict[int, bytes] = {}  # for each deal, a hash of its line's JSON
        self._has_repeats = False
        for index, line in self._lines():
            self._add(index, line)
        if not _LINE_START.startswith(file.unended[: len(_LINE_START)]):
            raise file.error("is not a pack: its last line is not one of its deals.")

    @property
    def numbers(self) -> frozenset[int]:
        return frozenset(self._digests)

    def tidy(self) -> None:
        """Leave one whole line for each deal, as a run's last step."""
        if not self._file.is_writable:
            return
        if self._has_repeats:
            self._file.replace(self._without_repeats())
        else:
            self._file.end_with_a_whole_line()

    def _lines(self) -> Iterator[tuple[int, str]]:
        return ((index, line) for index, line in enumerate(self._file.lines(), 1) if line.strip())

    def _add(self, index: int, line: str) -> None:
        try:
            entry = orjson.loads(line)
            number = int(entry["deal"])
            made_with = {**entry["options"], **entry["state"]["rules"]}
            agrees = self._agrees_with_itself(number, entry)
            digest = hashlib.sha256(orjson.dumps(entry, option=orjson.OPT_SORT_KEYS)).digest()
        except (KeyError, TypeError, ValueError):
            raise self._file.error(
                f"is not a pack: line {index} is not one of its deals."
            ) from None
        self._check_options(made_with)
        if not agrees:
            raise self._file.error(f"has a line that contradicts itself: line {index}.")
        self._has_repeats |= number in self._digests
        if self._digests.setdefault(number, digest) != digest:
            raise self._file.error(f"has two different lines for deal {number}. Remove one.")

    def _check_options(self, made_with: dict[str, Any]) -> None:
        wanted = self._options | self._rules.as_dict()
        for name in wanted | made_with:
            if wanted.get(name) != made_with.get(name):
                flag = "--" + name.replace("_", "-")
                raise self._file.error(
                    f"was made with another {flag}. Use the same, or choose another file."
                )

    def _agrees_with_itself(self, number: int, entry: dict[str, Any]) -> bool:
        return bool(
            entry["state"]["columns"] == list(map(list, deal(number, self._rules).columns))
            and self._options["difficulty"] in (None, entry["rating"]["level"])
            and entry["lower_bound"] <= entry["par"] == len(entry["solution"])
        )

    def _without_repeats(self) -> Iterator[str]:
        seen = set()
        for _, line in self._lines():
            if (number := int(orjson.loads(line)["deal"])) not in seen:
                seen.add(number)
                yield line


def _is_json(text: str) -> bool:
    try:
        orjson.loads(text)
    except orjson.JSONDecodeError:
        return False
    return True
