"""Solves deals for benchmarks/par.py, which runs this file under each version's own Python.

Each line read is a game, a deal and a time limit in ms. Each line written is the length of the
win, the lower bound and the seconds taken.
"""

import sys
import time

from kingcell import Limit, Rules, apply, deal, solve

for line in sys.stdin:
    game, number, time_ms = line.split()
    state = deal(int(number), Rules(game))
    started = time.perf_counter()
    solution = solve(state, "shortest", Limit(int(time_ms)))
    seconds = time.perf_counter() - started
    if not apply(state, solution.moves).state.won:
        raise SystemExit(f"The solution of {game} deal {number} does not win.")
    print(len(solution.moves), solution.lower_bound, seconds, flush=True)
