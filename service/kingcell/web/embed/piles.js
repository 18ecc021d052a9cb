// Looking things up in a position. Nothing here decides what is legal: the service lists that.

/** @import {Card, Grip, Move, Pile, Position, State} from "./types.js" */
import { RANKS, SUIT_NAMES, SUITS } from "./cards.js";

export const CELL_LETTERS = [..."abcd"];

/**
 * @param {State} state
 * @returns {Pile[]} In reading order.
 */
export function pilesOf(state) {
  return [
    ...state.cells.map((_, index) => ({ pile: "cell", index })),
    ...SUITS.map((suit) => ({ pile: "foundation", suit })),
    ...state.columns.map((_, index) => ({ pile: "column", index })),
  ];
}

/**
 * @param {State} state
 * @param {Pile} pile
 * @returns {Card[]} From buried to exposed.
 */
export function cardsIn(state, { pile, index = 0, suit = "" }) {
  if (pile === "column") return state.columns[index] ?? [];
  if (pile === "cell") return state.cells[index] ? [state.cells[index]] : [];
  return RANKS.slice(0, state.foundations[suit]).map((rank) => rank + suit);
}

/** @param {Pile} pile */
export function pileName({ pile, index = 0, suit = "" }) {
  if (pile === "foundation") return `${SUIT_NAMES[suit]} foundation`;
  return `${pile} ${pile === "cell" ? CELL_LETTERS[index] : index + 1}`;
}

/**
 * Whether `pile` is the one `wanted`. A foundation with no suit stands for any.
 *
 * @param {Pile} pile
 * @param {Pile} wanted
 */
export function isPile(pile, wanted) {
  const suit = wanted.suit ?? pile.suit;
  return pile.pile === wanted.pile && pile.index === wanted.index && pile.suit === suit;
}

/**
 * The gripped card and those on it. None if it has left the pile where the player saw it.
 *
 * @param {State} state
 * @param {Grip} grip
 */
export function grippedCards(state, { from, card }) {
  const cards = cardsIn(state, from);
  if (!card) return cards.slice(-1);
  return cards.includes(card) ? cards.slice(cards.indexOf(card)) : [];
}

/**
 * @param {Position} position
 * @param {Grip} grip
 */
export function movesOf(position, { from, card }) {
  return position.moves.filter(
    (move) => isPile(move.from, from) && (!card || move.cards[0] === card),
  );
}

/** @param {Move} move */
export function describe({ cards, to }) {
  const moved = cards.length > 1 ? `${cards[0]} and ${cards.length - 1} more` : cards[0];
  return `${moved} to ${destination(to)}`;
}

/** @param {Pile} pile */
export function destination(pile) {
  return pile.pile === "foundation" ? "its foundation" : pileName(pile);
}
