// What the saved games add up to. Nothing is counted apart from them, so it can't disagree with them.

import type { SavedGame } from "../../client/types.js";
import type { Entry } from "../types.js";
import { isOwn, overPar } from "../../board/play/score.js";
import { Game } from "../../client/index.js";
import { hasMove } from "../../store/games.js";
import { dailyDate, isRecord } from "../addresses.js";

const WINS_LATELY = 10;

/** @param entries The latest first. */
export function statistics(entries: Entry[]) {
  const begun = entries.flatMap(({ address, game }) => (isRecord(address) ? [] : game));
  const played = begun.filter((game) => !game.puzzle && hasMove(game));
  const won = played.filter((game) => outcome(game) === "won");
  const dates = new Set(won.map(({ date }) => date));
  // A streak that reached yesterday still stands, since today's deal can yet be won.
  const first = dates.has(dailyDate()) ? 0 : 1;
  let streak = 0;
  while (dates.has(dailyDate(first + streak))) streak += 1;

  const lately = won
    .flatMap(({ wins = [] }) => wins.slice(-1))
    .flatMap((win) => overPar(win) ?? [])
    .slice(0, WINS_LATELY);
  return {
    played: played.length,
    won: won.length,
    helped: played.filter((game) => outcome(game) === "helped").length,
    streak,
    over_par: lately.length > 0 ? lately.reduce((sum, n) => sum + n) / lately.length : undefined,
    puzzles: begun.filter((game) => game.puzzle && outcome(game) === "won").length,
  };
}

/** @returns "helped" if it was won, but never by the player's own play. */
export function outcome(game: SavedGame): "won" | "helped" | undefined {
  if (game.used && !game.won) return undefined;
  try {
    // A game that was saved without `wins` has to be played through to find one.
    const { wins, won } = game.wins ? game : Game.restore(game);
    if (wins?.length) return wins.some(isOwn) ? "won" : "helped";
    return won ? (game.used?.solution_steps ? "helped" : "won") : undefined;
  } catch {
    return undefined; // it is damaged
  }
}
