import importlib
import itertools
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import jsonschema
import openapi_spec_validator
import pytest
import yaml
from click.testing import CliRunner

from kingcell.cli.openapi import openapi
from kingcell.game.messages import Params
from kingcell.game.rules import RULE_NAMES
from tests.api.calls import AMPLE, changed, post, state_of
from tests.positions import FULL_CELLS, NO_MOVES, UNSAFE_NINE
from tests.web import node

SPEC_FILE = Path(__file__).parents[2] / "openapi.yaml"
SPEC = yaml.safe_load(SPEC_FILE.read_text())
LOST, NINE = state_of(NO_MOVES), state_of(UNSAFE_NINE)
SINGLE_CARDS = state_of(FULL_CELLS, run_limit="single")
TOOLS = Path(sys.executable).parent

NO_CALLS_HOME = {"REDOCLY_TELEMETRY": "off", "REDOCLY_SUPPRESS_UPDATE_NOTICE": "true"}
TYPESCRIPT = Path(__file__).parent / "typescript"

SCHEMATHESIS_CONFIG = f"""
hooks = "{Path(__file__).parent / "schemathesis_checks.py"}"

[checks]
# With no cells, a winnable random deal may not be found in time, which is a documented 503.
not_a_server_error.expected-statuses = ["2xx", "3xx", "4xx", "503"]
"""


