// Mouse, pen and touch: drag a card, tap it, or hold it down to pick it up.

/** @import {Hand} from "./hand.js" */
/** @import {Table} from "./table.js" */
/** @import {Card, Grip, Pile} from "./types.js" */
import { isPile } from "./piles.js";

const DRAG_AFTER_PX = 8;
const PICK_UP_AFTER_MS = 600;

export class Pointer {
  /** Whether the last press dragged or picked up, so that its click is no tap. */
  #spent = false;
  #table;
  #hand;

  /**
   * @param {Table} table
   * @param {Hand} hand
   */
  constructor(table, hand) {
    this.#table = table;
    this.#hand = hand;
    table.element.addEventListener("pointerdown", (event) => this.#press(event));
    table.element.addEventListener("click", (event) => this.#click(event));
  }

  /** @param {PointerEvent} event */
  #click(event) {
    const byKey = event.detail === 0; // Enter, Space or a screen reader
    // People double-click cards from habit, and the second click would hit the card beneath.
    const repeated = event.detail > 1 && event.pointerType === "mouse";
    if (!byKey && (this.#spent || repeated)) return;
    const grip = this.#table.gripAt(event.target);
    const held = this.#hand.grip;
    if (held) {
      if (grip && (byKey || !isPile(grip.from, held.from))) this.#hand.putDown(grip.from);
      else this.#hand.putBack();
    } else if (grip?.card && byKey) {
      this.#hand.pickUp(grip);
    } else if (grip?.card) {
      this.#hand.hold(grip);
      this.#hand.putDown();
    }
  }

  /** @param {PointerEvent} press */
  #press(press) {
    if (!press.isPrimary || press.button !== 0) return;
    this.#spent = false;
    const grip = this.#table.gripAt(press.target);
    if (!grip?.card) return;
    const corner = this.#table.boundsOf(grip.card);
    /** @type {Card[] | undefined} */
    let dragged;

    const holding = setTimeout(() => {
      if (this.#hand.grip) return; // a slow tap on the target of what is held
      this.#spent = true;
      this.#hand.pickUp(grip);
    }, PICK_UP_AFTER_MS);

    /** @param {PointerEvent} event */
    const move = (event) => {
      if (event.pointerId !== press.pointerId) return;
      const [right, down] = [event.clientX - press.clientX, event.clientY - press.clientY];
      if (!dragged) {
        if (Math.hypot(right, down) < DRAG_AFTER_PX) return;
        clearTimeout(holding);
        this.#spent = true;
        this.#hand.hold(grip);
        dragged = this.#hand.cards;
      }
      this.#table.carry(dragged, corner.x + right, corner.y + down);
    };

    /** @param {PointerEvent} event */
    const release = (event) => {
      if (event.pointerId !== press.pointerId) return;
      clearTimeout(holding);
      pressed.abort();
      if (dragged?.length) this.#drop(grip, dragged, event.type === "pointercancel");
    };

    const pressed = new AbortController();
    const { signal } = pressed;
    addEventListener("pointermove", move, { signal });
    addEventListener("pointerup", release, { signal });
    addEventListener("pointercancel", release, { signal });
    addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  }

  /**
   * The cards stay where they were dropped until the service has answered.
   *
   * @param {Grip} grip
   * @param {Card[]} cards
   * @param {boolean} canceled
   */
  async #drop(grip, cards, canceled) {
    const to = canceled ? undefined : this.#pileUnder(cards[0], grip.from);
    if (to && !isPile(to, grip.from)) await this.#hand.putDown(to);
    else this.#hand.hold();
    this.#table.letGo(cards);
  }

  /**
   * The pile that the card covers most. Once it is clear of its own, any lit one comes first.
   *
   * @param {Card} card
   * @param {Pile} from
   * @returns {Pile | undefined}
   */
  #pileUnder(card, from) {
    const bounds = this.#table.boundsOf(card);
    const touched = [...this.#table.piles]
      .map(([pile, element]) => ({ pile, area: overlap(bounds, element.getBoundingClientRect()) }))
      .filter(({ area }) => area > 0)
      .sort((one, other) => other.area - one.area)
      .map(({ pile }) => pile);
    if (touched.length === 0 || isPile(touched[0], from)) return touched[0];
    const lit = touched.find((pile) => this.#hand.targets.some((to) => isPile(pile, to)));
    return lit ?? touched[0];
  }
}

/**
 * @param {DOMRect} one
 * @param {DOMRect} other
 */
function overlap(one, other) {
  const width = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const height = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  return Math.max(0, width) * Math.max(0, height);
}
