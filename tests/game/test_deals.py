import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game
from pysol_cards.random_base import RandomBase

from kingcell.game.deals import deal, parse_deal
from kingcell.game.errors import InvalidInputError
from kingcell.game.rules import Rules


@pytest.mark.parametrize(
    ("number", "numbering", "first_column"),
    [
        (1, "microsoft", "JD KD 2S 4C 3S 6D 6S"),
        (32000, "microsoft", "QD 3S 8C JH 3D 6H TC"),
        (32000, "pysol", "7S JC 4H 6H AH 6C 7C"),
    ],
)
def test_known_deals(number, numbering, first_column):
    assert deal(number, numbering=numbering).columns[0] == tuple(first_column.split())


@pytest.mark.parametrize("game", ["freecell", "seahaven_towers"])
@pytest.mark.parametrize(
    ("numbering", "number"),
    [("microsoft", n) for n in (2, 11982, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**33 - 1)]
    + [("pysol", n) for n in (1, 31999, 32001, 2**32 + 5, 10**20 - 1)],
)
def test_deals_match_pysol_cards(game, numbering, number):
    kind = RandomBase.DEALS_MS if numbering == "microsoft" else RandomBase.DEALS_PYSOLFC
    lines = Game(game, number, kind).calc_layout_string(CardRenderer(True)).splitlines()
    state = deal(number, Rules(game), numbering)
    if game == "seahaven_towers":
        assert lines.pop(0).split()[1:] == [card or "-" for card in state.cells[:3]]
    assert [tuple(line.split()) for line in lines] == list(state.columns)


def test_each_row_of_bath_starts_one_column_further_right():
    in_rows = [column[row] for row in range(3) for column in deal(1).columns]
    columns = deal(1, Rules("bath")).columns
    assert [len(column) for column in columns] == [1, 2, 3, 4, 5, 6, 7, 8, 8, 8]
    assert [column[0] for column in columns] == in_rows[:10]
    assert [column[1] for column in columns[1:]] == in_rows[10:19]


def test_seahaven_needs_two_cells():
    spare = deal(1, Rules("seahaven_towers")).cells[1:3]
    assert deal(1, Rules("seahaven_towers", free_cells=3)).cells == (None, *spare)
    assert deal(1, Rules("seahaven_towers", free_cells=2)).cells == spare
    with pytest.raises(InvalidInputError, match="at least 2 cells"):
        deal(1, Rules("seahaven_towers", free_cells=1))


@pytest.mark.parametrize(
    ("number", "numbering"),
    [(0, "microsoft"), (2**33, "microsoft"), (10**20, "pysol"), (True, "pysol"), (1.0, "pysol")],
)
def test_numbers_out_of_range(number, numbering):
    with pytest.raises(InvalidInputError, match="whole number from 1"):
        deal(number, numbering=numbering)


@pytest.mark.parametrize(
    "text",
    [
        "11982",
        " #11,982\n",
        "11 982",
        "ms11982",
        "#MS11982",
        "011982",
        "deal 11982",
        "Game #11,982",
    ],
)
def test_a_deal_as_people_write_it(text):
    assert parse_deal(text) == (11982, "microsoft")


def test_pysols_ms_prefix_means_microsofts_numbering():
    assert deal("ms40000", numbering="pysol") == deal(40000)
    assert deal("40000", numbering="pysol") == deal(40000, numbering="pysol") != deal(40000)


@pytest.mark.parametrize("text", ["", "ms", "1,5", "1.000", "12 34", "1e3", "ms0", "9" * 5000])
def test_text_that_is_no_deal(text):
    with pytest.raises(InvalidInputError) as error:
        parse_deal(text)
    assert [defect.path for defect in error.value.defects] == [("deal",)]


@pytest.mark.parametrize("number", [-1, -2, "-1", "#-2"])
def test_microsofts_joke_deals_are_named(number):
    with pytest.raises(InvalidInputError, match="a joke in Microsoft FreeCell"):
        deal(number)
