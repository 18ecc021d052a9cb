// The shapes of the session's state.

import type { Autoplay, Card, Move, Pile, Suit } from "../../client/types.js";
import type { Report } from "../coach/report.js";
import type { Game, Help, Win } from "../../client/game.js";
import type { Phrase } from "../../shared/words.js";

/** The element. */
export interface Host {
  /** The state needs to be drawn and kept. */
  changed: () => void;
  /** Send an event, once the state is drawn. */
  emit: (name: string, detail: object) => void;
  /** Whether the player can see the board. */
  isInView: () => boolean;
  /** The player wants another game. */
  deal: () => void;
}

export interface Settings {
  tools: string[];
  autoplay: Autoplay;
  /** How long an animation takes, where 1 is usual. */
  pace: number;
  address?: string;
  key?: string;
  clock?: boolean;
  warn?: boolean;
  fourColor?: boolean;
  pageKeys?: boolean;
  /** What is wrong with an attribute. */
  fault?: string;
}

/** A pile. A foundation with no suit stands for any. */
export interface Place {
  pile: Pile["pile"];
  index?: number;
  suit?: Suit;
}

/**
 * What a player has taken hold of: a card with all that lies on it, or with no `card`, whichever
 * cards of the pile fit their target.
 */
export interface Grip {
  from: Place;
  card?: Card;
}

/** A button. `label` is a catalog's key. */
export interface Offer {
  label: string;
  accept: () => void;
}

/** By name. False is a disabled one. */
export type Buttons = Record<string, (() => void) | false>;

/** The line of text under the table. */
export interface Note {
  text: Phrase | string;
  offer?: Offer;
  isWarning?: boolean;
  /** About the last gesture. It comes before the text. */
  remark?: Phrase | string;
  /** Cards to shake. */
  refused?: Card[];
  /** Of an error: the note that comes back when the coach is asked again. */
  covered?: Note;
}

/** What the coach points at on the table. */
export interface Advice {
  move?: Move;
  mentioned?: Card[];
  /** The move is known, but not yet shown. */
  isSecret?: boolean;
  /** How the turn is marked if the player makes this move. */
  help?: Help;
  /** Set while a hint is on its way. */
  awaited?: AbortSignal;
  /** Hint was pressed again in that time. */
  isAskedTwice?: boolean;
}

/** Something that takes over the buttons, such as a stepper or practice. */
export interface Mode {
  buttons: Buttons;
  /** Say what to do in this position. False ends the mode. */
  announce: () => boolean;
  /** A scratch game to show, so that the player's own is not changed. */
  game?: Game;
  /** Cards can't be moved. */
  isLocked?: boolean;
  pause?: () => void;
}

export interface Victory {
  win: Win;
  /** False for a record that was only stepped through. */
  isPlayed: boolean;
  report?: Report;
  /** Whether the service has answered for its report. */
  wasAsked?: boolean;
  /** Set if the player's game has moved on from this win. */
  mode?: Mode;
}

export type Load = () => Game | Promise<Game>;

export interface OpenOptions {
  signal?: AbortSignal;
  opened?: () => void;
  /** A way on, if trying again can't help. */
  startOver?: () => void;
  /** If so, the page's author needs the service's own message. */
  fromAttributes?: boolean;
}
