"""Prometheus metrics, counted in memory that the workers share.

prometheus_client's own way to share them maps files, and a full or deleted folder kills workers.
"""

import mmap
import threading
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from http import HTTPStatus
from itertools import accumulate, product
from math import inf
from typing import get_args

from prometheus_client import Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily
from prometheus_client.utils import floatToGoString

from kingcell.schemas.problem import ProblemCode
from kingcell.solver import Verdict

_BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, inf)
_COUNTERS = {
    "requests": ("Requests answered.", ["route", "status"]),
    "verdicts": ("Verdicts of the search routes.", ["route", "verdict"]),
    "refusals": ("Errors, by their code.", ["code"]),
}


class Metrics:
    """A table with a column for each series. Each worker adds to a row that is its own."""

    def __init__(self, routes: Iterable[str], rows: int) -> None:
        self._routes = sorted({*routes, "none"})
        series: list[tuple[object, ...]] = [
            *product(["requests"], self._routes, map(int, HTTPStatus)),
            *product(["verdicts"], self._routes, get_args(Verdict)),
            *product(["refusals"], get_args(ProblemCode)),
            *product(["duration"], self._routes, [*_BUCKETS, "sum"]),
        ]
        self._columns = {key: column for column, key in enumerate(series)}
        self._table = memoryview(mmap.mmap(-1, 8 * rows * len(series))).cast("d")
        self._lock = threading.Lock()
        self.rows, self.row = rows, 0

    def add(self, *series: object, amount: float = 1) -> None:
        with self._lock:
            self._table[self.row * len(self._columns) + self._columns[series]] += amount

    def add_duration(self, route: str, seconds: float) -> None:
        self.add("duration", route, _BUCKETS[bisect_left(_BUCKETS, seconds)])
        self.add("duration", route, "sum", amount=seconds)

    def exposition(self) -> bytes:
        return generate_latest(self)

    def collect(self) -> Iterator[Metric]:
        width = len(self._columns)
        totals = {key: sum(self._table[column::width]) for key, column in self._columns.items()}
        for name, (description, labels) in _COUNTERS.items():
            counter = CounterMetricFamily(f"kingcell_{name}", description, labels=labels)
            for (kind, *values), total in totals.items():
                if kind == name and total:
                    counter.add_metric(list(map(str, values)), total)
            yield counter
        histogram = HistogramMetricFamily(
            "kingcell_request_duration_seconds", "Time taken to answer a request.", labels=["route"]
        )
        for route in self._routes:
            counts = list(accumulate(totals["duration", route, bound] for bound in _BUCKETS))
            if counts[-1]:
                buckets = list(zip(map(floatToGoString, _BUCKETS), counts, strict=True))
                histogram.add_metric([route], buckets, totals["duration", route, "sum"])
        yield histogram
