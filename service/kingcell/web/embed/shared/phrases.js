// Phrases for the game's things: cards, piles, moves, and the reasons of the rules and the coach.

/** @import {Card, Move, Params} from "../client/types.js" */
/** @import {Place} from "../play/gestures.js" */
/** @import {Param, Phrase} from "./words.js" */
import { CELL_NAMES, printed, RANKS } from "../client/cards.js";
import { phrase } from "./words.js";
import { ENGLISH } from "../words/en.js";

/** @typedef {{code: string, message?: string, params?: Params}} Reason */

/** @param {Card} card */
export function cardName([rank, suit]) {
  return phrase("card", { rank: phrase(`rank.${rank}`), suit: phrase(`suit.${suit}`) });
}

/** @param {Place} pile */
export function pileName({ pile, index = 0, suit }) {
  if (pile === "column") return phrase("pile.column", { number: index + 1 });
  if (pile === "cell") return phrase("pile.cell", { letter: CELL_NAMES[index] });
  return suit ? phrase("pile.foundation", { suit: phrase(`suit.${suit}`) }) : phrase("pile.home");
}

/** @param {Place} pile */
export function destination(pile) {
  return pile.pile === "foundation" ? phrase("pile.own_foundation") : pileName(pile);
}

/** @param {Move} move */
export function moveName({ cards, to }) {
  const params = { card: printed(cards[0]), count: cards.length - 1, target: destination(to) };
  return phrase(cards.length > 1 ? "move.run" : "move.card", params);
}

/** @type {(kind: string, reason: Reason) => boolean} False for a reason newer than the catalog. */
export function hasEntry(kind, reason) {
  const action = reason.params?.action;
  return keyOf(kind, reason) in ENGLISH && (!action || `action.${action}` in ENGLISH);
}

/**
 * @param {"refusal" | "hint" | "nudge" | "cost" | "lesson"} kind
 * @param {Reason} reason
 * @returns {Phrase | string} The service's own words, if the catalog has none.
 */
export function reasonPhrase(kind, reason) {
  if (!hasEntry(kind, reason)) return reason.message ?? "";
  const { action, ...params } = reason.params ?? {};
  const worded = Object.fromEntries(
    Object.entries(params).map(([name, value]) => [name, WORDING[name]?.(value) ?? String(value)]),
  );
  if (action) worded.action = phrase(`action.${action}`, { ...worded });
  return phrase(keyOf(kind, reason), worded);
}

/** @type {(kind: string, reason: Reason) => string} */
const keyOf = (kind, { code, params }) => [kind, code, params?.variant].filter(Boolean).join(".");

/** @type {Record<string, (value: any) => Param>} By the name of a reason's param. */
const WORDING = {
  card: printed,
  base: printed,
  blocker: printed,
  wanted: printed,
  other: printed,
  cards: (cards) => cards.map(printed).join(" "),
  source: pileName,
  target: pileName,
  pile: pileName,
  rank: (rank) => phrase(`a_rank.${RANKS[rank - 1]}`),
  suit: (suit) => phrase(`suit.${suit}`),
  color: (color) => phrase(`color.${color}`),
};
