// Cards, and the piles where they lie. A card is its rank, then its suit: "TH".

import type { Card, Pile, State, Suit } from "./types.js";

const SUIT_SIGNS: Record<string, string> = { C: "♣", D: "♦", H: "♥", S: "♠" };

export const RANKS = [..."A23456789TJQK"];
export const SUITS: Suit[] = ["C", "D", "H", "S"];
export const DECK = RANKS.flatMap((rank) => SUITS.map((suit) => rank + suit));
export const KING = 13;

// In a move's notation, "h" is home, so it names no cell.
export const CELL_NAMES = "abcdefgk";
export const COLUMN_NAMES = "1234567890";

/** @returns 1 for an Ace, up to 13 for a King. */
export function rankOf(card: Card): number {
  return RANKS.indexOf(card[0]) + 1;
}

export function suitOf(card: Card) {
  return card[1] as Suit;
}

export function isRed(suit: Suit) {
  return suit === "D" || suit === "H";
}

export function printedRank([rank]: Card) {
  return rank === "T" ? "10" : rank;
}

/** The card as players write it: "10♠". */
export function printed(card: Card) {
  return printedRank(card) + SUIT_SIGNS[card[1]];
}

/** The cards of a pile that a player can see: of a foundation, only the top one. */
export function cardsIn(state: State, pile: Pile): Card[] {
  if (pile.pile === "foundation") {
    const height = state.foundations[pile.suit];
    return height ? [RANKS[height - 1] + pile.suit] : [];
  }
  if (pile.pile === "column") return state.columns[pile.index];
  const card = state.cells[pile.index];
  return card ? [card] : [];
}

export function pileOf(state: State, card: Card): Pile {
  const index = state.columns.findIndex((column) => column.includes(card));
  if (index >= 0) return { pile: "column", index };
  if (state.cells.includes(card)) return { pile: "cell", index: state.cells.indexOf(card) };
  return homeOf(card);
}

/** @returns The foundation of its suit. */
export function homeOf(card: Card): Pile {
  return { pile: "foundation", suit: suitOf(card) };
}

export function samePile(
  one: { pile: string; index?: number; suit?: string },
  other: { pile: string; index?: number; suit?: string },
) {
  return one.pile === other.pile && one.index === other.index && one.suit === other.suit;
}
