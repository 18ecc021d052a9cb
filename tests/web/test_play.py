"""Playing on a page of another origin."""

from playwright.sync_api import expect

from kingcell.game.deals import deal
from kingcell.game.play import apply
from kingcell.game.rules import Rules
from tests.positions import FINISHABLE, FULL_CELLS, UNSAFE_NINE, position
from tests.web.player import WIN_OF_DEAL_1, after, coded, top_edge


def test_a_whole_game_by_drag_tap_and_keyboard_needs_only_the_deal_and_the_report(embed):
    player = embed()
    state, turns = deal(1), []
    for number, notation in enumerate(WIN_OF_DEAL_1.split()):
        state, applied = apply(state, notation, "safe")
        turns.append([played.move.notation for played in applied])
        move = applied[0].move
        if move.target.kind == "foundation":
            player.click(move.cards[0])
        elif number % 4 == 0 or len(move.cards) > 1:
            player.drag(move.cards[0], str(move.target))
        else:
            player.type(move.notation)
        assert player.shown() == state

    expect(player.board.get_by_role("heading", name="You won!")).to_be_visible()
    assert player.wait().requests() == ["deals", "review"]
    [win] = player.events("win")
    assert (win["deal"], win["moves"]) == ("1", [move for turn in turns for move in turn])
    assert win["start"]["columns"] == [list(column) for column in deal(1).columns]
    assert len(player.events("move")) == len(turns)

    player.press("New deal")
    assert player.state().foundations == (0, 0, 0, 0)


def test_dragging_lights_the_legal_targets(embed):
    player = embed()
    player.lift("6S")
    assert player.piles_marked("target") == ["cell a", "cell b", "cell c", "cell d"]
    player.drop("cell c")
    assert player.state() == after("1c")
    player.lift("8C")
    assert player.piles_marked("target") == ["cell a", "cell b", "cell d", "column 2"]
    player.drop("column 7")
    assert player.state() == after("1c")
    assert player.piles_marked("target") == []


def test_a_run_moves_by_its_first_card_or_by_naming_the_piles(embed):
    player = embed(coded(FULL_CELLS))
    expected = apply(position(FULL_CELLS), "12", "safe").state
    player.drag("JH", "column 2")
    assert player.state() == expected
    player.type("u12")
    assert player.state() == expected
    assert [move["applied"][0]["cards"] for move in player.events("move")] == [["JH", "TH"]] * 2


def test_the_game_finishes_by_itself(embed):
    player = embed(coded("QH KH | KC QC | | | | | | |"))
    player.click("KH")
    assert player.state().won
    [win] = player.events("win")
    assert len(win["moves"]) == 5

    # Where no move has set it off, it is offered.
    player.replace(coded(FINISHABLE)).press("Finish")
    assert player.state().won


def test_any_foundation_stands_for_the_cards_own(embed):
    player = embed(coded(UNSAFE_NINE))
    player.drag("9H", "clubs foundation")
    assert player.state() == apply(position(UNSAFE_NINE), "2h", "safe").state


def test_holding_a_card_down_lets_a_tap_choose_its_target(embed):
    player = embed()
    for pile, moves in (("column 7", ""), ("cell b", "7b")):
        player.page.mouse.move(*top_edge(player.card("8C")))
        player.page.mouse.down()
        expect(player.message).to_contain_text("Holding")
        player.page.mouse.up()
        player.pile(pile).click()
        assert player.state() == after(moves)


def test_arrows_and_enter_play_and_say_where_they_are(embed):
    player = embed()
    player.keys("Tab")
    expect(player.focused).to_have_accessible_name("6 of spades, column 1")
    player.keys("ArrowUp")
    expect(player.focused).to_have_accessible_name("6 of diamonds, column 1, under 1 card")
    player.keys("ArrowLeft", "ArrowLeft", "Enter")
    expect(player.message).to_have_text(
        "Holding 8 of clubs. It can go to column 2, cell a, cell b, cell c, or cell d."
    )
    player.keys("ArrowUp")
    expect(player.focused).to_have_accessible_name("Empty: the hearts foundation")
    player.keys("ArrowRight", "ArrowRight", "Space")
    assert player.state() == after("7a")
    expect(player.message).to_have_text("8 of clubs to cell a.")
    expect(player.focused).to_have_accessible_name("8 of clubs, cell a")

    player.keys("Enter", "Escape", "ArrowDown", "Enter", "Enter")
    assert player.state() == after("7a 1b")
    expect(player.focused).to_have_accessible_name("6 of diamonds, column 1")
    player.keys("Control+z", "u", "r")
    assert player.state() == after("7a")


