// The dialog that explains the game being played, and has the autoplay switch.

/** @import {KingCellBoard} from "../embed/kingcell-board.js" */
/** @import {Rules} from "../embed/types.js" */
import { find } from "../embed/dom.js";
import { gameInfo } from "./games.js";
import { recall, remember } from "./storage.js";

const dialog = /** @type {HTMLDialogElement} */ (find(document, "#rules-dialog"));
const autoplay = /** @type {HTMLInputElement} */ (find(dialog, "#autoplay"));

/** @param {KingCellBoard} board */
export function setUpRules(board) {
  const applyAutoplay = () => board.setAttribute("autoplay", autoplay.checked ? "safe" : "none");
  autoplay.checked = recall("autoplay") !== false;
  applyAutoplay();
  autoplay.addEventListener("change", () => {
    remember("autoplay", autoplay.checked);
    applyAutoplay();
  });
  find(document, "#rules").addEventListener("click", () => open(board.save()?.start.rules));
}

/** @param {Rules} [rules] */
async function open(rules) {
  const info = await gameInfo(rules?.game ?? "kingcell");
  const { run_limit: runLimit, take_back: takeBack } = rules ?? info?.rules ?? {};
  const limit = document.querySelector(`option[value="${runLimit}"]`)?.textContent;
  find(dialog, "#game-rule").textContent = info?.description ?? "Build down on the columns.";
  find(dialog, "#run-rule").textContent = limit ? `The limit: ${limit.toLowerCase()}.` : "";
  find(dialog, "#take-back-rule").hidden = !takeBack;
  dialog.showModal();
}
