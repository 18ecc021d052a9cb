// What the saved games add up to. Nothing is counted apart from them, so it can't disagree with them.

/** @import {SavedGame} from "../../client/types.js" */
/** @import {Entry} from "../types.js" */
import { Game } from "../../client/index.js";
import { choiceAt, dailyDate, isRecord } from "../addresses.js";

const WINS_LATELY = 10;

/** @param {Entry[]} entries The latest first. */
export function statistics(entries) {
  const played = entries.filter(({ address, game }) => !isRecord(address) && game.turns.length > 0);
  const won = played.filter(({ game }) => isWon(game));
  const dates = new Set(
    won.map(({ address }) => choiceAt(address)).map((at) => !at?.own && at?.date),
  );
  // A streak that reached yesterday still stands, since today's deal can yet be won.
  const first = dates.has(dailyDate()) ? 0 : 1;
  let streak = 0;
  while (dates.has(dailyDate(first + streak))) streak += 1;

  const lately = won
    .flatMap(({ game }) => game.wins?.slice(-1) ?? [])
    .filter((win) => typeof win.review?.par === "number" && !win.used?.solution_steps)
    .slice(0, WINS_LATELY);
  const total = lately.reduce((sum, win) => sum + win.turns.flat().length - win.review.par, 0);
  const overPar = lately.length > 0 ? total / lately.length : undefined;
  return { played: played.length, won: won.length, streak, overPar };
}

/** @param {SavedGame} game */
export function isWon(game) {
  if (game.used) return game.won === true;
  // Release 1.0 saved neither `used` nor `won`, so its moves have to be played to tell.
  try {
    return Game.restore(game).won;
  } catch {
    return false;
  }
}
