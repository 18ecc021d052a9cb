// Mouse, pen and touch: drag a card, tap it, or hold it down to pick it up.
//
// A tap is read from the pointer's own events, as a touch screen sends no click just after a brisk
// drag. Clicks are left to what has no pointer: Enter, Space and screen readers.

import type { Grip } from "../play/types.js";
import type { Session } from "../play/session.js";
import type { Table } from "../view/table.js";
import { samePile } from "../../client/cards.js";
import { choose, drop, hold, letGo, moveCards, putBack } from "../play/gestures.js";
import { phrase } from "../../shared/words.js";
import { isFlying, placeOf, seenAt } from "../view/motion.js";

const DRAG_AFTER_PX = 8;
/** A quick drag that never gets this far, and ends on its own pile, was a tap that slid. */
const SLIDE_PX = 20;
const PICK_UP_AFTER_MS = 600;
const CLICK_FOLLOWS_WITHIN_MS = 1000;
/** How soon and how near a press must follow a tap to be the second half of a double one. */
const DOUBLE_CLICK = { ms: 500, px: 5 };
const DOUBLE_TAP = { ms: 400, px: 12 };

export class Pointer {
  #lastTap?: { release: PointerEvent; card?: string };
  #lastRelease = -Infinity;
  #table;
  #session;

  constructor(table: Table, session: Session) {
    this.#table = table;
    this.#session = session;
    table.element.addEventListener("pointerdown", (event) => this.#press(event));
    table.element.addEventListener("click", (event) => this.#click(event));
    // Chromium takes a brisk drag for a fling, and the next tap on a button would only stop it.
    const keepFromBrowser = (event: TouchEvent) => {
      const isOfMovable = (event.target as Element).closest(".movable");
      if (isOfMovable && session.hand?.offset && event.cancelable) event.preventDefault();
    };
    table.element.addEventListener("touchmove", keepFromBrowser, { passive: false });
    // The click that follows a tap would press whatever the move has put under the finger.
    table.element.addEventListener(
      "touchend",
      (event) => event.cancelable && event.preventDefault(),
    );
    // The first half of a double tap may be on a button that then gives way to cards.
    table.element.getRootNode().addEventListener("pointerup", (event) => {
      const release = event as PointerEvent;
      if (!event.composedPath().includes(table.element)) this.#lastTap = { release };
    });
  }

  #click({ detail, timeStamp, target }: MouseEvent) {
    if (detail > 0 && timeStamp - this.#lastRelease < CLICK_FOLLOWS_WITHIN_MS) return;
    const grip = this.#table.gripAt(target);
    if (grip && (grip.card || this.#session.hand)) choose(this.#session, grip);
  }

  /** @param press Each finger is followed by itself. */
  #press(press: PointerEvent) {
    if (press.button !== 0) return;
    const [table, session] = [this.#table, this.#session];
    const [grip, start] = [table.gripAt(press.target), table.pointOf(press)];
    const card = grip?.card && table.cards[grip.card];
    const isDouble = this.#repeatsLastTap(press, grip);
    const isUnclear = table.isInFlightPath(start);
    // A card that is caught in flight stays under the pointer.
    const [seen, place] = card ? [seenAt(card), placeOf(card)] : [start, start];
    let [isHeld, furthest] = [false, 0];
    const maySwipe = press.pointerType !== "mouse" && table.scrolls;

    const holding = setTimeout(() => {
      isHeld = Boolean(grip?.card) && !session.hand; // with cards in hand, it is a slow tap
      if (grip && isHeld) hold(session, grip);
    }, PICK_UP_AFTER_MS);

    const move = (event: PointerEvent) => {
      if (event.pointerId !== press.pointerId || !grip?.card) return;
      const wasDragging = furthest >= DRAG_AFTER_PX;
      furthest = Math.max(furthest, distance(event, press));
      if (furthest < DRAG_AFTER_PX || (wasDragging && !isCarried())) return;
      clearTimeout(holding);
      const { x, y } = table.pointOf(event);
      // Where the table scrolls, a card is dragged sideways first, or held down and then dragged.
      const isUpright = Math.abs(y - start.y) > Math.abs(x - start.x);
      if (maySwipe && isUpright && !isHeld && !wasDragging) return;
      hold(session, grip, { x: x - start.x + seen.x - place.x, y: y - start.y + seen.y - place.y });
    };
    const isCarried = () => Boolean(session.hand?.offset) && session.hand?.card === grip?.card;
    const heldBefore = session.hand?.offset ? undefined : session.hand;

    const release = (event: PointerEvent) => {
      if (event.pointerId !== press.pointerId) return;
      clearTimeout(holding);
      pressed.abort();
      this.#lastRelease = event.timeStamp;
      // On a busy device the timer may fire before the end of a quick tap is delivered.
      const wasLong = event.timeStamp - press.timeStamp >= PICK_UP_AFTER_MS;
      // The browser has taken the swipe for scrolling.
      if (event.type === "pointercancel") return isCarried() ? letGo(session) : undefined;
      if (grip?.card && isCarried()) {
        const to = table.pileUnder(grip.card);
        if (to && !samePile(to, grip.from)) return moveCards(session, grip, to);
        if (wasLong || furthest >= SLIDE_PX) return drop(session, grip);
        putBack(session);
      } else if (furthest >= DRAG_AFTER_PX) {
        return;
      }
      if (grip && isHeld && wasLong) return hold(session, grip);
      if (isDouble && !this.#lastTap?.card) return;
      if (isDouble) return session.remark(phrase("refused.double"));
      if (isUnclear) return session.remark(phrase("refused.in_flight"));
      this.#lastTap = { release: event, card: grip?.card };
      this.#tap(grip, heldBefore);
    };

    const pressed = new AbortController();
    // In the capture phase, so that a host page can't keep these from the board.
    const options = { signal: pressed.signal, capture: true };
    addEventListener("pointermove", move, options);
    addEventListener("pointerup", release, options);
    addEventListener("pointercancel", release, options);
    addEventListener("contextmenu", (event) => event.preventDefault(), options);
  }

  /**
   * People double-click cards from habit. The second press would hit the card beneath, or the
   * same one in flight.
   */
  #repeatsLastTap(press: PointerEvent, grip?: Grip): boolean {
    if (!this.#lastTap) return false;
    const { release, card } = this.#lastTap;
    if (card && card === grip?.card && !isFlying(this.#table.cards[card])) return false;
    const { ms, px } = press.pointerType === "mouse" ? DOUBLE_CLICK : DOUBLE_TAP;
    return press.timeStamp - release.timeStamp < ms && distance(press, release) < px;
  }

  #tap(grip?: Grip, held?: Grip) {
    if (held && grip && !samePile(grip.from, held.from)) moveCards(this.#session, held, grip.from);
    else if (held) putBack(this.#session);
    else if (grip?.card) moveCards(this.#session, grip);
  }
}

function distance(one: MouseEvent, other: MouseEvent): number {
  return Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
}
