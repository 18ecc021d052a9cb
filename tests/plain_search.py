"""A search by the readable rules alone, with no pruning: the judge of the solver and the coach."""

import heapq
import math
import random
from collections import defaultdict
from functools import cache
from itertools import count

from kingcell.game.cards import DECK, RANK, SUIT
from kingcell.game.moves import legal_moves, make_move
from kingcell.game.rules import BASES
from kingcell.game.state import State
from kingcell.game.unordered import layout


class TooBigError(Exception):
    pass


@cache
def fewest_moves(start, most=300):
    """The length of the shortest win, or None if there is none.

    Breadth first by the moves made plus the cards in play, each of which needs a move home.
    """
    order = count(0, -1)
    waiting, done = [(0, 0, 0, start)], set()
    while waiting:
        _, _, depth, state = heapq.heappop(waiting)
        if state.won:
            return depth
        if layout(state) in done:
            continue
        done.add(layout(state))
        if len(done) > most:
            raise TooBigError
        for move in legal_moves(state):
            after = make_move(state, move)
            heapq.heappush(waiting, (depth - sum(after.foundations), next(order), depth + 1, after))
    return None


def can_win(start, extra_moves=math.inf, most=300):
    """Whether some win needs at most this many moves besides one move home for each card in play.

    Refuting a length takes far fewer positions than finding the shortest with `fewest_moves`.
    """
    # A move is made only when its turn comes, since most searches end with many still waiting.
    waiting, done = defaultdict(list, {0: [(start, None)]}), set()
    while waiting and (spent := min(waiting)) <= extra_moves:
        steps = waiting[spent]
        while steps:
            before, last_move = steps.pop()
            state = make_move(before, last_move) if last_move else before
            if layout(state) in done:
                continue
            if _wins_by_moves_home(state):
                return True
            if spent == extra_moves:
                continue
            done.add(layout(state))
            if len(done) > most:
                raise TooBigError
            for move in legal_moves(state):
                # A card that is taken back must go home again, which is one more move.
                cost = (move.target.kind != "foundation") + (move.source.kind == "foundation")
                waiting[spent + cost].append((state, move))
        del waiting[spent]
    return False


def _wins_by_moves_home(state):
    piles = [*map(list, state.columns), *([card] for card in state.cells if card)]
    heights, before = list(state.foundations), None
    while heights != before:
        before = heights.copy()
        for pile in piles:
            while pile and RANK[pile[-1]] == heights[SUIT[pile[-1]]] + 1:
                heights[SUIT[pile.pop()]] += 1
    return not any(piles)


def plain_bound(state):
    """The fewest cuts that win a game with endless columns, no building and free moves home.

    A cut makes a column of a top part of a column's last run, or under `single` of its top card.
    """

    def moves_with(card, base):
        return state.rules.run_limit != "single" and base in BASES[state.rules.build][card]

    def send_home(card, columns):
        """The cuts that uncover this card, and the columns that are left without it."""
        [column] = [column for column in columns if card in column]
        at, pieces = column.index(card), []
        for index in range(at + 1, len(column)):
            if not pieces or not moves_with(column[index], column[index - 1]):
                pieces.append(())
            pieces[-1] += (column[index],)
        return len(pieces), (columns - {column} | {column[:at], *pieces}) - {()}

    @cache
    def fewest_cuts(columns):
        cards = sorted((card for column in columns for card in column), key=RANK.get, reverse=True)
        needed = {SUIT[card]: card for card in cards}.values()
        choices = [send_home(card, columns) for card in needed]
        free = [choice for choice in choices if not choice[0]]
        return min((cuts + fewest_cuts(rest) for cuts, rest in free[:1] or choices), default=0)

    return fewest_cuts(frozenset(state.columns) - {()})


def cramped_state(rng, rules):
    """Few moves but far to go: at most two empty cells, and the next cards for home buried."""
    suits = rng.sample(range(4), rng.randint(1, 4))
    size = rules.free_cells + rules.column_count + rng.randint(5, 16)
    cards, heights = _cards_in_play(rng, suits, size)
    cards.sort(key=lambda card: (RANK[card] > heights[SUIT[card]] + 1, rng.random()))
    empty_cells = rng.choice([0, 0, 1, 1, 2])
    cells = [None if slot < empty_cells else cards.pop() for slot in range(rules.free_cells)]
    deep = [[] for _ in range(rng.choice([1, 2, 2, 3]))]
    shallow = [
        [cards.pop()] if rng.random() < 0.97 else [] for _ in range(rules.column_count - len(deep))
    ]
    for index, card in enumerate(cards):
        (deep[index] if index < len(deep) else rng.choice(deep)).append(card)
    return State(tuple(map(tuple, deep + shallow)), tuple(cells), tuple(heights), rules)


def tight_state(rng, rules, most_cards=14):
    """A few cards, the low ones deep and the cells mostly full, so that many are lost."""
    suits = rng.sample(range(4), rng.randint(1, 4))
    cards, heights = _cards_in_play(rng, suits, rng.randint(4, most_cards) + rules.free_cells)
    disorder = rng.choice([1, 4, 12, 40])
    cards.sort(key=lambda card: RANK[card] + rng.uniform(0, disorder))
    cells = [cards.pop() if rng.random() < 0.8 else None for _ in range(rules.free_cells)]
    columns = [[] for _ in range(rules.column_count)]
    used = rng.sample(columns, rng.choice([1, 2, 3, len(columns), len(columns)]))
    for index, card in enumerate(cards):
        (used[index] if index < len(used) else rng.choice(used)).append(card)
    return State(tuple(map(tuple, columns)), tuple(cells), tuple(heights), rules)


def _cards_in_play(rng, suits, size):
    """So many cards, of these suits as far as they go, and the heights of the foundations."""
    heights = [13] * 4
    for _ in range(size):
        open_suits = [suit for suit in range(4) if heights[suit]]
        heights[rng.choice([suit for suit in open_suits if suit in suits] or open_suits)] -= 1
    return [card for card in DECK if RANK[card] > heights[SUIT[card]]], heights


def small_positions(rules, size):
    """(state, fewest moves) for positions that the plain search can decide."""
    rng = random.Random(repr(rules))
    while size:
        state = tight_state(rng, rules, most_cards=8)
        try:
            yield state, fewest_moves(state, 100)
        except TooBigError:
            continue
        size -= 1
