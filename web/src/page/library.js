// The games that this browser has played, by address. Each has a key of its own in localStorage, so
// that one tab can't drop another's game. No game is removed unless the player asks.

/** @import {SavedGame} from "../client/types.js" */
/** @import {Entry} from "./types.js" */
import { recall, remember, storedNames } from "../shared/browser.js";
import { addressOf, areRules, choiceAt, isRecord, startAt } from "./addresses.js";

const PREFIX = "games.";

/** @type {Map<string, SavedGame>} Those that the browser would not store. They last until a reload. */
const unstored = new Map();

/**
 * @param {string} address
 * @returns {Entry | undefined}
 */
export function savedAt(address) {
  const game = unstored.get(address) ?? recall(PREFIX + address)?.game;
  return isListable(game) ? { address, game } : undefined;
}

/**
 * Whether there is enough of a saved game to name it. Its moves may still be damaged.
 *
 * @param {SavedGame} [game]
 * @returns {game is SavedGame}
 */
export function isListable(game) {
  return areRules(game?.start?.rules) && Array.isArray(game?.turns);
}

/**
 * @param {Entry} entry
 * @returns {boolean} Whether it will outlast the page.
 */
export function save({ address, game }) {
  const store = () => remember(PREFIX + address, { at: Date.now(), game });
  const isStored = store() || (dropOldReports() && store());
  if (isStored) unstored.delete(address);
  else unstored.set(address, game);
  return isStored;
}

/** @param {string} address */
export function remove(address) {
  remember(PREFIX + address, undefined);
}

export function storedAddresses() {
  const names = storedNames().filter((name) => name.startsWith(PREFIX));
  return names.map((name) => name.slice(PREFIX.length));
}

/** @returns {(Entry & {at: number})[]} The latest first. `at` is when it last changed. */
export function savedGames() {
  return [...new Set([...unstored.keys(), ...storedAddresses()])]
    .map((address) => ({ address, at: Date.now(), ...storedAt(address) }))
    .filter(({ game }) => isListable(game))
    .sort((one, other) => other.at - one.at);
}

/** @param {string} address */
function storedAt(address) {
  return unstored.has(address) ? { game: unstored.get(address) } : recall(PREFIX + address);
}

/**
 * An unused address for one more game from the same start as this one.
 *
 * @param {string} address
 */
export function furtherAddress(address) {
  for (let own = 1; ; own += 1) {
    const further = addressOf({ ...startAt(address), own: String(own) });
    if (!storedAt(further)) return further;
  }
}

/**
 * Whether this is a shared record with moves of the player's own, or a win of theirs.
 *
 * @param {Entry} entry
 */
export function isPlayedOn({ address, game }) {
  if (!isRecord(address)) return false;
  return Boolean(game.won) || game.turns.flat().join(" ") !== choiceAt(address)?.record;
}

/**
 * Make room by dropping the reports of the older half of the games that have one. Reports are most
 * of what is stored, and the board asks for one again when its game is opened.
 *
 * @returns {boolean} Whether there were any.
 */
function dropOldReports() {
  const reported = savedGames().filter(
    ({ address, game }) => !unstored.has(address) && game.wins?.some((win) => win.review),
  );
  for (const { address, at, game } of reported.slice(Math.floor(reported.length / 2))) {
    const wins = game.wins?.map((win) => ({ ...win, review: undefined }));
    remember(PREFIX + address, { at, game: { ...game, wins } });
  }
  return reported.length > 0;
}
