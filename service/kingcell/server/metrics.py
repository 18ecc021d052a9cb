"""Prometheus metrics, counted in memory that the workers share.

prometheus_client's multiprocess mode keeps them in files, and so kills workers when their folder
is full or deleted.
"""

import mmap
import threading
from bisect import bisect_left
from collections.abc import Iterator
from http import HTTPStatus
from itertools import accumulate, product
from math import inf
from typing import get_args

from flask import Flask
from prometheus_client import Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, HistogramMetricFamily
from prometheus_client.utils import floatToGoString

from kingcell.api.exchange import NO_ROUTE, Exchange
from kingcell.schemas.problem import ProblemCode
from kingcell.solver import Verdict

_BUCKETS = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, inf)
# Series start at 0, or Prometheus's `increase` would miss their first events. A status that the
# service is not known to give is counted too, but appears only once it has been given.
_STATUSES = {200, 204, 304, 308, 500, 501, 503}
_STATUSES |= {400, 401, 403, 404, 405, 408, 413, 414, 415, 417, 422, 431}
_COUNTERS = {
    "requests": ("Requests answered.", ["route", "status"]),
    "verdicts": ("Verdicts of the search routes.", ["route", "verdict"]),
    "refusals": ("Errors, by their code.", ["code"]),
}


class Metrics:
    """A table with a column for each series. Each worker adds to a row that is its own."""

    def __init__(self, app: Flask, rows: int) -> None:
        views = {rule.rule: app.view_functions[rule.endpoint] for rule in app.url_map.iter_rules()}
        self._routes = sorted([*views, NO_ROUTE])
        with_verdicts = [route for route, view in views.items() if _gives_a_verdict(view)]
        series: list[tuple[object, ...]] = [
            *product(["requests"], self._routes, map(int, HTTPStatus)),
            *product(["verdicts"], with_verdicts, get_args(Verdict)),
            *product(["refusals"], get_args(ProblemCode)),
            *product(["duration"], self._routes, [*_BUCKETS, "sum"]),
        ]
        self._columns = {key: column for column, key in enumerate(series)}
        self._table = memoryview(mmap.mmap(-1, 8 * rows * len(series))).cast("d")
        self._lock = threading.Lock()
        self.rows, self.row = rows, 0

    def count(self, exchange: Exchange, status: int, seconds: float) -> None:
        route = exchange.route
        with self._lock:
            self._add("requests", route, status)
            self._add("duration", route, _BUCKETS[bisect_left(_BUCKETS, seconds)])
            self._add("duration", route, "sum", amount=seconds)
            if exchange.verdict:
                self._add("verdicts", route, exchange.verdict)
            if exchange.problem:
                self._add("refusals", exchange.problem)

    def _add(self, *series: object, amount: float = 1) -> None:
        self._table[self.row * len(self._columns) + self._columns[series]] += amount

    def exposition(self) -> bytes:
        return generate_latest(self)

    def collect(self) -> Iterator[Metric]:
        width = len(self._columns)
        totals = {key: sum(self._table[column::width]) for key, column in self._columns.items()}
        for name, (description, labels) in _COUNTERS.items():
            counter = CounterMetricFamily(f"kingcell_{name}", description, labels=labels)
            for (kind, *values), total in totals.items():
                if kind == name and (total or kind != "requests" or values[1] in _STATUSES):
                    counter.add_metric(list(map(str, values)), total)
            yield counter
        histogram = HistogramMetricFamily(
            "kingcell_request_duration_seconds", "Time taken to answer a request.", labels=["route"]
        )
        for route in self._routes:
            counts = list(accumulate(totals["duration", route, bound] for bound in _BUCKETS))
            buckets = list(zip(map(floatToGoString, _BUCKETS), counts, strict=True))
            histogram.add_metric([route], buckets, totals["duration", route, "sum"])
        yield histogram


def _gives_a_verdict(view: object) -> bool:
    operation = getattr(view, "operation", None)
    return operation is not None and "verdict" in getattr(operation.gives, "fields", ())
