// Whose win it is, and how good. The win sign and the page's statistics both go by this.

/** @import {Help, Win} from "../../client/game.js" */

/**
 * @typedef {"player" | "autoplay" | Help} Author
 * @typedef {{turns: readonly string[][]}} Turns
 */

/** @param {Win} win Gives whether the player chose most of its moves, and wasn't shown them. */
export function isOwn({ turns, help = [], used }) {
  const helped = Math.max(help.filter(Boolean).length, used.solution_steps || 0);
  return helped < turns.length / 2;
}

/**
 * What the player's moves cost, if that is a true measure of their skill: the win had no help, and
 * its par is proved.
 *
 * @param {Win} win
 * @returns {number | undefined}
 */
export function overPar(win) {
  const { turns, help, used, review } = win;
  const wasHelped = help?.some(Boolean) || used.hints > 0 || used.solution_steps > 0;
  if (wasHelped || review?.proved !== true || !Array.isArray(review.costs)) return undefined;
  /** @type {{index: number, cost: number}[]} */
  const costs = review.costs;
  const automatic = costs.filter(({ index }) => authorOf(win, index) !== "player");
  return turns.flat().length - review.par - totalCost(automatic);
}

/** @type {(win: Win, index: number) => Author} Who made the move at this place in the record. */
export function authorOf(win, index) {
  const turn = turnsWithin(win, index);
  const isFirst = win.turns.slice(0, turn).flat().length === index;
  return isFirst ? (win.help?.[turn] ?? "player") : "autoplay";
}

/** @type {(game: Turns, moves: number) => number} The whole turns in a game's first moves. */
export function turnsWithin({ turns }, moves) {
  let total = 0;
  return turns.filter((turn) => (total += turn.length) <= moves).length;
}

/** @param {{cost: number}[]} moves */
export function totalCost(moves) {
  return moves.reduce((sum, { cost }) => sum + cost, 0);
}