def run(tool, *arguments, cwd):
    folders = [TOOLS, cwd / "node_modules/.bin", *os.get_exec_path()]
    environment = os.environ | NO_CALLS_HOME | {"PATH": os.pathsep.join(map(str, folders))}
    result = subprocess.run(
        [tool, *arguments], cwd=cwd, env=environment, capture_output=True, text=True
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def check_answer(path, response):
    """Stricter than the spec, which leaves answers open: every field must be documented."""
    [operation] = SPEC["paths"][path].values()
    answer = operation["responses"][str(response.status_code)]
    if "$ref" in answer:
        answer = SPEC["components"]["responses"][answer["$ref"].rpartition("/")[2]]
    schemas = SPEC["components"]["schemas"]
    closed = {name: {"unevaluatedProperties": False} | schema for name, schema in schemas.items()}
    schema = answer["content"][response.mimetype]["schema"] | {"components": {"schemas": closed}}
    jsonschema.validate(response.json if response.is_json else response.text, schema)


def test_the_spec_is_valid():
    openapi_spec_validator.validate(SPEC, cls=openapi_spec_validator.OpenAPIV31SpecValidator)


def test_the_committed_spec_is_the_generated_and_the_served_one(client):
    generated = CliRunner().invoke(openapi).output
    assert SPEC_FILE.read_text() == generated, "Run: kingcell openapi > openapi.yaml"
    assert client.get("/openapi.yaml").text == generated


@pytest.mark.parametrize("path", [path for path in SPEC["paths"] if path != "/metrics"])
def test_every_example_works_and_its_answer_is_as_documented(client, path):
    [(method, operation)] = SPEC["paths"][path].items()
    assert operation["summary"]
    assert operation["description"]
    if method == "post":
        examples = operation["requestBody"]["content"]["application/json"]["examples"]
        responses = [client.post(path, json=example["value"]) for example in examples.values()]
    else:
        examples = {
            p["name"]: p["example"] for p in operation.get("parameters", ()) if "example" in p
        }
        examples |= {"lang": "es"}
        query = {name: value for name, value in examples.items() if f"{{{name}}}" not in path}
        responses = [client.get(path.format(**examples), query_string=query)]
    assert {response.status_code for response in responses} == {200}
    for response in responses:
        check_answer(path, response)


@pytest.mark.parametrize(
    ("route", "body", "status", "rare_part"),
    [
        ("validate", {"state": SINGLE_CARDS, "move": "12"}, 200, '"max_run":1'),
        ("apply", {"deal": 1, "moves": ["1a", "1a"]}, 422, '"code":"cell_occupied"'),
        ("apply", {"deal": 0, "moves": []}, 422, '"pointer":"/deal"'),
        ("moves", {"deal": 1, "rules": {"column_count": 5}}, 200, '"column_count":5'),
        ("solve", {"state": LOST}, 200, '"lower_bound":null'),
        ("solve", {"deal": 1, "max_positions": 1}, 200, '"stopped_by":"positions"'),
        ("rate", {"state": LOST}, 200, '"level":null'),
        ("hint", {"state": LOST}, 200, '"move":null'),
        ("analyze", {"state": NINE}, 200, '"moves_to_win":null'),
        ("analyze", {"state": NINE, "goal": "shortest"}, 200, '"lower_bound":null'),
        ("review", {"state": NINE, "moves": ["2h"]}, 200, '"losing_move":{'),
        ("review", {"state": NINE, "moves": ["2h"], "goal": "shortest"}, 200, '"cost":null'),
        ("review", {"state": LOST, "moves": [], "goal": "shortest"}, 200, '"par":null'),
    ],
)
def test_rarer_answers_are_as_documented(client, route, body, status, rare_part):
    limit = {} if route in ("moves", "validate", "apply") else AMPLE
    response = client.post(f"/v1/{route}", json=body | limit)
    assert (response.status_code, rare_part in response.text) == (status, True), response.text
    check_answer(f"/v1/{route}", response)


def test_every_param_of_a_message_is_written():
    assert SPEC["components"]["schemas"]["Params"]["properties"].keys() == Params.__optional_keys__


def choices_of(fields):
    """Every object that gives, omits or sends null for each of these fields."""
    options = [[(), ((key, None),), ((key, value),)] for key, value in fields.items()]
    return [dict(itertools.chain(*chosen)) for chosen in itertools.product(*options)]


def disagreements(client, route, bodies):
    """The bodies that only one of the spec and the service accepts."""
    content = SPEC["paths"][route]["post"]["requestBody"]["content"]["application/json"]
    spec = jsonschema.Draft202012Validator(content["schema"] | {"components": SPEC["components"]})
    verdicts = [(body, client.post(route, json=body).status_code == 200) for body in bodies]
    assert {accepted for _, accepted in verdicts} == {True, False}
    return [body for body, accepted in verdicts if spec.is_valid(body) != accepted]


def test_the_spec_and_the_service_agree_on_how_a_position_is_named(client):
    forms = post(client, "convert", deal=1) | {"deal": 1, "rules": {}, "numbering": "pysol"}
    state = forms["state"]
    odd_states = [state | {"turn": 1}, state | {"rules": state["rules"] | {"game": "spider"}}]
    bodies = choices_of(forms) + [{"state": odd} for odd in odd_states]
    assert disagreements(client, "/v1/moves", bodies) == []


def test_the_spec_and_the_service_agree_on_the_shape_of_a_state(client):
    state = post(client, "convert", deal=1)["state"]
    odd_values = [None, True, 0.0, 0.5, -1, 14, "", [], {}, [None] * 53]
    places = [(key,) for key in [*state, "extra"]]
    places += [("foundations", key) for key in "CX"]
    places += [("rules", key) for key in (*RULE_NAMES, "extra")]
    bodies = [{"state": changed(state, place, odd)} for place in places for odd in odd_values]
    # No schema can say that these lack cards, or have four cells too many.
    assert disagreements(client, "/v1/moves", bodies) == [
        {"state": state | {"columns": []}},
        {"state": changed(state, ("rules", "free_cells"), 0)},
    ]


def test_the_spec_and_the_service_agree_on_what_a_move_is(client):
    cell = {"pile": "cell", "index": 0}
    piles = [
        {"pile": kind} | rest
        for kind in ("column", "cell", "foundation")
        for rest in choices_of({"index": 0, "suit": "S"})
    ]
    moves = [
        *choices_of({"from": cell, "to": cell, "cards": ["AS"], "card": "AS"}),
        *({"from": pile, "to": cell} for pile in piles),
        *({"card": "AS", "to": pile} for pile in piles),
        {"cards": [], "to": cell},
        post(client, "moves", deal=1)["moves"][0] | {"speed": 2},
    ]
    assert disagreements(client, "/v1/validate", [{"deal": 1, "move": m} for m in moves]) == []


def test_schemathesis_finds_nothing(server, tmp_path):
    (tmp_path / "schemathesis.toml").write_text(SCHEMATHESIS_CONFIG)
    options = ["--checks=all", "--max-examples=15", "--seed=1", "--generation-database=none"]
    # schemathesis_checks.py stands in for the first, and a search may take all of its time limit.
    options += [
        "--exclude-path=/metrics",  # this server has no token for it
        "--exclude-checks=positive_data_acceptance",
        "--request-timeout=60",
        "--max-response-time=60",
    ]
    output = run("schemathesis", "run", SPEC_FILE, f"--url={server.url}", *options, cwd=tmp_path)
    assert f"Tested: {len(SPEC['paths']) - 1}" in output


def test_a_generated_python_client_plays_a_game(server, tmp_path, monkeypatch):
    run("openapi-python-client", "generate", "--path", SPEC_FILE, "--meta=none", cwd=tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    package = importlib.import_module("king_cell_client")
    models = importlib.import_module("king_cell_client.models")

    with package.Client(server.url, httpx_args={"trust_env": False}) as client:

        def call(operation, *path, **arguments):
            module = importlib.import_module(f"king_cell_client.api.{operation}")
            return module.sync(*path, client=client, **arguments)

        position = call("deals.get_deal", 2, game=models.GameId.FREECELL)
        refused = call("play.apply_moves", body=models.ApplyRequest(deal=1, moves=["1h"]))
        assert refused.reason.code == "wrong_rank"
        plan, record = [], []
        while position.status == models.Status.PLAYING:
            state = position.state
            hint = call("search.hint", body=models.HintRequest(state=state, plan=plan, **AMPLE))
            plan = hint.plan
            position = call(
                "play.apply_moves", body=models.ApplyRequest(state=state, moves=[hint.move])
            )
            record += position.applied
        rules = models.RulesInput(game=models.GameId.FREECELL)
        review = call("search.review", body=models.ReviewRequest(deal=2, rules=rules, moves=record))
    assert position.status == review.status == models.Status.WON


@pytest.fixture(scope="module")
def node_project(tmp_path_factory):
    folder = node.node_project(tmp_path_factory.mktemp("typescript"))
    shutil.copytree(TYPESCRIPT, folder, dirs_exist_ok=True)
    return folder


@pytest.mark.slow
def test_the_spec_passes_redoclys_recommended_lint(node_project):
    options = ["--extends=recommended", "--format=json"]
    report = json.loads(run("redocly", "lint", SPEC_FILE, *options, cwd=node_project))
    # A warning, and not the spec's to mend.
    assert {problem["ruleId"] for problem in report["problems"]} <= {"info-license"}


@pytest.mark.slow
def test_a_strict_typescript_client_plays_a_game(server, node_project):
    run("openapi-typescript", SPEC_FILE, "--output", "kingcell.d.ts", cwd=node_project)
    run("tsc", cwd=node_project)
    script = (
        f"import('./client.js').then((client) => client.play('{server.url}')).then(console.log)"
    )
    assert run("node", "--eval", script, cwd=node_project) == "won\n"
