"""Keys, the metrics token, origins, and who a caller is."""

from unittest import mock

import pytest
from flask import Flask
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from kingcell.api import Settings, create_app
from kingcell.api.slots import NoRoomError, SearchSlots
from tests.api.calls import problem

ORIGINS = {"https://a.example"}


def client_with(**settings):
    return create_app(Settings(**settings), lambda: b"# No metrics.\n").test_client()


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


@pytest.fixture(scope="module")
def private():
    return client_with(api_keys={"First=1", "second"}, metrics_token="scraper")


@pytest.mark.parametrize(
    "sent", [None, "", "Bearer", "Bearer first=1", "Bearer é", "Basic second", "Bearer scraper"]
)
@pytest.mark.parametrize("url", ["/v1/deals/1", "/v1/nowhere", "/v1/hint", "/%761/games"])
def test_without_a_valid_key_the_api_is_closed(private, url, sent):
    response = private.get(url, headers={} if sent is None else {"Authorization": sent})
    problem(response, 401, "unauthorized")
    assert response.headers["WWW-Authenticate"] == "Bearer"


@pytest.mark.parametrize("sent", ["Bearer First=1", "bearer  second"])
def test_any_key_opens_it_and_the_answer_is_not_for_shared_caches(private, sent):
    response = private.get("/v1/deals/1", headers={"Authorization": sent})
    assert response.headers["Cache-Control"] == "private, max-age=31536000"
    assert private.get("/v1/deals/1", headers={"If-None-Match": "*"}).status_code == 401


def test_pages_health_and_preflights_need_no_key(private):
    for url in ("/", "/docs", "/openapi.yaml", "/healthz", "/embed/kingcell-board.js"):
        with private.get(url) as response:
            assert response.status_code == 200
    asked = {"Origin": "https://a.example", "Access-Control-Request-Method": "POST"}
    preflight = private.options("/v1/hint", headers=asked)
    assert preflight.status_code == 204
    assert "Authorization" in preflight.access_control_allow_headers


def test_a_mounted_app_wants_its_key_too():
    site = Flask("site")
    mounts = {"/game": create_app(Settings(api_keys={"key"}))}
    site.wsgi_app = DispatcherMiddleware(site.wsgi_app, mounts)
    problem(site.test_client().get("/game/v1/games"), 401, "unauthorized")
    assert site.test_client().get("/game/v1/games", headers=bearer("key")).status_code == 200


def test_metrics_answer_only_to_their_token(private):
    assert private.get("/metrics", headers=bearer("scraper")).text == "# No metrics.\n"
    for headers in ({}, bearer("second")):
        problem(private.get("/metrics", headers=headers), 401, "unauthorized")
    for unset in (None, ""):
        response = client_with(metrics_token=unset).get("/metrics", headers=bearer(""))
        problem(response, 404, "not_found")


def test_settings_never_show_a_secret():
    assert "hush" not in repr(Settings(api_keys={"hush"}, metrics_token="hush"))
    for keys, error in [({"hush hush"}, ValueError), ({""}, ValueError), ("hush", TypeError)]:
        with pytest.raises(error, match="api_keys") as caught:
            Settings(api_keys=keys)
        assert "hush" not in str(caught.value)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "https://b.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "https://localhost:81"}, 403),
        ({"Origin": "https://b.example", "Sec-Fetch-Site": "same-site"}, 403),
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"}, 403),  # an img's src
        ({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}, 503),
        ({}, 503),
        ({"Origin": "https://a.example", "Sec-Fetch-Site": "cross-site"}, 503),
        ({"Origin": "http://localhost"}, 503),
        ({"Origin": "https://localhost"}, 503),  # behind a proxy that ends TLS
        ({"Origin": "https://own.example", "Sec-Fetch-Site": "same-origin"}, 503),  # and Host too
    ],
    ids=str,
)
def test_another_origin_is_refused_before_any_work(headers, status):
    """Here a request that gets as far as its search is 503."""
    client = client_with(allowed_origins=ORIGINS)
    with mock.patch.object(SearchSlots, "taken", side_effect=NoRoomError):
        responses = [
            client.post("/v1/solve", data='{"deal":1}', content_type="text/plain", headers=headers),
            client.get("/v1/deals/random?winnable=true", headers=headers),
        ]
    for response in responses:
        assert response.json["code"] == {403: "origin_not_allowed", 503: "busy"}[status]
        assert (response.status_code, response.headers["Vary"]) == (status, "Origin")


def test_another_origin_gets_no_preflight_but_may_show_a_picture():
    client = client_with(allowed_origins=ORIGINS)
    asked = {"Origin": "https://b.example", "Access-Control-Request-Method": "POST"}
    assert client.options("/v1/hint", headers=asked).status_code == 403
    code = client.post("/v1/convert", json={"deal": 1}).json["code"]
    as_image = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "no-cors"}
    assert client.get(f"/v1/positions/{code}.svg", headers=as_image).status_code == 200


def caller_of(client, peer="192.0.2.1", headers=None):
    with mock.patch.object(SearchSlots, "taken", side_effect=NoRoomError) as taken:
        client.post(
            "/v1/solve", json={"deal": 1}, headers=headers, environ_base={"REMOTE_ADDR": peer}
        )
    return taken.call_args.args[0].caller


@pytest.mark.parametrize(
    ("proxies", "forwarded", "caller"),
    [
        (0, "198.51.100.1", "192.0.2.1"),
        (1, "203.0.113.9, 198.51.100.1", "198.51.100.1"),
        (2, "203.0.113.9, 198.51.100.1", "203.0.113.9"),
        (2, "198.51.100.1", "192.0.2.1"),
        (1, "198.51.100.1:50123", "198.51.100.1"),
        (1, "::ffff:198.51.100.1", "198.51.100.1"),
        (1, "2001:DB8:0:1:a:b:c:d", "2001:db8:0:1::/64"),
        (1, "[2001:db8:0:1::2]:50123", "2001:db8:0:1::/64"),
        (1, "[unknown", "[unknown"),
    ],
)
def test_a_caller_is_the_address_that_trusted_proxies_give(proxies, forwarded, caller):
    client = client_with(trusted_proxies=proxies)
    assert caller_of(client, headers={"X-Forwarded-For": forwarded}) == caller


def test_a_caller_is_its_key_only_if_that_let_it_in(private):
    callers = [
        caller_of(private, peer, bearer(key))
        for peer, key in [("192.0.2.1", "second"), ("::2", "second"), ("192.0.2.1", "First=1")]
    ]
    assert callers[0] == callers[1] != callers[2]
    assert caller_of(client_with(), headers=bearer("made-up")) == "192.0.2.1"
