"""Asks the coach of one checkout, under that checkout's own Python. See benchmarks/checkouts.py.

Each line read is the JSON of a task, and each line written that of its result. Times are CPU time.
"""

import json
import sys
import time

from kingcell import apply, hint, parse_code, review

try:
    from kingcell.coach.best_win import forget
except ImportError:  # a checkout that remembers nothing

    def forget() -> None:
        pass


MOST_HINTS = 400


def hints(code: str, send_plan: bool, remember: bool) -> dict[str, object]:
    """Play a game by hints. Without `remember`, each is as if it came to a new worker."""
    state, plan, moves, reasons, seconds = parse_code(code), (), [], [], []
    forget()
    while not state.won:
        if not remember:
            forget()
        started = time.process_time()
        advice = hint(state, plan, goal="shortest")
        seconds.append(time.process_time() - started)
        if advice.move is None or len(moves) == MOST_HINTS:
            raise SystemExit(f"The hints don't win {code}.")
        moves.append(advice.move.notation)
        reasons.append(advice.reason.code)
        state, plan = apply(state, advice.move).state, advice.plan if send_plan else ()
    return {"moves": moves, "reasons": reasons, "seconds": seconds}


def report(code: str, moves: list[str]) -> dict[str, object]:
    """A default report, on a deal whose first hint has been given."""
    start = parse_code(code)
    hint(start, goal="shortest")
    started = time.process_time()
    found = review(start, moves, goal="shortest").report
    return {
        "seconds": time.process_time() - started,
        "par": found.par,
        "costs": [step.cost for step in found.steps],
        "reasons": [step.reason.code for step in found.steps if step.reason],
    }


for line in sys.stdin:
    task = json.loads(line)
    print(json.dumps({"hints": hints, "report": report}[task.pop("name")](**task)), flush=True)
