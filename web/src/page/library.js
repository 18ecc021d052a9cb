// The page's games in the store, by address, and the file that takes them to another browser.

/** @import {SavedGame} from "../client/types.js" */
/** @import {Entry} from "./types.js" */
import { Game } from "../client/index.js";
import { isObject } from "../client/input.js";
import { furtherKey, gameAt, gamesUnder, merge } from "../store/games.js";
import { PAGE_GAMES, saveWaiting } from "../store/games.js";
import { addressOf, areRules, choiceAt, isRecord } from "./addresses.js";

const LEVELS = [undefined, "easy", "medium", "hard", "expert"];

/** @type {(address: string) => string} */
export const keyOf = (address) => PAGE_GAMES + address;
/** @type {(key: string) => string} */
export const addressIn = (key) => key.slice(PAGE_GAMES.length);
/** @type {(address: string) => string} An unused one, for one more game from the same start. */
export const furtherAddress = (address) => addressIn(furtherKey(keyOf(address)));

/**
 * @param {string} address
 * @returns {Entry | undefined}
 */
export function savedAt(address) {
  const game = gameAt(keyOf(address));
  return isListable(game) ? { address, game } : undefined;
}

/** @returns {Entry[]} The latest first. */
export function savedGames() {
  const listable = gamesUnder(PAGE_GAMES).filter(({ game }) => isListable(game));
  return listable.map(({ key, game }) => ({ address: addressIn(key), game }));
}

/**
 * Whether there is enough of a saved game to name it. Its moves may still be damaged.
 *
 * @param {SavedGame} [game]
 * @returns {game is SavedGame}
 */
export function isListable(game) {
  const level = game?.puzzle?.difficulty ?? game?.difficulty;
  return areRules(game?.start?.rules) && Array.isArray(game?.turns) && LEVELS.includes(level);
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

/** Every game, as a file's text. It is a stored format. The statistics follow from the games. */
export function exportGames() {
  const games = gamesUnder(PAGE_GAMES).map(({ key, at, game }) => [addressIn(key), { at, game }]);
  return JSON.stringify({ kingcell_games: 1, games: Object.fromEntries(games) });
}

/**
 * @param {string} text What `exportGames` gave.
 * @returns {{count: number, unread: number} | undefined} Undefined if it is not such a file.
 */
export function importGames(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (file?.kingcell_games !== 1 || !isObject(file.games)) return undefined;
  let count = 0;
  for (const [address, kept] of Object.entries(file.games)) {
    const [choice, game] = [choiceAt(address), kept?.game];
    if (!choice || !isListable(game) || !opens(game)) continue;
    merge({ key: keyOf(addressOf(choice)), at: Number(kept.at) || 0, game });
    count += 1;
  }
  saveWaiting();
  return { count, unread: Object.keys(file.games).length - count };
}

/** @param {SavedGame} game */
function opens(game) {
  try {
    return Boolean(Game.restore(game));
  } catch {
    return false;
  }
}
