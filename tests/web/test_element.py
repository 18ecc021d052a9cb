"""What a host page sees: attributes, methods and events."""

import pytest
from playwright.sync_api import expect

from kingcell.formats.code import format_code
from kingcell.game.deals import deal
from kingcell.game.play import apply
from kingcell.game.rules import Rules
from tests.positions import FINISHABLE, UNSAFE_NINE, position
from tests.servers import running_server
from tests.web.player import SAVED_V1, after, coded


def test_attributes_choose_the_deal_and_rules(embed):
    player = embed()
    for attributes, state in (
        ('deal=" 32000 " numbering="pysol"', deal(32000, numbering="pysol")),
        ('deal="7" game="bath" take-back', deal(7, Rules("bath", take_back=True))),
        (
            'deal="7" game="freecell" run-limit="single" take-back="false" free-cells="0"',
            deal(7, Rules("freecell", "single", free_cells=0)),
        ),
        (
            'deal="ms7" build="suit" empty-column="any" column-count="5" run-limit="unlimited"',
            deal(7, Rules(run_limit="unlimited", build="suit", empty_column="any", column_count=5)),
        ),
    ):
        assert player.replace(attributes).state(state.rules) == state
        [change] = player.events("change")
        assert Rules(**change["state"]["rules"]) == state.rules
    for attributes in ("", 'deal="Random"', 'deal="daily" numbering="pysol"'):
        assert player.replace(attributes).state() == deal(int(player.saved()["deal"]))
    assert player.replace('date="2026-12-01"').saved()["date"] == "2026-12-01"
    assert player.set("deal", "7").state() == deal(7)


def test_changing_attributes_starts_one_game_and_moving_the_element_none(embed):
    player = embed()
    player.board.evaluate(
        "board => { board.setAttribute('deal', '2'); board.setAttribute('game', 'bath'); }"
    )
    player.wait().board.evaluate("board => document.body.prepend(board)")
    assert player.state(Rules("bath")) == deal(2, Rules("bath"))
    assert len(player.events("change")) == 2


def test_a_bad_attribute_is_explained_as_text(embed):
    player = embed('deal="1" game="<b>TH</b>"')
    expect(player.message).to_contain_text("'<b>TH</b>' is not")
    [error] = player.events("error")
    assert (error["code"], error["retryable"]) == ("invalid_request", False)
    player.requests_may_fail = True


def test_the_api_may_be_elsewhere(embed):
    with running_server() as other:
        player = embed(f'deal="1" api="{other.url}/"')
        with player.page.expect_request(f"{other.url}/v1/solve"):
            player.press("Can I win?")
        expect(player.message).to_contain_text("Yes")


def test_games_are_saved_as_version_1(embed):
    player = embed()
    player.type("6a6b72u")
    used = {"hints": 0, "checks": 0, "undos": 1, "solution_steps": 0}
    saved = player.saved()
    assert saved == player.events("save")[-1]
    assert saved.pop("time_ms") > 0
    assert saved == SAVED_V1 | {"used": used}


def test_a_version_1_game_is_restored_with_its_undo_and_redo(embed):
    player = embed('deal="2"')
    assert player.board.evaluate("(board, saved) => board.restore(saved)", SAVED_V1)
    assert player.state() == apply(deal(1), "6a 6b", "safe").state
    player.press("Redo")
    assert player.state() == apply(deal(1), "6a 6b 72", "safe").state
    player.type("uu")
    assert player.state() == apply(deal(1), "6a").state


def test_a_damaged_save_leaves_the_game_alone(embed):
    player = embed('deal="2"')
    for damage in ({"version": 2}, {"played": 9}, {"turns": [["11"], []]}):
        assert not player.restore(SAVED_V1 | damage)
        assert player.state() == deal(2)
    assert [error["code"] for error in player.events("error")] == ["invalid_saved_game"] * 3


@pytest.mark.parametrize(("motion", "animated"), [("no-preference", True), ("reduce", False)])
def test_moves_are_animated_unless_motion_is_reduced(embed, motion, animated):
    player = embed(reduced_motion=motion)
    player.board.evaluate("""board => board.addEventListener("kingcell-move", () => {
        window.flying = board.shadowRoot.querySelector('[data-card="8C"]').getAnimations().length;
    })""")
    player.type("72")
    assert bool(player.wait().page.evaluate("flying")) == animated


@pytest.mark.parametrize("kind", ["daily", "winnable"])
def test_a_deal_is_of_the_level_asked_for_and_so_is_the_next(embed, kind):
    player = embed(f'deal="{kind}" difficulty="hard"')
    saved = player.saved()
    assert (saved["difficulty"], saved["rating"]["level"]) == ("hard", "hard")

    code = format_code(position(FINISHABLE))
    player.board.evaluate("(board, code) => board.start({ code })", code)
    near_the_end = saved | {"start": player.saved()["start"]}
    assert player.board.evaluate("(board, saved) => board.restore(saved)", near_the_end)
    player.press("Finish")
    [win] = player.events("win")
    assert (win["deal"], win["date"]) == (saved["deal"], saved.get("date"))
    player.press("New deal")
    assert player.saved()["rating"]["level"] == "hard"
    assert player.state() == deal(int(player.saved()["deal"]))


def test_start_with_no_argument_deals_what_the_attributes_say(embed):
    player = embed()
    player.click("8C")
    assert player.wait().board.evaluate("board => board.start()")
    assert player.state() == deal(1)


