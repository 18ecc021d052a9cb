"""The board's catalogs, its language, and a host's own words."""

import json
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.positions import UNSAFE_NINE
from tests.web.player import coded

ROOT = Path(__file__).parents[2]
SOURCES = ROOT / "web/src/board"
BOARD, SERVICE = SOURCES / "words", ROOT / "service/kingcell/game/languages"
RELEASED_KEYS = (Path(__file__).parent / "message-keys-1.1.txt").read_text().split()

# Every text and accessible name that the board ever has, shown or not.
COLLECT_WORDS = """board => {
  window.said = new Set();
  const collect = () => {
    const texts = document.createTreeWalker(board.shadowRoot, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      if (!texts.currentNode.parentElement?.closest("svg")) said.add(texts.currentNode.data);
    }
    for (const one of board.shadowRoot.querySelectorAll("[aria-label]")) said.add(one.ariaLabel);
  };
  const changes = { subtree: true, childList: true, attributeFilter: ["aria-label"] };
  new MutationObserver(collect).observe(board.shadowRoot, changes);
  collect();
}"""


def catalog(language):
    """The service's entries and the board's, each as a list of texts."""
    service, board = (
        json.loads((folder / f"{language}.json").read_text()) for folder in (SERVICE, BOARD)
    )
    assert not service.keys() & board.keys()
    entries = (service | board).items()
    return {key: [entry] if isinstance(entry, str) else [*entry.values()] for key, entry in entries}


def blanks(texts):
    return set(re.findall(r"\{(\w+)\}", " ".join(texts)))


def words(texts):
    return set(re.findall(r"[^\W\d]+", re.sub(r"\{\w+\}", "", " ".join(texts)).lower()))


def test_every_language_has_every_entry_that_the_code_names():
    english = catalog("en")
    for file in BOARD.glob("*.json"):
        assert {key: blanks(texts) for key, texts in catalog(file.stem).items()} == {
            key: blanks(texts) for key, texts in english.items()
        }

    groups = "|".join({key.split(".")[0] for key in english})
    code = "".join(file.read_text() for file in SOURCES.rglob("*.ts"))
    named = set(re.findall(rf'(?<!create\()"((?:{groups})\.[\w.]+)"', code))
    assert len(named) > 50
    assert named - set(english) == set()


def test_every_key_of_release_1_1_is_still_in_the_catalog():
    english = catalog("en")
    # These two spoke of moves that waited for the service. Setting them is harmless.
    assert set(RELEASED_KEYS) - set(english) == {"error.rolled_back", "hand.holding"}


def test_a_game_in_spanish_meets_no_english(embed):
    player = embed(coded(UNSAFE_NINE), before='<html lang="es-MX">')
    player.board.evaluate(COLLECT_WORDS)
    player.click("7D")
    player.wait().drag("TS", "column 1")
    player.wait().type("2")
    player.keys("Escape")
    player.page.route("**/v1/solve", lambda route: route.abort(), times=1)
    player.click("9H")
    for button in ("¿Puedo ganar?", "Reintentar", "Volver a antes del error", "Solución"):
        player.press(button)
    for button in ("Siguiente", "Atrás", "Cerrar"):
        player.press(button)
    player.type("26")
    while not player.state().won:
        for button in ("Pista", "Ver la jugada", "Hacer la jugada"):
            player.press(button)
    player.board.locator(".lessons button").click()
    for button in ("Volver al informe", "Practicar", "Respuesta", "Saltar"):
        player.press(button)
    expect(player.board.locator(".score")).to_contain_text("Tus jugadas costaron")
    expect(player.board.locator(".board")).to_have_attribute("lang", "es-MX")

    said = words(player.page.evaluate("[...said]"))
    spanish = catalog("es")
    assert {"mueve", "bajo", "pide", "respondió", "ganada", "entrenador"} <= said
    cell_letters_and_or = {*"abcdo"}
    assert said <= words(text for texts in spanish.values() for text in texts) | cell_letters_and_or
    player.requests_may_fail = True


def test_the_language_can_change_in_mid_game(embed):
    player = embed()
    player.type("6a6b")
    expect(player.message).to_have_text("2 of clubs to cell b. 3 cards went home.")
    player.page.evaluate("document.documentElement.lang = 'es'")
    expect(player.message).to_have_text(
        "2 de tréboles a la celda b. 3 cartas subieron a sus bases."
    )
    expect(player.card("6D")).to_have_accessible_name(
        "6 de diamantes, en la columna 1, bajo 1 carta"
    )
    for unknown in ("fr", "not a language", ""):
        player.board.evaluate("(board, lang) => board.lang = lang", unknown)
        expect(player.button("Undo")).to_be_visible()
        expect(player.board.locator(".board")).to_have_attribute("lang", "en")


def test_a_hosts_words_are_text_with_the_plurals_of_its_language(embed):
    player = embed('deal="1" lang="pl"')
    messages = {
        "button.hint": "<img src=x> {nothing}",
        "button.undo": None,
        "suit.C": '"><b>trefl',
        "news.moved_and_home": {"one": "karta", "few": "{count} karty", "other": "kart"},
    }
    player.board.evaluate("(board, messages) => { board.messages = messages; }", messages)
    player.type("6a6b")
    expect(player.message).to_have_text("3 karty")
    expect(player.button("<img src=x> {nothing}")).to_be_visible()
    expect(player.button("Undo")).to_be_visible()
    player.click("8C")
    expect(player.message).to_have_text('8 of "><b>trefl to column 2.')
    expect(player.board.locator("img, b")).to_have_count(0)


def test_a_reason_newer_than_the_catalog_keeps_the_services_words(embed):
    player = embed()
    nudge = {"code": "moon", "message": "Wait for a full moon.", "params": {}, "cards": []}
    player.page.route(
        "**/v1/hint", lambda route: route.fulfill(json=route.fetch().json() | {"nudge": nudge})
    )
    player.press("Hint")
    expect(player.message).to_have_text(nudge["message"])


def test_words_that_run_right_to_left_turn_the_panel_around_but_not_the_table(embed):
    player = embed('deal="1" lang="he"')
    player.board.evaluate("board => { board.messages = { 'button.undo': 'בטל' }; }")
    expect(player.message).to_have_css("direction", "rtl")
    assert player.button("בטל").bounding_box()["x"] > player.button("Redo").bounding_box()["x"]
    expect(player.card("8C")).to_have_css("direction", "ltr")
