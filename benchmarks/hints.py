"""Whole games played by hints with the goal "any": python -m benchmarks.hints [SCALE].

SCALE multiplies the number of games. Times are CPU time.
"""

import sys
from collections import Counter
from statistics import fmean, median

from benchmarks.checkouts import print_heading, print_row
from kingcell import Rules, State, deal, solve
from tests.hint_player import Game, follow_hints, promises
from tests.positions import recorded_positions

DEALS = [
    ("KingCell", Rules(), 1000),
    ("KingCell, take_back", Rules(take_back=True), 100),
    ("KingCell, single", Rules(run_limit="single"), 100),
    ("KingCell, two cells", Rules(free_cells=2), 100),
    ("KingCell, two cells, single", Rules(run_limit="single", free_cells=2), 30),
    ("KingCell, one cell", Rules(free_cells=1), 30),
    ("FreeCell", Rules("freecell"), 300),
    ("FreeCell, single", Rules("freecell", "single"), 30),
    ("Baker's Game, single", Rules("bakers_game", "single"), 30),
    ("Baker's Game", Rules("bakers_game"), 100),
    ("Seahaven Towers", Rules("seahaven_towers"), 100),
    ("Bath", Rules("bath"), 100),
]
COLUMNS = [
    "games",
    "played",
    "won",
    "loops",
    "mean moves",
    "promises kept",
    "with plan",
    "kept a game",
    "vague reasons",
    "ms a hint, median",
    "mean",
]
# These say what a move does, but not what that is good for.
VAGUE = ("clears_column", "king_to_empty_column", "uncovers_card", "keeps_win")


def kept(games: list[Game]) -> list[bool]:
    return [came_true for game in games for _, came_true in promises(game)]


def report(name: str, states: list[State]) -> None:
    """The games that the solver wins within the default limit are played, with the state alone.

    One in five is played again with `plan` sent back.
    """
    games = [follow_hints(state) for state in states if solve(state).verdict == "winnable"]
    planned = [follow_hints(game.turns[0].state, send_plan=True) for game in games[::5]]
    endings = Counter(game.ending for game in games)
    turns = [turn for game in games for turn in game.turns]
    seconds, outcomes = [turn.seconds for turn in turns], kept(games)
    print_row(
        [
            name,
            len(games),
            endings["won"],
            endings["loop"],
            f"{len(turns) / len(games):.1f}",
            f"{fmean(outcomes):.2%}",
            f"{fmean(kept(planned)):.2%}",
            f"{sum(outcomes) / len(games):.1f}",
            f"{fmean(turn.advice.reason.code in VAGUE for turn in turns):.1%}",
            f"{1000 * median(seconds):.2f}",
            f"{1000 * fmean(seconds):.2f}",
        ]
    )


def main(scale: float = 1) -> None:
    print_heading(COLUMNS)
    for name, rules, count in DEALS:
        last = max(5, round(count * scale))
        report(f"{name}, deals 1-{last:,}", [deal(n, rules) for n in range(1, last + 1)])
    for run_limit in ("stepwise", "linear"):
        states = [state for known, state in recorded_positions(run_limit) if known == "winnable"]
        report(f"Mid-game positions, {run_limit}", states[: max(5, round(200 * scale))])


if __name__ == "__main__":
    main(*map(float, sys.argv[1:]))
