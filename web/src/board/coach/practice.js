// Practice: the player gets the position before each of their mistakes, and looks for a better
// move. Implements `Mode`; see play/types.js.

/** @import {Call} from "../../client/types.js" */
/** @import {Phrase} from "../../shared/words.js" */
/** @import {Report} from "./report.js" */
/** @import {Session} from "../play/session.js" */
/** @import {Buttons} from "../play/types.js" */
import { moveName, phrase, reasonPhrase } from "../../shared/words.js";
import { isSameMove } from "../play/gestures.js";

export class Practice {
  #session;
  #report;
  #index;
  #mistake;
  #played;
  #better;
  #plan;
  #reason;
  /** @type {Phrase | undefined} Set once the move on the table is known to be good. */
  #praise;

  /**
   * @param {Session} session
   * @param {Report} report
   * @param {number} index Of the mistake, in the report's `mistakes`.
   */
  constructor(session, report, index = 0) {
    this.#session = session;
    this.#report = report;
    this.#index = index;
    this.#mistake = report.mistakes[index];
    const { game, played, better, plan } = report.before(this.#mistake);
    this.game = game;
    this.#played = played;
    this.#better = better;
    this.#plan = plan;
    this.#reason = reasonPhrase("cost", this.#mistake.reason);
  }

  /** One try stays on the table while it is judged, and afterwards if it is good. */
  get isLocked() {
    return this.game.played > 0;
  }

  /** @returns {Buttons} */
  get buttons() {
    return {
      answer: () => this.#showAnswer(),
      [this.#praise ? "next" : "skip"]: () => this.#next(),
      ...this.#report.buttons(this.#mistake, this),
    };
  }

  announce() {
    const session = this.#session;
    const [tried] = session.turn;
    if (this.#praise) {
      session.say(this.#praise);
    } else if (!tried) {
      this.game.goTo(0);
      const place = { number: this.#index + 1, count: this.#report.mistakes.length };
      session.advice = { mentioned: this.#played.cards };
      session.say(phrase("practice.find", { ...place, move: moveName(this.#played) }));
    } else if (isSameMove(tried, this.#better)) {
      session.say((this.#praise = phrase("practice.right")));
    } else if (isSameMove(tried, this.#played)) {
      this.#takeBack("practice.same", this.#reason);
    } else {
      session.say(phrase("practice.checking"));
      session.ask((call) => this.#judge(call));
    }
    return true;
  }

  /** @param {Call} call */
  async #judge(call) {
    const [{ start: state, record: moves }, plan] = [this.game, this.#plan];
    const request = { state, moves, plan, goal: /** @type {const} */ ("shortest") };
    const { report } = await this.#session.client.review(request, call);
    const { cost, proved, reason } = report?.steps[0] ?? {};
    if (typeof cost === "number" && Number(report?.par) + cost <= plan.length) {
      return this.#session.say((this.#praise = phrase("practice.as_good")));
    }
    const key = proved ? "practice.worse" : "practice.worse_unproved";
    this.#takeBack(key, reason ? reasonPhrase("cost", reason) : "");
  }

  /** @type {(key: string, reason: Phrase | string) => void} */
  #takeBack(key, reason) {
    const refused = this.#session.turn[0].cards;
    this.#session.travel((game) => game.goTo(0));
    this.#session.say(phrase(key, { reason }), { refused });
  }

  #showAnswer() {
    const [session, move] = [this.#session, this.#better];
    if (!move) return;
    this.#praise = undefined;
    session.travel((game) => game.goTo(0));
    session.advice = { move, mentioned: this.#played.cards };
    const moves = { better: moveName(move), move: moveName(this.#played) };
    session.say(phrase("practice.answer", { ...moves, reason: this.#reason }));
  }

  #next() {
    const [session, report, next] = [this.#session, this.#report, this.#index + 1];
    if (next < report.mistakes.length) return session.enter(new Practice(session, report, next));
    report.close();
    session.say(phrase("practice.done"));
  }
}
