// What the page lays over the board: a curtain while a game loads or if it can't, and a notice
// while any game is not saved.

/** @import {Phrase} from "../shared/words.js" */
/** @import {Offer} from "./types.js" */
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

/** @param {Offer[]} offers */
export function showLoading(offers) {
  cover("loading", phrase("loading_game"), offers);
}

/**
 * @param {Phrase} message
 * @param {Offer[]} offers The first is the usual way on.
 */
export function showFailure(message, offers) {
  cover("failed", message, offers);
  const first = curtain.querySelector("button");
  first?.classList.add("primary");
  first?.focus();
}

/** @returns {boolean} Whether every game is saved, after one more try. */
export function showWhetherSaved() {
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

/**
 * @param {string} kind
 * @param {Phrase} message
 * @param {Offer[]} offers
 */
function cover(kind, message, offers) {
  curtain.className = kind;
  curtain.hidden = false;
  table.inert = true;
  fill(curtain, message, offers);
}

/**
 * @param {Element} notice
 * @param {Phrase} message
 * @param {Offer[]} offers
 */
function fill(notice, message, offers) {
  write(find(notice, "p"), message);
  const buttons = offers.map(({ label, accept }) =>
    write(Object.assign(create("button"), { onclick: accept }), label),
  );
  find(notice, ".offers").replaceChildren(...buttons);
}
