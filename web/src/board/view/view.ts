// Draws the session's state. `draw` is the only way in, and may be called at any time: each part
// compares the state with what it last drew.

import type { Words } from "../../shared/words.js";
import type { Session } from "../play/session.js";
import { create } from "../../shared/browser.js";
import { phrase } from "../../shared/words.js";
import { Panel } from "./panel.js";
import { write } from "./parts.js";
import { Sign } from "./sign.js";
import { Strip } from "./strip.js";
import styles from "./styles.css" with { type: "text" };
import { Table } from "./table.js";

// Every board shares one style sheet.
const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

export class View {
  readonly board: HTMLElement;
  readonly table: Table;
  #keys = create("p", { id: "keys", hidden: "" });
  #session;
  #parts;
  /** Those that were last drawn. */
  #words?: Words;

  constructor(root: ShadowRoot, session: Session) {
    const [strip, sign, panel] = [new Strip(session), new Sign(session), new Panel(session)];
    const table = create("div.table", { role: "application", "aria-describedby": "keys" });
    const felt = create("div.felt", {}, create("div.scroller", {}, table), sign.element);
    // It takes the focus when its felt is clicked, so that keys reach it.
    this.board = create(
      "div.board",
      { tabindex: -1 },
      strip.element,
      felt,
      this.#keys,
      panel.element,
    );
    this.table = new Table(table);
    this.#session = session;
    this.#parts = [strip, sign, panel];
    root.adoptedStyleSheets = [sheet];
    root.append(create("div.sizer", {}, this.board));
  }

  draw() {
    const [{ board }, session] = [this, this.#session];
    const { words, mode, victory, settings } = session;
    // Setting a language restyles every card, which is too slow for each frame of a drag.
    if (words !== this.#words) {
      this.#words = words;
      board.lang = words.language;
      for (const { element } of this.#parts) element.dir = words.direction;
      write(this.#keys, words, phrase("label.keys"));
      this.table.element.setAttribute("aria-label", words.text(phrase("label.table")));
    }
    board.classList.toggle("busy", session.busy);
    board.classList.toggle("loading", session.loading);
    board.classList.toggle("studying", Boolean(mode?.game && !victory));
    board.classList.toggle("four-color", Boolean(settings.fourColor));
    board.style.setProperty("--pace", String(settings.pace));
    for (const part of this.#parts) part.draw();
    // The table is last, since it has the room that the others leave.
    this.table.draw(session);
  }
}
