// Moves what is stored in an older shape to where it now belongs, with no request.

import type { SavedGame } from "../client/types.js";
import { erase, merge, saveWaiting } from "../store/games.js";
import { recall, remember } from "../store/storage.js";
import { addressOf, choiceOfDeal, startAt } from "./addresses.js";
import { addressIn, isListable, isPlayedOn, keyOf, savedAt, savedGames } from "./library.js";

export function migrate() {
  // A single game, under the name "game". Only the service can write the code of a custom
  // position, so that game's address has none.
  const only = recall("game");
  if (isListable(only)) {
    remember("last", move("game", only.deal ? addressOf(choiceOfDeal(only)) : "?own=1", only));
  }
  // A player's own moves, in place of those of the shared record that they played on from.
  for (const { address, game } of savedGames().filter(isPlayedOn)) {
    const own = move(keyOf(address), addressOf({ ...startAt(address), own: "1" }), game);
    if (recall("last") === address) remember("last", own);
  }
  // No rules of the player's own, because a new game took those of the last one.
  if (!recall("rules")) remember("rules", savedAt(String(recall("last")))?.game.start.rules ?? {});
}

/**
 * @param key It is emptied only once the game is stored elsewhere.
 * @returns The address that it took.
 */
function move(key: string, address: string, game: SavedGame): string {
  const taken = merge({ key: keyOf(address), at: Date.now(), game });
  if (saveWaiting()) erase([key]);
  return addressIn(taken);
}
