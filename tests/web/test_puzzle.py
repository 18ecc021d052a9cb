"""A puzzle on the board, the clock and the speed."""

import json

from playwright.sync_api import expect

from tests.web.player import PHONE, spoken
from tests.web.test_report import faults

DAILY = 'deal="puzzle" date="2026-12-01" difficulty="easy"'


def open_puzzle(embed, **options):
    player = embed(DAILY, **options)
    return player, player.saved()["puzzle"]


def test_a_puzzle_shows_its_goal_and_is_solved_by_hints_with_no_network(embed):
    player, puzzle = open_puzzle(embed, **PHONE)
    goal = f"Win in {puzzle['moves_allowed']} moves"
    expect(player.message).to_have_text(f"{goal}. Sending a card home is free.")
    expect(player.board.locator(".goal")).to_have_text(goal)
    assert faults(player) == []
    player.press("Hint")
    expect(player.message).to_have_text(spoken(puzzle["theme"]["message"]))
    player.press("Show the move")
    player.press("Play it")
    expect(player.board.locator(".left")).to_have_text(f"{puzzle['moves_allowed'] - 1} left")
    while not player.saved().get("won"):
        player.keys("?", "?")
        player.wait().press("Play it")
    expect(player.board.get_by_role("heading")).to_have_text("Solved with help")
    assert player.requests() == ["puzzles"]
    assert player.events("win")[0]["puzzle"] == puzzle

    player.press("Next puzzle")
    saved = player.saved()
    assert (saved["puzzle"]["difficulty"], saved["played"], "date" in saved) == ("easy", 0, False)


def test_hints_that_were_taken_back_still_count_as_help(embed):
    player, puzzle = open_puzzle(embed)
    saved = player.saved()
    player.restore(saved | {"used": saved["used"] | {"hints": 4}})
    player.set("autoplay", "none").play(" ".join(puzzle["solution"]))
    expect(player.board.get_by_role("heading")).to_have_text("Solved with help")
    expect(player.board.locator(".facts")).to_have_text("Hints seen: 4.")


def test_a_puzzle_opens_by_its_code(embed, server):
    puzzle = json.loads(server.call("/v1/puzzles/daily?date=2026-12-01&difficulty=easy").text)
    saved = embed(f'deal="puzzle" code="{puzzle["code"]}"').saved()
    assert saved["start"] == puzzle["state"]
    assert saved["puzzle"]["moves_allowed"] == puzzle["moves_allowed"]


def test_a_puzzle_says_when_its_moves_run_out_and_offers_another_try(embed):
    player = embed()
    start = {"columns": [["QS", "KS"], ["QH", "KH"], [], []], "cells": [None]}
    start |= {"rules": {"column_count": 4}, "foundations": {"C": 13, "D": 13, "H": 11, "S": 11}}
    theme = {"code": "move_king", "message": "", "params": {}, "cards": []}
    puzzle = {"moves_allowed": 2, "theme": theme, "solution": ["1a", "1h", "ah", "2a", "2h", "ah"]}
    player.restore({"version": 1, "start": start, "puzzle": puzzle, "turns": [], "played": 0})
    player.set("autoplay", "none").type("13")
    player.type("34")
    expect(player.message).to_have_text("This try can't win in 2 moves.")
    expect(player.button("Hint")).to_be_disabled()
    player.type("2a")
    assert player.saved()["played"] == 2

    player.press("Try again")
    expect(player.board.locator(".left")).to_have_text("2 left")
    player.type("2334")
    player.press("Undo")
    player.press("Hint")  # off the puzzle's own solution, so the service is asked
    player.press("Show the move")
    assert player.requests()[-1] == "hint"
    player.type("14")
    player.wait().press("Finish")
    expect(player.board.get_by_role("heading")).to_have_text("Solved with help")  # one of two


def test_the_clock_runs_from_the_first_move_stops_while_hidden_and_is_saved(embed):
    player = embed()
    clock = player.board.get_by_role("timer")
    expect(clock).to_be_hidden()
    player.clock.install(time=0)
    player.clock.pause_at(3600)
    player.set("clock")
    player.clock.run_for(9000)
    expect(clock).to_have_text("0:00")
    player.type("1a")
    player.clock.run_for(65_000)
    expect(clock).to_have_text("1:05")

    set_hidden = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    player.page.evaluate(set_hidden, True)
    player.clock.run_for(600_000)
    saved = player.saved()
    assert saved["time_ms"] == 65_000
    player.page.evaluate(set_hidden, False)
    player.replace('deal="2" clock').restore(saved)
    player.clock.run_for(2000)
    expect(clock).to_have_text("1:07")

    player.set("persist")
    release = player.hold_requests("deals/3*")
    player.board.evaluate("board => board.setAttribute('deal', '3')")
    player.clock.run_for(5000)
    release()
    player.wait().set("deal", "2")
    expect(clock).to_have_text("1:07")


def test_speed_sets_how_long_a_card_flies(embed):
    player = embed(reduced_motion="no-preference")
    player.board.evaluate("""board => board.addEventListener("kingcell-move", () => {
        const card = board.shadowRoot.querySelector(".cell .card");
        window.flight = card.getAnimations()[0]?.effect.getTiming().duration ?? 0;
    })""")
    durations = []
    for speed in ("slow", "normal", "fast", "instant"):
        player.board.evaluate("b => b.shadowRoot.getAnimations().forEach(each => each.finish())")
        player.set("speed", speed).type("1a")
        durations.append(player.page.evaluate("flight"))
        player.type("u")
    assert durations == [468, 260, 130, 0]
