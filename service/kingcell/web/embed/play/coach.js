// Advice during play: hints, the solution, whether the game can be won, and the way back if not.

/** @import {Call, Card, Hint, Move, Position, Review} from "../client/types.js" */
/** @import {Game} from "../kingcell.js" */
/** @import {Phrase} from "../shared/words.js" */
/** @import {Offer, Session} from "./session.js" */
import { phrase } from "../shared/words.js";
import { moveName, reasonPhrase } from "../shared/phrases.js";
import { Stepper } from "./stepper.js";

/** @type {WeakMap<Game, string[]>} The shortest whole win that the coach has shown for a game. */
export const shortestWins = new WeakMap();

export class Coach {
  /** @type {{position: Position, hint: Hint} | undefined} Hint and Solution share one answer. */
  #last;
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
  }

  /** @returns {Offer | undefined} */
  get wayBack() {
    if (!this.#session.allows("check") || !this.#session.allows("undo")) return undefined;
    const accept = () =>
      this.#ask(async (game, call) => {
        const review = await this.#review(game, call);
        game.used.checks += 1;
        this.#goBack(game, review);
      });
    return { label: "offer.way_back", accept };
  }

  /** The first press gives a nudge, and the second the move. */
  hint() {
    const session = this.#session;
    const isNudged = session.advice.help === "hint";
    this.#ask(async (game, call) => {
      const { verdict, move, reason, nudge } = await this.#hint(game, call);
      if (!isNudged) game.used.hints += 1;
      const advice = reasonPhrase("hint", reason);
      if (verdict === "unwinnable" || !move) return this.#tellOfLoss(game, advice);
      if (isNudged) return this.#suggest(move, advice, reason.cards);
      session.advice = { move, isSecret: true, mentioned: nudge.cards, help: "hint" };
      const offer = { label: "offer.reveal", accept: () => this.hint() };
      session.say(reasonPhrase("nudge", nudge), { offer });
    });
  }

  check() {
    this.#ask(async (game, call) => {
      const { verdict } = await this.#session.client.solve({ state: game.position.state }, call);
      this.#tellVerdict(game, verdict);
    });
  }

  solution() {
    this.#ask(async (game, call) => {
      const { verdict, move, plan } = await this.#hint(game, call);
      if (verdict !== "winnable" || !move) return this.#tellVerdict(game, verdict);
      this.#session.enter(new Stepper(this.#session, [move.notation, ...plan]));
    });
  }

  /** Check the position after a move, and speak only if the game is lost. */
  warn() {
    const session = this.#session;
    this.#ask(async (game, call) => {
      const { verdict } = await session.client.solve({ state: game.position.state }, call);
      game.used.checks += 1;
      if (verdict !== "unwinnable") return;
      const review = await this.#review(game, call);
      if (review.start_verdict === "unwinnable") return this.tellOfLostDeal();
      const losing = review.losing_move;
      const { undo } = session.tools;
      if (!losing || turnsWithin(game, losing.index) < game.played - 1) {
        return session.say(phrase("verdict.unwinnable"), { offer: this.wayBack, isWarning: true });
      }
      const offer = undo ? { label: "offer.take_back", accept: undo } : undefined;
      session.say(phrase("verdict.just_lost"), { offer, isWarning: true });
    });
  }

  tellOfLostDeal() {
    const key = this.#session.game?.played ? "review.lost_from_start" : "verdict.lost_deal";
    this.#session.say(phrase(key), { offer: this.#session.newDeal });
  }

  /** @param {(game: Game, call: Call) => Promise<void>} question */
  #ask(question) {
    const { game } = this.#session;
    if (game) this.#session.ask((call) => question(game, call));
  }

  /** @type {(game: Game, call: Call) => Promise<Hint>} */
  async #hint(game, call) {
    const { position, record } = game;
    if (this.#last?.position === position) return this.#last.hint;
    const hint = await this.#session.client.hint({ state: position.state, goal: "shortest" }, call);
    this.#last = { position, hint };
    if (hint.verdict === "winnable" && hint.move) {
      const win = [...record, hint.move.notation, ...hint.plan];
      if (win.length < (shortestWins.get(game)?.length ?? Infinity)) shortestWins.set(game, win);
    }
    return hint;
  }

  /** @type {(game: Game, call: Call) => Promise<Review>} */
  #review(game, call) {
    return this.#session.client.review({ state: game.start, moves: game.record }, call);
  }

  /** @type {(game: Game, verdict: string) => void} */
  #tellVerdict(game, verdict) {
    game.used.checks += 1;
    if (verdict === "unwinnable") this.#tellOfLoss(game, phrase("verdict.unwinnable"));
    else this.#session.say(phrase(`verdict.${verdict}`));
  }

  /** @type {(game: Game, text: Phrase | string) => void} Say if the deal or the play lost it. */
  #tellOfLoss(game, text) {
    if (game.played === 0) return this.tellOfLostDeal();
    this.#ask(async (_, call) => {
      const { verdict } = await this.#session.client.solve({ state: game.start }, call);
      if (verdict === "unwinnable") this.tellOfLostDeal();
      else this.#session.say(text, { offer: this.wayBack });
    });
  }

  /** @type {(game: Game, review: Review) => void} */
  #goBack(game, { start_verdict: start, last_winnable: last, losing_move, better_move }) {
    if (start === "unwinnable") return this.tellOfLostDeal();
    if (last === null) return this.#session.say(phrase("review.no_win_found"));
    game.used.undos += 1;
    this.#session.travel(() => game.goTo(turnsWithin(game, last)));
    if (!losing_move || !better_move || game.record.length !== last) {
      return this.#session.say(phrase("review.last_winnable"));
    }
    const moves = { move: moveName(losing_move), better: moveName(better_move) };
    this.#suggest(better_move, phrase("review.losing_move", moves), losing_move.cards);
  }

  /** @type {(move: Move, text: Phrase | string, mentioned: Card[]) => void} */
  #suggest(move, text, mentioned) {
    const session = this.#session;
    session.advice = { move, mentioned, help: "hint" };
    session.say(text, { offer: { label: "offer.play", accept: () => session.play(move) } });
  }
}

/**
 * How many whole turns there are in the first moves of a game.
 *
 * @param {{turns: readonly string[][]}} game
 * @param {number} moves
 */
export function turnsWithin({ turns }, moves) {
  let total = 0;
  return turns.filter((turn) => (total += turn.length) <= moves).length;
}
