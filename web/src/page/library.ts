// The page's games in the store, by address, and the file that takes them to another browser.

import type { SavedGame } from "../client/types.js";
import type { Kept } from "../store/games.js";
import type { Entry } from "./types.js";
import { Game } from "../client/index.js";
import { isObject } from "../client/input.js";
import { furtherKey, gameAt, gamesUnder, merge } from "../store/games.js";
import { PAGE_GAMES, saveWaiting } from "../store/games.js";
import { addressOf, areRules, choiceAt, isRecord } from "./addresses.js";

const LEVELS = [undefined, "easy", "medium", "hard", "expert"];

export const keyOf = (address: string): string => PAGE_GAMES + address;
export const addressIn = (key: string): string => key.slice(PAGE_GAMES.length);
/** An unused one, for one more game from the same start. */
export const furtherAddress = (address: string): string => addressIn(furtherKey(keyOf(address)));

export function savedAt(address: string): Entry | undefined {
  const game = gameAt(keyOf(address));
  return isListable(game) ? { address, game } : undefined;
}

/** @returns The latest first. */
export function savedGames(): Entry[] {
  const listable = gamesUnder(PAGE_GAMES).filter(({ game }) => isListable(game));
  return listable.map(({ key, game }) => ({ address: addressIn(key), game }));
}

/** Whether there is enough of a saved game to name it. Its moves may still be damaged. */
export function isListable(game?: SavedGame): game is SavedGame {
  const level = game?.puzzle?.difficulty ?? game?.difficulty;
  return areRules(game?.start?.rules) && Array.isArray(game?.turns) && LEVELS.includes(level);
}

/** Whether this is a shared record with moves of the player's own, or a win of theirs. */
export function isPlayedOn({ address, game }: Entry) {
  if (!isRecord(address)) return false;
  return Boolean(game.won) || game.turns.flat().join(" ") !== choiceAt(address)?.record;
}

/** Every game, as a file's text. It is a stored format. The statistics follow from the games. */
export function exportGames() {
  const games = gamesUnder(PAGE_GAMES).map(({ key, at, game }) => [addressIn(key), { at, game }]);
  return JSON.stringify({ kingcell_games: 1, games: Object.fromEntries(games) });
}

/**
 * @param text What `exportGames` gave.
 * @returns Undefined if it is not such a file.
 */
export function importGames(text: string): { count: number; unread: number } | undefined {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (file?.kingcell_games !== 1 || !isObject(file.games)) return undefined;
  let count = 0;
  for (const [address, kept] of Object.entries<Partial<Kept> | null>(file.games)) {
    const [choice, game] = [choiceAt(address), kept?.game];
    if (!choice || !isListable(game) || !opens(game)) continue;
    merge({ key: keyOf(addressOf(choice)), at: Number(kept?.at) || 0, game });
    count += 1;
  }
  saveWaiting();
  return { count, unread: Object.keys(file.games).length - count };
}

function opens(game: SavedGame) {
  try {
    return Boolean(Game.restore(game));
  } catch {
    return false;
  }
}
