from datetime import UTC, date, datetime

import pytest

from kingcell import daily_puzzle
from tests.api.calls import defects, new_client, post


@pytest.fixture(scope="module")
def client():
    return new_client()


def test_the_simplest_request_gives_a_position_that_its_solution_wins(client):
    response = client.get("/v1/puzzles/random")
    puzzle = response.json
    assert response.headers["Cache-Control"] == "no-store"
    assert (puzzle["difficulty"], puzzle["status"]) == ("medium", "playing")
    assert puzzle["moves"] == post(client, "moves", code=puzzle["code"])["moves"]
    assert post(client, "apply", state=puzzle["state"], moves=puzzle["solution"])["status"] == "won"


def test_the_daily_is_pythons(client):
    answer = client.get("/v1/puzzles/daily?date=2027-01-01&game=freecell&difficulty=hard").json
    puzzle = daily_puzzle(date(2027, 1, 1), "freecell", "hard")
    assert (answer["code"], answer["moves_allowed"]) == (puzzle.code, puzzle.moves_allowed)
    assert (answer["date"], answer["theme"]["message"]) == ("2027-01-01", puzzle.theme.message)


def test_the_daily_is_todays_by_default(client):
    before = datetime.now(UTC).date().isoformat()
    answer = client.get("/v1/puzzles/daily").json
    assert before <= answer["date"] <= datetime.now(UTC).date().isoformat()
    assert answer == client.get(f"/v1/puzzles/daily?date={answer['date']}").json


@pytest.mark.parametrize("query", ["game=klondike", "difficulty=tough", "date=1", "free_cells=2"])
def test_a_wrong_parameter_is_named(client, query):
    [(pointer, _)] = defects(client.get(f"/v1/puzzles/daily?{query}"))
    assert pointer == "/" + query.partition("=")[0]


def test_a_code_gives_its_puzzle_again_and_no_other_position_is_one(client):
    puzzle = client.get("/v1/puzzles/random?difficulty=easy").json
    assert client.get(f"/v1/puzzles/{puzzle['code']}").json == puzzle
    a_deal = post(client, "convert", deal=1)["code"]
    assert defects(client.get(f"/v1/puzzles/{a_deal}")) == [("/code", "invalid_value")]
