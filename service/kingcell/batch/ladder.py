"""A ladder: deals in order of rising score, across the whole scale, each with a proved par."""

from collections.abc import Container, Generator
from functools import partial

from kingcell.batch import packs
from kingcell.batch.packs import DEFAULT_POSITIONS, PackedDeal, whole_number
from kingcell.batch.pool import in_parallel
from kingcell.difficulty import Rating
from kingcell.game.errors import Defect, InvalidInputError
from kingcell.game.rules import DEFAULT_RULES, Rules

# So many that, even among the hardest deals, the par of one can be proved.
_CANDIDATES_PER_RUNG = 20


def ladder(
    count: int, rules: Rules = DEFAULT_RULES, *, seed: int = 0, positions: int = DEFAULT_POSITIONS
) -> Generator[PackedDeal, None, None]:
    """Find `count` deals from the easiest to the hardest, using every core.

    Each has a par that a search of at most `positions` proves.
    """
    count, seed = whole_number("count", count), whole_number("seed", seed)
    return rungs(count, rules, seed, whole_number("positions", positions))


def rungs(
    count: int, rules: Rules, seed: int, positions: int, known: Container[int] = ()
) -> Generator[PackedDeal, None, None]:
    """The ladder's deals, but for those at the `known` places, which count from 1.

    A sample is sorted by score and cut into equal bands, and each band gives one deal. Scores are
    percentiles, so they rise evenly. House rules that never give some scores still fill a ladder.
    """
    size = count * _CANDIDATES_PER_RUNG
    sample = packs.deals_from(packs.starting_index(seed), size, rules, None, positions=0)

    def bands() -> Generator[list[tuple[int, Rating]], None, None]:
        wanted = [rung for rung in range(count) if rung + 1 not in known]
        if not wanted:
            return
        rated = [(each.number, each.rating) for each in sample]
        rated.sort(key=lambda each: each[1].score or 0)
        for rung in wanted:
            # The lowest rung prefers the easiest deal of all, and the highest the hardest.
            ideal = rung * (size - 1) // max(1, count - 1)
            band = range(rung * _CANDIDATES_PER_RUNG, (rung + 1) * _CANDIDATES_PER_RUNG)
            yield [rated[index] for index in sorted(band, key=lambda index: abs(index - ideal))]

    return in_parallel(partial(_first_proved, rules, positions), bands())


def _first_proved(rules: Rules, positions: int, band: list[tuple[int, Rating]]) -> PackedDeal:
    for number, rating in band:
        packed = packs.solved(number, rules, rating, positions)
        if packed.par == packed.lower_bound:
            return packed
    message = (
        f"No deal with a score near {rating.score} has a par that {positions:,} positions prove. "
        "Make a new ladder with more positions."
    )
    raise InvalidInputError(Defect("invalid_value", message))
