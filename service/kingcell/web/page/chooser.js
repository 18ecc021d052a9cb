// The dialog that chooses a game, its rules and its deal.

/** @import {KingCellBoard} from "../embed/kingcell-board.js" */
/** @import {Choice, Rules} from "../embed/types.js" */
import { find } from "../embed/dom.js";
import { gameInfo, games } from "./games.js";

const dialog = /** @type {HTMLDialogElement} */ (find(document, "#choose-dialog"));
const form = /** @type {HTMLFormElement} */ (find(dialog, "form"));
const error = find(dialog, ".error");

/** @param {KingCellBoard} board */
export function setUpChooser(board) {
  find(document, "#choose").addEventListener("click", () => open(board.save()?.start.rules));
  form.source.addEventListener("change", showSourceFields);
  form.game.addEventListener("change", async () => {
    const info = await gameInfo(form.game.value);
    if (info) await showRules(info.rules);
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    error.textContent = "";
    if (await board.start(choice())) dialog.close();
  });
  board.addEventListener("kingcell-error", (event) => {
    error.textContent = /** @type {CustomEvent} */ (event).detail.message;
  });
}

/** @param {Rules} [rules] */
async function open(rules) {
  const list = await games();
  form.game.replaceChildren(...list.map(({ id, name }) => new Option(name, id)));
  error.textContent = list.length
    ? ""
    : "The list of games did not load. Close this and try again.";
  if (list.length) await showRules(rules ?? list[0].rules);
  showSourceFields();
  dialog.showModal();
}

/** @param {Rules} rules */
async function showRules(rules) {
  form.game.value = rules.game;
  form.run_limit.value = rules.run_limit;
  form.free_cells.value = rules.free_cells;
  form.take_back.checked = rules.take_back;
  find(dialog, "#game-description").textContent = (await gameInfo(rules.game))?.description ?? "";
}

function showSourceFields() {
  for (const label of form.querySelectorAll("label")) {
    if (!label.dataset.source) continue;
    label.hidden = label.dataset.source !== form.source.value;
    label.control?.toggleAttribute("disabled", label.hidden); // or `required` would block the form
  }
}

/** @returns {Choice} */
function choice() {
  const rules = {
    game: form.game.value,
    run_limit: form.run_limit.value,
    take_back: form.take_back.checked,
    free_cells: Number(form.free_cells.value),
  };
  if (form.source.value === "board") return { board: form.board.value, rules };
  if (form.source.value !== "number") return { deal: form.source.value, rules };
  const deal = form.deal.value.replace(/[#,\s]/g, ""); // as in "#11,982"
  return { deal: deal || form.deal.value, numbering: form.numbering.value, rules };
}
