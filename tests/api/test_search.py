import time

import pytest

from kingcell import coach, solver
from kingcell.api import endpoint
from kingcell.coach import limits as coach_limits
from kingcell.difficulty import rate
from kingcell.game.deals import deal
from kingcell.solver import Limit
from tests.api.calls import AMPLE, as_json, defects, new_client, post, state_of
from tests.positions import (
    FINISHABLE,
    FULL_CELLS,
    NO_MOVES,
    PEER_GIVES_UP,
    SHUTTLE,
    UNSAFE_NINE,
    UNSAFE_SEVEN,
    undecided_position,
)

NINE = state_of(UNSAFE_NINE)
SEVEN = state_of(UNSAFE_SEVEN, game="freecell", free_cells=0, take_back=True)


@pytest.mark.parametrize(
    "position",
    [
        {"deal": 1},
        {"deal": 1941, "rules": {"game": "freecell"}},
        {"deal": 1, "rules": {"game": "bakers_game", "empty_column": "king", "free_cells": 8}},
        {"deal": "ms2", "rules": {"build": "color", "column_count": 10, "run_limit": "unlimited"}},
        {"state": state_of(FULL_CELLS)},
        {"state": state_of(FULL_CELLS, run_limit="stepwise")},
        {"state": state_of(PEER_GIVES_UP, run_limit="stepwise")},
        {"state": NINE},
        {"state": SEVEN},
    ],
)
def test_a_solution_replays_to_a_win(client, position):
    solution = post(client, "solve", **position, **AMPLE)
    assert solution["verdict"] == "winnable"
    assert post(client, "apply", **position, moves=solution["moves"])["status"] == "won"


@pytest.mark.parametrize("text", [NO_MOVES, SHUTTLE])
def test_a_lost_game_gets_no_move(client, text):
    solution = post(client, "solve", state=state_of(text), **AMPLE)
    assert (solution["verdict"], solution["moves"], solution["optimal"]) == (
        "unwinnable",
        [],
        False,
    )
    hint = post(client, "hint", state=state_of(text), **AMPLE)
    assert (hint["verdict"], hint["move"], hint["plan"]) == ("unwinnable", None, [])


def test_the_shortest_solution_is_proved(client):
    solution = post(client, "solve", state=state_of(FINISHABLE), goal="shortest", **AMPLE)
    assert (len(solution["moves"]), solution["optimal"]) == (8, True)
    assert (solution["lower_bound"], solution["stopped_by"]) == (8, None)


@pytest.mark.parametrize(("state", "losing"), [(NINE, "2h"), (SEVEN, "1h")])
def test_the_coach_knows_a_home_move_that_loses(client, state, losing):
    assert post(client, "hint", state=state, **AMPLE)["move"]["notation"] != losing

    analysis = post(client, "analyze", state=state, **AMPLE)
    rated = {move["notation"]: move for move in analysis["moves"]}
    assert rated.keys() == {m["notation"] for m in post(client, "moves", state=state)["moves"]}
    assert (rated[losing]["verdict"], rated[losing]["moves_to_win"]) == ("unwinnable", None)
    assert analysis["verdict"] == analysis["moves"][0]["verdict"] == "winnable"

    review = post(client, "review", state=state, moves=[rated[losing]], **AMPLE)
    assert (review["start_verdict"], review["verdict"]) == ("winnable", "unwinnable")
    assert (review["last_winnable"], review["state"]) == (0, state)
    assert (review["losing_move"]["notation"], review["losing_move"]["index"]) == (losing, 0)
    assert rated[review["better_move"]["notation"]]["verdict"] == "winnable"
    assert post(client, "validate", state=state, move=review["losing_move"])["legal"]


def test_a_game_that_was_never_winnable_blames_no_move(client):
    review = post(client, "review", state=state_of(NO_MOVES), moves=[], **AMPLE)
    nothing = dict.fromkeys(["last_winnable", "state", "losing_move", "better_move"])
    lost = {"start_verdict": "unwinnable", "status": "stuck", "verdict": "unwinnable"}
    assert review.pop("report")["par"] is None
    assert review == lost | nothing | {"stopped_by": None}


