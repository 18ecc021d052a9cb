"""Counting the work that some code does, so that a slow input fails on any machine, busy or not."""

import re
import sys
import unicodedata
from contextlib import contextmanager
from unittest.mock import patch

_SWAPS_PER_STEP = 30  # which take about as long as a line of Python
_normalize = unicodedata.normalize


class TooSlowError(BaseException):
    """Not an Exception, so that the code that is being counted can't catch it."""


class Work:
    """Steps are lines of Python, and the sorting that Unicode normalization does in C.

    Other work in C is not seen. A regular expression that backtracks shows only in libFuzzer's
    timeout, and in `make bench-http`.
    """

    def __init__(self, most):
        self.steps, self.most = 0, most

    def add(self, steps):
        self.steps += steps
        if self.steps > self.most:
            raise TooSlowError(f"Over {self.most:,} steps.")

    def trace(self, _frame, _event, _argument):
        self.add(1)
        return self.trace

    def normalize(self, form, text):
        """Each run of combining accents takes an insertion sort. It is charged before it runs."""
        accents = bytes(map(bool, map(unicodedata.combining, text)))
        self.add(sum(len(run) ** 2 for run in re.findall(b"\x01+", accents)) // _SWAPS_PER_STEP)
        return _normalize(form, text)


@contextmanager
def counted(most):
    """Raises TooSlowError as soon as this thread has taken more than so many steps."""
    work, earlier = Work(most), sys.gettrace()
    with patch.object(unicodedata, "normalize", work.normalize):
        sys.settrace(work.trace)
        try:
            yield work
        finally:
            sys.settrace(earlier)
