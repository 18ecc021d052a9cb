"""The fewest links to cut so that no deadlock is left: a minimum feedback vertex set.

A link is named by its upper card. While it holds, the cards of `waiting[link]` can go home only
after that card. A deadlock is a cycle of links, each of which waits for the one before it.
"""

from kingcell.solver.kernel.bits import (
    CARDS,
    CLUBS,
    MOST_WORK,
    PLACES,
    bit,
    count,
    hash_of,
    lowest,
    mix,
    only_if,
)


class Deadlocks:
    """The work is exponential, but a search asks about much the same links again and again.

    So answers are cached, each with its whole question. The links of the search's first position
    are solved together, and the few that moves have made since are then added one at a time.
    """

    def __init__(self, memory: memoryview) -> None:
        self.cache = memory.cast("Q")  # six words an entry: four of question, and two of answer
        self.entries = 0
        self.waiting = [0 for _ in range(PLACES)]
        self.waits_for = [0 for _ in range(PLACES)]  # by card: links, in the first position
        self.changed = 0  # the links whose `waiting` isn't what it was there
        # The board's key, and by changed link the cards whose part of it decides its `waiting`.
        self.key_low = self.key_high = self.key_built = 0
        self.key_cards = [0 for _ in range(CARDS)]
        # Beside each answer: links that include all those of every answer that is as good.
        self.candidates = 0
        self.layers = [0 for _ in range(CARDS)]
        self.work = self.give_up_at = self.clock_checked_at = 0

    def prepare(self, links: int) -> None:
        """Begin on a first position, whose `waiting` is filled in. Few links need little cache."""
        self.entries = min(32 << (count(links) >> 2), len(self.cache) // 6)
        for entry in range(self.entries):
            self.cache[6 * entry] = 0
        self.changed = self.work = self.give_up_at = self.clock_checked_at = 0
        for card in range(CARDS):
            self.waits_for[card] = 0
            for link in range(CARDS):
                self.waits_for[card] |= (self.waiting[link] >> card & 1) << link

    def time_to_check_clock(self) -> bool:
        """True once for each millisecond or so of work."""
        if self.work < self.clock_checked_at + 20_000:
            return False
        self.clock_checked_at = self.work
        return True

    def allow_more_work(self) -> None:
        self.give_up_at = self.work + MOST_WORK

    def has_given_up(self) -> bool:
        """If so, the last answer means nothing."""
        return self.work > self.give_up_at

    def fewest_cuts(self, links: int) -> int:
        """A smallest set of these links that breaks all their deadlocks. None waits for itself."""
        if not links or self.has_given_up():
            self.candidates = 0
            return 0
        cards, rest = 0, links & self.changed
        while rest:
            cards |= self.key_cards[lowest(rest)]
            rest &= rest - 1
        low, high, built = self.key_low & cards, self.key_high & cards, self.key_built & cards
        at = 6 * ((mix(hash_of(low, high, built), links) >> 32) * self.entries >> 32)
        differs = self.cache[at] ^ links | self.cache[at + 1] ^ low
        if not (differs | self.cache[at + 2] ^ high | self.cache[at + 3] ^ built):
            self.candidates = self.cache[at + 5]
            return self.cache[at + 4]
        self.work += 1
        cuts = self._add_changed_link(links) if cards else self._branch_on_suits(links)
        if not self.has_given_up():
            self.cache[at], self.cache[at + 1] = links, low
            self.cache[at + 2], self.cache[at + 3] = high, built
            self.cache[at + 4], self.cache[at + 5] = cuts, self.candidates
        return cuts

    def add_link(self, links: int, cuts: int, link: int, waiting: int) -> int:
        """The fewest cuts with one more link, given the `cuts` and `candidates` without it.

        If those cuts leave a cycle, any others that are as few must cut a candidate on it.
        """
        self.work += 1
        cycle = self._shortest_cycle(links & ~cuts, link, waiting)
        if not cycle:
            return cuts
        candidates = self.candidates
        while cycle & candidates:
            cut = bit(lowest(cycle & candidates))
            others = self.fewest_cuts(links & ~cut)
            if count(others) < count(cuts):
                self.candidates &= candidates
                others = self.add_link(links & ~cut, others, link, waiting)
                if count(others) < count(cuts):
                    self.candidates = candidates
                    return others | cut
            candidates &= ~cut
        self.candidates = links | bit(link)
        return cuts | bit(link)

    def _add_changed_link(self, links: int) -> int:
        """Solve without one changed link, and add it. Few candidates make later questions quick.

        If it costs a cut, each best answer cuts it or its cycle, and the rest solves what is left.
        """
        link = lowest(links & self.changed)
        links &= ~bit(link)
        without = self.fewest_cuts(links)
        candidates = self.candidates | bit(link)
        cuts = self.add_link(links, without, link, self.waiting[link])
        if cuts & bit(link):
            cycle = self._shortest_cycle(links & ~without, link, self.waiting[link])
            while cycle:
                cut = bit(lowest(cycle))
                if count(cycle) > 2 or count(self.fewest_cuts(links & ~cut)) < count(without):
                    self.candidates = links | bit(link)
                    return cuts
                candidates |= cut | self.candidates
                cycle &= ~cut
            self.candidates = candidates
        return cuts

    def _shortest_cycle(self, links: int, link: int, waiting: int) -> int:
        """The rest of a cycle through `link`, found breadth first, or 0 if there is none."""
        depth = 0
        while not waiting & bit(link):
            rest = self.layers[depth] = waiting & links
            if not rest:
                return 0
            links &= ~rest
            depth += 1
            while rest:
                waiting |= self.waiting[lowest(rest)]
                rest &= rest - 1
        cycle = 0
        while depth:
            depth -= 1
            rest = self.layers[depth]
            while not self.waiting[lowest(rest)] & bit(link):
                rest &= rest - 1
            link = lowest(rest)
            cycle |= bit(link)
        return cycle

    def _branch_on_suits(self, links: int) -> int:
        """For unchanged links. Some suit's lowest goes first, once all that it waits for is cut."""
        rest, free = links, self._free(links)
        while free:
            rest &= ~free
            free = self._free(rest)
        if rest != links:
            return self.fewest_cuts(rest)
        best, candidates = links, 0
        for suit in range(4):
            first = lowest(links & CLUBS << suit | bit(CARDS))
            cuts = self.waits_for[first] & links
            if cuts and count(cuts) <= count(best):
                others = self.fewest_cuts(links & ~cuts & ~bit(first))
                if count(cuts | others) < count(best):
                    best, candidates = cuts | others, 0
                candidates |= only_if(count(cuts | others) == count(best), cuts | self.candidates)
        self.candidates = candidates
        return best

    def _free(self, links: int) -> int:
        """The lowest link of each suit, if it waits for none of these."""
        free = 0
        for suit in range(4):
            first = lowest(links & CLUBS << suit | bit(CARDS))
            free |= only_if(not self.waits_for[first] & links, bit(first))
        return free & links
