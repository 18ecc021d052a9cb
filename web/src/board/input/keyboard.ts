// The keyboard. The table is one tab stop, with a cursor that the arrows move. Cards are buttons,
// so Enter and Space arrive in pointer.ts as clicks.

import type { Place } from "../play/types.js";
import type { Session } from "../play/session.js";
import type { View } from "../view/view.js";
import { CELL_NAMES, COLUMN_NAMES, samePile } from "../../client/cards.js";
import { toolsOf } from "../play/controls.js";
import { choose, putBack } from "../play/gestures.js";
import { isInView } from "../../shared/browser.js";

/** As in standard notation. */
const PILE_KEYS = new Map<string, Place>([["h", { pile: "foundation" }]]);
[...COLUMN_NAMES].forEach((key, index) => PILE_KEYS.set(key, { pile: "column", index }));
[...CELL_NAMES].forEach((key, index) => PILE_KEYS.set(key, { pile: "cell", index }));

const TOOL_KEYS: Record<string, string> = { u: "undo", r: "redo", "?": "hint" };

/** The keys that act again while they are held down. Any other would repeat a move. */
const REPEATING_KEYS = /^(Arrow.*|[uryz])$/i;

const TAKES_KEYS =
  "input, textarea, select, [contenteditable], dialog, [role=dialog], kingcell-board";

export class Keyboard {
  #pile: Place = { pile: "column", index: 0 };
  #spot?: HTMLElement;
  /** A cursor on top of its pile stays on top as cards arrive. */
  #onTop = true;
  #board;
  #root;
  #table;
  #session;

  constructor({ board, table }: View, session: Session) {
    this.#board = board;
    this.#root = board.getRootNode() as ShadowRoot;
    this.#table = table;
    this.#session = session;
    table.element.addEventListener("focusin", ({ target }) => {
      const grip = table.gripAt(target);
      if (grip) this.#point(grip.from, target as HTMLElement);
    });
    board.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" && event.key !== " ") this.#press(event);
      else if (event.repeat || !isInView(board)) event.preventDefault(); // no click follows
    });
  }

  /** @param event One from anywhere on the page. */
  pageKey(event: KeyboardEvent) {
    const [path, { host }] = [event.composedPath(), this.#root];
    if (!this.#session.settings.pageKeys || event.defaultPrevented || path.includes(host)) return;
    const isTaken = path.some(
      (node) => node instanceof Element && node.matches(TAKES_KEYS) && !node.contains(host),
    );
    if (!isTaken) this.#press(event);
  }

  /** @param draw It may move or hide what has the cursor or the focus. */
  keepFocus(draw: () => void) {
    const focused = this.#root.activeElement;
    const wasOnTable = this.#table.element.contains(focused);
    draw();
    if (this.#table.spots(this.#pile).length === 0) this.#pile = { pile: "column", index: 0 };
    const stays = !this.#onTop && this.#table.spots(this.#pile).some((spot) => spot === this.#spot);
    this.#point(this.#pile, stays ? this.#spot : undefined);
    if (!focused || (!wasOnTable && focused.isConnected && !focused.closest(".board [hidden]")))
      return;
    const { victory, mode } = this.#session;
    const isStepping = !wasOnTable && mode && (mode.isLocked || "back" in mode.buttons);
    const heir = victory ? ".sheet" : isStepping && '[data-command="next"]';
    const element = heir ? this.#root.querySelector<HTMLElement>(heir) : this.#spot;
    element?.focus({ preventScroll: true });
  }

  #press(event: KeyboardEvent) {
    const action = this.#actionFor(event);
    if (!action || !isInView(this.#board)) return;
    event.preventDefault();
    if (!event.repeat || REPEATING_KEYS.test(event.key)) action();
  }

  /** False leaves the key to the page. */
  #actionFor({ key = "", ctrlKey, metaKey, altKey, shiftKey, target }: KeyboardEvent) {
    const [name, session, tools] = [key.toLowerCase(), this.#session, toolsOf(this.#session)];
    const tool = (tool = "") => tool in tools && (tools[tool] || (() => {}));
    if (altKey || !this.#spot) return false;
    if (ctrlKey || metaKey) return tool({ z: shiftKey ? "redo" : "undo", y: "redo" }[name]);
    const pile = PILE_KEYS.get(name);
    if (pile) return () => this.#choose(pile);
    if (name === "escape") return Boolean(session.hand) && (() => putBack(session));
    if (!name.startsWith("arrow")) return tool(TOOL_KEYS[name]);
    if (this.#table.gripAt(target)) return () => this.#walk(name);
    const isOnControl = target !== this.#board && this.#board.contains(target as Node);
    return !isOnControl && (() => this.#goTo(this.#pile, this.#spot));
  }

  #choose(pile: Place) {
    choose(this.#session, { from: pile });
    if (this.#table.spots(pile).length > 0) this.#goTo(pile);
  }

  #walk(arrow: string) {
    const piles = [...this.#table.piles.keys()];
    const inColumn = this.#pile.pile === "column";
    const row = piles.filter(({ pile }) => (pile === "column") === inColumn);
    const spots = this.#table.spots(this.#pile);
    const step = arrow === "arrowleft" || arrow === "arrowup" ? -1 : 1;
    if (arrow === "arrowleft" || arrow === "arrowright") {
      const here = row.findIndex((pile) => samePile(pile, this.#pile));
      return this.#goTo(row[(here + step + row.length) % row.length]);
    }
    // With cards in hand only the pile matters, so the cursor skips the cards within one.
    const next = !this.#session.hand && spots[spots.findIndex((s) => s === this.#spot) + step];
    if (next) return this.#goTo(this.#pile, next);
    const leavesRow = arrow === (inColumn ? "arrowup" : "arrowdown");
    if (!leavesRow) return;
    const left = (pile: Place) => this.#table.spots(pile)[0].parentElement?.offsetLeft ?? 0;
    const distance = (pile: Place) => Math.abs(left(pile) - left(this.#pile));
    const others = piles.filter((pile) => !row.includes(pile));
    this.#goTo(others.sort((one, other) => distance(one) - distance(other))[0]);
  }

  #goTo(pile: Place, spot?: HTMLElement) {
    this.#point(pile, spot);
    this.#spot?.focus({ preventScroll: true });
    if (this.#spot) this.#table.scrollTo(this.#spot);
  }

  /** With no spot, to the top of the pile. */
  #point(pile: Place, spot?: HTMLElement) {
    if (this.#spot) this.#spot.tabIndex = -1;
    this.#pile = pile;
    const top = this.#table.spots(pile).at(-1);
    this.#spot = spot ?? top;
    this.#onTop = this.#spot === top;
    if (this.#spot) this.#spot.tabIndex = 0;
  }
}
