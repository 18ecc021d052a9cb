// The report on a win: the result against par, its lessons, and each move that cost something.

/** @import {Call, State} from "../../client/types.js" */
/** @import {Session} from "../play/session.js" */
/** @import {Mode, Victory} from "../play/types.js" */
/** @import {Reason} from "../../shared/words.js" */
import { samePile } from "../../client/cards.js";
import { apply, Game, validate } from "../../client/index.js";
import { turnsWithin } from "../play/gestures.js";
import { hasEntry, moveName, phrase, reasonPhrase } from "../../shared/words.js";
import { Practice } from "./practice.js";

/**
 * @typedef {object} Cost
 * @property {number} index The move's place in the win's record.
 * @property {number} cost
 * @property {boolean} proved
 * @property {Reason} reason
 * @property {string} [plan] The shorter win, as notation between spaces. A circle has none.
 * @property {string} [card] The first move of this card in the plan is the better move.
 *
 * @typedef {object} Kept The part of a review that is saved with a win. It is a stored format.
 * @property {number} par
 * @property {boolean} proved Whether no win is shorter than par.
 * @property {Cost[]} costs
 * @property {(Reason & {steps: number[], example: number})[]} lessons
 *
 * @typedef {Cost & {number: number, by: string}} Costly `number` counts turns, as the player does.
 *   `by` is "player", "hint", "solution" or "autoplay".
 */

const LESSONS_SHOWN = 3;

/**
 * The service is asked once, and what the report needs of its answer is kept with the win.
 *
 * @param {Session} session
 * @param {Victory} victory
 * @param {Call} call
 */
export async function reportOn(session, victory, call) {
  const { win } = victory;
  try {
    return new Report(session, victory, win.review);
  } catch {
    // None was kept, or it is damaged.
  }
  const game = { state: session.game?.start, moves: win.turns.flat(), plan: session.shortestWin };
  const { report } = await session.client.review({ ...game, goal: "shortest" }, call);
  if (!report?.par) return undefined;
  const { par, lower_bound: bound, steps } = report;
  const costs = steps.flatMap(({ cost, proved, reason, better_move: move, plan }, index) => {
    if (!cost || !reason) return [];
    const why = compact("cost", reason);
    return { index, cost, proved, reason: why, plan: plan?.join(" "), card: move?.cards[0] };
  });
  const lessons = report.lessons.map(({ steps, example, ...lesson }) => {
    return { ...compact("lesson", lesson), steps, example };
  });
  win.review = { par, proved: bound === par, costs, lessons };
  return new Report(session, victory, win.review);
}

export class Report {
  #session;
  #victory;

  /**
   * @param {Session} session
   * @param {Victory} victory
   * @param {Kept} kept
   */
  constructor(session, victory, { par, proved, costs, lessons }) {
    const { win } = victory;
    const count = win.turns.flat().length;
    this.#session = session;
    this.#victory = victory;
    /** @type {Costly[]} In the order of play. */
    this.costly = costs.map((kept) => {
      const turn = turnsWithin(win, kept.index);
      const isFirst = win.turns.slice(0, turn).flat().length === kept.index;
      const by = isFirst ? (win.help[turn] ?? "player") : "autoplay";
      return { ...kept, cost: Number(kept.cost), number: turn + 1, by };
    });
    /** For each turn, the help that gave its move, if any. */
    this.help = win.turns.map((_, turn) => win.help[turn]);
    const own = this.costly.filter(({ by }) => by === "player");
    /** Those that can be practiced, the costliest first. */
    this.mistakes = own.filter(({ plan }) => plan).sort((one, other) => other.cost - one.cost);
    this.lessons = lessons
      .flatMap(({ steps, example, ...why }) => {
        const moves = own.filter(({ index }) => steps.includes(index));
        if (moves.length === 0) return [];
        const count = moves.reduce((sum, { cost }) => sum + cost, 0);
        const key = moves.every((move) => move.proved) ? "report.cost" : "report.cost_unproved";
        const shown = moves.find(({ index }) => index === example) ?? moves[0];
        return { text: reasonPhrase("lesson", why), cost: phrase(key, { count }), count, shown };
      })
      .sort((one, other) => other.count - one.count)
      .slice(0, LESSONS_SHOWN);

    const [over, made] = [count - par, win.turns.length];
    const certain = over ? "report.over_par" : "report.perfect";
    const uncertain = over ? "report.over_par_at_least" : "report.none_shorter";
    this.result = phrase(proved ? certain : uncertain, { count: over });
    this.chart = phrase("report.chart", { count: over });
    const total = phrase(proved ? "report.par" : "report.par_at_most", { count, par });
    const split = phrase("report.made", { count: made, rest: count - made });
    this.details = [total, phrase("report.what_par_is"), ...(made < count ? [split] : [])];
  }

