// Advice: a hint, whether the game can still be won, and the way back to where it could.

/** @import {Panel} from "./panel.js" */
/** @import {Session} from "./session.js" */
/** @import {Table} from "./table.js" */
/** @import {Card, Move, Offer} from "./types.js" */
import { describe } from "./piles.js";

export class Coach {
  /** @type {string[]} The rest of the last hint's solution. Sending it back stops hints looping. */
  #plan = [];
  #session;
  #table;
  #panel;

  /**
   * @param {Session} session
   * @param {Table} table
   * @param {Panel} panel
   */
  constructor(session, table, panel) {
    this.#session = session;
    this.#table = table;
    this.#panel = panel;
  }

  /**
   * Strike played moves off the plan. If they left it, the service sees that and searches anew.
   *
   * @param {Move[]} moves
   */
  follow(moves) {
    for (const { notation } of moves) {
      const index = this.#plan.indexOf(notation);
      if (index >= 0) this.#plan.splice(index, 1);
    }
  }

  hint() {
    this.#session.act(async ({ position: { state } }) => {
      const hint = await this.#session.api.post("hint", { state, plan: this.#plan });
      const { move, reason, plan } = hint;
      if (move) {
        this.#plan = [move.notation, ...plan];
        this.#suggest(move, reason.message, reason.cards);
      } else {
        this.#panel.say(reason.message, hint.verdict === "unwinnable" ? this.wayBack : undefined);
      }
    });
  }

  check() {
    this.#session.act(async ({ position: { state } }) => {
      this.tell((await this.#session.api.post("solve", { state })).verdict);
    });
  }

  /** @param {string} verdict */
  tell(verdict) {
    if (verdict === "winnable") this.#panel.say("Yes, this game can still be won.");
    else if (verdict === "unwinnable") this.#panel.say("No win is left from here.", this.wayBack);
    else this.#panel.say("Too hard to tell: no win was found in time, but there may be one.");
  }

  /** @returns {Offer | undefined} */
  get wayBack() {
    if (!this.#session.game?.played) return undefined;
    return { label: "Back to the losing move", accept: () => this.#goBack() };
  }

  #goBack() {
    this.#session.act(async (game) => {
      const review = await this.#session.api.post("review", {
        state: game.start,
        moves: game.record,
      });
      if (review.last_winnable === null) {
        const lost = review.start_verdict === "unwinnable";
        this.#panel.say(lost ? "No move lost it: this game never had a win." : "No win was found.");
        return;
      }
      await this.#session.goTo(game, game.turnsWithin(review.last_winnable));
      const { losing_move: losing, better_move: better } = review;
      if (losing && better && game.record.length === review.last_winnable) {
        const advice = `Moving ${describe(losing)} lost the game. Try ${describe(better)}.`;
        this.#suggest(better, advice, losing.cards);
      } else {
        this.#panel.say("This is the last position that is known to have a win.");
      }
    });
  }

  /**
   * @param {Move} move
   * @param {string} advice
   * @param {Card[]} mentioned
   */
  #suggest(move, advice, mentioned) {
    const accept = () => this.#session.move({ from: move.from, card: move.cards[0] }, move.to);
    this.#table.showHint(move, mentioned);
    this.#panel.say(advice, { label: "Play it", accept });
  }
}
