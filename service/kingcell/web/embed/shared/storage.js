// What is kept across reloads, in localStorage. The keys, like the values, are a stored format.
// A browser may forbid storage or run out of it, and the game goes on either way.

/** @import {SavedGame} from "../client/types.js" */
/** @typedef {{id: string, at: number, game: SavedGame}} Entry `at` is when it was last saved. */

const PREFIX = "kingcell.";

/**
 * @param {string} name
 * @returns {any} Null if there is nothing readable.
 */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value Undefined removes it.
 * @returns {boolean} Whether it was stored.
 */
export function remember(name, value) {
  try {
    if (value === undefined) localStorage.removeItem(PREFIX + name);
    else localStorage.setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** Saved games by id. Each has a key of its own, so that one tab can't drop another's game. */
export class SavedGames {
  #prefix;
  #capacity;

  /**
   * @param {string} name
   * @param {number} capacity Beyond this many the oldest are dropped, unplayed deals first.
   */
  constructor(name, capacity) {
    this.#prefix = `${name}.`;
    this.#capacity = capacity;
  }

  /**
   * @param {string} id
   * @returns {SavedGame | undefined}
   */
  get(id) {
    return recall(this.#prefix + id)?.game;
  }

  /**
   * @param {string} id
   * @param {SavedGame} game
   * @returns {boolean} Whether it was stored.
   */
  set(id, game) {
    if (!this.get(id)) this.#makeRoom();
    return remember(this.#prefix + id, { at: Date.now(), game });
  }

  /** @returns {Entry[]} The latest first. */
  list() {
    return storedNames()
      .filter((name) => name.startsWith(this.#prefix))
      .map((name) => ({ ...recall(name), id: name.slice(this.#prefix.length) }))
      .filter(({ game }) => Array.isArray(game?.turns))
      .sort((one, other) => other.at - one.at);
  }

  #makeRoom() {
    const begun = (/** @type {Entry} */ { game }) => Number(game.turns.length > 0);
    const entries = this.list().sort((one, other) => begun(other) - begun(one));
    for (const { id } of entries.slice(this.#capacity - 1)) remember(this.#prefix + id, undefined);
  }
}

export function storedNames() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}
