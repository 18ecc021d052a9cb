from datetime import date

import pytest

import kingcell
from kingcell import Limit, NoDealError, apply, daily_puzzle, legal_moves, parse_code, random_puzzle
from kingcell.difficulty import LEVELS
from kingcell.game.moves import make_move
from kingcell.game.rules import GAMES
from kingcell.game.unordered import layout
from kingcell.puzzles.proofs import fewest_moves, win_under_any_autoplay
from kingcell.solver.limit import Budget
from tests.plain_search import can_win

DAY = date(2027, 1, 1)
ENOUGH = 100_000


def counted(moves):
    return sum(move.target.kind != "foundation" for move in moves)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("game", GAMES)
def test_a_puzzle_is_small_and_its_solution_works_under_every_autoplay(game, level):
    puzzle = daily_puzzle(DAY, game, level)
    start = puzzle.state
    assert (parse_code(puzzle.code), puzzle.difficulty) == (start, level)
    assert (start.rules.build, start.rules.empty_column) == (
        GAMES[game].build,
        GAMES[game].empty_column,
    )
    assert 16 <= sum(map(len, start.columns)) <= 28
    assert counted(puzzle.solution) == puzzle.moves_allowed
    for autoplay in ("none", "safe", "microsoft"):
        state, applied = apply(start, [], autoplay)
        assert applied == ()
        for move in puzzle.solution:
            if any(move.cards[0] in pile for pile in (*state.columns, state.cells)):
                state = apply(state, move, autoplay).state
        assert state.won


@pytest.mark.parametrize("level", ["easy", "medium"])
@pytest.mark.parametrize("game", GAMES)
def test_a_search_with_no_pruning_agrees_on_the_count_and_the_one_first_move(game, level):
    for day in range(1, 4):
        puzzle = daily_puzzle(date(2027, 2, day), game, level)
        start, allowed = puzzle.state, puzzle.moves_allowed
        assert not can_win(start, allowed - 1, ENOUGH)
        afters = (make_move(start, move) for move in legal_moves(start))
        choices = {layout(after): after for after in afters}
        solves = [can_win(after, allowed - 1, ENOUGH) for after in choices.values()]
        assert (len(solves) >= 4, sum(solves), solves[0]) == (True, 1, False)


DAILIES = {
    ("kingcell", "easy"): ("2KL01RK40kYwZ0LMXz0KmWx0jyJlgX6AC", 3),
    ("kingcell", "medium"): ("2KL02RK400YMzvJ0KIxjm0iXVZy0WwkLl8c5ty", 5),
    ("kingcell", "hard"): ("2KL02RK500MmUxv0hJkKz0HiVIY0LlywW0XuZjWVpve", 8),
    ("kingcell", "expert"): ("2KL02RK500kvzuGy0UghlWL0tKTXMI0JZwmi0YxHjVBszW1", 11),
    ("freecell", "easy"): ("2FS01CA40MJjK0YWwk0XZLz0lxmy5UjW9", 4),
    ("freecell", "medium"): ("2FS02CA400iMzyK0IkLXx0ZYWjm0JVwvlMs9y1", 5),
    ("freecell", "hard"): ("2FS02CA500wzkHV0KWULX0IhMji0vmZlx0JuyYyw0Mv", 8),
    ("freecell", "expert"): ("2FS02CA500gymUXV0YlzWik0wMxTKH0vGIth0JZjLuqwdDR", 11),
    ("bakers_game", "easy"): ("2BS01SA40YxLK0ZXMl0kWwm0Jyjzn19NV", 4),
    ("bakers_game", "medium"): ("2BS02SA400LMmKZ0wlyjW0VkIzY0JxviXUK9Kg", 5),
    ("bakers_game", "hard"): ("2BS02SA500uWIHY0KXxMm0ZkUyL0ljhzi0wvVJnyLw5", 7),
    ("bakers_game", "expert"): ("2BS02SA500YgTuhx0LVmiXw0kIyJWz0GUMjv0lKtHZTIEHJ", 11),
    ("seahaven_towers", "easy"): ("2SS01SK40JMxX0YLjm0lkZy0KWwz7dG2O", 3),
    ("seahaven_towers", "medium"): ("2SS02SK400zvMlW0KYXZm0yiJVx0LwIjkFkdZC", 5),
    ("seahaven_towers", "hard"): ("2SS02SK500lhZiX0kmWLw0KzVUv0yMHjJ0uYIxzMMLs", 8),
    ("seahaven_towers", "expert"): ("2SS02SK500umtkHZ0hWTIgK0zLiJMy0XjUGw0vlYxVTcJ6J", 10),
    ("bath", "easy"): ("2AS01CK40Lymz0JZjM0KWXx0kYwlEPnwx", 4),
    ("bath", "medium"): ("2AS02CK400iZlmw0XVWvM0LjzxY0kIKyJKRwQH", 6),
    ("bath", "hard"): ("2AS02CK500mJhVY0ZMIli0zwxLj0vUKHy0kuWXJQnJt", 8),
    ("bath", "expert"): ("2AS02CK500VlmWMi0GYHugK0xTLwyJ0UkXvz0tIjhZrTIcX", 10),
}


@pytest.mark.parametrize(("game", "level"), DAILIES)
def test_the_dailies_never_change(game, level):
    puzzle = daily_puzzle(DAY, game, level)
    assert (puzzle.code, puzzle.moves_allowed) == DAILIES[game, level]


def test_a_position_that_microsoft_autoplay_spoils_has_no_solution():
    state = parse_code("2KL01RK40KlzXy0jWvVm0kYiMI0LxZwJqpTG8")
    budget = Budget(Limit(None))
    assert win_under_any_autoplay(state, fewest_moves(state, budget), budget) is None


def test_a_limit_never_gives_another_puzzle():
    found = set()
    for positions in (0, 10, 100, 1000, 10_000, 1_000_000):
        try:
            found.add(daily_puzzle(DAY, difficulty="hard", limit=Limit(None, positions)).code)
        except NoDealError:
            found.add(None)
    assert found == {None, DAILIES["kingcell", "hard"][0]}


@pytest.mark.parametrize("level", LEVELS)
def test_a_puzzle_is_found_again_from_its_start_and_from_nowhere_else(level):
    puzzle = daily_puzzle(DAY, "freecell", level)
    assert kingcell.puzzle(puzzle.state) == puzzle
    for other in (make_move(puzzle.state, puzzle.solution[0]), kingcell.deal(1)):
        with pytest.raises(kingcell.InvalidInputError, match="No puzzle starts"):
            kingcell.puzzle(other)


def test_a_game_may_be_spelled_as_people_write_it():
    assert daily_puzzle(DAY, "Baker's Game") == daily_puzzle(DAY, "bakers_game")


def test_random_puzzles_differ():
    assert len({random_puzzle(difficulty="easy").code for _ in range(5)}) == 5


def test_the_theme_is_the_rarest_aim_of_the_solution():
    themes = {daily_puzzle(date(2027, 3, day), "bath", "hard").theme.code for day in range(1, 21)}
    assert {"free_card", "clear_column"} <= themes
    assert "free_cell" not in themes  # which would be told while every cell is empty
