"""The page at /."""

import json

import pytest
from playwright.sync_api import expect

from kingcell.formats.board import format_board
from kingcell.game.deals import deal
from kingcell.game.play import apply
from kingcell.game.rules import Rules
from tests.positions import FULL_CELLS, position
from tests.web.player import PHONE, SAVED_V1


@pytest.fixture
def home(visit, server):
    return lambda query="?deal=1", **options: visit(f"{server.url}/{query}", **options).wait()


def choose(player, **fields):
    player.button("Choose…").click()
    for name, value in fields.items():
        field = player.page.locator(f"[name={name}]")
        if name in ("deal", "board"):
            field.fill(value)
        else:
            field.select_option(value)
    player.press("Deal")


def shown_deal(player):
    return int(player.page.locator("#deal-name").inner_text().removeprefix("Deal "))


def test_a_first_visit_deals_and_new_game_keeps_the_rules(home):
    player = home("")
    assert player.state() == deal(shown_deal(player))
    choose(player, game="bath")
    first = shown_deal(player)
    player.press("New game")
    assert player.state(Rules("bath")) == deal(shown_deal(player), Rules("bath"))
    assert shown_deal(player) != first
    expect(player.page).to_have_title("Bath")


def test_a_reload_keeps_the_game_even_one_opened_by_a_link(home):
    player = home()
    player.type("6a6b72u")
    assert json.loads(player.wait().page.evaluate("localStorage['kingcell.game']")) == SAVED_V1
    player.page.reload()
    assert player.state() == apply(deal(1), "6a 6b", "safe").state


def test_a_reload_while_the_service_fails_keeps_the_game(home):
    player = home()
    player.click("8C")
    player.wait().page.route("**/v1/apply", lambda route: route.abort(), times=1)
    player.page.reload()
    player.press("Try again")
    assert player.state() == apply(deal(1), "72").state
    player.requests_may_fail = True


@pytest.mark.parametrize("stored", ["{not json", '{"version": 9}'])
def test_a_new_game_starts_whatever_is_stored(home, stored):
    player = home()
    player.page.evaluate("text => localStorage['kingcell.game'] = text", stored)
    player.page.reload()
    player.wait().press("New game")
    assert player.state() == deal(shown_deal(player))


def test_a_deal_number_as_people_type_it(home):
    player = home()
    choose(player, game="freecell", free_cells="3", source="number", deal=" #11,982 ")
    rules = Rules("freecell", free_cells=3)
    assert player.state(rules) == deal(11982, rules)
    assert Rules(**player.events("change")[-1]["state"]["rules"]) == rules


def test_the_daily_deal(home):
    player = home("?deal=1&free_cells=2")
    with player.page.expect_response("**/v1/deals/daily*") as exchange:
        player.press("Daily")
    daily = exchange.value.json()
    assert player.state() == deal(int(daily["deal"]))
    expect(player.page.locator("#deal-name")).to_have_text(f"Daily deal, {daily['date']}")


def test_a_bad_board_is_explained_and_can_be_put_right(home):
    player = home(**PHONE)
    text = format_board(position(FULL_CELLS))
    choose(player, source="board", board=text.replace("JH", "JX"))
    expect(player.page.get_by_role("alert")).to_contain_text("JX")
    assert player.state() == deal(1)
    player.page.locator("[name=board]").fill(text)
    player.press("Deal")
    assert player.state() == position(FULL_CELLS)
    expect(player.page.get_by_role("dialog")).to_be_hidden()
    player.requests_may_fail = True


def test_shared_links_open_the_start_and_the_position(home, visit):
    rules = Rules("freecell", take_back=True)
    permissions = ["clipboard-read", "clipboard-write"]
    player = home(
        "?deal=32000&numbering=pysol&game=freecell&take_back=true", permissions=permissions
    )
    player.type("1a")
    now = player.state(rules)
    player.press("Share")
    expect(player.page.get_by_label("This position as text")).to_have_value(format_board(now))
    position_link = player.page.get_by_label("Link to this position").input_value()
    player.button("Copy").first.click()
    expect(player.button("Copied")).to_be_visible()
    start_link = player.page.evaluate("navigator.clipboard.readText()")

    for link, state in ((start_link, deal(32000, rules, "pysol")), (position_link, now)):
        friend = visit(link)
        assert friend.state(rules) == state
        assert Rules(**friend.events("change")[0]["state"]["rules"]) == rules


def test_the_rules_are_the_games_and_autoplay_stays_off(home):
    player = home("?deal=1&game=freecell")
    player.press("Rules")
    expect(player.page.get_by_role("dialog")).to_contain_text("alternating colors")
    player.page.get_by_label("Send cards home when that is safe").uncheck()
    player.page.reload()
    player.wait().type("6a6b")
    assert player.state().foundations == (0, 0, 0, 0)


def test_everything_loads_under_a_path_prefix(visit_host, server):
    player = visit_host("")
    prefix = f"{player.page.url}games/kingcell/"
    requested = []
    player.page.on("request", lambda request: requested.append(request.url))
    player.page.route(
        f"{prefix}**",
        lambda route: route.fulfill(
            response=route.fetch(url=route.request.url.replace(prefix, f"{server.url}/"))
        ),
    )
    player.page.goto(f"{prefix}?deal=1")
    player.wait().click("8C")
    assert player.state() == apply(deal(1), "72").state
    docs = player.page.get_by_role("link", name="API")
    assert docs.evaluate("link => link.href") == f"{prefix}docs"
    assert [url for url in requested if not url.startswith(prefix)] == []


def test_the_page_fits_a_phone(home):
    player = home("?deal=8589934591&game=seahaven_towers", **PHONE)
    expect(player.page).to_have_title("Seahaven Towers")
    size = "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    assert player.page.evaluate(size) == [360, 640]
