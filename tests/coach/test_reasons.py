"""Each sentence is read back, word by word, and checked against the position and a plain search."""

import contextlib
import random
import re
from collections import Counter
from functools import partial
from typing import get_args

import pytest

import kingcell
from kingcell import Limit, Rules, apply, can_finish, deal, legal_moves, parse_code, solve
from kingcell.coach import HintCode
from kingcell.game.cards import RANK, SUIT, SUIT_NAMES
from kingcell.game.messages import params_by_code, templates, written
from kingcell.game.unordered import layout
from tests.plain_search import TooBigError, fewest_moves, tight_state
from tests.positions import ALL_RULES, position

LIMIT = Limit(None, positions=20_000)
ACTIONS, REASONS = templates("action"), templates("hint")
hint = partial(kingcell.hint, goal="any")  # which follows a plan as it stands


class Scene:
    def __init__(self, state, advice):
        self.before, self.move, self.about = state, advice.move, advice.reason.cards[-1]
        self.after, applied = apply(state, [self.move]).state, apply(state, advice_moves(advice))
        assert applied.state.won
        self.params = advice.reason.params
        self.later = [played.move for played in applied.applied[1:]]
        kind, slot = self.move.source
        self.left = self.after.columns[slot] if kind == "column" else None
        kind, slot = self.move.target
        self.base = (state.columns[slot] or [None])[-1] if kind == "column" else None

    def action(self):
        cards = " ".join(map(written, self.move.cards))
        source, target = self.move.source.kind, self.move.target.kind
        if target == "foundation":
            return f"Send {cards} home"
        place = {"cell": "to a cell", "column": "to an empty column"}[target]
        verb = f"Take {cards} back" if source == "foundation" else f"Move {cards}"
        return f"{verb} onto {written(self.base)}" if self.base else f"{verb} {place}"

    def is_needed(self, card):
        return self.before.foundations[SUIT[card]] + 1 == RANK[card]


def advice_moves(advice):
    return [advice.move, *advice.plan]


def safe_home(scene):
    assert fewest_moves(scene.after, 60) + 1 == fewest_moves(scene.before, 60)
    return ": it is safe, as no card needs to build on it"


def only_move(scene):
    for move in legal_moves(scene.before):
        after = apply(scene.before, [move]).state
        assert layout(after) in (layout(scene.after), layout(scene.before)) or not fewest_moves(
            after, 60
        )
    return ": it is the only way forward that still wins"


def finishes(scene):
    assert can_finish(scene.before)
    assert can_finish(scene.after) or scene.after.won
    return ": from here every card can go straight home"


def frees_card(scene):
    assert scene.left[-1] == scene.about
    assert scene.is_needed(scene.about)
    return f" to free {written(scene.about)}"


def digs_for_card(scene):
    assert scene.about in scene.left[:-1]
    assert scene.is_needed(scene.about)
    return f" to dig toward {written(scene.about)}"


def king_to_empty_column(scene):
    assert scene.after.columns[scene.move.target.slot][0] == scene.move.cards[0]
    assert scene.move.cards[0][0] == "K"
    assert scene.left[-1] == scene.about
    return f" to get the King off {written(scene.about)}"


def clears_column(scene):
    assert scene.left == ()
    return f" to clear column {scene.move.source.slot + 1}"


def clears_column_for_king(scene):
    arrivals = [move.cards[0] for move in scene.later if move.target == scene.move.source]
    assert (arrivals[0], scene.about[0]) == (scene.about, "K")
    return f"{clears_column(scene)} for {written(scene.about)}"


def frees_cell(scene):
    assert scene.after.cells.count(None) == scene.before.cells.count(None) + 1
    return " to free a cell"


def builds_in_suit(scene):
    assert scene.base[1] == scene.move.cards[0][1]
    return f" to keep the {SUIT_NAMES[SUIT[scene.base]]} together"


def makes_base(scene):
    index = [move.cards[0] == scene.about and move.target for move in scene.later].index(
        scene.move.target
    )
    then = apply(scene.after, scene.later[:index]).state
    assert then.columns[scene.move.target.slot][-1] == scene.move.cards[-1]
    return f" to make a place for {written(scene.about)}"


