"""Deciding a range of deals on all cores, into a file that can be resumed."""

import math
import multiprocessing
import os
import signal
import threading
from collections import Counter
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from pathlib import Path
from typing import NamedTuple, cast, get_args

from kingcell.game.deals import deal
from kingcell.game.errors import Defect, InvalidInputError, quoted
from kingcell.game.rules import Rules
from kingcell.solver.limit import Limit
from kingcell.solver.searches import Verdict
from kingcell.solver.solution import solve

_LARGEST_BATCH = 200
_Z_95 = 1.959964


class Entry(NamedTuple):
    number: int
    verdict: Verdict
    moves: int
    searched: int


class CensusFile:
    """A heading that names the rules, then a tab-separated line for each deal."""

    def __init__(self, path: Path, rules: Rules) -> None:
        self.path = path
        self.heading = (
            f"# deal, verdict, moves, positions searched; game={rules.game} "
            f"run_limit={rules.run_limit} take_back={rules.take_back} free_cells={rules.free_cells}"
        )
        self.entries = self._read() if path.exists() else {}

    def record(self, batches: Iterator[list[Entry]]) -> Iterator[int]:
        """Append each batch as it comes, and yield its size. A later line overrides an earlier."""
        self.tidy()
        with self.path.open("a", encoding="utf-8") as file:
            for batch in batches:
                file.writelines(map(_line, batch))
                file.flush()
                self.entries.update((entry.number, entry) for entry in batch)
                yield len(batch)
        self.tidy()

    def tidy(self) -> None:
        """Rewrite the file with one line a deal, in order. An interruption leaves the old one."""
        draft = self.path.with_name(self.path.name + ".new")
        with draft.open("w", encoding="utf-8") as file:
            file.write(self.heading + "\n")
            file.writelines(map(_line, sorted(self.entries.values())))
        draft.replace(self.path)

    def _read(self) -> dict[int, Entry]:
        text = self.path.read_text(encoding="utf-8-sig", errors="replace")
        if text and text.partition("\n")[0].strip() != self.heading:
            raise self._error("is not a census of these rules. Choose another file.")
        entries = {}
        # Whatever follows the last line end was cut off by an interruption.
        for index, line in enumerate(text.split("\n")[1:-1], 2):
            match line.split():
                case [number, verdict, moves, searched] if (
                    verdict in get_args(Verdict) and (number + moves + searched).isdecimal()
                ):
                    entry = Entry(int(number), cast(Verdict, verdict), int(moves), int(searched))
                    entries[entry.number] = entry
                case [_, *_]:
                    raise self._error(f"has {quoted(line)} on line {index}, which is not a result.")
        return entries

    def _error(self, problem: str) -> InvalidInputError:
        return InvalidInputError(Defect("invalid_census", f"{self.path} {problem}"))


def _line(entry: Entry) -> str:
    return "\t".join(map(str, entry)) + "\n"


def decide(numbers: Sequence[int], rules: Rules, limit: Limit, jobs: int) -> Iterator[list[Entry]]:
    """Solve the deals in several processes, and yield the results in batches."""
    size = max(1, min(_LARGEST_BATCH, len(numbers) // (100 * jobs)))
    batches = [numbers[start : start + size] for start in range(0, len(numbers), size)]
    pool = ProcessPoolExecutor(jobs, initializer=_end_with_the_census)
    try:
        futures = [pool.submit(_decide_batch, rules, limit, batch) for batch in batches]
        yield from (future.result() for future in as_completed(futures))
    finally:
        pool.shutdown(cancel_futures=True)


def _end_with_the_census() -> None:
    """Make a worker stop quietly on Ctrl-C, and not outlive a parent that is killed."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=watch, daemon=True).start()


def _decide_batch(rules: Rules, limit: Limit, numbers: Sequence[int]) -> list[Entry]:
    solutions = ((number, solve(deal(number, rules), limit=limit)) for number in numbers)
    return [Entry(number, s.verdict, len(s.moves), s.searched) for number, s in solutions]


def win_rate_interval(counts: Counter[Verdict]) -> tuple[float, float]:
    """Wilson's 95% interval, with undecided deals lost at its low end and won at its high end."""
    wins, total = counts["winnable"], counts.total()
    return _wilson(wins, total, -_Z_95), _wilson(wins + counts["unknown"], total, _Z_95)


def _wilson(wins: int, total: int, z: float) -> float:
    spread = z * math.sqrt(wins * (total - wins) / total + z * z / 4)
    return min(1.0, max(0.0, (wins + z * z / 2 + spread) / (total + z * z)))
