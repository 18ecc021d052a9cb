// What the page lays over the board: a curtain while a game loads or if it can't, and a notice
// when the game is not being saved.

/** @import {Phrase} from "../shared/words.js" */
/** @import {Offer} from "./types.js" */
import { find } from "../shared/browser.js";
import { phrase } from "../shared/words.js";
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
  const first = find(curtain, "button");
  first.className = "primary";
  first.focus();
}

/** @param {Offer[]} [offers] Ways to make room. If absent, the game is saved and the notice goes. */
export function showUnsaved(offers) {
  unsaved.hidden = !offers;
  if (offers) fill(unsaved, phrase(offers.length > 0 ? "storage_full" : "unsaved"), offers);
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
    write(Object.assign(document.createElement("button"), { onclick: accept }), label),
  );
  find(notice, ".offers").replaceChildren(...buttons);
}
