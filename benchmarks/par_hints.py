"""Whole games played by default hints, with no autoplay: python -m benchmarks.par_hints --help.

Par is searched for apart, with five times the positions. The report is each checkout's default one.
"""

from collections import defaultdict
from statistics import fmean

from benchmarks.checkouts import arguments, coaches, print_heading, print_row
from benchmarks.hints import VAGUE
from kingcell import Limit, deal, format_code, solve

JUDGE = Limit(None, positions=5_000_000)
PLAYERS = {
    "with plan": {"send_plan": True, "remember": True},
    "no plan": {"send_plan": False, "remember": True},
    "no plan, a new worker for each hint": {"send_plan": False, "remember": False},
}
COLUMNS = [
    "checkout",
    "player",
    "moves over par",
    "hints blamed, a game",
    "vague reasons",
    "CPU ms a hint",
    "after the first",
    "the slowest",
]


def main() -> None:
    options = arguments(__doc__, games=30)
    results, proved = defaultdict(list), 0
    with coaches(options.beside) as asked:
        for number in range(options.first, options.first + options.games):
            start = deal(number, options.rules)
            code, best = format_code(start), solve(start, "shortest", JUDGE)
            if best.verdict != "winnable":
                continue
            proved += best.optimal
            for coach in asked:
                blamed = {}  # by game, since the players often play the same one
                for player, habits in PLAYERS.items():
                    if coach.name == "this" or habits["remember"]:
                        game = coach.ask(name="hints", code=code, **habits)
                        moves = tuple(game["moves"])
                        if moves not in blamed:
                            costs = coach.ask(name="report", code=code, moves=moves)["costs"]
                            blamed[moves] = sum(map(bool, costs))
                        game |= {"over": len(moves) - len(best.moves), "blamed": blamed[moves]}
                        results[coach.name, player].append(game)

    print(f"{options.rules.name}: {options.games} deals, {proved} with a proved par.\n")
    print_heading(COLUMNS)
    for names, games in results.items():
        seconds = [each for game in games for each in game["seconds"]]
        print_row(
            [
                *names,
                f"{fmean(game['over'] for game in games):.2f}",
                f"{fmean(game['blamed'] for game in games):.2f}",
                f"{fmean(code in VAGUE for game in games for code in game['reasons']):.1%}",
                f"{1000 * fmean(seconds):.1f}",
                f"{1000 * fmean(each for game in games for each in game['seconds'][1:]):.1f}",
                f"{1000 * max(seconds):.0f}",
            ]
        )


if __name__ == "__main__":
    main()
