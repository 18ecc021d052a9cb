// What the player has picked up, by any means, and where it may go.

/** @import {Panel} from "./panel.js" */
/** @import {Session} from "./session.js" */
/** @import {Table} from "./table.js" */
/** @import {Card, Grip, Pile} from "./types.js" */
import { destination, grippedCards, isPile, movesOf, pileName } from "./piles.js";

const EITHER = new Intl.ListFormat("en", { type: "disjunction" });

export class Hand {
  /** @type {Grip | undefined} */
  grip;
  /** @type {Card[]} */
  cards = [];
  /** @type {Pile[]} */
  targets = [];
  #session;
  #table;
  #panel;

  /**
   * @param {Session} session
   * @param {Table} table
   * @param {Panel} panel
   */
  constructor(session, table, panel) {
    this.#session = session;
    this.#table = table;
    this.#panel = panel;
  }

  /** @param {Grip} [grip] If absent, the hand is emptied. */
  hold(grip) {
    this.grip = grip;
    this.refresh();
  }

  /** @param {Grip} grip Held until the player chooses a pile. */
  pickUp(grip) {
    this.hold(grip);
    const held = grip.card ?? `the top of ${pileName(grip.from)}`;
    const places = EITHER.format(new Set(this.targets.map(destination)));
    this.#panel.say(`Holding ${held}. It ${places ? `can go to ${places}` : "has no move"}.`);
  }

  putBack() {
    if (this.grip) this.#panel.say("Put back.");
    this.hold();
  }

  /** @param {Pile} [to] If absent, or the pile that they came from, the cards' usual target. */
  async putDown(to) {
    const { grip } = this;
    if (!grip) return;
    this.hold();
    if (to && isPile(grip.from, to)) await this.#session.move(grip);
    // Any foundation stands for the card's own.
    else await this.#session.move(grip, to?.suit ? { pile: to.pile } : to);
  }

  /** Bring the hand up to date with the position. */
  refresh() {
    const { grip } = this;
    const position = this.#session.game?.position;
    this.cards = grip && position ? grippedCards(position.state, grip) : [];
    this.targets = grip && position ? movesOf(position, grip).map((move) => move.to) : [];
    if (grip?.card && this.cards.length === 0) this.grip = undefined;
    this.#table.showGrip(this.cards, this.targets);
  }
}
