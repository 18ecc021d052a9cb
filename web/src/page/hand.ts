// A few of the player's next deals and puzzles, fetched ahead so that they need no network.

import type { Choice, Entry } from "./types.js";
import { KingCellError } from "../client/index.js";
import { recall, remember } from "../store/storage.js";
import { addressOf } from "./addresses.js";
import { isListable } from "./library.js";

const GAMES_IN_HAND = 3;

let isFilling = false;

export function takeFromHand(choice: Choice) {
  const [entry, ...rest] = inHand(choice);
  if (entry) hold(choice, rest);
  return entry;
}

/** @param choices Each takes the place of any other of its kind. */
export async function fillHand(choices: Choice[], fetchGame: (choice: Choice) => Promise<Entry>) {
  if (isFilling || Reflect.get(navigator, "connection")?.saveData) return;
  isFilling = true;
  for (const choice of choices) {
    try {
      while (inHand(choice).length < GAMES_IN_HAND) {
        const entry = await fetchGame(choice);
        if (!hold(choice, [...inHand(choice), entry])) break;
      }
    } catch (error) {
      // The player has not asked for these yet, so a failure goes unsaid.
      if (!(error instanceof KingCellError)) reportError(error);
    }
  }
  isFilling = false;
}

function inHand(choice: Choice): Entry[] {
  const { asked, entries = [] }: { asked?: string; entries?: Entry[] } =
    recall(`hand.${choice.deal}`) ?? {};
  return asked === addressOf(choice) ? entries.filter(({ game }) => isListable(game)) : [];
}

const hold = (choice: Choice, entries: Entry[]): boolean =>
  remember(`hand.${choice.deal}`, { asked: addressOf(choice), entries });
