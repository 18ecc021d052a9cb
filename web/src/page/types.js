// The shapes that the page's modules share, for the type checker. No browser fetches this file.

/** @import {Choice as DealChoice, SavedGame} from "../client/types.js" */
/** @import {Phrase} from "../shared/words.js" */

/**
 * @typedef {object} Extras
 * @property {string} [record] Moves to step through, played from the chosen start.
 * @property {string} [own] Which of the player's further games from that start, counting from 1.
 *
 * @typedef {DealChoice & Extras} Choice A game that is asked for.
 * @typedef {{address: string, game: SavedGame}} Entry
 * @typedef {{label: Phrase, accept: () => void}} Offer A button beside a message.
 */

export {};
