"""Solves deals for benchmarks/par.py, which runs this file under each checkout's own Python.

Each line read is JSON: a deal, its rules and a limit. Each line written is the length of the win,
the lower bound and the seconds of CPU time.
"""

import json
import sys
import time

from kingcell import Limit, Rules, apply, deal, solve

solve(deal(1), "shortest", Limit(None, 1000))  # what is set up once isn't timed
for line in sys.stdin:
    number, rules, limit = json.loads(line)
    state = deal(number, Rules(**rules))
    started = time.process_time()
    solution = solve(state, "shortest", Limit(**limit))
    seconds = time.process_time() - started
    if solution.moves and not apply(state, solution.moves).state.won:
        raise SystemExit(f"The solution of deal {number} does not win under {rules}.")
    print(json.dumps([len(solution.moves), solution.lower_bound, seconds]), flush=True)
