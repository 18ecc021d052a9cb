// A costly move of a report, on the table: first explained, or else as practice, in which the player
// looks for a better one. Making a move where a mistake is explained starts practice there.

import type { Game } from "../../client/index.js";
import type { Call } from "../../client/types.js";
import type { Phrase } from "../../shared/words.js";
import type { Session } from "../play/session.js";
import type { Buttons, Mode } from "../play/types.js";
import type { Costly, Report } from "./report.js";
import { moveName, phrase, reasonPhrase } from "../../shared/words.js";
import { isSameMove } from "../play/gestures.js";
import { Stepper } from "./stepper.js";

export class Practice implements Mode {
  readonly game: Game;
  #session;
  #report;
  #costly;
  #isExplained;
  /** Its place among the report's mistakes. Only they can be practiced. */
  #place;
  #moves;
  #reason;
  /** Set once the move on the table is known to be good. */
  #praise?: Phrase;

  constructor(session: Session, report: Report, costly: Costly, { isExplained = false } = {}) {
    this.#session = session;
    this.#report = report;
    this.#costly = costly;
    this.#isExplained = isExplained;
    this.#place = report.mistakes.indexOf(costly);
    this.#moves = report.before(costly);
    this.#reason = reasonPhrase("cost", costly.reason);
    this.game = this.#moves.game;
  }

  /** One try stays on the table while it is judged, and afterwards if it is good. */
  get isLocked() {
    return this.game.played > 0 || this.#place < 0 || !this.#session.allows("practice");
  }

  get buttons(): Buttons {
    const steps: Buttons = this.#isExplained
      ? { back: this.#neighbor(-1), next: this.#neighbor(1) }
      : { answer: () => this.#showAnswer(), [this.#praise ? "next" : "skip"]: () => this.#next() };
    const watch = Boolean(this.#costly.plan) && (() => this.#watch());
    return { ...steps, watch, report: () => this.#close() };
  }

  announce() {
    const [session, { played, better }] = [this.#session, this.#moves];
    const [tried] = session.turn;
    if (tried) this.#isExplained = false;
    if (this.#isExplained) {
      session.advice = { move: better, mentioned: played.cards };
      session.say(this.#explanation());
    } else if (this.#praise) {
      session.say(this.#praise);
    } else if (!tried) {
      this.game.goTo(0);
      const place = { number: this.#place + 1, count: this.#report.mistakes.length };
      session.advice = { mentioned: played.cards };
      session.say(phrase("practice.find", { ...place, move: moveName(played) }));
    } else if (isSameMove(tried, better)) {
      session.say((this.#praise = phrase("practice.right")));
    } else if (isSameMove(tried, played)) {
      this.#takeBack("practice.same", this.#reason);
    } else {
      session.say(phrase("practice.checking"));
      session.ask((call) => this.#judge(call));
    }
    return true;
  }

  #explanation() {
    const [{ number, cost, proved, by }, { played, better }] = [this.#costly, this.#moves];
    const facts = { number, count: cost, move: moveName(played) };
    const key = proved ? "report.better" : "report.better_unproved";
    const move = better
      ? phrase(key, { ...facts, better: moveName(better) })
      : phrase("report.played", facts);
    return phrase(by === "player" ? "report.why" : `report.by_${by}`, {
      move,
      reason: this.#reason,
    });
  }

  async #judge(call: Call) {
    const [{ start: state, record: moves }, plan] = [this.game, this.#moves.win];
    const { report } = await this.#session.client.review({ state, moves, plan }, call);
    const { cost, proved, reason } = report?.steps[0] ?? {};
    if (typeof cost === "number" && Number(report?.par) + cost <= plan.length) {
      return this.#session.say((this.#praise = phrase("practice.as_good")));
    }
    const key = proved ? "practice.worse" : "practice.worse_unproved";
    this.#takeBack(key, reason ? reasonPhrase("cost", reason) : "");
  }

  #takeBack(key: string, reason: Phrase | string) {
    const refused = this.#session.turn[0].cards;
    this.#session.travel((game) => game.goTo(0));
    this.#session.say(phrase(key, { reason }), { refused });
  }

  #showAnswer() {
    const [session, { played, better }] = [this.#session, this.#moves];
    if (!better) return;
    this.#praise = undefined;
    session.travel((game) => game.goTo(0));
    session.advice = { move: better, mentioned: played.cards };
    const moves = { better: moveName(better), move: moveName(played) };
    session.say(phrase("practice.answer", { ...moves, reason: this.#reason }));
  }

  #watch() {
    const { game, win } = this.#report.before(this.#costly);
    this.#session.enter(new Stepper(this.#session, win, { game, parent: this }));
  }

  /** What explains the costly move before or after this one. */
  #neighbor(step: number) {
    const [session, report] = [this.#session, this.#report];
    const other = report.costly[report.costly.indexOf(this.#costly) + step];
    return Boolean(other) && (() => explain(session, report, other));
  }

  #next() {
    const [session, report] = [this.#session, this.#report];
    const next = report.mistakes[this.#place + 1];
    if (next) return session.enter(new Practice(session, report, next));
    this.#close();
    session.say(phrase("practice.done"));
  }

  #close() {
    this.#session.enter(this.#report.victory.mode);
  }
}

export function explain(session: Session, report: Report, costly: Costly) {
  session.enter(new Practice(session, report, costly, { isExplained: true }));
}
