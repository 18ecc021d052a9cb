// What the page lays over the board: a curtain while a game loads or if it can't, and a notice
// while any game is not saved.

import type { Phrase } from "../shared/words.js";
import type { Offer } from "./types.js";
import { create, find } from "../shared/browser.js";
import { phrase } from "../shared/words.js";
import { erase, oldestKeys, PAGE_GAMES, saveWaiting } from "../store/games.js";
import { write } from "./words/language.js";

const curtain = find(document, "#curtain");
const table = find(document, "#table");
const unsaved = find(document, "#unsaved");

export function isCovered() {
  return !curtain.hidden;
}

export function uncover() {
  curtain.hidden = true;
  table.inert = false;
}

export function showLoading(offers: Offer[]) {
  cover("loading", phrase("loading_game"), offers);
}

/** @param offers The first is the usual way on. */
export function showFailure(message: Phrase, offers: Offer[]) {
  cover("failed", message, offers);
  const first = curtain.querySelector("button");
  first?.classList.add("primary");
  first?.focus();
}

/** @returns Whether every game is saved, after one more try. */
export function showWhetherSaved(): boolean {
  unsaved.hidden = saveWaiting();
  if (unsaved.hidden) return true;
  const oldest = oldestKeys(PAGE_GAMES);
  const label = phrase("way.make_room", { count: oldest.length });
  const accept = () => {
    erase(oldest);
    showWhetherSaved();
  };
  if (oldest.length > 0) fill(unsaved, phrase("storage_full"), [{ label, accept }]);
  else fill(unsaved, phrase("unsaved"), []);
  return false;
}

function cover(kind: string, message: Phrase, offers: Offer[]) {
  curtain.className = kind;
  curtain.hidden = false;
  table.inert = true;
  fill(curtain, message, offers);
}

function fill(notice: Element, message: Phrase, offers: Offer[]) {
  write(find(notice, "p"), message);
  const buttons = offers.map(({ label, accept }) =>
    write(Object.assign(create("button"), { onclick: accept }), label),
  );
  find(notice, ".offers").replaceChildren(...buttons);
}
