// The sign over a won game: whose win it is, and what help it had.

import type { Position } from "../../client/types.js";
import type { Session } from "../play/session.js";
import type { Victory } from "../play/types.js";
import { countedMoves, Game } from "../../client/game.js";
import { phrase } from "../../shared/words.js";
import { clockFace } from "../play/clock.js";
import { isOwn } from "../play/score.js";
import { askForReport, keptReport } from "./report.js";

/** By won position, so that its report is made only once. */
const victories = new WeakMap<Position, Victory>();

/** For a game that is at a won position. */
export function victoryOf({ position, turns, help, used, wins }: Game): Victory {
  const played = wins.find((win) => String(win.turns) === String(turns));
  // The moves of a record that was only stepped through are judged as those of its own player.
  const watched = { turns: [...turns], help: help.map(() => null), used };
  const victory = victories.get(position) ?? { win: played ?? watched, isPlayed: Boolean(played) };
  victories.set(position, victory);
  return victory;
}

export function showVictory(session: Session, victory: Victory) {
  const record = victory.win.turns.flat();
  session.victory = victory;
  if (session.game?.origin.puzzle) {
    return session.say(phrase("puzzle.solved", { count: countedMoves(record) }));
  }
  session.say(
    record.length > 0 ? phrase("news.won", { count: record.length }) : phrase("hint.won"),
  );
  if (!expectsReport(session, victory)) return;
  victory.report ??= keptReport(session, victory);
  // A report that was cut short is shown until a better one comes, once for each opening.
  if (victory.wasAsked || (victory.report && victory.win.review.final)) return;
  session.ask(async (call) => {
    await askForReport(session, victory, call);
    victory.wasAsked = true;
    victory.report = keptReport(session, victory);
  });
}

export function expectsReport(session: Session, { win }: Victory): boolean {
  return session.allows("report") && win.turns.length > 0 && !session.game?.origin.puzzle;
}

/** Show a win that was since undone or restarted. */
export function revisit(session: Session, { start, win }: Game) {
  if (!win) return;
  const game = new Game({ state: start });
  game.play(win.turns.flat(), { autoplay: "none" });
  const buttons = { close: () => session.enter(undefined) };
  const announce = () => {
    showVictory(session, victory);
    return true;
  };
  const victory: Victory = { win, isPlayed: true, mode: { game, buttons, announce } };
  session.enter(victory.mode);
}

/** What the sign can say with no report. */
export function signOf({ game, settings }: Session, { win, isPlayed }: Victory) {
  const [record, isPuzzle] = [win.turns.flat(), Boolean(game?.origin.puzzle)];
  const count = isPuzzle ? countedMoves(record) : record.length;
  const score = count > 0 ? phrase("report.moves", { count }) : "";
  if (!isPlayed) return { title: phrase("report.title_other"), score, facts: [] };

  const title = phrase(`${isPuzzle ? "puzzle" : "report"}.title${isOwn(win) ? "" : "_helped"}`);
  // Of a puzzle, only the moves that count are told.
  const authors = win.turns.flatMap(([move], turn) =>
    isPuzzle && countedMoves([move]) === 0 ? [] : (win.help?.[turn] ?? "player"),
  );
  const countOf = (author: string) => authors.filter((one) => one === author).length;
  const facts = ["hint", "solution", "record"]
    .filter(countOf)
    .map((kind) => phrase(`report.from_${kind}`, { count: countOf(kind) }));
  if (facts.length === 0) {
    const { hints, solution_steps: steps } = win.used;
    if (hints > 0) facts.push(phrase("report.hints_seen", { count: hints }));
    if (steps > 0) facts.push(phrase("report.steps_seen", { count: steps }));
  }
  const [own, rest] = [countOf("player"), record.length - win.turns.length];
  if (!isPuzzle && own < count) facts.unshift(phrase("report.made", { count: own, rest }));
  const time = settings.clock && win.time_ms;
  if (time) facts.push(phrase("report.time", { time: clockFace(time) }));
  return { title, score, facts };
}
