// Whose win it is, and how good. The win sign and the page's statistics both go by this.

import type { Help, Win } from "../../client/game.js";

export type Author = "player" | "autoplay" | Help;

/**
 * Whether the player chose most of a win's moves, and wasn't shown them. Sending cards home takes
 * little skill, so those turns count only in a win that has no others.
 */
export function isOwn({ turns, help = [], used }: Win) {
  const all = turns.map((turn, index) => ({ isHome: turn[0]?.[1] === "h", help: help[index] }));
  const counted = all.every(({ isHome }) => isHome) ? all : all.filter(({ isHome }) => !isHome);
  // A hint or a step that was seen and taken back may have been for any move.
  const helpedHome = all.filter((turn) => turn.help && !counted.includes(turn)).length;
  const seen = (used.hints || 0) + (used.solution_steps || 0) - helpedHome;
  return Math.max(counted.filter((turn) => turn.help).length, seen) < counted.length / 2;
}

/**
 * What the player's moves cost, if that is a true measure of their skill: the win had no help, and
 * its par is proved.
 */
export function overPar(win: Win): number | undefined {
  const { turns, help, used, review } = win;
  const wasHelped = help?.some(Boolean) || used.hints > 0 || used.solution_steps > 0;
  if (wasHelped || review?.proved !== true || !Array.isArray(review.costs)) return undefined;
  const costs: { index: number; cost: number }[] = review.costs;
  const automatic = costs.filter(({ index }) => authorOf(win, index) !== "player");
  return turns.flat().length - review.par - totalCost(automatic);
}

/** Who made the move at this place in the record. */
export function authorOf(win: Win, index: number): Author {
  const turn = turnsWithin(win, index);
  const isFirst = win.turns.slice(0, turn).flat().length === index;
  return isFirst ? (win.help?.[turn] ?? "player") : "autoplay";
}

/** The whole turns in a game's first moves. */
export function turnsWithin({ turns }: { turns: readonly string[][] }, moves: number): number {
  let total = 0;
  return turns.filter((turn) => (total += turn.length) <= moves).length;
}

export function totalCost(moves: { cost: number }[]) {
  return moves.reduce((sum, { cost }) => sum + cost, 0);
}
