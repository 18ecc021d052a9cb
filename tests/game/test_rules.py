import copy
import itertools
import pickle
from dataclasses import FrozenInstanceError, asdict, astuple, replace

import pytest

from kingcell.game.deals import deal
from kingcell.game.errors import IllegalMoveError, InvalidInputError
from kingcell.game.play import apply
from kingcell.game.rules import GAMES, RULE_NAMES, Rules
from kingcell.game.validation import validate
from tests.positions import position

EIGHT_OFF = Rules("bakers_game", free_cells=8, empty_column="king")


def test_rules_take_their_games_defaults():
    assert Rules() == Rules("kingcell", "linear", False, 4, "rank", "king", 8)
    assert Rules("bath") == Rules("bath", "stepwise", False, 2, "color", "king", 10)
    assert len({Rules(), Rules(build="rank"), Rules(build="suit"), Rules(build="suit")}) == 2


def test_a_house_rule_overrides_only_itself():
    rules = Rules("freecell", build="suit")
    assert (rules.build, rules.empty_column, rules.column_count) == ("suit", "any", 8)
    assert (rules.kings_only, EIGHT_OFF.kings_only) == (False, True)


def test_only_the_house_rules_that_differ_are_written():
    plain = {"game": "bakers_game", "run_limit": "stepwise", "take_back": False, "free_cells": 4}
    assert Rules("bakers_game", build="suit", column_count=8).as_dict() == plain
    assert EIGHT_OFF.as_dict() == plain | {"free_cells": 8, "empty_column": "king"}


def test_rules_are_one_plain_dataclass():
    assert astuple(Rules()) == ("kingcell", "linear", False, 4, "rank", "king", 8)
    assert type(EIGHT_OFF) is Rules
    assert replace(Rules(), game="freecell").house_rules == {
        "build": "rank",
        "empty_column": "king",
    }


def test_a_choice_may_be_spelled_as_its_name():
    assert Rules("FreeCell", "SINGLE", build="Suit") == Rules("freecell", "single", build="suit")
    assert [Rules(game.name).game for game in GAMES.values()] == list(GAMES)


def test_replace_sets_keeps_and_clears_house_rules():
    assert replace(Rules("bakers_game"), free_cells=8, empty_column="king") == EIGHT_OFF
    assert replace(EIGHT_OFF, take_back=True).empty_column == "king"
    assert replace(EIGHT_OFF, free_cells=4, empty_column="any") == Rules("bakers_game")


@pytest.mark.parametrize("rules", [Rules("bath"), EIGHT_OFF])
def test_rules_are_immutable_and_survive_copying(rules):
    assert copy.deepcopy(rules) == pickle.loads(pickle.dumps(rules)) == rules
    assert Rules(**asdict(rules)) == Rules(**rules.as_dict()) == rules
    with pytest.raises(FrozenInstanceError):
        rules.game = "freecell"


def test_every_bad_rule_is_named():
    with pytest.raises(InvalidInputError) as error:
        Rules("klondike", "any", "yes", True, ["suit"], "kings", 3)
    assert [defect.path for defect in error.value.defects] == [(name,) for name in RULE_NAMES]


@pytest.mark.parametrize(("game", "count"), list(itertools.product(GAMES, range(4, 11))))
def test_another_column_count_is_dealt_in_plain_rows(game, count):
    state = deal(1, Rules(game, column_count=count))
    if count == GAMES[game].column_count:
        assert state == deal(1, Rules(game))
    else:
        cards = [card for row in itertools.zip_longest(*deal(1).columns) for card in row if card]
        assert state.columns == tuple(tuple(cards[slot::count]) for slot in range(count))


def test_the_eight_cells_have_freecell_solvers_letters():
    state, applied = apply(deal(1, EIGHT_OFF), "1e 2F 3g 4k ka")
    assert state.cells == ("6H", None, None, None, "6S", "9C", "2H", None)
    assert [move.notation for move, _ in applied] == ["1e", "2f", "3g", "4k", "ka"]


def test_a_cell_that_the_game_lacks_is_refused():
    with pytest.raises(IllegalMoveError, match="no cell f"):
        validate(deal(1), "1f")


def test_unlimited_moves_any_run_with_no_room_at_all():
    run = "KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS"
    state = position(
        f"KH {run} | KC | KD | |", Rules("freecell", "unlimited", False, 0, "suit", "any", 4)
    )
    assert validate(state, "14vd").cards == tuple(run.split())
