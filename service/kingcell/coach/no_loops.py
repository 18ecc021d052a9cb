"""Choosing a win so that a player who asks again after every move never goes in a circle.

A fresh search after a move may well start by undoing it. So if a win starts with a reversible
move, each position along it is searched too, up to its first irreversible move, and the same is
done for the wins that those give. The hint follows the shortest way from here among all these wins.

A position's search is the same in every request. So after a reversible hint, the next request
searches the same positions or only some of them. If they are the same, it knows the rest of this
win, so its own is shorter. Thus each hint is irreversible, or leaves fewer positions to search, or
a shorter win, and none of the three can go on for ever. A guess, and a hint whose searches the
clock cut short, are given only if they are irreversible.

With take-backs, Microsoft's autoplay can lead off a win in a way that can be undone. The position
that it leads to is searched too, and its win is at most one take-back longer for each card sent. A
circle would need a hint to take back each of those cards, and one more to set autoplay off, so it
would end with a shorter win than it began with.
"""

from operator import gt

from kingcell.coach.best_win import best_win
from kingcell.coach.choices import choices, is_safe_home
from kingcell.coach.limits import Effort
from kingcell.game.autoplay import next_microsoft_autoplay
from kingcell.game.cards import DECK, KING, RANK, Card
from kingcell.game.moves import Move, can_be_undone, make_move, run_length
from kingcell.game.notation import MoveRequest
from kingcell.game.state import State
from kingcell.game.unordered import Layout, effects, layout, retrace
from kingcell.game.validation import validate
from kingcell.solver.limit import Budget
from kingcell.solver.result import LOST, Moves, Result

# The shortest win from each layout, with the order of piles that its moves assume.
Known = dict[Layout, tuple[State, Moves]]


def loop_free_win(start: State, effort: Effort, budget: Budget) -> Result:
    """The win to follow from here. An "unknown" has a guess as its one move, or has no move."""
    first = _find(start, effort, budget)
    if first.verdict == "unknown":
        options = [*first.moves[:1], *choices(start)]
        guesses = [move for move in options if _is_irreversible(start, move)]
        return first._replace(moves=tuple(guesses[:1])) if options else LOST
    # No other win can be shorter than a proved one, so there is no need to look.
    if first.verdict == "unwinnable" or first.optimal or _is_irreversible(start, first.moves[0]):
        return first
    shortest: Known = {layout(start): (start, first.moves)}
    found, unsearched = first, _record(start, first.moves, shortest)
    while unsearched and found.stopped_by != "time":
        state = unsearched.pop()
        found = _find(state, effort, budget)
        if found.verdict == "winnable":
            unsearched += _record(state, found.moves, shortest)
    if found.stopped_by == "time":
        return Result("unknown", (), first.lower_bound, "time")
    state, win = shortest[layout(start)]
    return first._replace(moves=win if state == start else retrace(start, effects(state, win)))


def _find(state: State, effort: Effort, budget: Budget) -> Result:
    positions = effort.opening if _may_be_opening(state) else effort.off_plan
    return best_win(state, positions, effort.most, budget)


def _may_be_opening(state: State) -> bool:
    """Whether no pile has more cards than a deal gives it, as when cards have only gone home.

    That depends on the order of the columns, which a position's search must not. So it is false
    where two columns could be emptied and filled again, the only way that hints can swap them.
    """
    sizes, in_cells = state.rules.column_sizes, sum(map(bool, state.cells))
    if in_cells > len(DECK) - sum(sizes) or any(map(gt, map(len, state.columns), sizes)):
        return False
    runs = [column for column in state.columns if run_length(state, column) == len(column)]
    return sum(not (run and _stays_off_the_floor(state, run[0])) for run in runs) < 2


def _record(state: State, win: Moves, shortest: Known) -> list[State]:
    """Note the rest of a win for each position up to its first irreversible move.

    Where autoplay could lead from those is noted too. Returns the positions that are new.
    """
    new, unrecorded = [], [(state, win)]
    while unrecorded:
        state, win = unrecorded.pop()
        for index, move in enumerate(win):
            known = shortest.get(layout(state))
            if known is None:
                new.append(state)
            if known is None or len(win) - index < len(known[1]):
                shortest[layout(state)] = state, win[index:]
                settled, way_back = _after_microsoft_autoplay(state)
                if way_back:
                    unrecorded.append((settled, way_back + win[index:]))
            if _is_irreversible(state, move):
                break
            state = make_move(state, move)
    return new


def _after_microsoft_autoplay(state: State) -> tuple[State, Moves]:
    """Where it leads, and the take-backs that undo it. There are none if it is irreversible."""
    way_back: Moves = ()
    while move := next_microsoft_autoplay(state):
        if _is_irreversible(state, move):
            return state, ()
        state = make_move(state, move)
        take_back = MoveRequest(move.source.kind, move.source.slot, move.target)
        way_back = (validate(state, take_back), *way_back)
    return state, way_back


def _is_irreversible(state: State, move: Move) -> bool:
    """Whether no later hint can bring back the position before this move."""
    # The solver never takes back a safe card.
    return is_safe_home(state, move) or not can_be_undone(state, move)


def _stays_off_the_floor(state: State, card: Card) -> bool:
    """Whether the card can't go back to an empty column once it has left one."""
    return state.rules.kings_only and RANK[card] != KING
