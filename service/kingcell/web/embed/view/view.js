// Draws the session's state. `draw` is the only way in, and may be called at any time: each part
// compares the state with what it last drew.

/** @import {Session} from "../play/session.js" */
import { create, find } from "../shared/browser.js";
import { phrase } from "../shared/words.js";
import { Panel } from "./panel.js";
import { Sign } from "./sign.js";
import { Table } from "./table.js";

const SHEETS = ["faces.css", "table.css", "sign.css", "panel.css", "board.css"];
const RETRY_MS = 3000;

// The board is hidden until board.css gives it a `display`. It takes the focus when its felt is
// clicked, so that keys reach it. `data-label` names the catalog's entry for an accessible name.
const MARKUP = `<div class="sizer" hidden><div class="board" tabindex="-1">
  <div class="felt">
    <div class="scroller">
      <div class="table" role="application" data-label="label.table" aria-describedby="keys"></div>
    </div>
  </div>
  <p id="keys" hidden></p>
</div></div>`;

// Every board shares one style sheet. It is fetched along with the scripts, so that a board which
// is added later, perhaps during an outage, needs no request.
const sheet = new CSSStyleSheet();
loadSheet();

async function loadSheet() {
  const fetchText = async (/** @type {string} */ name) => {
    const response = await fetch(import.meta.resolve(`./${name}`));
    if (!response.headers.get("Content-Type")?.startsWith("text/css")) throw new Error(name);
    return response.text();
  };
  try {
    sheet.replaceSync((await Promise.all(SHEETS.map(fetchText))).join(""));
  } catch {
    setTimeout(loadSheet, RETRY_MS);
  }
}

export class View {
  #session;
  #sign;
  #panel;

  /**
   * @param {ShadowRoot} root
   * @param {Session} session
   */
  constructor(root, session) {
    root.adoptedStyleSheets = [sheet];
    root.append(create(MARKUP));
    this.#session = session;
    this.board = find(root, ".board");
    this.table = new Table(find(root, ".table"));
    this.#sign = new Sign(find(root, ".felt"), session);
    this.#panel = new Panel(this.board, session);
  }

  draw() {
    const [{ board }, session] = [this, this.#session];
    const { words } = session;
    board.lang = words.language;
    board.classList.toggle("busy", session.busy);
    board.classList.toggle("loading", session.loading);
    board.classList.toggle("four-color", Boolean(session.settings.fourColor));
    find(board, "#keys").textContent = words.text(phrase("label.keys"));
    this.table.draw(session);
    this.#sign.draw();
    this.#panel.draw();
    for (const element of board.querySelectorAll("[data-label]")) {
      const label = phrase(String(element.getAttribute("data-label")));
      element.setAttribute("aria-label", words.text(label));
    }
  }
}