def unblocks_card(scene):
    blocker, card = scene.params["blocker"], scene.about
    assert (blocker in scene.move.cards, card in scene.left) == (True, True)
    assert (SUIT[blocker], RANK[blocker] > RANK[card]) == (SUIT[card], True)
    return f": {written(blocker)} is in the way of {written(card)}, which must go home first"


def uncovers_card(scene):
    assert scene.left[-1] == scene.about
    return f" to uncover {written(scene.about)}"


def keeps_win(scene):
    return ": the game can still be won after it"  # the scene has replayed that win


def games():
    rng = random.Random(1)
    yield from (tight_state(rng, rules) for rules in ALL_RULES)
    yield from (deal(number, Rules(take_back=True, free_cells=3)) for number in range(1, 11))


def check(state, advice):
    scene, (code, message, cards, _) = Scene(state, advice), advice.reason
    assert message == f"{scene.action()}{globals()[code](scene)}."
    assert re.findall(r"\w+[♣♦♥♠]", message) == [written(card) for card in cards]
    listed = {*params_by_code(REASONS)[code], *(["base"] if scene.base else [])}
    assert set(scene.params) == listed
    assert (scene.params["cards"], scene.params.get("base")) == (scene.move.cards, scene.base)
    assert scene.params.get("card", scene.about) == scene.about


def test_every_sentence_is_true():
    checked = Counter()
    for state in games():
        while (advice := hint(state, limit=LIMIT)).plan:
            if advice.reason.code != "safe_home" or sum(state.foundations) in range(40, 47):
                with contextlib.suppress(TooBigError):
                    check(state, advice)
                    checked[advice.reason.code] += 1
            state = apply(state, [advice.move]).state
    assert set(checked) >= set(get_args(HintCode)) - {
        "won",
        "lost",
        "undecided",
        "best_guess",
        "keeps_win",
    }


def test_a_move_with_no_plainer_purpose_says_only_that_it_keeps_the_win():
    state = position("QS KS |||||||| ", Rules(take_back=True))
    advice = hint(state, ["hHa", "1b", "1h", "bh", "ah"])
    assert advice.reason.code == "keeps_win"
    check(state, advice)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("QH KH | QS KS ||||||| ", "Move K♥ to an empty column to free Q♥."),
        ("KH |||||||| ", "Send K♥ home: it is safe, as no card needs to build on it."),
    ],
)
def test_wording(text, message):
    state = position(text)
    plan = ["13", "1h", "3h", "23", "2h", "3h"]
    assert hint(state, plan).reason.message == message


def test_cards_read_as_players_write_them():
    assert [written(card) for card in ("TS", "AH", "2D", "QC")] == ["10♠", "A♥", "2♦", "Q♣"]


def test_the_catalog_has_each_code():
    assert list(REASONS) == list(get_args(HintCode))


@pytest.mark.parametrize(
    ("plan", "action"),
    [
        ("1a 1h ah 2h", "cell"),
        ("13 1h 3h 2h", "empty_column"),
        ("hHa ah 1a 1h ah 2h", "take_back_cell"),
        ("hC3 3h 1a 1h ah 2h", "take_back_empty_column"),
        ("hH2 2h 1a 1h ah 2h", "take_back_build"),
    ],
)
def test_params_name_the_action(plan, action):
    reason = hint(position("QS KS | KH |||||||", Rules(take_back=True)), plan.split()).reason
    assert reason.params["action"] == action
    assert reason.message.startswith(ACTIONS[action].split()[0])


def test_a_kings_move_says_what_it_achieves():
    state = parse_code("1FS04zv00TWjZLXJi0Mlx00I0YK0HhU0mykwV00IHbu")
    rest = solve(apply(state, ["13v5"]).state, limit=LIMIT).moves
    reason = hint(state, ["13v5", *map(str, rest)]).reason
    assert reason.message.removeprefix("Move K♦ Q♣ J♦ 10♣ 9♥ to an empty column ") in (
        "to dig toward 7♦.",
        "to get the King off 10♥.",
    )
