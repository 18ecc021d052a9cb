"""Simulated players, and a judge of whether the hints kept their word."""

import random
import time
from typing import NamedTuple

from kingcell import Hint, Limit, Move, State, apply, hint, legal_moves
from kingcell.coach.choices import left_behind
from kingcell.game.moves import make_move
from kingcell.game.rules import BASES
from kingcell.game.unordered import layout

PREFERENCE = {"foundation": 0, "column": 1, "cell": 2}
MOST_MOVES = 400


class Turn(NamedTuple):
    state: State
    advice: Hint
    seconds: float  # of CPU time


class Game(NamedTuple):
    ending: str  # "won", "lost" or "loop"
    turns: list[Turn]
    moves: list[Move]  # those of autoplay too


def follow_hints(state, limit=None, send_plan=False, goal="any", autoplay="none"):
    """Meeting a position again counts as a loop even with its cells or columns in another order."""
    seen, turns, plan, moves = set(), [], (), []
    while not state.won:
        if layout(state) in seen:
            return Game("loop", turns, moves)
        seen.add(layout(state))
        started = time.process_time()
        advice = hint(state, plan, limit, goal)
        if advice.move is None:
            return Game("lost", turns, moves)
        turns.append(Turn(state, advice, time.process_time() - started))
        state, applied = apply(state, advice.move, autoplay)
        moves += [played.move for played in applied]
        plan = advice.plan if send_plan else ()
    return Game("won", turns, moves)


def short_sighted_game(state, rng, shuffles=False):
    """The moves of a win by a player who never looks ahead, or None if that player gets stuck.

    The player prefers home to a column, and a column to a cell, chooses at random within that, and
    never goes to a position seen before. A move that only takes cards from one base to another
    comes last, unless the player `shuffles`, which makes games about twice as long.
    """

    def order(move):
        below = left_behind(state, move)[-1:] if move.target.kind == "column" else ()
        is_shuffle = bool(below) and below[0] in BASES[state.rules.build][move.cards[0]]
        return is_shuffle and not shuffles, PREFERENCE[move.target.kind], rng.random()

    seen, moves = {layout(state)}, []
    while not state.won:
        for move in sorted(legal_moves(state), key=order):
            if layout(after := make_move(state, move)) not in seen:
                break
        else:
            return None
        if len(moves) == MOST_MOVES:
            return None
        state = after
        seen.add(layout(state))
        moves.append(move)
    return moves


def random_moves(state, rng, count):
    """With no autoplay, so safe cards are moved about and built on too."""
    moves = []
    while len(moves) < count and (options := legal_moves(state)):
        moves.append(rng.choice(options))
        state = make_move(state, moves[-1])
    return moves


def fallible_game(state, slips, seed):
    """The moves of a player who takes hints, but plays at random for a share of the turns.

    Safe cards go home by themselves. The player gives up three turns after the game is lost.
    """
    rng, moves, patience = random.Random(seed), [], 3
    while patience and (options := [m for m in legal_moves(state) if not m.reorders]):
        advice = hint(state, limit=Limit(None, positions=20_000), goal="any")
        patience -= advice.verdict != "winnable"
        # Players build far more readily than they fill a cell.
        [slip] = rng.choices(options, [1 if m.target.kind == "cell" else 8 for m in options])
        move = slip if advice.move is None or rng.random() < slips else advice.move
        state, applied = apply(state, [move], "safe")
        moves += [played.move for played in applied]
    return moves


def promises(game):
    """(code, whether it came true) for each reason that spoke of what comes next."""
    for index, (_, advice, _) in enumerate(game.turns):
        if judge := JUDGES.get(advice.reason.code):
            later = game.turns[index + 1 :]
            yield advice.reason.code, judge(advice.move, advice.reason.cards[-1], later)


def king_comes_first(move, king, later):
    arrivals = [advice.move for _, advice, _ in later if advice.move.target == move.source]
    return bool(arrivals) and arrivals[0].cards[0] == king


def dug_out(_, card, later):
    """It comes to the top, and never lies deeper on the way."""
    depths = []
    for state, _, _ in later:
        [column] = [column for column in state.columns if card in column]
        depths.append(column[::-1].index(card))
        if depths[-1] == 0:
            return depths == sorted(depths, reverse=True)
    return False


def place_is_used(move, guest, later):
    """The next change to the column is that the card arrives."""
    moves = [advice.move for _, advice, _ in later]
    use = next((other for other in moves if move.target in (other.source, other.target)), None)
    return use is not None and (use.target, use.cards[0]) == (move.target, guest)


JUDGES = {
    "clears_column_for_king": king_comes_first,
    "digs_for_card": dug_out,
    "makes_base": place_is_used,
}