  /**
   * A costly move, the better one, and a scratch game in which to play that and the rest of its win.
   *
   * @param {Costly} costly
   */
  before({ index, plan, card }) {
    const record = this.#victory.win.turns.flat();
    const start = /** @type {State} */ (this.#session.game?.start);
    const { state } = apply({ state: start, moves: record.slice(0, index) });
    const [played] = apply({ state, moves: [record[index]] }).applied;
    const moves = plan?.split(" ") ?? [];
    const { applied } = apply({ state, moves });
    // The plan may first send safe cards home. They are shown there if the better move needs it.
    const place = applied.findIndex(({ cards }) => cards[0] === card);
    const better = applied.at(place);
    const isAtOnce =
      better &&
      validate({ state, move: better }).legal &&
      !applied.slice(0, place).some(({ from }) => samePile(from, better.to));
    const lead = isAtOnce ? 0 : place;
    const game = new Game({ state: apply({ state, moves: moves.slice(0, lead) }).state });
    return { game, played, better, plan: moves.slice(lead) };
  }

  /**
   * The buttons that show the shorter win, and that go back to the sign.
   *
   * @param {Costly} costly
   * @param {Mode} parent The mode that has them.
   */
  buttons(costly, parent) {
    const watch = () => {
      const { game, plan } = this.before(costly);
      this.#session.stepThrough(plan, { game, parent });
    };
    return { watch: Boolean(costly.plan) && watch, report: () => this.close() };
  }

  /** @param {Costly} costly Shown on the table, with the better move. */
  open(costly) {
    const session = this.#session;
    const { game, played, better } = this.before(costly);
    const { number, cost, proved, reason, by } = costly;
    const facts = { number, count: cost, move: moveName(played) };
    const key = proved ? "report.better" : "report.better_unproved";
    const text = phrase(by === "player" ? "report.why" : `report.by_${by}`, {
      move: better
        ? phrase(key, { ...facts, better: moveName(better) })
        : phrase("report.played", facts),
      reason: reasonPhrase("cost", reason),
    });
    const neighbor = (/** @type {number} */ step) => {
      const other = this.costly[this.costly.indexOf(costly) + step];
      return Boolean(other) && (() => this.open(other));
    };
    const announce = () => {
      session.advice = { move: better, mentioned: played.cards };
      session.say(text);
      return true;
    };
    /** @type {Mode} */
    const mode = { game, isLocked: true, announce, buttons: {} };
    mode.buttons = { back: neighbor(-1), next: neighbor(1), ...this.buttons(costly, mode) };
    session.enter(mode);
  }

  practice() {
    const session = this.#session;
    if (this.mistakes.length === 0) return;
    session.enter(new Practice(session, this));
  }

  close() {
    this.#session.enter(this.#victory.mode);
  }
}

/** @type {(kind: string, reason: Reason) => Reason} Its message is kept only if it is needed. */
function compact(kind, { code, params, message }) {
  return { code, params, message: hasEntry(kind, { code, params }) ? undefined : message };
}
