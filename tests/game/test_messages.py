import pickle
import re

import pytest

from kingcell import IllegalMoveError, InvalidInputError, Rules, deal, validate
from kingcell.game.messages import LANGUAGES, catalog, language_of, translate


def refused(move, game="kingcell"):
    with pytest.raises(IllegalMoveError) as caught:
        validate(deal(1, Rules(game)), move)
    return caught.value


def blanks(lang):
    return {key: set(re.findall(r"\{(\w+)\}", text)) for key, text in catalog(lang).items()}


@pytest.mark.parametrize("lang", [lang for lang in LANGUAGES if lang != "en"])
def test_every_language_has_the_keys_and_blanks_of_english(lang):
    assert blanks(lang) == blanks("en")


def test_a_refusal_in_spanish_even_after_pickling():
    error = pickle.loads(pickle.dumps(refused("12")))
    assert error.message == "6♠ can't go on 9♣, which takes an 8."
    assert translate(error.message, "es") == "6♠ no puede ir sobre 9♣, que pide un 8."
    assert translate(refused("a1").message, "es") == "No hay ninguna carta en la celda a."


def test_the_wrong_color_names_the_suits_that_fit():
    """In a four-color deck, a club is not black."""
    message = refused("72", "freecell").message
    assert message == "8♣ can't go on 9♣, which takes only diamonds or hearts."


@pytest.mark.parametrize("tag", ["es", "ES", "es-MX", "es_419", " es "])
def test_a_tag_finds_its_language(tag):
    assert language_of(tag) == "es"


@pytest.mark.parametrize("tag", ["", "xx", "est", "../en", None])
def test_an_unknown_language_is_refused(tag):
    with pytest.raises(InvalidInputError, match=r"Choose from .*en, es"):
        catalog(tag)


def test_other_text_is_not_translated():
    with pytest.raises(InvalidInputError, match="must be the message of"):
        translate("The game is won.", "es")
