// Draws the session's state. `draw` is the only way in, and may be called at any time: each part
// compares the state with what it last drew.

/** @import {Session} from "../play/session.js" */
import { create, find } from "../../shared/browser.js";
import { phrase } from "../../shared/words.js";
import { onPress, Panel, write } from "./panel.js";
import { drawReport } from "./report.js";
import styles from "./styles.css" with { type: "text" };
import { Table } from "./table.js";

// The board is hidden until board.css gives it a `display`. It takes the focus when its felt is
// clicked, so that keys reach it.
const MARKUP = `<div class="sizer" hidden><div class="board" tabindex="-1">
  <div class="felt">
    <div class="scroller">
      <div class="table" role="application" aria-describedby="keys"></div>
    </div>
    <div class="victory" hidden>
      <div class="sheet" tabindex="0" role="group" aria-labelledby="won">
        <h2 id="won"></h2>
        <p class="score"></p>
        <p class="waiting"></p>
        <div class="report"></div>
      </div>
      <div class="choices"><button class="offer practice"></button><button class="offer deal"></button></div>
    </div>
  </div>
  <p id="keys" hidden></p>
</div></div>`;

// Every board shares one style sheet.
const sheet = new CSSStyleSheet();
sheet.replaceSync(styles);

export class View {
  #session;
  #panel;
  /** @type {{report?: object, words?: object}} What was last drawn. */
  #drawn = {};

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
    this.#panel = new Panel(this.board, session);
    onPress(find(root, ".practice"), () => session.victory?.report?.practice());
    onPress(find(root, ".deal"), () => session.newDeal?.accept());
  }

  draw() {
    const [{ board }, session] = [this, this.#session];
    const { words, mode, victory } = session;
    if (words !== this.#drawn.words) {
      board.lang = words.language;
      for (const part of [".victory", ".panel"]) find(board, part).dir = words.direction;
      write(find(board, "#keys"), words, phrase("label.keys"));
      this.table.element.setAttribute("aria-label", words.text(phrase("label.table")));
    }
    board.classList.toggle("busy", session.busy);
    board.classList.toggle("loading", session.loading);
    board.classList.toggle("studying", Boolean(mode?.game && !victory));
    board.classList.toggle("four-color", Boolean(session.settings.fourColor));
    this.table.draw(session);
    this.#drawSign(find(board, ".victory"));
    this.#panel.draw();
    this.#drawn = { words, report: victory?.report };
  }

  /** @param {HTMLElement} sign Its buttons have fixed places, so none moves when the report comes. */
  #drawSign(sign) {
    const session = this.#session;
    const { victory, words } = session;
    sign.hidden = !victory;
    if (!victory) return find(sign, ".report").replaceChildren();
    const hasReport = session.allows("report");
    const report = hasReport ? victory.report : undefined;
    const [waiting, practice, deal] = [".waiting", ".practice", ".deal"].map((part) =>
      find(sign, part),
    );
    const moves = phrase("report.moves", { count: victory.win.turns.flat().length });
    sign.classList.toggle("arriving", session.turn.length > 0);
    sign.classList.toggle("plain", !hasReport);
    write(find(sign, "h2"), words, phrase("report.title"));
    write(find(sign, ".score"), words, report?.result ?? moves);
    write(waiting, words, phrase("report.waiting"));
    waiting.hidden = !hasReport || Boolean(report) || !session.busy;
    write(practice, words, phrase("button.practice"));
    write(deal, words, phrase("button.deal"));
    practice.hidden = !hasReport || !session.allows("practice");
    practice.setAttribute("aria-disabled", String(!report?.mistakes.length));
    deal.hidden = !session.newDeal;
    if (hasReport && report === this.#drawn.report && words === this.#drawn.words) return;
    const parts = report && drawReport(report, words);
    find(sign, ".report").replaceChildren(...(parts ?? []));
  }
}
