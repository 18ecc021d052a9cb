from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.api.calls import AMPLE, as_json, defects, post, problem, state_of
from tests.positions import (
    ALL_RULES,
    FINISHABLE,
    FULL_CELLS,
    NO_MOVES,
    SHUTTLE,
    UNSAFE_NINE,
    UNSAFE_SEVEN,
    random_state,
)

states = st.builds(random_state, st.randoms(use_true_random=True), st.sampled_from(ALL_RULES))
RUN_ONTO_QUEEN = {
    "notation": "12",
    "from": {"pile": "column", "index": 0},
    "to": {"pile": "column", "index": 1},
    "cards": ["JH", "TH"],
}


def test_the_run_limit_decides_a_move_with_full_cells(client):
    linear, stepwise = state_of(FULL_CELLS), state_of(FULL_CELLS, run_limit="stepwise")
    assert len(post(client, "moves", state=linear)["moves"]) == 3
    assert len(post(client, "moves", state=stepwise)["moves"]) == 1
    allowed = post(client, "validate", state=linear, move="12")
    assert allowed == {"legal": True, "move": RUN_ONTO_QUEEN, "reason": None}
    refused = post(client, "validate", state=stepwise, move="12")
    assert (refused["legal"], refused["move"]) == (False, None)
    assert (refused["reason"]["code"], refused["reason"]["max_run"]) == ("run_too_long", 1)
    assert post(client, "validate", state=linear, move="15")["reason"] == {
        "code": "king_required",
        "message": "Only a King can fill an empty column.",
        "params": {},
    }


@pytest.mark.parametrize(
    ("text", "status", "count"), [(NO_MOVES, "stuck", 0), (SHUTTLE, "stuck", 3)]
)
def test_status_needs_no_search(client, text, status, count):
    answer = post(client, "moves", state=state_of(text))
    assert (answer["status"], len(answer["moves"]), answer["can_finish"]) == (status, count, False)


@pytest.mark.parametrize(
    ("state", "card"),
    [
        (state_of(UNSAFE_NINE), "9H"),
        (state_of(UNSAFE_SEVEN, game="freecell", free_cells=0, take_back=True), "7H"),
    ],
)
def test_safe_autoplay_keeps_a_card_that_is_needed(client, state, card):
    assert post(client, "validate", state=state, move={"card": card, "to": {"pile": "foundation"}})[
        "legal"
    ]
    applied = post(client, "apply", state=state, moves=[], autoplay="safe")["applied"]
    assert [card] not in [move["cards"] for move in applied]


@pytest.mark.parametrize(
    ("text", "fields", "verdict"),
    [
        (UNSAFE_NINE, {"moves": []}, "winnable"),
        (UNSAFE_NINE, {"moves": ["2h"]}, "unwinnable"),
        (UNSAFE_NINE, {"moves": [], "max_positions": 1}, "unknown"),
        (FINISHABLE, {"moves": [], "autoplay": "safe"}, "winnable"),
    ],
)
def test_check_adds_the_verdict_of_the_new_position(client, text, fields, verdict):
    body = {"state": state_of(text)} | fields | AMPLE
    unchecked = post(client, "apply", **body)
    assert "verdict" not in unchecked
    assert post(client, "apply", **body, check=True) == unchecked | {"verdict": verdict}


def test_safe_autoplay_finishes(client):
    state = state_of(FINISHABLE)
    assert post(client, "moves", state=state)["can_finish"]
    answer = post(client, "apply", state=state, moves=[], autoplay="safe")
    assert (answer["status"], answer["moves"], answer["can_finish"]) == ("won", [], False)
    assert [move["auto"] for move in answer["applied"]] == [True] * 8


@pytest.mark.parametrize(
    ("game", "counts"),
    [
        ("kingcell", [35, 1081, 28192]),
        ("freecell", [32, 888, 19812]),
        ("bakers_game", [34, 986, 22844]),
    ],
)
def test_move_sequences_from_deal_1(client, game, counts):
    level = [client.get(f"/v1/deals/1?game={game}").json]
    found = [len(level[0]["moves"])]
    for _ in counts[1:]:
        level = [
            post(client, "apply", state=position["state"], moves=[move["notation"]])
            for position in level
            for move in position["moves"]
        ]
        found.append(sum(len(position["moves"]) for position in level))
    assert found == counts


