// The saved games of the element and of the page. There is one rule: no game that has a move is
// replaced or erased unless the player agrees.
//
// Each game has a key of its own in localStorage, so that one tab can't drop another's. A game that
// may not replace the one at its key takes a further key: the same, with "&own=1", "&own=2" and so
// on. Those keys are a family. A game that the browser won't store waits in memory, where it is
// read like any other, and is tried again at each later write.

import type { SavedGame } from "../client/types.js";
import { recall, remember, storedNames } from "./storage.js";

/** `at` is when it last changed. */
export interface Kept {
  key: string;
  at: number;
  game: SavedGame;
}

export const PAGE_GAMES = "games.";
export const BOARD_GAMES = "board.";
const GAMES_ERASED_AT_ONCE = 50;

/** By key, with what was stored there before. */
const waiting = new Map<string, Kept & { replaces?: SavedGame }>();

/** Where one table keeps its game, from move to move. */
export class Slot {
  key: string;
  /** What this table last read or wrote here. */
  #seen?: SavedGame;

  /** @param opened The stored game, if that is the one on the table. */
  constructor(key: string, opened?: SavedGame) {
    this.key = key;
    this.#seen = opened;
  }

  /** Whether another tab or board has played here since. */
  get isStale() {
    const stored = gameAt(this.key);
    return stored !== undefined && progressOf(stored) !== progressOf(this.#seen);
  }

  /** Afterward, `key` says where it is. */
  keep(game: SavedGame) {
    // A later clock or a report is not worth a further game.
    if (this.isStale && progressOf(game) === progressOf(this.#seen)) return;
    if (!mayReplace(gameAt(this.key), this.#seen, game)) this.key = furtherKey(this.key);
    this.#seen = game;
    enqueue({ key: this.key, at: Date.now(), game });
    saveWaiting();
  }
}

/** @returns It may be damaged. */
export function gameAt(key: string): SavedGame | undefined {
  return keptAt(key)?.game ?? undefined;
}

/** @returns The latest first. */
export function gamesUnder(prefix: string): Kept[] {
  return keysUnder(prefix)
    .map((key) => ({ ...keptAt(key), key }))
    .filter(({ game }) => game)
    .sort((one, other) => other.at - one.at);
}

/**
 * Add a game from elsewhere, unless the store has all of its moves. `saveWaiting` then stores it.
 * @returns The key at which its moves now are.
 */
export function merge({ key, at, game }: Kept): string {
  const family = gameAt(key) ? [key, ...familyOf(key)] : [];
  const holder = family.find((each) => holds(gameAt(each), game));
  if (holder) return holder;
  const free = holds(game, gameAt(key)) ? key : furtherKey(key);
  enqueue({ key: free, at, game });
  return free;
}

/** @returns Whether every game is now stored. */
export function saveWaiting(): boolean {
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

/** @returns Keys that a player may be asked to erase. The latest games are never offered. */
export function oldestKeys(prefix: string): string[] {
  const keys = gamesUnder(prefix).flatMap(({ key }) => (waiting.has(key) ? [] : key));
  return keys.slice(GAMES_ERASED_AT_ONCE).slice(-GAMES_ERASED_AT_ONCE);
}

/** Only when the player has asked for it. */
export function erase(keys: string[]) {
  for (const key of keys) remember(key, undefined);
  saveWaiting();
}

/** The last of a key's family to be used, or itself if none has been. */
export function latestKey(key: string) {
  return familyOf(key).at(-1) ?? key;
}

/** The next of a key's family. */
export function furtherKey(key: string) {
  const first = firstKey(key);
  return `${first}${first.endsWith("?") ? "" : "&"}own=${numberOf(latestKey(first)) + 1}`;
}

/** Whether nothing would be lost by keeping `game` in place of `other`. */
export function holds(game: SavedGame | undefined, other: SavedGame | undefined) {
  if (!other) return true;
  try {
    const [lines, wins] = [game ? linesOf(game) : [], game?.wins?.length ?? 0];
    const isPlayed = (line: string) => lines.some((own) => own.startsWith(line));
    return linesOf(other).every(isPlayed) && wins >= (other.wins?.length ?? 0);
  } catch {
    return false; // One is damaged, or of a later version, so there is no telling what it has.
  }
}

export const hasMove = (game: SavedGame): boolean => !holds(undefined, game);

const keptAt = (key: string): Kept => waiting.get(key) ?? recall(key);

const keysUnder = (prefix: string): string[] =>
  [...new Set([...storedNames(), ...waiting.keys()])].filter((key) => key.startsWith(prefix));

/** The page's keys may end in a record's moves. */
const firstKey = (key: string): string => key.replace(/(&?own=\d+)?(#record=[^"]*)?$/, "");

const numberOf = (key: string): number => Number(/own=(\d+)$/.exec(key)?.[1] ?? 0);

function familyOf(key: string) {
  const first = firstKey(key);
  const isFurther = (each: string) => numberOf(each) && firstKey(each) === first;
  const family = keysUnder(first).filter((each) => each === first || isFurther(each));
  return family.sort((one, other) => numberOf(one) - numberOf(other));
}

/** A player may change their own game as they like, but not moves that they have never seen. */
function mayReplace(stored: SavedGame | undefined, seen: SavedGame | undefined, game: SavedGame) {
  return (seen && progressOf(stored) === progressOf(seen)) || holds(game, stored);
}

/** A game as text, without its clock and its reports. */
function progressOf(game?: SavedGame) {
  return JSON.stringify(game, (name, value) =>
    /^(time_ms|review)$/.test(name) ? undefined : value,
  );
}

/** Each series of moves that a game has, as text after its start. */
function linesOf(game: SavedGame) {
  const { version, start, wins = [], earlier_attempts = [], later_attempts = [] } = game;
  if (version !== 1) throw new TypeError("This is not a saved game of a known version.");
  return [game, ...wins, ...earlier_attempts, ...later_attempts]
    .filter(({ turns }) => turns.length !== 0)
    .map(({ turns }) => `${JSON.stringify(start.columns)} ${turns.flat().join(" ")} `);
}

function enqueue(kept: Kept) {
  const replaces = waiting.has(kept.key) ? waiting.get(kept.key)?.replaces : gameAt(kept.key);
  waiting.delete(kept.key); // so that it moves to the end
  waiting.set(kept.key, { ...kept, replaces });
}

const write = (key: string, value: object): boolean =>
  remember(key, value) || (makeRoom() && write(key, value));

/**
 * Drop the older half of what can be had again: deals with no move, and reports. Reports are most
 * of what is stored, and the board asks for one again when its win is shown.
 *
 * @returns Whether anything went.
 */
function makeRoom(): boolean {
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
