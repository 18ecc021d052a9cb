// The line of text under the table, and the buttons.

/** @import {Session} from "../play/session.js" */
/** @import {Buttons} from "../play/types.js" */
/** @import {Phrase, Words} from "../../shared/words.js" */
import { DECK, printed, printedRank } from "../../client/cards.js";
import { create, find } from "../../shared/browser.js";
import { cardName, phrase } from "../../shared/words.js";
import { suitIcon } from "./faces.js";

/** @type {Record<string, string>} Strokes on a square of 24, in the order of the buttons. */
const ICONS = {
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  redo: "m15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8ZM10 21h4",
  check: "M5 21V4h14l-3 4.5 3 4.5H5",
  solution: "M3 20h5v-5h5v-5h5V5h3",
  answer: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8ZM10 21h4",
  back: "m15 5-7 7 7 7",
  play: "M7 4v16l13-8Z",
  pause: "M8 5v14M16 5v14",
  watch: "M7 4v16l13-8Z",
  next: "m9 5 7 7-7 7",
  skip: "m6 5 7 7-7 7M18 5v14",
  close: "m6 6 12 12M18 6 6 18",
  report: "M4 20h16M7 20v-7M12 20V5M17 20v-10",
};
/** @type {Record<string, string>} These take turns on one button, so that it keeps the focus. */
const OTHER_FACE = { play: "pause", next: "skip" };
/** Pressing one of these twice means it twice. */
const REPEATABLE = ["undo", "redo", "back", "next"];
const CARDS_BY_PRINT = new Map(DECK.map((card) => [printed(card), card]));

const MARKUP = `<div class="panel">
  <div class="note"><p class="message" role="status"></p><button class="offer" hidden></button></div>
  <div class="tools" role="group">${Object.keys(ICONS)
    .filter((name) => !Object.values(OTHER_FACE).includes(name))
    .map((name) => `<button data-command="${name}" hidden></button>`)
    .join("")}</div>
</div>`;

/** @type {WeakMap<Element, string>} What each element was last made to say. */
const written = new WeakMap();
/** @type {Element | undefined} */
let lastPressed;

export class Panel {
  #element = create(MARKUP);
  #buttons = [...this.#element.querySelectorAll("button")].filter(({ dataset }) => dataset.command);
  #session;
  /** @type {object | undefined} The note that is drawn. */
  #note;

  /**
   * @param {HTMLElement} board
   * @param {Session} session
   */
  constructor(board, session) {
    board.append(this.#element);
    this.#session = session;
    onPress(find(this.#element, ".offer"), () => session.acceptOffer());
    for (const button of this.#buttons) {
      button.innerHTML = '<svg viewBox="0 0 24 24" aria-hidden="true"><path/></svg><span></span>';
      onPress(button, () => (commandOf(button, session.buttons).action || undefined)?.());
    }
  }

  draw() {
    const { note, offer, mode, words } = this.#session;
    const [message, offerButton] = [find(this.#element, ".message"), find(this.#element, ".offer")];
    // A new note is written even if it reads the same, so that a screen reader says it again.
    if (note !== this.#note) written.delete(message);
    this.#note = note;
    write(message, words, note.remark ?? "", note.text);
    message.classList.toggle("warning", Boolean(note.isWarning));
    offerButton.hidden = !offer;
    if (offer) write(offerButton, words, phrase(offer.label));
    // A message too long for its place scrolls, and a keyboard must be able to scroll it.
    if (message.scrollHeight > message.clientHeight + 2) message.tabIndex = 0;
    else message.removeAttribute("tabindex");

    const group = phrase(mode ? "label.steps" : "label.tools");
    find(this.#element, ".tools").setAttribute("aria-label", words.text(group));
    const { buttons } = this.#session;
    for (const button of this.#buttons) {
      const { name, action } = commandOf(button, buttons);
      button.hidden = action === undefined;
      // Not `disabled`, which would drop the focus.
      button.setAttribute("aria-disabled", String(!action));
      if (button.hidden) continue;
      find(button, "path").setAttribute("d", ICONS[name]);
      const label = phrase(name === "report" ? "offer.report" : `button.${name}`);
      write(find(button, "span"), words, label);
    }
  }
}

/**
 * @param {HTMLElement} button
 * @param {Buttons} buttons
 */
function commandOf({ dataset: { command = "" } }, buttons) {
  const name = OTHER_FACE[command] in buttons ? OTHER_FACE[command] : command;
  return { name, action: buttons[name] };
}

/**
 * The second half of a double click is ignored, since the first may have put another button under
 * the pointer.
 *
 * @param {HTMLElement} button
 * @param {(event: MouseEvent) => void} action
 */
export function onPress(button, action) {
  button.addEventListener("click", (event) => {
    const mayRepeat = button === lastPressed && REPEATABLE.includes(button.dataset.command ?? "");
    if (event.detail > 1 && !mayRepeat) return;
    lastPressed = button;
    action(event);
  });
}

/**
 * Make an element say these sentences, as text. Cards in them, such as 10♥, are drawn.
 *
 * @param {HTMLElement} element
 * @param {Words} words
 * @param {(Phrase | string)[]} sentences
 */
export function write(element, words, ...sentences) {
  const text = sentences.flatMap((sentence) => words.text(sentence) || []).join(" ");
  if (written.get(element) === text) return element;
  written.set(element, text);
  const parts = text.split(/((?:10|[A2-9JQK])[♣♦♥♠])/).map((part) => {
    const card = CARDS_BY_PRINT.get(part);
    if (!card) return part;
    const chip =
      create(`<span class="chip suit-${card[1]}" dir="ltr"><span class="unseen"></span><span
      aria-hidden="true" data-rank="${printedRank(card)}">${suitIcon(card[1])}</span></span>`);
    find(chip, ".unseen").textContent = words.text(cardName(card));
    return chip;
  });
  element.replaceChildren(...parts);
  element.scrollTop = 0;
  return element;
}