def test_undo_takes_back_a_move_with_its_autoplay(embed):
    player = embed()
    player.type("6a6b")
    assert player.state() == after("6a 6b") != after("6a 6b", "none")
    player.press("Undo")
    assert player.state() == after("6a")
    player.press("Redo")
    assert player.state() == after("6a 6b")
    player.press("Restart")
    assert player.state() == deal(1)
    player.press("Undo restart")
    assert player.state() == after("6a 6b")
    player.press("Restart")
    player.click("8C")
    assert player.state() == after("72")
    expect(player.button("Redo")).to_be_disabled()
    player.type("uu")
    assert player.state() == after("6a 6b")


def test_a_refused_drag_or_tap_says_why(embed):
    rules = Rules(run_limit="stepwise")
    player = embed(coded(FULL_CELLS, rules))
    too_long = "This run has 2 cards, and only 1 can move there at once."
    for card, pile, reason in (
        ("TH", "column 5", "Only a King can fill an empty column."),
        ("JH", "column 2", too_long),
        ("TH", "cell a", "Queen of hearts is already in cell a."),
        ("8H", "column 1", "Cards can't leave the foundations."),
    ):
        player.drag(card, pile)
        expect(player.message).to_have_text(reason)
        expect(player.board.locator(".carried")).to_have_count(0)
    for card, reason in (
        ("9S", "These cards can't move together: Jack of hearts does not build on 9 of spades."),
        ("JH", too_long),
        ("QS", "no cell is free for it."),
        ("8H", "Cards can't leave the foundations."),
    ):
        player.click(card)
        expect(player.message).to_contain_text(reason)
    for keys, reason in (
        ("5", "There is no card in column 5."),
        ("9", "This game has no column 9."),
        ("e", "This game has no cell e."),
        ("19", "This game has no column 9."),
        ("h1", "You can't move the top of a foundation there."),
    ):
        player.type(keys)
        expect(player.message).to_have_text(reason)
    assert player.state(rules) == position(FULL_CELLS, rules)
    player.replace('deal="1"').type("a")
    expect(player.message).to_have_text("There is no card in cell a.")


def test_a_tap_on_a_card_that_could_only_change_cells_does_not_say_that_none_is_free(embed):
    player = embed()
    player.type("6a")
    player.wait().click("3D")
    reason = "There is no move for 3 of diamonds but to cell b, which gains nothing."
    expect(player.wait().message).to_have_text(reason)
    assert player.state() == after("6a")


def test_a_card_is_taken_back(embed):
    rules = Rules(take_back=True)
    player = embed(coded(UNSAFE_NINE, rules))
    player.drag("8S", "column 2")
    assert player.state(rules) == apply(position(UNSAFE_NINE, rules), "hS2").state


def test_h_takes_a_card_back_when_only_one_fits(embed):
    rules = Rules("bakers_game", take_back=True)
    start = "KH QH JH TH 9H | KS QS JS TS 9S | | | | | | |"
    player = embed(coded(start, rules) + ' autoplay="none"')
    player.type("h3")
    expect(player.message).to_contain_text("More than one foundation's card can go there.")
    player.type("h2")
    assert player.state(rules) == apply(position(start, rules), "hS2").state


def test_a_held_key_plays_nothing_more(embed):
    player = embed()
    player.keys("Tab")
    for key in ("Enter", "Escape", "1"):
        for _ in range(6):
            player.page.keyboard.down(key)
        player.page.keyboard.up(key)
    assert player.state() == deal(1)
    assert player.piles_marked("gripped") == ["column 1"]


def test_cells_beyond_the_fourth_have_the_keys_e_f_g_and_k(embed):
    rules = Rules(free_cells=8)
    player = embed('deal="1" free-cells="8" autoplay="none"')
    player.type("1e2f3g4kea")
    assert player.state(rules) == apply(deal(1, rules), "1e 2f 3g 4k ea").state
    expect(player.card("6H")).to_have_accessible_name("6 of hearts, cell k")


def test_a_held_card_is_let_go_when_the_position_changes(embed):
    player = embed()
    for button in ("Undo", "Restart"):
        player.type("1a4")
        assert player.piles_marked("gripped") == ["column 4"]
        player.press(button)
        player.click("8C")
        assert player.state() == after("72")
        player.press("Undo")
