// The page at /. It drives the board only as any host page could.

import type { KingCellBoard } from "../board/kingcell-board.js";
import "../board/kingcell-board.js";
import { find } from "../shared/browser.js";
import { showWhetherSaved } from "./curtain.js";
import { Chooser } from "./dialogs/chooser.js";
import { setUpPreferences } from "./dialogs/preferences.js";
import { setUpRecent } from "./dialogs/recent.js";
import { setUpRules } from "./dialogs/rules.js";
import { setUpSharing } from "./dialogs/share.js";
import { fillHand } from "./hand.js";
import { Heading } from "./heading.js";
import { freshGame } from "./lookup.js";
import { migrate } from "./migration.js";
import { Navigation } from "./navigation.js";
import { ownChoice, ownPuzzle, setting } from "./settings.js";
import { useLanguage } from "./words/language.js";

const board = document.createElement("kingcell-board") as KingCellBoard;
board.setAttribute("keys", "page");

const refill = () => fillHand([ownChoice(), ownPuzzle()], freshGame);
const heading = new Heading();
const navigation = new Navigation(board, async (entry) => {
  const rating = await heading.show(entry);
  if (rating?.verdict === "unwinnable") navigation.showAsUnwinnable(rating);
  refill();
});

function applySettings() {
  board.setAttribute("autoplay", setting("autoplay") ? "safe" : "none");
  board.toggleAttribute("four-color", setting("four_color"));
  board.toggleAttribute("warn", setting("warn"));
  board.toggleAttribute("clock", setting("clock"));
  board.setAttribute("speed", setting("speed"));
  useLanguage(setting("language"));
  heading.draw();
}

find(document, "#new-game").addEventListener("click", () => navigation.dealAgain());
find(document, "#daily").addEventListener("click", () => navigation.openDaily());
find(document, "#puzzle").addEventListener("click", () => navigation.openPuzzle());
new Chooser(navigation);
setUpRecent(navigation);
setUpSharing(navigation, board);
setUpRules(navigation);
setUpPreferences(navigation, applySettings);
addEventListener("languagechange", applySettings);
addEventListener("storage", ({ key }) => key?.startsWith("kingcell.games.") || applySettings());
addEventListener("online", refill);
// Another tab may have made room, and leaving the page is the last chance to use it.
for (const name of ["storage", "visibilitychange"]) addEventListener(name, showWhetherSaved);
// Some browsers put this question to the player, so it waits until there is a move to lose.
board.addEventListener("kingcell-move", () => navigator.storage?.persist?.(), { once: true });
migrate();
applySettings();
navigation.followAddress();

// Where a browser allows no worker, as over plain HTTP, the page still works online.
addEventListener("load", () =>
  navigator.serviceWorker?.register("service-worker.js").catch(() => {}),
);
