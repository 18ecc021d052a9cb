"""What is the same on every route: CORS, caching, request ids, errors, and the static files."""

import re
from importlib.metadata import version

import pytest

from kingcell import solver
from kingcell.formats.code import format_code
from kingcell.game.deals import deal
from tests.api.calls import new_client, problem

CODE = format_code(deal(1))


def test_health(client):
    build = "compiled" if solver.COMPILED else "interpreted"
    expected = {"status": "ok", "version": version("kingcell"), "solver": build}
    assert client.get("/healthz").json == client.get("/healthz?t=1").json == expected


@pytest.mark.parametrize(
    "url",
    [
        "/nowhere",
        "/v1/moves/",
        "/v1//games",
        "/embed/none.js",
        "/embed/../__init__.py",
        "/docs/%00",
        "/page/main.js/x",
        "/page/.",
        "/page/" + "x" * 300,
    ],
)
def test_an_unknown_path_is_a_problem(client, url):
    problem(client.get(url), 404, "not_found")


def test_a_wrong_method_is_told_the_right_one(client):
    response = client.get("/v1/moves")
    problem(response, 405, "method_not_allowed")
    assert response.headers["Allow"] == "OPTIONS, POST"


def test_a_fault_is_logged_and_not_shown(client, monkeypatch, caplog):
    monkeypatch.setattr(solver, "solve", lambda *_: {}["a secret"])
    response = client.post("/v1/solve", json={"deal": 1})
    problem(response, 500, "internal_error")
    assert "a secret" not in response.text
    assert "a secret" in caplog.text
    assert caplog.records[0].request_id == response.headers["X-Request-ID"]


@pytest.mark.parametrize("url", ["/v1/moves", "/nowhere"])
def test_a_preflight_is_granted(client, url):
    asked = {"Origin": "https://a.example", "Access-Control-Request-Method": "POST"}
    response = client.options(url, headers=asked)
    assert (response.status_code, response.access_control_allow_origin) == (204, "*")
    assert "POST" in response.access_control_allow_methods
    assert "Content-Type" in response.access_control_allow_headers
    assert "Retry-After" in response.access_control_expose_headers


@pytest.mark.parametrize(
    ("origin", "granted"), [("https://a.example", True), ("https://a.example.org", False)]
)
def test_origins_can_be_restricted(origin, granted):
    client = new_client(allowed_origins=frozenset(["https://a.example"]))
    response = client.get("/v1/games", headers={"Origin": origin})
    assert response.access_control_allow_origin == (origin if granted else None)
    assert response.headers["Vary"] == "Origin"


@pytest.mark.parametrize(
    ("allowed", "origin", "granted"),
    [
        ("https://a.example:443", "https://a.example", True),
        ("HTTP://A.example:80/", "http://a.example", True),
        ("https://[::1]:443", "https://[::1]", True),
        ("http://a.example:443", "http://a.example:443", True),
        ("http://a.example:443", "http://a.example", False),
        ("https://a.example:8443", "https://a.example", False),
    ],
)
def test_an_allowed_origin_is_compared_as_a_browser_sends_it(allowed, origin, granted):
    response = new_client(allowed_origins={allowed}).get("/healthz", headers={"Origin": origin})
    assert response.access_control_allow_origin == (origin if granted else None)


def test_a_picture_ignores_its_query(client):
    url = f"/v1/positions/{CODE}.svg"
    assert client.get(f"{url}?v=2&v=3&code=x").data == client.get(url).data


@pytest.mark.parametrize(
    "url",
    [
        "deals/1",
        "deals/daily?date=2030-01-31",
        f"positions/{CODE}",
        f"positions/{CODE}.svg",
    ],
)
def test_an_answer_that_never_changes_can_be_cached(client, url):
    first = client.get(f"/v1/{url}")
    assert first.cache_control.public
    assert first.cache_control.max_age >= 86400
    for tag in (first.headers["ETag"], f"W/{first.headers['ETag']}"):  # gzip in a proxy weakens it
        again = client.get(f"/v1/{url}", headers={"If-None-Match": tag})
        assert (again.status_code, again.data, again.access_control_allow_origin) == (304, b"", "*")
    assert client.get(f"/v1/{url}", headers={"If-None-Match": '"old"'}).data == first.data


@pytest.mark.parametrize(
    ("url", "released_etag"),
    [
        ("deals/1", "808756e633641bea90ba1c13db2bc0a1ab9ff240"),
        (
            "deals/1?game=bakers_game&free_cells=8&empty_column=king",
            "5d4bd43e2aab7a3a10b184dc9e4e4f665000d6c5",
        ),
        ("deals/daily?date=2030-01-31", "3aaf5fdd2bcaa71b3467138a8a4715bc0a1b3ccb"),
        ("deals/daily?date=2030-01-31&difficulty=easy", "ed012c9fabef07a410168453e274643bc7f7a528"),
        (f"positions/{CODE}", "78be060c2e9bd5e32af4c9fc2ba253895f659fd9"),
    ],
)
def test_an_answer_that_caches_keep_for_a_year_is_still_as_released(client, url, released_etag):
    """A client can't rely on a new field here. Give it only to a new URL or parameter."""
    assert client.get(f"/v1/{url}").get_etag() == (released_etag, False)


@pytest.mark.parametrize(("sent", "kept"), [("edge-42", True), ('"><b>', False), ("x" * 65, False)])
def test_a_request_id_is_kept_if_it_is_plain(client, sent, kept):
    got = client.get("/healthz", headers={"X-Request-ID": sent}).headers["X-Request-ID"]
    assert got == sent if kept else re.fullmatch("[0-9a-f]{16}", got)


@pytest.mark.parametrize(
    ("url", "media_type"),
    [
        ("/", "text/html"),
        ("/?deal=1", "text/html"),
        ("/embed/kingcell-board.js", "text/javascript"),
        ("/docs", "text/html"),
        ("/docs/swagger-ui.css", "text/css"),
        ("/openapi.yaml", "application/yaml"),
        ("/v1/games", "application/json"),
    ],
)
def test_files_are_served_to_any_origin_and_revalidated(client, url, media_type):
    with client.get(url) as response:
        assert (response.status_code, response.mimetype) == (200, media_type)
        assert response.access_control_allow_origin == "*"
        assert not response.cache_control.max_age
    with client.get(url, headers={"If-None-Match": response.headers["ETag"]}) as again:
        assert again.status_code == 304


@pytest.mark.parametrize(
    "headers",
    [
        {"Range": "bytes=99999999-"},
        {"If-Match": '"old"'},
        {"If-Modified-Since": "Mon, 1 Jan 99999999999999 0:0"},
    ],
)
def test_other_conditions_on_a_file_are_ignored(client, headers):
    with client.get("/embed/kingcell.js", headers=headers) as response:
        assert response.status_code == 200
