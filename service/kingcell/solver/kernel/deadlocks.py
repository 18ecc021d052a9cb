"""How few runs must be moved to break every deadlock.

A run that never moves goes home before the cards under it, and so before the higher cards of their
suits. Where one of those is in another run, that run *waits for* this one. A deadlock is a cycle
of runs that wait for each other, so the answer is the size of a minimum feedback vertex set. A run
is named by its head, the buried card.
"""

from kingcell.solver.kernel.bits import (
    CARDS,
    DECK,
    MOST_RUNS,
    bit,
    count,
    hash_of,
    highest,
    lowest,
    mix,
    only_if,
)


class Deadlocks:
    """The work is exponential, but a search asks about much the same runs again and again.

    So answers are cached, each with its whole question, in the spare bits above the deck's.
    """

    def __init__(self, memory: memoryview) -> None:
        self.entries = self.most_entries = len(memory) // 32
        self.work = 0  # the steps of searching since `is_tired` was last true
        self.by_heads = memory[: 8 * self.entries].cast("Q")
        self.by_key = memory[8 * self.entries : 32 * self.entries].cast("Q")
        self.card_waits_for = [0 for _ in range(CARDS)]
        self.rivals = [0 for _ in range(CARDS)]
        self.run_waits_for = [0 for _ in range(CARDS)]
        self.run_of = [0 for _ in range(CARDS)]
        self.widened = 0  # the runs that wait for more than their heads do

    def is_tired(self) -> bool:
        """True once for each millisecond or so of work, when the clock should be looked at."""
        if self.work < 10_000:
            return False
        self.work = 0
        return True

    def clear(self, runs: int) -> None:
        """Begin on a position with so many runs. Few need little cache, which is soon cleared."""
        self.entries = min(64 << (runs >> 2), self.most_entries)
        for card in range(CARDS):
            self.card_waits_for[card] = self.rivals[card] = 0
        for index in range(self.entries):
            self.by_heads[index] = 0
        for index in range(3 * self.entries):
            self.by_key[index] = 0

    def add_run(self, head: int, waiting: int) -> None:
        """Note the cards that wait for this head. Two heads that wait for each other are rivals."""
        while waiting:
            card = lowest(waiting)
            waiting &= waiting - 1
            self.card_waits_for[card] |= bit(head)
            if self.card_waits_for[head] & bit(card):
                self.rivals[head] |= bit(card)
                self.rivals[card] |= bit(head)

    def fewest_runs(self, low: int, high: int, built: int) -> int:
        """For a board's key, cut down to runs with loose heads that don't wait for themselves."""
        at = 3 * ((hash_of(low, high, built) >> 32) * self.entries >> 32)
        cached_low = self.by_key[at] & DECK
        if cached_low != low or self.by_key[at + 1] != high or self.by_key[at + 2] != built:
            runs = self._read_runs(low, high, built)
            while count(runs) > MOST_RUNS:  # leaving a run out can only lower the answer
                runs &= runs - 1
            fewest = self._fewest_by_heads(runs)
            while not self._suffice(runs, fewest):
                fewest += 1
            self.by_key[at] = _with_answer(low, fewest)
            self.by_key[at + 1], self.by_key[at + 2] = high, built
        return self.by_key[at] >> CARDS

    def _read_runs(self, low: int, high: int, built: int) -> int:
        runs = cards = low & ~built
        while cards:
            head = lowest(cards)
            cards &= cards - 1
            self.run_of[head], self.run_waits_for[head] = head, self.card_waits_for[head]
        self.widened = 0
        while built:
            card = highest(built)
            built &= ~bit(card)
            head = self.run_of[(card | 3) + 1 + (low >> card & 1) + 2 * (high >> card & 1)]
            self.run_of[card] = head
            if self.card_waits_for[card] & ~self.run_waits_for[head] & runs:
                self.run_waits_for[head] |= self.card_waits_for[card]
                self.widened |= bit(head)
        return runs

    def _suffice(self, runs: int, moved: int) -> bool:
        """Whether moving so many of these runs breaks all their deadlocks."""
        self.work += 1
        spare = moved - self._fewest_by_heads(runs)
        if spare < 0:
            return False
        if count(runs & self.widened) <= spare:
            return True
        runs = _entangled(runs, self.run_waits_for)
        if count(runs & self.widened) <= spare:
            return True
        cycle = _cycle(runs, self.run_waits_for, self.widened)
        while cycle:
            if self._suffice(runs & ~bit(lowest(cycle)), moved - 1):
                return True
            cycle &= cycle - 1
        return False

    def _fewest_by_heads(self, runs: int) -> int:
        """The answer if each run were its head alone. It is never more, and far oftener cached."""
        at = (mix(0, runs) >> 32) * self.entries >> 32
        if self.by_heads[at] & DECK != runs:
            self.by_heads[at] = _with_answer(runs, self._search_by_heads(runs))
        return self.by_heads[at] >> CARDS

    def _search_by_heads(self, runs: int) -> int:
        self.work += 1
        waiting = awaited = busiest = 0
        rest = runs
        while rest:
            run = lowest(rest)
            rest &= rest - 1
            awaited |= self.card_waits_for[run]
            waiting |= only_if(self.card_waits_for[run] & runs, bit(run))
            busiest = max(busiest, count(self.rivals[run] & runs) << 6 | run)
        runs, run = runs & waiting & awaited, busiest & 63
        if not runs:
            return 0
        if busiest >> 6:
            # Either the run with most rivals moves, or they all do.
            rivals = self.rivals[run] & runs
            fewest = 1 + self._fewest_by_heads(runs & ~bit(run))
            if count(rivals) < fewest:
                fewest = min(fewest, count(rivals) + self._fewest_by_heads(runs & ~rivals))
            return fewest
        runs = _entangled(runs, self.card_waits_for)
        if not runs:
            return 0
        cycle = _cycle(runs, self.card_waits_for, 0)
        fewest = first = 1 + self._fewest_by_heads(runs & ~bit(lowest(cycle)))
        cycle &= cycle - 1
        while cycle and fewest == first:  # no choice beats another by more than one
            fewest = min(fewest, 1 + self._fewest_by_heads(runs & ~bit(lowest(cycle))))
            cycle &= cycle - 1
        return fewest


def _with_answer(cards: int, answer: int) -> int:
    return cards | answer << CARDS


def _entangled(runs: int, waits_for: list[int]) -> int:
    """The runs, less those that wait for none or that none waits for."""
    before = 0
    while runs != before:
        before = rest = runs
        waiting = awaited = 0
        while rest:
            run = lowest(rest)
            rest &= rest - 1
            awaited |= waits_for[run]
            waiting |= only_if(waits_for[run] & runs, bit(run))
        runs = waiting & awaited
    return runs


def _cycle(runs: int, waits_for: list[int], preferred: int) -> int:
    """A cycle among entangled runs, and if possible a pair with one of `preferred` in it."""
    pair = _pair(runs & preferred, runs, waits_for) or _pair(runs & ~preferred, runs, waits_for)
    if pair:
        return pair
    run, seen, cycle = lowest(runs), 0, 0
    while not cycle & bit(run):
        cycle |= seen & bit(run)
        seen |= bit(run)
        run = lowest(waits_for[run] & runs)
    return cycle


def _pair(some: int, runs: int, waits_for: list[int]) -> int:
    while some:
        run = lowest(some)
        some &= some - 1
        others = waits_for[run] & runs
        while others:
            if waits_for[lowest(others)] & bit(run):
                return bit(run) | bit(lowest(others))
            others &= others - 1
    return 0
