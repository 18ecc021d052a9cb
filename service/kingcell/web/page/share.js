// The dialog with links to the game.

/** @import {KingCellBoard} from "../embed/kingcell-board.js" */
/** @import {SavedGame, State} from "../embed/types.js" */
import { Api } from "../embed/api.js";
import { find } from "../embed/dom.js";
import { linkTo } from "./links.js";

const dialog = /** @type {HTMLDialogElement} */ (find(document, "#share-dialog"));
const buttons = [...dialog.querySelectorAll("button")].filter((button) => button.dataset.copy);

/** @param {KingCellBoard} board */
export function setUpSharing(board) {
  /** @type {State} */
  let state;
  board.addEventListener("kingcell-change", (event) => {
    state = /** @type {CustomEvent} */ (event).detail.state;
  });
  find(document, "#share").addEventListener("click", () => {
    const game = board.save();
    if (game) open(game, state);
  });
  for (const button of buttons) button.addEventListener("click", () => copy(button));
}

/**
 * @param {SavedGame} game
 * @param {State} state
 */
async function open({ start, deal, numbering }, state) {
  const api = new Api();
  const error = find(dialog, ".error");
  error.textContent = "";
  for (const button of buttons) {
    button.textContent = "Copy";
    field(button.dataset.copy).value = "";
  }
  dialog.showModal();
  try {
    const now = await api.post("convert", { state });
    const beginning = deal
      ? { deal, numbering, rules: start.rules }
      : { code: (await api.post("convert", { state: start })).code };
    field("start-link").value = linkTo(beginning);
    field("position-link").value = linkTo({ code: now.code });
    field("position-text").value = now.board;
  } catch (failure) {
    error.textContent = /** @type {Error} */ (failure).message;
  }
}

/** @param {HTMLButtonElement} button */
async function copy(button) {
  const source = field(button.dataset.copy);
  source.select();
  try {
    await navigator.clipboard.writeText(source.value);
    button.textContent = "Copied";
  } catch {
    // A page on plain HTTP has no clipboard, only the older command.
    button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
}

/** @param {string} [id] */
function field(id) {
  return /** @type {HTMLInputElement} */ (find(dialog, `#${id}`));
}
