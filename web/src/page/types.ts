// The shapes that the page's modules share.

import type { Choice as DealChoice, SavedGame } from "../client/types.js";
import type { Phrase } from "../shared/words.js";

/** A game that is asked for. */
export interface Choice extends DealChoice {
  /** Moves to step through, played from the chosen start. */
  record?: string;
  /** Which of the player's further games from that start, counting from 1. */
  own?: string;
}

export interface Entry {
  address: string;
  game: SavedGame;
}

/** A button beside a message. */
export interface Offer {
  label: Phrase;
  accept: () => void;
}
