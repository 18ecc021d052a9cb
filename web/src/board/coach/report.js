// The report on a win: the result against par, its lessons, and each move that cost something.

/** @import {Call, State} from "../../client/types.js" */
/** @import {Reason} from "../../shared/words.js" */
/** @import {Author} from "../play/score.js" */
/** @import {Session} from "../play/session.js" */
/** @import {Victory} from "../play/types.js" */
import { apply, Game } from "../../client/index.js";
import { hasEntry, phrase, reasonPhrase } from "../../shared/words.js";
import { authorOf, totalCost, turnsWithin } from "../play/score.js";
import { hintedWins } from "./hints.js";

/**
 * @typedef {object} Cost
 * @property {number} index The move's place in the win's record.
 * @property {number} cost
 * @property {boolean} proved
 * @property {Reason} reason
 * @property {string} [plan] The shorter win, as notation between spaces. A circle has none.
 *
 * @typedef {object} Kept The part of a review that is saved with a win. It is a stored format.
 * @property {number} par
 * @property {boolean} proved Whether no win is shorter than par.
 * @property {boolean} [final] Whether asking again would give the same.
 * @property {Cost[]} costs
 * @property {(Reason & {steps: number[], example: number})[]} lessons
 *
 * @typedef {Cost & {number: number, by: Author}} Costly `number` counts turns, as the player does.
 */

const LESSONS_SHOWN = 3;

/** @type {(session: Session, victory: Victory) => Report | undefined} */
export function keptReport({ game }, victory) {
  try {
    return game && new Report(game.start, victory, victory.win.review);
  } catch {
    return undefined; // none was kept, or it is damaged
  }
}

/** @type {(session: Session, victory: Victory, call: Call) => Promise<void>} Keeps it in the win. */
export async function askForReport({ client, game }, { win }, call) {
  const plan = game && hintedWins.get(game)?.shortest;
  const request = { state: game?.start, moves: win.turns.flat(), plan };
  const { report, stopped_by: stoppedBy } = await client.review(request, call);
  if (!report?.par) return;
  const { par, lower_bound: bound, steps } = report;
  const costs = steps.flatMap(({ cost, proved, reason, plan }, index) => {
    if (!cost || !reason) return [];
    return { index, cost, proved, reason: compact("cost", reason), plan: plan?.join(" ") };
  });
  const lessons = report.lessons.map(({ steps, example, ...lesson }) => {
    return { ...compact("lesson", lesson), steps, example };
  });
  win.review = { par, proved: bound === par, final: stoppedBy !== "time", costs, lessons };
}

export class Report {
  #start;

  /**
   * @param {State} start
   * @param {Victory} victory
   * @param {Kept} kept
   */
  constructor(start, victory, { par, proved, costs, lessons }) {
    const { win } = victory;
    this.#start = start;
    this.victory = victory;
    /** @type {Costly[]} In the order of play. */
    this.costly = costs.map((kept) => {
      const [number, by] = [turnsWithin(win, kept.index) + 1, authorOf(win, kept.index)];
      return { ...kept, cost: Number(kept.cost), number, by };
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
        const [count, cost] = [totalCost(moves), costPhrase("report.cost", moves)];
        const shown = moves.find(({ index }) => index === example) ?? moves[0];
        return { text: reasonPhrase("lesson", why), cost, count, shown };
      })
      .sort((one, other) => other.count - one.count)
      .slice(0, LESSONS_SHOWN);

    const count = win.turns.flat().length;
    const [over, ofOthers] = [count - par, totalCost(this.costly) - totalCost(own)];
    const certain = over ? "report.over_par" : "report.perfect";
    const uncertain = over ? "report.over_par_at_least" : "report.none_shorter";
    // With help, the whole game's distance from par says nothing of the player.
    if (this.help.every(Boolean)) this.result = phrase("report.none_own");
    else if (this.help.some(Boolean) || ofOthers > 0) {
      this.result = own.length ? costPhrase("report.own_cost", own) : phrase("report.own_free");
    } else this.result = phrase(proved ? certain : uncertain, { count: over });
    this.chart = phrase("report.chart", { count: over });
    this.details = [
      phrase(proved ? "report.par" : "report.par_at_most", { count, par }),
      phrase("report.what_par_is"),
      ...(ofOthers > 0 ? [phrase("report.others_cost", { count: ofOthers })] : []),
      ...(own.length > 0 && this.mistakes.length === 0 ? [phrase("report.only_circles")] : []),
    ];
  }

  /**
   * A scratch game at the position before a costly move, with that move and the better one.
   *
   * @param {Costly} costly
   */
  before({ index, plan }) {
    const record = this.victory.win.turns.flat();
    const { state } = apply({ state: this.#start, moves: record.slice(0, index) });
    const [played] = apply({ state, moves: [record[index]] }).applied;
    const win = plan?.split(" ") ?? [];
    const better = apply({ state, moves: win.slice(0, 1) }).applied.at(0);
    return { game: new Game({ state }), played, better, win };
  }
}

/** @type {(key: string, moves: Costly[]) => ReturnType<typeof phrase>} */
function costPhrase(key, moves) {
  const isProved = moves.every(({ proved }) => proved);
  return phrase(isProved ? key : `${key}_unproved`, { count: totalCost(moves) });
}

/** @type {(kind: string, reason: Reason) => Reason} Its message is kept only if it is needed. */
function compact(kind, { code, params, message }) {
  return { code, params, message: hasEntry(kind, { code, params }) ? undefined : message };
}
