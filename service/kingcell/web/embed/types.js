// The shapes that the modules share, for the type checker. No browser fetches this file.

/**
 * What the API sends and takes. /docs has every field.
 *
 * @typedef {string} Card Rank, then suit: "TH".
 * @typedef {{game: string, run_limit: string, take_back: boolean, free_cells: number}} Rules
 * @typedef {{pile: string, index?: number, suit?: string}} Pile
 * @typedef {{notation: string, from: Pile, to: Pile, cards: Card[], reorders?: boolean}} Move
 * @typedef {Move & {auto: boolean}} AppliedMove
 *
 * @typedef {object} State
 * @property {Rules} rules
 * @property {Card[][]} columns
 * @property {(Card | null)[]} cells
 * @property {Record<string, number>} foundations
 *
 * @typedef {object} Position
 * @property {State} state
 * @property {Move[]} moves
 * @property {"playing" | "stuck" | "won"} status
 * @property {boolean} can_finish
 */

/**
 * The board's own.
 *
 * @typedef {object} Choice Which game to start: one of `deal`, `board`, `code` and `state`.
 * @property {string | number} [deal] A number, "winnable", "random" or "daily".
 * @property {string} [numbering]
 * @property {string} [board]
 * @property {string} [code]
 * @property {State} [state]
 * @property {Partial<Record<keyof Rules, string | number | boolean>>} [rules]
 *
 * @typedef {{start: State, deal?: string, numbering?: string, date?: string}} Origin
 * @typedef {Origin & {version: 1, turns: string[][], played: number}} SavedGame
 *
 * @typedef {object} Grip What a player has taken hold of.
 * @property {Pile} from
 * @property {Card} [card] With all that lies on it. If absent, whichever cards fit the target.
 *
 * @typedef {{label: string, accept: () => void}} Offer A button beside a message.
 */

export {};
