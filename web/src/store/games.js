// The saved games of the element and of the page. There is one rule: no game that has a move is
// replaced or erased unless the player agrees.
//
// Each game has a key of its own in localStorage, so that one tab can't drop another's. A game that
// may not replace the one at its key takes a further key: the same, with "&own=1", "&own=2" and so
// on. Those keys are a family. A game that the browser won't store waits in memory, where it is
// read like any other, and is tried again at each later write.

/** @import {SavedGame} from "../client/types.js" */
import { recall, remember, storedNames } from "./storage.js";

/** @typedef {{key: string, at: number, game: SavedGame}} Kept `at` is when it last changed. */

export const PAGE_GAMES = "games.";
export const BOARD_GAMES = "board.";
const GAMES_ERASED_AT_ONCE = 50;

/** @type {Map<string, Kept & {replaces?: SavedGame}>} By key, with what was stored there before. */
const waiting = new Map();

/** Where one table keeps its game, from move to move. */
export class Slot {
  /** @type {SavedGame | undefined} What this table last read or wrote here. */
  #seen;

  /**
   * @param {string} key
   * @param {SavedGame} [opened] The stored game, if that is the one on the table.
   */
  constructor(key, opened) {
    this.key = key;
    this.#seen = opened;
  }

  /** Whether another tab or board has played here since. */
  get isStale() {
    const stored = gameAt(this.key);
    return stored !== undefined && progressOf(stored) !== progressOf(this.#seen);
  }

  /** @param {SavedGame} game Afterward, `key` says where it is. */
  keep(game) {
    if (!mayReplace(gameAt(this.key), this.#seen, game)) this.key = furtherKey(this.key);
    this.#seen = game;
    enqueue({ key: this.key, at: Date.now(), game });
    saveWaiting();
  }
}

/**
 * @param {string} key
 * @returns {SavedGame | undefined} It may be damaged.
 */
export function gameAt(key) {
  return keptAt(key)?.game ?? undefined;
}

/**
 * @param {string} prefix
 * @returns {Kept[]} The latest first.
 */
export function gamesUnder(prefix) {
  return keysUnder(prefix)
    .map((key) => ({ ...keptAt(key), key }))
    .filter(({ game }) => game)
    .sort((one, other) => other.at - one.at);
}

/**
 * Add a game from elsewhere, unless the store has all of its moves. `saveWaiting` then stores it.
 *
 * @param {Kept} kept
 * @returns {string} The key at which its moves now are.
 */
export function merge({ key, at, game }) {
  const family = gameAt(key) ? [key, ...familyOf(key)] : [];
  const holder = family.find((each) => holds(gameAt(each), game));
  if (holder) return holder;
  const free = holds(game, gameAt(key)) ? key : furtherKey(key);
  enqueue({ key: free, at, game });
  return free;
}

/** @returns {boolean} Whether every game is now stored. */
export function saveWaiting() {
  // The latest goes first, since it is the one in play. A full store is then asked only once more.
  for (const [index, { key, at, game, replaces }] of [...waiting.values()].reverse().entries()) {
    // While this game waited, another tab may have found room for its own.
    const free = mayReplace(recall(key)?.game, replaces, game) ? key : furtherKey(key);
    if (write(free, { at, game })) waiting.delete(key);
    else if (index > 0) break;
  }
  return isAllSaved();
}

export function isAllSaved() {
  return waiting.size === 0;
}

/**
 * @param {string} prefix
 * @returns {string[]} Keys that a player may be asked to erase. The latest games are never offered.
 */
export function oldestKeys(prefix) {
  const keys = gamesUnder(prefix).flatMap(({ key }) => (waiting.has(key) ? [] : key));
  return keys.slice(GAMES_ERASED_AT_ONCE).slice(-GAMES_ERASED_AT_ONCE);
}

/** @param {string[]} keys Only when the player has asked for it. */
export function erase(keys) {
  for (const key of keys) remember(key, undefined);
  saveWaiting();
}

/** @param {string} key Gives the last of its family to be used, or itself if none has been. */
export function latestKey(key) {
  return familyOf(key).at(-1) ?? key;
}

/** @param {string} key Gives the next of its family. */
export function furtherKey(key) {
  const first = firstKey(key);
  return `${first}${first.endsWith("?") ? "" : "&"}own=${numberOf(latestKey(first)) + 1}`;
}

/**
 * Whether nothing would be lost by keeping `game` in place of `other`.
 *
 * @param {SavedGame | undefined} game
 * @param {SavedGame | undefined} other
 */
export function holds(game, other) {
  if (!other) return true;
  try {
    const [lines, wins] = [game ? linesOf(game) : [], game?.wins?.length ?? 0];
    const isPlayed = (/** @type {string} */ line) => lines.some((own) => own.startsWith(line));
    return linesOf(other).every(isPlayed) && wins >= (other.wins?.length ?? 0);
  } catch {
    return false; // One is damaged, or of a later version, so there is no telling what it has.
  }
}

/** @type {(game: SavedGame) => boolean} */
export const hasMove = (game) => !holds(undefined, game);

/** @type {(key: string) => Kept} */
const keptAt = (key) => waiting.get(key) ?? recall(key);

/** @type {(prefix: string) => string[]} */
const keysUnder = (prefix) =>
  [...new Set([...storedNames(), ...waiting.keys()])].filter((key) => key.startsWith(prefix));

/** @type {(key: string) => string} The page's keys may end in a record's moves. */
const firstKey = (key) => key.replace(/(&?own=\d+)?(#record=[^"]*)?$/, "");

/** @type {(key: string) => number} */
const numberOf = (key) => Number(/own=(\d+)$/.exec(key)?.[1] ?? 0);

/** @param {string} key */
function familyOf(key) {
  const first = firstKey(key);
  const isFurther = (/** @type {string} */ each) => numberOf(each) && firstKey(each) === first;
  const family = keysUnder(first).filter((each) => each === first || isFurther(each));
  return family.sort((one, other) => numberOf(one) - numberOf(other));
}

/**
 * A player may change their own game as they like, but not moves that they have never seen.
 *
 * @param {SavedGame | undefined} stored
 * @param {SavedGame | undefined} seen
 * @param {SavedGame} game
 */
function mayReplace(stored, seen, game) {
  return (seen && progressOf(stored) === progressOf(seen)) || holds(game, stored);
}

/** @param {SavedGame} [game] Gives it as text, without its clock and its reports. */
function progressOf(game) {
  return JSON.stringify(game, (name, value) =>
    /^(time_ms|review)$/.test(name) ? undefined : value,
  );
}

/** @param {SavedGame} game Gives each series of moves that it has, as text after its start. */
function linesOf(game) {
  const { version, start, wins = [], earlier_attempts = [], later_attempts = [] } = game;
  if (version !== 1) throw new TypeError("This is not a saved game of a known version.");
  return [game, ...wins, ...earlier_attempts, ...later_attempts]
    .filter(({ turns }) => turns.length !== 0)
    .map(({ turns }) => `${JSON.stringify(start.columns)} ${turns.flat().join(" ")} `);
}

/** @param {Kept} kept */
function enqueue(kept) {
  const replaces = waiting.has(kept.key) ? waiting.get(kept.key)?.replaces : gameAt(kept.key);
  waiting.delete(kept.key); // so that it moves to the end
  waiting.set(kept.key, { ...kept, replaces });
}

/** @type {(key: string, value: object) => boolean} */
const write = (key, value) => remember(key, value) || (makeRoom() && write(key, value));

/**
 * Drop the older half of what can be had again: deals with no move, and reports. Reports are most
 * of what is stored, and the board asks for one again when its win is shown.
 *
 * @returns {boolean} Whether anything went.
 */
function makeRoom() {
  const spare = gamesUnder("").flatMap(({ key, at, game }) => {
    if (waiting.has(key) || ![PAGE_GAMES, BOARD_GAMES].some((kind) => key.startsWith(kind)))
      return [];
    if (!hasMove(game)) return () => remember(key, undefined);
    if (!holds(game, game) || !game.wins?.some((win) => win.review)) return [];
    const wins = game.wins.map((win) => ({ ...win, review: undefined }));
    return () => remember(key, { at, game: { ...game, wins } });
  });
  return spare.slice(Math.floor(spare.length / 2)).filter((drop) => drop()).length > 0;
}