def test_a_choice_that_names_no_game_is_an_error(embed):
    player = embed()
    for choice in (5, "daily", {"dael": 5}):
        assert not player.board.evaluate("(board, choice) => board.start(choice)", choice)
    assert [error["code"] for error in player.events("error")] == ["invalid_request"] * 3
    assert player.state() == deal(1)
    player.requests_may_fail = True


def test_a_load_can_be_cancelled(embed):
    player = embed()
    player.hold_requests("deals/*")
    assert not player.board.evaluate("""board => {
        const loading = new AbortController();
        setTimeout(() => loading.abort());
        return board.start({ deal: 2 }, { signal: loading.signal });
    }""")
    player.click("8C")
    assert player.state() == after("72")
    assert player.events("error") == []


def test_a_damaged_code_offers_a_way_on_that_the_host_can_take_over(embed):
    player = embed('code="1KL04"')
    expect(player.message).to_contain_text("damaged or cut short")
    player.board.evaluate("""board => board.addEventListener("kingcell-deal", event => {
        event.preventDefault();
        board.start({ deal: 2 });
    })""")
    player.press("New deal")
    assert player.state() == deal(2)
    assert len(player.events("change")) == 1
    player.requests_may_fail = True


def test_a_win_is_reported_once_with_the_help_that_was_used(embed):
    player = embed(coded(UNSAFE_NINE) + ' tools="undo restart hint check solution"')
    for button in ("Hint", "Hint", "Can I win?", "Solution", "Next", "Back", "Close"):
        player.press(button)
    used = {"hints": 1, "checks": 1, "undos": 1, "solution_steps": 2}
    assert player.events("save")[-1]["used"] == used

    first, rest, last = "12 ", "b1 31 32 2h 2h ah 4a 4h 1h 1h c1 51 ", "51"
    player.play(first + rest + last)
    assert [win["used"] for win in player.wait().events("win")] == [used]

    player.type(f"uru{last}")
    assert player.state().won
    assert player.board.evaluate("board => board.restore(board.save())")
    player.type(f"u{last}")
    assert player.state().won
    assert len(player.events("win")) == 1

    player.press("Restart")
    player.play(first)
    assert player.wait().board.evaluate("board => board.restore(board.save())")
    player.play(rest + last)
    assert [win["used"]["undos"] for win in player.wait().events("win")] == [1, 5]


def test_a_game_saved_with_no_count_of_help_says_so(embed):
    player = embed()
    player.board.evaluate("(board, saved) => board.restore(saved)", SAVED_V1)
    assert player.saved()["used"]["partial"]


def test_the_owner_chooses_the_tools(embed):
    player = embed('deal="1" tools="restart"')
    expect(player.board.locator(".panel").get_by_role("button")).to_have_text(["Restart"])
    player.type("1au?")
    player.keys("Control+z")
    assert player.state() == after("1a")
    assert not any(player.saved()["used"].values())

    player.board.evaluate("board => board.removeAttribute('tools')")
    player.press("Undo")
    assert player.state() == deal(1)


def test_a_record_is_stepped_through_and_reopened_at_the_same_step(embed):
    player = embed('deal="2"')
    replay = "(board, saved) => board.restore(saved).then(() => board.replay())"
    player.board.evaluate(replay, SAVED_V1 | {"turns": [["6a"], ["6b"], ["72"]], "played": 0})
    expect(player.message).to_have_text("Step 1 of 3: 3 of diamonds to cell a.")
    player.press("Next")
    player.press("Next")
    assert player.state() == after("6a 6b", "none")
    player.press("Back")

    player.board.evaluate(replay, player.saved())
    expect(player.message).to_have_text("Step 2 of 3: 2 of clubs to cell b.")
    player.press("Close")
    player.press("Step through")
    player.press("Back")
    expect(player.message).to_contain_text("Step 1 of 3")
    player.press("Play")
    expect(player.button("Hint")).to_be_visible()
    assert player.state() == after("6a 6b 72", "none")


def test_events_come_in_order_after_the_call_and_before_its_promise(embed):
    player = embed('deal="2"')
    counts = player.board.evaluate(
        """async (board, saved) => {
            events = [];
            const opened = board.restore(saved);
            const during = events.length;
            await opened;
            const before = events.length;
            board.shadowRoot.querySelector("[data-command=undo]").click();
            return [during, before, events.length];
        }""",
        SAVED_V1,
    )
    assert counts == [0, 2, 2]
    player.replace(coded(FINISHABLE) + ' tools="none"').press("Finish")
    names = [event["name"] for event in player.page.evaluate("events")]
    assert names == ["save", "change", "save", "change", "move", "win"]


def test_settings_are_read_as_people_and_frameworks_write_them(embed):
    player = embed('deal="1" tools="ALL" autoplay="off" warn="false" four-color="false"')
    expect(player.board.locator(".tools").get_by_role("button")).to_have_count(6)
    player.type("6a6b")
    assert player.state() == after("6a 6b", "none")
    assert (player.events("error"), player.requests()) == ([], ["deals"])

    for name in ("tools", "autoplay", "warn", "four-color", "messages"):
        player.replace(f'deal="1" {name}="<b>maybe"')
        expect(player.message).to_contain_text(f"An attribute of this board is wrong. {name}:")
        player.type("6a6b")
        assert player.state() == after("6a 6b")
        assert [error["code"] for error in player.events("error")] == ["invalid_request"]


def test_the_four_color_deck(embed):
    player = embed()

    def colors():
        color = "card => getComputedStyle(card).color"
        return {player.card(f"7{suit}").evaluate(color) for suit in "CDHS"}

    assert len(colors()) == 2
    player.set("four-color")
    assert len(colors()) == 4
