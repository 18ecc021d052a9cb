// What the panel, the sign and the strip are made of: text with cards in it, and buttons.

import type { Phrase, Words } from "../../shared/words.js";
import type { Offer } from "../play/types.js";
import { DECK, printed, printedRank } from "../../client/cards.js";
import { create } from "../../shared/browser.js";
import { cardName, phrase } from "../../shared/words.js";
import { suitIcon } from "./faces.js";

const CARDS_BY_PRINT = new Map(DECK.map((card) => [printed(card), card]));

/** What each element was last made to say. */
const written = new WeakMap<Element, string>();
let lastPressed: Element | undefined;

/** Make an element say these sentences, as text. Cards in them, such as 10♥, are drawn. */
export function write(element: HTMLElement, words: Words, ...sentences: (Phrase | string)[]) {
  const text = sentences.flatMap((sentence) => words.text(sentence) || []).join(" ");
  if (written.get(element) === text) return element;
  written.set(element, text);
  const parts = text.split(/((?:10|[A2-9JQK])[♣♦♥♠])/).map((part) => {
    const card = CARDS_BY_PRINT.get(part);
    if (!card) return part;
    const name = create("span.unseen", {}, words.text(cardName(card)));
    const index = { "aria-hidden": "true", "data-rank": printedRank(card) };
    const picture = create("span", index, suitIcon(card[1]));
    return create(`span.chip.suit-${card[1]}`, { dir: "ltr" }, name, picture);
  });
  element.replaceChildren(...parts.filter(Boolean));
  element.scrollTop = 0;
  return element;
}

export function drawOffer(button: HTMLElement, words: Words, offer?: Offer) {
  button.hidden = !offer;
  if (offer) write(button, words, phrase(offer.label));
}

/**
 * The second half of a double click is ignored, since the first may have put another button under
 * the pointer.
 *
 * @param isRepeatable Whether pressing it twice means it twice.
 */
export function onPress(
  button: HTMLElement,
  action: (event: MouseEvent) => void,
  isRepeatable = false,
) {
  button.addEventListener("click", (event) => {
    if (event.detail > 1 && !(isRepeatable && button === lastPressed)) return;
    lastPressed = button;
    action(event);
  });
  return button;
}
