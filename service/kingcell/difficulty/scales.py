"""Raw measures as percentiles among a game's winnable deals."""

import json
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache
from importlib import resources
from typing import NamedTuple

from kingcell.difficulty.measures import Measures


class Scale(NamedTuple):
    """Each list holds the 1st to the 100th percentile of a measure."""

    effort: list[int]
    risk: list[int]
    combined: list[int]

    @classmethod
    def of(cls, sample: Sequence[Measures]) -> "Scale":
        efforts = _percentiles(measures.effort for measures in sample)
        risks = _percentiles(measures.risk for measures in sample)
        combined = _percentiles(_combined(measures, efforts, risks) for measures in sample)
        return cls(efforts, risks, combined)

    def place(self, measures: Measures) -> tuple[int, int, int]:
        """The percentage of deals that are easier: by effort, by risk, and by both."""
        return (
            bisect_left(self.effort, measures.effort),
            bisect_left(self.risk, measures.risk),
            bisect_left(self.combined, _combined(measures, self.effort, self.risk)),
        )


@cache
def scale_for(game: str) -> Scale:
    text = resources.files(__package__).joinpath("scales.json").read_text("utf-8")
    return Scale(**json.loads(text)[game])


def _combined(measures: Measures, efforts: list[int], risks: list[int]) -> int:
    """The sum of each measure over its own spread, times both spreads to keep it whole."""
    return measures.effort * _spread(risks) + measures.risk * _spread(efforts)


def _spread(percentiles: list[int]) -> int:
    """The distance from the 10th percentile to the 90th."""
    return percentiles[89] - percentiles[9]


def _percentiles(values: Iterable[int]) -> list[int]:
    ordered = sorted(values)
    return [ordered[(len(ordered) * percent - 1) // 100] for percent in range(1, 101)]
