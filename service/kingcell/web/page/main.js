// The page at /. It drives the board only as any host page could.

/** @import {KingCellBoard} from "../embed/kingcell-board.js" */
/** @import {SavedGame} from "../embed/types.js" */
import "../embed/kingcell-board.js";
import { find } from "../embed/dom.js";
import { setUpChooser } from "./chooser.js";
import { gameInfo } from "./games.js";
import { choiceInLink } from "./links.js";
import { setUpRules } from "./rules.js";
import { setUpSharing } from "./share.js";
import { recall, remember } from "./storage.js";

const board = /** @type {KingCellBoard} */ (find(document, "kingcell-board"));

/** @param {SavedGame} game */
async function showTitle({ start, deal, numbering, date }) {
  const dealName = deal
    ? `${numbering === "pysol" ? "PySolFC deal" : "Deal"} ${deal}`
    : "Custom position";
  find(document, "#deal-name").textContent = date ? `Daily deal, ${date}` : dealName;
  const info = await gameInfo(start.rules.game);
  if (info) document.title = find(document, "h1").textContent = info.name;
}

function startDaily() {
  // The daily deal has the game's usual number of cells.
  board.start({ deal: "daily", rules: { ...board.save()?.start.rules, free_cells: undefined } });
}

function startRandom() {
  board.start({ deal: "winnable", rules: board.save()?.start.rules });
}

/** Open the game in the link, or else the saved one. With neither, the board deals by itself. */
function openFirstGame() {
  const linked = choiceInLink(location.search);
  const saved = recall("game");
  if (linked) {
    board.start(linked);
  } else if (saved) {
    board.restore(saved);
  }
}

board.addEventListener("kingcell-change", () => {
  const game = /** @type {SavedGame} */ (board.save());
  // With the link left in the address, a reload would start its game over.
  if (remember("game", game) && location.search) history.replaceState(null, "", location.pathname);
  showTitle(game);
});

find(document, "#new-game").addEventListener("click", startRandom);
find(document, "#daily").addEventListener("click", startDaily);
for (const button of document.querySelectorAll("[data-close]")) {
  button.addEventListener("click", () => button.closest("dialog")?.close());
}
setUpChooser(board);
setUpSharing(board);
setUpRules(board);
openFirstGame();
