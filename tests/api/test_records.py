import pytest

from tests.api.calls import AMPLE, defects, new_client, post, problem

START = {"deal": 10913, "rules": {"game": "freecell"}}
PUBLISHED = "26 76 72 72 5a 27 57 67 1b 61 41 4h 4h 41 45 34 3c 6d 5b"


def test_a_published_solution_is_ready_for_apply_and_review(client):
    answer = post(client, "convert", **START, record=PUBLISHED)
    moves = answer.pop("moves")
    assert answer.pop("skipped") == []
    assert answer == post(client, "convert", **START) | {"dialect": "microsoft", "status": "won"}
    assert sum(move["to"]["pile"] == "foundation" for move in moves) == 52
    assert post(client, "apply", **START, moves=moves)["status"] == "won"
    assert post(client, "review", **START, moves=moves, **AMPLE)["status"] == "won"


def test_an_unfinished_record_that_reads_two_ways_needs_its_dialect(client):
    body = {"deal": 1, "record": "6a 6b"}
    assert defects(client.post("/v1/convert", json=body)) == [("/dialect", "missing_field")]
    standard = post(client, "convert", **body, dialect="standard")
    assert ([m["notation"] for m in standard["moves"]], standard["status"]) == (
        ["6a", "6b"],
        "playing",
    )
    assert len(post(client, "convert", **body, dialect="microsoft")["moves"]) > 2


def test_an_illegal_record_names_its_move(client):
    response = client.post("/v1/convert", json={"deal": 1, "record": "1a 2b 3a"})
    answer = problem(response, 422, "illegal_move")
    assert (answer["index"], answer["reason"]["code"]) == (2, "cell_occupied")
    assert answer["reason"]["params"]["target"] == {"pile": "cell", "index": 0}


@pytest.mark.parametrize(
    ("body", "pointer", "code"),
    [
        ({"record": "1a zz 2b"}, "/record", "invalid_notation"),
        ({"record": ["1a"]}, "/record", "invalid_type"),
        ({"record": "1a", "dialect": "pysol"}, "/dialect", "invalid_value"),
        ({"dialect": "standard"}, "/dialect", "conflicting_fields"),
    ],
)
def test_a_bad_record_is_pointed_at(client, body, pointer, code):
    assert defects(client.post("/v1/convert", json={"deal": 1} | body)) == [(pointer, code)]


def test_automatic_moves_count_toward_the_limit():
    response = new_client(max_moves=30).post("/v1/convert", json=START | {"record": PUBLISHED})
    assert defects(response) == [("/record", "too_long")]


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("apply", {"moves": "1a 2b"}),
        ("apply", {"moves": ["1a, 2b"]}),
        ("review", {"moves": "1a\n2b"}),
        ("apply", {"record": "1a 2b"}),
        ("convert", {"moves": "1a 2b"}),
        ("validate", {"move": "1a 2b"}),
    ],
)
def test_moves_in_one_text_are_sent_to_convert(client, route, body):
    response = client.post(f"/v1/{route}", json={"deal": 1} | body)
    assert "/v1/convert" in problem(response, 422, "invalid_request")["detail"]


def test_a_board_may_name_its_own_rules(client):
    board = post(client, "convert", deal=1)["board"] + "# Rules: game=freecell free_cells=4\n"
    assert post(client, "moves", board=board)["state"]["rules"]["game"] == "freecell"


def test_what_is_passed_over_is_listed(client):
    answer = post(client, "convert", **START, record=f"My best win\n{PUBLISHED} (easy)")
    assert [tuple(entry.items()) for entry in answer["skipped"]] == [
        (("line", 1), ("text", "My best win"), ("reason", "title")),
        (("line", 2), ("text", "(easy)"), ("reason", "remark")),
    ]


def test_freecell_pros_dialect_is_found_and_can_be_named(client):
    board = (
        "Foundations: H-9 C-9 D-9 S-9\nFreecells: KH KD KC KS\n"
        ": TH QS JD\n: QH JC TS\n: QC JH TC\n: QD JS TD"
    )
    body = {"board": board, "rules": {"game": "freecell"}, "record": "15 16"}
    answer = post(client, "convert", **body)
    assert (answer["dialect"], answer["status"]) == ("freecell_pro", "won")
    assert post(client, "convert", **body, dialect="freecell_pro") == answer
