// The report on a win: the result against par, its lessons, and each move that cost something.

import type { Call, Help, State } from "../../client/types.js";
import type { Phrase, Reason, ReasonKind } from "../../shared/words.js";
import type { Author } from "../play/score.js";
import type { Session } from "../play/session.js";
import type { Victory } from "../play/types.js";
import { apply, Game } from "../../client/index.js";
import { hasEntry, phrase, reasonPhrase } from "../../shared/words.js";
import { authorOf, totalCost, turnsWithin } from "../play/score.js";

export interface Cost {
  /** The move's place in the win's record. */
  index: number;
  cost: number;
  proved: boolean;
  reason: Reason;
  /** The shorter win, as notation between spaces. A circle has none. */
  plan?: string;
}

/** The part of a review that is saved with a win. It is a stored format. */
export interface Kept {
  par: number;
  /** Whether no win is shorter than par. */
  proved: boolean;
  /** Whether asking again would give the same. */
  final?: boolean;
  costs: Cost[];
  lessons: (Reason & { steps: number[]; example: number })[];
}

/** `number` counts turns, as the player does. */
export type Costly = Cost & { number: number; by: Author };

const LESSONS_SHOWN = 3;

export function keptReport({ game }: Session, victory: Victory): Report | undefined {
  try {
    return game && new Report(game.start, victory, victory.win.review);
  } catch {
    return undefined; // none was kept, or it is damaged
  }
}

/** Keeps it in the win. */
export async function askForReport({ client, game }: Session, { win }: Victory, call: Call) {
  const request = { state: game?.start, moves: win.turns.flat(), plan: game?.hinted?.shortest };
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
  readonly victory: Victory;
  /** In the order of play. */
  readonly costly: Costly[];
  /** For each turn, the help that gave its move, if any. */
  readonly help: (Help | null)[];
  /** Those that can be practiced, the costliest first. */
  readonly mistakes: Costly[];
  readonly lessons: { text: Phrase | string; cost: Phrase; count: number; shown: Costly }[];
  readonly result: Phrase;
  readonly chart: Phrase;
  readonly details: Phrase[];
  #start;

  constructor(start: State, victory: Victory, { par, proved, costs, lessons }: Kept) {
    const { win } = victory;
    this.#start = start;
    this.victory = victory;
    this.costly = costs.map((kept) => {
      const [number, by] = [turnsWithin(win, kept.index) + 1, authorOf(win, kept.index)];
      return { ...kept, cost: Number(kept.cost), number, by };
    });
    this.help = win.turns.map((_, turn) => win.help[turn]);
    const own = this.costly.filter(({ by }) => by === "player");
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

  /** A scratch game at the position before a costly move, with that move and the better one. */
  before({ index, plan }: Costly) {
    const record = this.victory.win.turns.flat();
    const { state } = apply({ state: this.#start, moves: record.slice(0, index) });
    const [played] = apply({ state, moves: [record[index]] }).applied;
    const win = plan?.split(" ") ?? [];
    const better = apply({ state, moves: win.slice(0, 1) }).applied.at(0);
    return { game: new Game({ state }), played, better, win };
  }
}

function costPhrase(key: string, moves: Costly[]): Phrase {
  const isProved = moves.every(({ proved }) => proved);
  return phrase(isProved ? key : `${key}_unproved`, { count: totalCost(moves) });
}

/** Its message is kept only if it is needed. */
function compact(kind: ReasonKind, { code, params, message }: Reason): Reason {
  return { code, params, message: hasEntry(kind, { code, params }) ? undefined : message };
}
