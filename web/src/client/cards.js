// Cards, and the piles where they lie. A card is its rank, then its suit: "TH".

/** @import {Card, Pile, State, Suit} from "./types.js" */

/** @type {Record<string, string>} */
const SUIT_SIGNS = { C: "♣", D: "♦", H: "♥", S: "♠" };

export const RANKS = [..."A23456789TJQK"];
/** @type {Suit[]} */
export const SUITS = ["C", "D", "H", "S"];
export const DECK = RANKS.flatMap((rank) => SUITS.map((suit) => rank + suit));
export const KING = 13;

// In a move's notation, "h" is home, so it names no cell.
export const CELL_NAMES = "abcdefgk";
export const COLUMN_NAMES = "1234567890";

/**
 * @param {Card} card
 * @returns {number} 1 for an Ace, up to 13 for a King.
 */
export function rankOf(card) {
  return RANKS.indexOf(card[0]) + 1;
}

/** @param {Card} card */
export function suitOf(card) {
  return /** @type {Suit} */ (card[1]);
}

/** @param {Suit} suit */
export function isRed(suit) {
  return suit === "D" || suit === "H";
}

/** @param {Card} card */
export function printedRank([rank]) {
  return rank === "T" ? "10" : rank;
}

/**
 * The card as players write it: "10♠".
 *
 * @param {Card} card
 */
export function printed(card) {
  return printedRank(card) + SUIT_SIGNS[card[1]];
}

/**
 * The cards of a pile that a player can see: of a foundation, only the top one.
 *
 * @param {State} state
 * @param {Pile} pile
 * @returns {Card[]}
 */
export function cardsIn(state, pile) {
  if (pile.pile === "foundation") {
    const height = state.foundations[pile.suit];
    return height ? [RANKS[height - 1] + pile.suit] : [];
  }
  if (pile.pile === "column") return state.columns[pile.index];
  const card = state.cells[pile.index];
  return card ? [card] : [];
}

/**
 * @param {State} state
 * @param {Card} card
 * @returns {Pile}
 */
export function pileOf(state, card) {
  const index = state.columns.findIndex((column) => column.includes(card));
  if (index >= 0) return { pile: "column", index };
  if (state.cells.includes(card)) return { pile: "cell", index: state.cells.indexOf(card) };
  return homeOf(card);
}

/**
 * @param {Card} card
 * @returns {Pile} The foundation of its suit.
 */
export function homeOf(card) {
  return { pile: "foundation", suit: suitOf(card) };
}

/**
 * @param {{pile: string, index?: number, suit?: string}} one
 * @param {{pile: string, index?: number, suit?: string}} other
 */
export function samePile(one, other) {
  return one.pile === other.pile && one.index === other.index && one.suit === other.suit;
}
