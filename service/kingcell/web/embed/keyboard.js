// The keyboard. The table is one tab stop, with a cursor that the arrows move. Cards are buttons,
// so Enter and Space arrive in pointer.js as clicks.

/** @import {Hand} from "./hand.js" */
/** @import {Table} from "./table.js" */
/** @import {Pile} from "./types.js" */
import { CELL_LETTERS } from "./piles.js";

/** @type {Map<string, Pile>} As in standard notation. */
const PILE_KEYS = new Map([["h", { pile: "foundation" }]]);
[..."1234567890"].forEach((key, index) => PILE_KEYS.set(key, { pile: "column", index }));
CELL_LETTERS.forEach((key, index) => PILE_KEYS.set(key, { pile: "cell", index }));

export const KEYS_HELP = `Arrow keys move between cards. Enter picks a card up, and Enter on
  another pile puts it there. Escape puts it back. Or type two piles: 1 to 0 for columns, A to D for
  cells, H for home. U undoes, R redoes, and the question mark gives a hint.`;

export class Keyboard {
  /** @type {Pile} */
  #pile = { pile: "column", index: 0 };
  /** @type {HTMLElement | undefined} */
  #spot;
  /** A cursor on top of its pile stays on top as cards arrive. */
  #onTop = true;
  #table;
  #hand;

  /**
   * @param {HTMLElement} board
   * @param {Table} table
   * @param {Hand} hand
   * @param {Record<string, () => void>} commands
   */
  constructor(board, table, hand, commands) {
    this.#table = table;
    this.#hand = hand;
    table.element.addEventListener("focusin", ({ target }) => {
      const grip = table.gripAt(target);
      if (grip) this.#point(grip.from, /** @type {HTMLElement} */ (target));
    });
    board.addEventListener("keydown", (event) => {
      const action = this.#actionFor(event, commands);
      if (!action) return;
      event.preventDefault();
      action();
    });
  }

  /**
   * Make a change to the table without losing the cursor or the focus.
   *
   * @param {() => void} change
   */
  keepCursor(change) {
    const hadFocus = this.#table.element.matches(":focus-within");
    change();
    if (this.#table.spots(this.#pile).length === 0) this.#pile = { pile: "column", index: 0 };
    const spots = this.#table.spots(this.#pile);
    const stays = !this.#onTop && spots.some((spot) => spot === this.#spot);
    this.#point(this.#pile, stays ? this.#spot : undefined);
    if (hadFocus) this.focus();
  }

  focus() {
    this.#spot?.focus({ preventScroll: true });
  }

  /**
   * @param {KeyboardEvent} event
   * @param {Record<string, () => void>} commands
   * @returns {(() => void) | undefined}
   */
  #actionFor({ key, ctrlKey, metaKey, altKey, shiftKey, target }, { undo, redo, hint }) {
    const name = key.toLowerCase();
    if (altKey) return undefined;
    if (ctrlKey || metaKey) return { z: shiftKey ? redo : undo, y: redo }[name];
    const pile = PILE_KEYS.get(name);
    if (pile) return () => this.#choose(pile);
    if (name.startsWith("arrow") && this.#table.gripAt(target)) return () => this.#walk(name);
    return { u: undo, r: redo, "?": hint, escape: () => this.#hand.putBack() }[name];
  }

  /** @param {Pile} pile */
  #choose(pile) {
    const exists = pile.pile !== "foundation" && this.#table.spots(pile).length > 0;
    if (this.#hand.grip) this.#hand.putDown(pile);
    else if (exists) this.#hand.pickUp({ from: pile });
    if (exists) this.#goTo(pile);
  }

  /** @param {string} arrow */
  #walk(arrow) {
    const piles = [...this.#table.piles.keys()];
    const inColumn = this.#pile.pile === "column";
    const row = piles.filter(({ pile }) => (pile === "column") === inColumn);
    const spots = this.#table.spots(this.#pile);
    const step = arrow === "arrowleft" || arrow === "arrowup" ? -1 : 1;
    if (arrow === "arrowleft" || arrow === "arrowright") {
      const here = row.findIndex((pile) => this.#table.spots(pile)[0] === spots[0]);
      return this.#goTo(row[(here + step + row.length) % row.length]);
    }
    // With cards in hand only the pile matters, so the cursor skips the cards within one.
    const next = this.#hand.grip
      ? undefined
      : spots[spots.findIndex((s) => s === this.#spot) + step];
    if (next) return this.#goTo(this.#pile, next);
    if (inColumn !== step < 0) return;
    const others = piles.filter((pile) => !row.includes(pile));
    /** @param {Pile} pile */
    const distance = (pile) => Math.abs(this.#left(pile) - this.#left(this.#pile));
    this.#goTo(others.sort((one, other) => distance(one) - distance(other))[0]);
  }

  /** @param {Pile} pile */
  #left(pile) {
    return this.#table.spots(pile)[0].parentElement?.offsetLeft ?? 0;
  }

  /**
   * @param {Pile} pile
   * @param {HTMLElement} [spot]
   */
  #goTo(pile, spot) {
    this.#point(pile, spot);
    this.focus();
  }

  /**
   * @param {Pile} pile
   * @param {HTMLElement} [spot] If absent, the top of the pile.
   */
  #point(pile, spot) {
    if (this.#spot) this.#spot.tabIndex = -1;
    this.#pile = pile;
    const top = this.#table.spots(pile).at(-1);
    this.#spot = spot ?? top;
    this.#onTop = this.#spot === top;
    if (this.#spot) this.#spot.tabIndex = 0;
  }
}
