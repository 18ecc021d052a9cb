// The names of cards.

/** @import {Card} from "./types.js" */

export const RANKS = [..."A23456789TJQK"];

/** @type {Record<string, string>} */
export const SUIT_NAMES = { C: "clubs", D: "diamonds", H: "hearts", S: "spades" };

/** @type {Record<string, string>} */
const RANK_NAMES = { A: "Ace", T: "10", J: "Jack", Q: "Queen", K: "King" };

export const SUITS = Object.keys(SUIT_NAMES);
export const DECK = RANKS.flatMap((rank) => SUITS.map((suit) => rank + suit));

/** @param {Card} card */
export function spoken([rank, suit]) {
  return `${RANK_NAMES[rank] ?? rank} of ${SUIT_NAMES[suit]}`;
}

/** @param {Card} card */
export function printedRank([rank]) {
  return rank === "T" ? "10" : rank;
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}