def test_a_plan_is_followed_and_a_bad_one_ignored(client):
    moves = post(client, "solve", deal=2, **AMPLE)["moves"]
    plan = [move["notation"] for move in moves]
    hint = post(client, "hint", deal=2, plan=moves, goal="any")
    assert [hint["move"]["notation"], *hint["plan"]] == plan
    assert post(client, "hint", deal=2, plan=moves)["moves_to_win"] < len(plan)
    detour = ["1a", "ab", "ba"]
    state = post(client, "apply", deal=2, moves=detour[:1])["state"]
    rest = [move["notation"] for move in post(client, "solve", state=state, **AMPLE)["moves"]]
    hint = post(client, "hint", deal=2, plan=detour + rest, goal="any")
    assert [hint["move"]["notation"], *hint["plan"]] == detour + rest
    unaided = post(client, "hint", deal=2, **AMPLE)
    for bad in (plan[:-1], ["nonsense"]):
        assert post(client, "hint", deal=2, plan=bad, **AMPLE) == unaided


@pytest.mark.parametrize("route", ["solve", "hint", "analyze"])
def test_running_out_of_time_is_unknown(client, route, monkeypatch):
    slot = endpoint.search_slot
    monkeypatch.setattr(endpoint, "search_slot", lambda *args: time.sleep(0.002) or slot(*args))
    assert (
        post(client, route, state=as_json(undecided_position()), time_limit_ms=1)["verdict"]
        == "unknown"
    )


def test_a_search_gets_what_is_left_of_the_time_and_the_memory_setting(monkeypatch):
    limits, solve, slot = [], solver.solve, endpoint.search_slot
    monkeypatch.setattr(endpoint, "search_slot", lambda *args: time.sleep(0.05) or slot(*args))
    monkeypatch.setattr(solver, "solve", lambda *args: limits.append(args[2]) or solve(*args))
    post(new_client(search_memory_mb=7), "solve", deal=1, **AMPLE)
    [limit] = limits
    assert 0 < limit.time_ms <= 9950
    assert limit.memory_mb == 7


def test_a_search_stops_when_its_client_has_left(client):
    asked = []
    response = client.post(
        "/v1/solve",
        json={"state": as_json(undecided_position())} | AMPLE,
        environ_overrides={"waitress.client_disconnected": lambda: asked.append(True) or True},
    )
    assert (response.json["verdict"], response.json["stopped_by"]) == ("unknown", "time")
    assert asked == [True]  # and then the search ended


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("solve", {"goal": "shortest"}),
        ("hint", {}),
        ("hint", {"goal": "shortest"}),
        ("analyze", {"goal": "shortest"}),
        ("review", {"goal": "shortest", "moves": ["1a", "1b"]}),
    ],
)
def test_a_budget_of_positions_decides_the_answer(client, route, body):
    def answer(positions):
        found = post(client, route, deal=1, max_positions=positions, **body, **AMPLE)
        return found | {"elapsed_ms": None}

    assert answer(1)["verdict"] == "unknown"
    first = answer(20_000)
    assert (first["verdict"], first) == ("winnable", answer(20_000))


def test_a_search_that_is_cut_short_gives_a_range(client):
    solution = post(client, "solve", deal=1, goal="shortest", max_positions=2000, **AMPLE)
    assert (solution["stopped_by"], solution["optimal"]) == ("positions", False)
    assert 52 < solution["lower_bound"] <= 77 <= len(solution["moves"])  # 77 is its par


def test_a_report_charges_a_wasted_move(client):
    state = state_of(FINISHABLE)
    after = post(client, "apply", state=state, moves=["1a", "ab"])["state"]
    moves = ["1a", "ab", *post(client, "solve", state=after, goal="shortest", **AMPLE)["moves"]]
    assert "report" not in post(client, "review", state=state, moves=moves, goal="any")
    report = post(client, "review", state=state, moves=moves, goal="shortest", **AMPLE)["report"]
    assert (report["par"], report["exact"]) == (8, True)
    assert [step["cost"] for step in report["steps"]] == [1, 1] + [0] * 8
    assert report["steps"][0]["better_move"]["to"]["pile"] == "foundation"
    assert report["steps"][2]["better_move"] is None


def test_a_report_teaches(client):
    state = state_of("JD KH | QD | QH KD | | | | | |")
    answer = post(client, "review", state=state, moves=["21"], goal="shortest")
    report, [step] = answer["report"], answer["report"]["steps"]
    assert (answer["stopped_by"], report["lower_bound"], step["proved"]) == (None, 6, True)
    assert step["reason"] == {
        "code": "covers_lower_card",
        "message": "Q♦ now covers J♦, so it must move again.",
        "cards": ["QD", "JD"],
        "params": {"card": "QD", "other": "JD"},
    }
    assert post(client, "apply", state=state, moves=step["plan"])["status"] == "won"
    [lesson] = report["lessons"]
    assert lesson | {"code": "covers_lower_card", "cost": 1, "steps": [0], "example": 0} == lesson


