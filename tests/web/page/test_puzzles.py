"""Puzzles on the page."""

from datetime import UTC, datetime

from playwright.sync_api import expect

from kingcell.puzzles import daily_puzzle


def solve(visitor, puzzle):
    """Autoplay may have made some of the solution's moves, so this makes each one itself."""
    visitor.set(autoplay=False)
    for move in puzzle.solution:
        visitor.type(move.notation[:2])


def test_the_days_puzzle_comes_first_then_another_and_they_are_counted_apart(visitor):
    today = datetime.now(UTC).date()
    puzzle = daily_puzzle(today, "freecell", "easy")
    visitor.choose(game="freecell", free_cells=6, difficulty="easy").press("Puzzle")
    assert visitor.state(puzzle.state.rules) == puzzle.state
    assert visitor.address == f"?deal=puzzle&date={today}&difficulty=easy&game=freecell"
    expect(visitor.page).to_have_title(f"FreeCell: Daily puzzle, {today}")
    expect(visitor.page.locator("#level")).to_have_text("Easy")

    solve(visitor, puzzle)
    expect(visitor.board.get_by_role("heading")).to_have_text("Solved!")
    record = visitor.open("Share").dialog.locator("#moves-link").input_value()
    visitor.keys("Escape")
    visitor.press("Next puzzle")
    expect(visitor.page).to_have_title("FreeCell: Puzzle")
    assert visitor.saved()["puzzle"]["difficulty"] == "easy"
    figures = visitor.open("Recent").dialog.locator("#statistics dd")
    expect(figures).to_have_text(["0", "0", "0", "0", "\N{EN DASH}", "1"])
    expect(visitor.dialog.locator("#games a")).to_contain_text(["Solved"])

    visitor.go("?" + record.partition("?")[2]).wait().page.keyboard.type("r" * len(puzzle.solution))
    listed = visitor.wait().open("Recent").dialog.locator("#games a").first
    expect(listed).to_contain_text(f"{puzzle.moves_allowed} moves")

    visitor.go("?deal=1").wait().press("Puzzle")
    expect(visitor.page).to_have_title("FreeCell: Puzzle")


def test_a_shared_puzzle_opens_with_its_goal_for_a_friend(arrive):
    author = arrive().wait().choose(free_cells=7, source="puzzle", difficulty="easy")
    link = author.open("Share").dialog.locator("#start-link").input_value()
    assert link.endswith("&deal=puzzle")
    assert arrive(link).saved() == author.saved()