@settings(max_examples=25)
@given(states)
def test_a_move_validates_exactly_when_it_is_listed(client, state):
    body = as_json(state)
    listed = post(client, "moves", state=body)["moves"]
    targets = [{"pile": "foundation"}, *({"pile": "cell", "index": index} for index in range(4))]
    targets += [{"pile": "column", "index": index} for index in range(len(state.columns))]
    # The card under the deepest one that moves stands for all that are buried.
    moving = {card for move in listed for card in move["cards"]}
    grabbed = [card for card in state.cells if card]
    for column in state.columns:
        grabbed += column[-1 - len(moving.intersection(column)) :]
    homes = zip("CDHS", state.foundations, strict=True)
    grabbed += ["A23456789TJQK"[height - 1] + suit for suit, height in homes if height]
    grabbed += moving.difference(grabbed)
    answers = [
        post(client, "validate", state=body, move={"card": card, "to": target})
        for card in grabbed
        for target in targets
    ]
    legal = [answer["move"] for answer in answers if answer["legal"]]
    assert sorted(legal, key=str) == sorted(listed, key=str)


@settings(max_examples=25)
@given(states)
def test_a_listed_move_can_be_sent_back_whole_or_as_notation(client, state):
    body = as_json(state)
    for move in post(client, "moves", state=body)["moves"]:
        assert post(client, "validate", state=body, move=move)["move"] == move
        assert post(client, "validate", state=body, move=move["notation"])["move"] == move


def test_a_stale_click_moves_nothing(client):
    stale = {"from": {"pile": "column", "index": 0}, "card": "9C", "to": {"pile": "cell"}}
    assert post(client, "validate", deal=1, move=stale)["reason"]["code"] == "card_not_there"


def test_a_record_replays_with_no_autoplay(client):
    played = post(client, "apply", deal=1, moves=["6a", "6b"], autoplay="safe")
    assert [move["auto"] for move in played["applied"]] == [False, False, True, True, True]
    assert post(client, "apply", deal=1, moves=played["applied"])["state"] == played["state"]


@pytest.mark.parametrize("route", ["apply", "review"])
def test_an_illegal_move_in_a_list_is_pointed_at(client, route):
    response = client.post(f"/v1/{route}", json={"deal": 1, "moves": ["1a", "2b", "3a"]})
    body = problem(response, 422, "illegal_move")
    assert (body["index"], body["reason"]["code"]) == (2, "cell_occupied")


def test_apply_takes_the_most_moves_allowed(client):
    moves = ["1a", *["ab", "ba"] * 2500]
    assert len(post(client, "apply", deal=1, moves=moves[:5000])["applied"]) == 5000
    response = client.post("/v1/apply", json={"deal": 1, "moves": moves})
    assert defects(response) == [("/moves", "too_long")]


@settings(max_examples=30)
@given(states)
def test_every_form_names_the_same_position(client, state):
    body = as_json(state)
    forms = post(client, "convert", state=body)
    expected = post(client, "moves", state=body)
    assert forms["state"] == expected["state"] == body
    assert post(client, "moves", code=forms["code"]) == expected
    assert post(client, "moves", board=forms["board"], rules=body["rules"]) == expected
    assert client.get(f"/v1/positions/{forms['code']}").json == expected


def test_a_code_has_a_picture(client):
    response = client.get(f"/v1/positions/{post(client, 'convert', deal=1)['code']}.svg")
    assert response.mimetype == "image/svg+xml"
    assert ElementTree.fromstring(response.text).tag == "{http://www.w3.org/2000/svg}svg"


@pytest.mark.parametrize("suffix", ["", ".svg"])
def test_a_mistyped_code_is_refused(client, suffix):
    code = post(client, "convert", deal=1)["code"]
    assert defects(client.get(f"/v1/positions/{code[:-1]}{suffix}")) == [("/code", "invalid_code")]
