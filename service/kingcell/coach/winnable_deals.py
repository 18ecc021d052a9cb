"""Picking a deal: at random, or the one of the day."""

import datetime
import secrets

from kingcell.game.deals import deal
from kingcell.game.errors import Defect, InvalidInputError, expect
from kingcell.game.rules import DEFAULT_RULES, GAMES, Rules
from kingcell.solver.limit import DEFAULT_LIMIT, Budget, Limit
from kingcell.solver.solution import probe, search

# A random deal that takes more than this is passed over: the next one is likely to be quicker.
_POSITIONS_PER_CANDIDATE = 20_000

# These three fix every daily deal, past and future. They can never change.
_PRIME = 2**31 - 1
_MULTIPLIER = 742_938_285
_CANDIDATES_PER_DAY = 512


class NoDealError(TimeoutError):
    """The limit ran out before a deal was shown to be winnable."""


def random_deal(
    rules: Rules = DEFAULT_RULES, winnable: bool = False, limit: Limit = DEFAULT_LIMIT
) -> int:
    """A Microsoft deal number below 2^31; with `winnable`, one that the solver has won."""
    budget = Budget(limit)
    while True:
        number = 1 + secrets.randbelow(_PRIME)
        state = deal(number, rules)
        if not winnable or probe(state, budget, _POSITIONS_PER_CANDIDATE)[0] == "winnable":
            return number
        if budget.spent:
            raise NoDealError("No winnable deal was found in time.")


def daily_deal(
    day: datetime.date, rules: Rules = DEFAULT_RULES, limit: Limit = DEFAULT_LIMIT
) -> int:
    """The Microsoft number of the first winnable deal in a sequence that the date fixes."""
    expect("day", day, datetime.date)
    expect("rules", rules, Rules)
    game = GAMES[rules.game]
    if rules.free_cells != game.free_cells:
        message = f"The daily deal of {game.name} is played with {game.free_cells} cells."
        raise InvalidInputError(Defect("invalid_value", message, ("rules", "free_cells")))
    budget = Budget(limit)
    for attempt in range(_CANDIDATES_PER_DAY):
        # Multiplying modulo a prime is one-to-one, so no two days share a candidate.
        number = (day.toordinal() * _CANDIDATES_PER_DAY + attempt) * _MULTIPLIER % _PRIME
        verdict = search(deal(number, rules), budget)[0]
        if verdict == "winnable":
            return number
        if verdict == "unknown":  # passing over it would let a faster server pick another deal
            break
    raise NoDealError("The day's deal could not be shown to be winnable in time.")