def test_a_review_checks_its_plan_and_keeps_par_under_it(client):
    win = post(client, "solve", deal=3, goal="shortest", max_positions=50_000, **AMPLE)["moves"]
    for plan in (win, [move["notation"] for move in win]):
        body = {"deal": 3, "moves": [], "goal": "shortest", "plan": plan, "max_positions": 1}
        assert post(client, "review", **body, **AMPLE)["report"]["par"] == len(win)
    for plan, pointer in ((["1a"], "/plan"), (["1a", "2a"], "/plan/1")):
        response = client.post("/v1/review", json={"deal": 3, "moves": [], "plan": plan})
        assert defects(response) == [(pointer, "invalid_value")]


def test_a_hint_has_lengths_for_either_goal(client):
    advice = post(client, "hint", state=state_of(FINISHABLE))
    assert (advice["moves_to_win"], advice["lower_bound"], advice["optimal"]) == (8, 8, True)
    assert post(client, "hint", state=state_of(FINISHABLE), goal="any") == advice
    lost = post(client, "hint", state=state_of(SHUTTLE), goal="shortest")
    assert (lost["moves_to_win"], lost["lower_bound"], lost["optimal"]) == (None, None, False)


def test_with_no_limit_named_the_coach_answers_as_the_library_does(client):
    advice, answer = coach.hint(deal(1)), post(client, "hint", deal=1)
    assert (tuple(answer["plan"]), answer["lower_bound"]) == (advice.plan, advice.lower_bound)
    moves = [move.notation for move in solver.solve(deal(1)).moves]
    report = post(client, "review", deal=1, moves=moves)["report"]
    steps = coach.review(deal(1), moves).report.steps
    assert [(s["cost"], s["proved"]) for s in report["steps"]] == [
        (s.cost, s.proved) for s in steps
    ]


@pytest.mark.parametrize(
    ("body", "time_ms", "positions"),
    [
        ({}, 5000, coach_limits.REVIEW_LIMIT.positions),
        ({"time_limit_ms": 3000}, 3000, None),
        ({"max_positions": 7}, 5000, 7),
    ],
)
def test_a_named_limit_keeps_its_meaning(body, time_ms, positions, monkeypatch):
    seen, review = [], coach.review
    monkeypatch.setattr(coach, "review", lambda *args: seen.append(args[2]) or review(*args))
    post(new_client(max_time_limit_ms=5000), "review", state=NINE, moves=[], **body)
    assert time_ms - 1000 < seen[0].time_ms <= time_ms
    assert seen[0].positions == positions


def test_a_review_takes_autoplay_and_marks_its_steps(client):
    body = {"deal": 1, "moves": ["6a", "6b"], "autoplay": "safe"}
    steps = post(client, "review", **body, max_positions=5000)["report"]["steps"]
    applied = post(client, "apply", **body)["applied"]
    assert [step["move"] | {"auto": step["auto"]} for step in steps] == applied
    assert [step["auto"] for step in steps] == [False, False, True, True, True]
    spelled_out = post(client, "review", deal=1, moves=applied, max_positions=5000)
    assert spelled_out["report"]["steps"] == steps


def test_analysis_proves_lengths_by_default(client):
    state = state_of(FINISHABLE)
    best = post(client, "analyze", state=state)["moves"][0]
    assert (best["moves_to_win"], best["lower_bound"], best["optimal"]) == (8, 8, True)
    assert post(client, "validate", state=state, move=best)["legal"]


def test_hints_alone_win_a_game_on_the_real_server(server):
    position, seen = server.call("/v1/deals/2").json, []
    while position["status"] == "playing":
        state = position["state"]
        assert state not in seen
        seen.append(state)
        move = server.call("/v1/hint", {"state": state}).json["move"]
        position = server.call("/v1/apply", {"state": state, "moves": [move]}).json
    assert position["status"] == "won"


def test_a_rating_is_the_librarys_and_null_for_a_lost_game(client):
    assert post(client, "rate", deal=1, **AMPLE) == rate(deal(1), Limit(None))._asdict()
    nothing = dict.fromkeys(["score", "level", "effort", "risk"])
    lost = post(client, "rate", state=state_of(NO_MOVES), **AMPLE)
    assert lost == {"verdict": "unwinnable", "model": 1} | nothing
