// The sign that covers a won game. Its buttons have fixed places, so none moves when the report comes.

import type { Words } from "../../shared/words.js";
import type { Report } from "../coach/report.js";
import type { Session } from "../play/session.js";
import { create } from "../../shared/browser.js";
import { phrase } from "../../shared/words.js";
import { explain, Practice } from "../coach/practice.js";
import { expectsReport, signOf } from "../coach/victory.js";
import { newDeal } from "../play/controls.js";
import { drawOffer, onPress, write } from "./parts.js";
import { drawReport } from "./report.js";

export class Sign {
  readonly element: HTMLElement;
  #title = create("h2", { id: "won" });
  #score = create("p.score");
  #facts = create("p.facts");
  #waiting = create("p.waiting");
  #report = create("div.report");
  #practice = create("button.offer.practice");
  #deal = create("button.offer.deal");
  /** What was last drawn. */
  #drawn: { report?: Report; words?: Words } = {};
  #session;

  constructor(session: Session) {
    const parts = [this.#title, this.#score, this.#facts, this.#waiting, this.#report];
    const group = { tabindex: 0, role: "group", "aria-labelledby": "won" };
    const choices = create("div.choices", {}, this.#practice, this.#deal);
    this.element = create(
      "div.victory",
      { hidden: "" },
      create("div.sheet", group, ...parts),
      choices,
    );
    this.#session = session;
    onPress(this.#deal, () => newDeal(session)?.accept());
    onPress(this.#practice, () => {
      const report = session.victory?.report;
      if (report?.mistakes[0]) session.enter(new Practice(session, report, report.mistakes[0]));
    });
  }

  draw() {
    const [session, { victory, words }] = [this.#session, this.#session];
    const hasReport = victory && expectsReport(session, victory);
    const report = hasReport ? victory.report : undefined;
    if (report !== this.#drawn.report || words !== this.#drawn.words) {
      const parts = report && drawReport(report, words, (move) => explain(session, report, move));
      this.#report.replaceChildren(...(parts ?? []));
      this.#drawn = { report, words };
    }
    this.element.hidden = !victory;
    if (!victory) return;
    this.element.classList.toggle("arriving", session.turn.length > 0 && session.settings.pace > 0);
    this.element.classList.toggle("plain", !hasReport);
    const { title, score, facts } = signOf(session, victory);
    write(this.#title, words, title);
    write(this.#score, words, report?.result ?? score);
    write(this.#facts, words, ...facts);
    write(
      this.#waiting,
      words,
      hasReport && !report && session.busy ? phrase("report.waiting") : "",
    );
    write(this.#practice, words, phrase("button.practice"));
    this.#practice.hidden = !hasReport || !session.allows("practice");
    this.#practice.setAttribute("aria-disabled", String(!report?.mistakes.length));
    drawOffer(this.#deal, words, newDeal(session));
  }
}
