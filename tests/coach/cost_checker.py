"""Checks the reason for a costly move against the cards. It shares no code with the package.

A table maps the name that notation gives each pile to its cards. A play is one move, worked out.
"""

from typing import NamedTuple

RANKS = "A23456789TJQK"
COLUMNS, CELLS = "1234567890", "abcdefgk"


class Play(NamedTuple):
    cards: list[str]
    source: str
    target: str
    beneath: list[str]  # what the target held
    table: dict[str, list[str]]  # before the move

    @property
    def home(self):
        return self.target.startswith("h")

    @property
    def base(self):
        return self.beneath[-1] if self.beneath and not self.home else None


def rank(card):
    return RANKS.index(card[0]) + 1


def table_of(state):
    table = {name: list(column) for name, column in zip(COLUMNS, state.columns, strict=False)}
    table |= {name: [card] if card else [] for name, card in zip(CELLS, state.cells, strict=False)}
    for suit, height in zip("CDHS", state.foundations, strict=True):
        table["h" + suit] = [each + suit for each in RANKS[:height]]
    return table


def plays(table, notations):
    """Each move as a play, and the table after them all."""
    found = []
    for notation in notations:
        piles, _, count = notation.partition("v")
        source, target = piles[:-1], piles[-1]
        size = int(count or "1", 16)
        if target == "h":
            target += table[source][-1][1]
        elif source in COLUMNS and table[target]:
            size = rank(table[target][-1]) - rank(table[source][-1])
        cards = table[source][-size:]
        found.append(Play(cards, source, target, table[target], table))
        table = table | {source: table[source][:-size], target: table[target] + cards}
    return found, table


def unordered(table):
    return [sorted(table[name] for name in kind if name in table) for kind in (COLUMNS, CELLS)]


def check(start, notations, steps):
    """Assert that every step's reason is true, and return their codes."""
    game, end = plays(table_of(start), notations)
    tables = [unordered(table) for table in (*(play.table for play in game), end)]
    for index, step in enumerate(steps):
        if step.reason is None:
            continue
        params = step.reason.params
        if step.reason.code == "circle":
            count = params.get("count", 1)
            firsts = range(max(0, index - count + 1), min(index + 1, len(tables) - count))
            assert any(tables[first] == tables[first + count] for first in firsts)
            continue
        win, last = plays(game[index].table, step.plan)
        assert not any(cards for name, cards in last.items() if not name.startswith("h"))
        assert CHECKS[step.reason.code](game[index], game[index + 1 :], win, **params), step
    return [step.reason.code for step in steps if step.reason]


def route(card, moves):
    return [play for play in moves if card in play.cards]


def could_go_home(move, _, win, card):
    is_next = len(move.table["h" + card[1]]) == rank(card) - 1 and win[0].cards == [card]
    is_spare = route(card, win)[0].home and all(play.base != card for play in win)
    return move.cards == [card] and is_next and is_spare and not move.home


def covers_lower_card(move, _, win, card, other):
    covers = card in move.cards and other in move.beneath and not move.home
    same = [play for play in win if (play.cards[0], play.base) == (move.cards[0], move.base)]
    return covers and other[1] == card[1] and rank(other) < rank(card) and not same


def needless_move(move, _, win, card, source, other):
    [only] = route(card, win)
    names = COLUMNS if source.kind == "column" else CELLS
    stays = only.home and only.source == move.source == names[source.slot]
    sent_before = [play.cards[0] for play in win[: win.index(only)] if play.home]
    return card == move.cards[0] and not move.home and stays and other in sent_before


def needless_take_back(move, _, win, card):
    return move.source.startswith("h") and move.cards == [card] and not route(card, win)


def splits_run(move, _, win, card, other):
    first = route(card, win)[0]
    left = move.table[move.source][: -len(move.cards)]
    return card == move.cards[0] and first.cards[0] == other and other in left


def autoplay(move, _, win, card):
    return move.home and move.cards == [card] != win[0].cards


def home_too_soon(move, _, win, card, other):
    built = any((play.cards[0], play.base) == (other, card) for play in win)
    return move.home and move.cards == [card] and built


def takes_place(move, _, win, card, base, other):
    first = next(play for play in win if play.base == base)
    return (move.cards[0], move.base) == (card, base) and first.cards[0] == other != card


def extra_stop(move, later, win, card):
    def stops(moves):
        return sum(not play.home for play in route(card, moves))

    return card == move.cards[0] and stops(win) < stops([move, *later]) and stops(later)


def no_claim_about_the_cards(*_, **params):
    return not params


CHECKS = {
    check.__name__: check
    for check in (
        could_go_home,
        covers_lower_card,
        needless_move,
        needless_take_back,
        splits_run,
        autoplay,
        home_too_soon,
        takes_place,
        extra_stop,
    )
} | {"longer_win": no_claim_about_the_cards, "loses": no_claim_about_the_cards}
