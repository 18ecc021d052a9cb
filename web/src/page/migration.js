// Brings what earlier releases stored up to date, with no request. It runs before each game is
// opened, since a tab that still has an earlier release may go on storing in its own way.

import { recall, remember } from "../shared/browser.js";
import { addressOf, choiceOfDeal, isRecord } from "./addresses.js";
import { furtherAddress, isListable, isPlayedOn, remove, save } from "./library.js";
import { savedAt, storedAddresses } from "./library.js";

/** True if there was no room to move 1.0's game. Its old key then stays, and is not read again. */
let isOnlyInMemory = false;

export function migrate() {
  moveOnlyGame();
  moveGamesOffRecords();
  // Until 1.2 a new game took the rules of the last one. From here on they are a setting.
  if (!recall("rules")) remember("rules", savedAt(String(recall("last")))?.game.start.rules ?? {});
}

/** Release 1.0 kept one game, under the name "game". A damaged one is left alone. */
function moveOnlyGame() {
  const game = recall("game");
  if (!isListable(game) || isOnlyInMemory) return;
  // Only the service can write the code of a custom position, so that game's address has none.
  const usual = game.deal ? addressOf(choiceOfDeal(game)) : undefined;
  const address = usual && !savedAt(usual) ? usual : furtherAddress(usual ?? "?");
  remember("last", address);
  isOnlyInMemory = !save({ address, game });
  if (!isOnlyInMemory) remember("game", undefined);
}

/** Release 1.1 saved the moves that a player made from a shared record in place of the record's. */
function moveGamesOffRecords() {
  for (const record of storedAddresses().filter(isRecord)) {
    const entry = savedAt(record);
    if (!entry || !isPlayedOn(entry)) continue;
    const address = furtherAddress(record);
    remove(record); // first, so that there is room
    save({ address, game: entry.game });
    if (recall("last") === record) remember("last", address);
  }
}
