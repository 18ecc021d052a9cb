// The page at /. It drives the board only as any host page could.

/** @import {KingCellBoard} from "../board/kingcell-board.js" */
import "../board/kingcell-board.js";
import { find } from "../shared/browser.js";
import { Chooser } from "./dialogs/chooser.js";
import { setUpPreferences } from "./dialogs/preferences.js";
import { setUpRecent } from "./dialogs/recent.js";
import { setUpRules } from "./dialogs/rules.js";
import { setUpSharing } from "./dialogs/share.js";
import { Heading } from "./heading.js";
import { Navigation } from "./navigation.js";
import { setting } from "./settings.js";
import { useLanguage } from "./words/language.js";

const board = /** @type {KingCellBoard} */ (document.createElement("kingcell-board"));
board.setAttribute("keys", "page");

const heading = new Heading();
const navigation = new Navigation(board, async (entry) => {
  const rating = await heading.show(entry);
  if (rating?.verdict === "unwinnable") navigation.showAsUnwinnable(rating);
});

function applySettings() {
  board.setAttribute("autoplay", setting("autoplay") ? "safe" : "none");
  board.toggleAttribute("four-color", setting("four_color"));
  board.toggleAttribute("warn", setting("warn"));
  useLanguage(setting("language"));
  heading.draw();
}

find(document, "#new-game").addEventListener("click", () => navigation.dealAgain());
find(document, "#daily").addEventListener("click", () => navigation.openDaily());
new Chooser(navigation);
setUpRecent(navigation);
setUpSharing(navigation);
setUpRules(navigation);
setUpPreferences(applySettings);
addEventListener("languagechange", applySettings);
addEventListener("storage", ({ key }) => key?.startsWith("kingcell.games.") || applySettings());
applySettings();
navigation.followAddress();

// Where a browser allows no worker, as over plain HTTP, the page still works online.
addEventListener("load", () =>
  navigator.serviceWorker?.register("service-worker.js").catch(() => {}),
);
