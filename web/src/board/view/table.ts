// The piles, the cards on them, and the marks that point at some.
//
// Lengths are in the table's own px, which differ from the window's under a scaled or rotated parent.

import type { Card, Pile, State } from "../../client/types.js";
import type { Grip, Place } from "../play/types.js";
import type { Session } from "../play/session.js";
import type { Words } from "../../shared/words.js";
import type { Point } from "./layout.js";
import { CELL_NAMES, DECK, samePile, SUITS } from "../../client/cards.js";
import { cardsAt, grippedCards, movesOf } from "../play/gestures.js";
import { create, find } from "../../shared/browser.js";
import { cardName, ENGLISH, phrase, pileName } from "../../shared/words.js";
import { face, suitIcon } from "./faces.js";
import { fan, layOut } from "./layout.js";
import { fly, isFlying, placeOf, seenAt, shake } from "./motion.js";

const BOTTOM_MARGIN_PX = 4;

export class Table {
  readonly element: HTMLElement;
  /** In reading order. */
  piles = new Map<Pile, HTMLElement>();
  cards = Object.fromEntries(DECK.map((card) => [card, cardElement(card)]));
  #drawn: { state?: State; words?: Words; carried?: Card; refused?: Card[] } = {};
  #scroller;
  /** Points at three corners of the table, which show how the page has transformed it. */
  #corners = ["origin", "right", "down"].map((corner) => create(`i.${corner}`));

  constructor(element: HTMLElement) {
    this.element = element;
    element.append(...this.#corners);
    this.#scroller = element.parentElement as HTMLElement;
    new ResizeObserver(() => this.#place()).observe(this.#scroller);
    this.#scroller.addEventListener("scroll", () => this.#showIfScrolls());
  }

  /** Whether a column is too long to fit. */
  get scrolls() {
    return this.#scroller.matches(".more-above, .more-below");
  }

  draw({ shown, hand, advice, note, turn, victory, words, settings }: Session) {
    if (!shown) return;
    const { position } = shown;
    const { state } = position;
    const gripped = hand ? grippedCards(state, hand) : [];
    const [last, offset] = [this.#drawn, hand?.offset];
    const carried = offset && gripped[0];
    this.#drawn = { state, words, carried, refused: note.refused };

    const change = () => {
      if (state !== last.state || words !== last.words) this.#stack(state, words);
      if (state !== last.state) this.#place();
      this.#mark("carried", offset ? gripped : []);
      for (const [card, { style }] of Object.entries(this.cards)) {
        style.translate = offset && gripped.includes(card) ? `${offset.x}px ${offset.y}px` : "";
      }
    };
    const autoplay = turn.flatMap(({ auto, cards }) => (auto ? this.cards[cards[0]] : []));
    if (state === last.state && carried === last.carried) change();
    else
      fly(Object.values(this.cards), change, state === last.state ? [] : autoplay, settings.pace);

    // Advice steps aside while cards are held, so that only their targets are lit.
    const move = hand || advice.isSecret ? undefined : advice.move;
    const movable = position.moves.map(({ cards }) => cards[0]);
    this.#mark("movable", movable);
    this.#mark("gripped", gripped);
    this.#mark("target", hand ? movesOf(position, hand).map(({ to }) => to) : []);
    this.#mark("hinted", move?.cards ?? []);
    this.#mark("hinted-target", move ? [move.to] : []);
    this.#mark("mentioned", (!hand && advice.mentioned) || []);
    if (note.refused !== last.refused) note.refused?.forEach((card) => shake(this.cards[card]));
    this.#scroller.inert = Boolean(victory);
  }

  /** @param spot Brought into view by scrolling the table, never the page. */
  scrollTo(spot: HTMLElement) {
    const { scrollTop, clientHeight } = this.#scroller;
    const top = placeOf(spot).y - scrollTop;
    this.#scroller.scrollTop += Math.min(top, Math.max(0, top + spot.offsetHeight - clientHeight));
  }

  /**
   * What a player can point at in a pile: its visible cards, or its slot when it is empty.
   * @returns From buried to exposed.
   */
  spots(wanted: Place): HTMLElement[] {
    const [, element] = [...this.piles].find(([pile]) => samePile(pile, wanted)) ?? [];
    return element ? [...element.querySelectorAll("button")].filter((spot) => !spot.inert) : [];
  }

  /** @returns The pile that an event happened in, and the card if any. */
  gripAt(target: EventTarget | null): Grip | undefined {
    if (!(target instanceof Element)) return undefined;
    const [from] = [...this.piles].find(([, element]) => element.contains(target)) ?? [];
    return from && { from, card: target.closest("button")?.dataset.card };
  }

  /** Where on the table an event happened. */
  pointOf({ clientX, clientY }: MouseEvent): Point {
    const [origin, right, down] = this.#corners.map((corner) => corner.getBoundingClientRect());
    const { offsetWidth: width, offsetHeight: height } = this.element;
    const across = [(right.x - origin.x) / width, (right.y - origin.y) / width];
    const along = [(down.x - origin.x) / height, (down.y - origin.y) / height];
    const toWindow = new DOMMatrix([...across, ...along, origin.x, origin.y]);
    return toWindow.inverse().transformPoint({ x: clientX, y: clientY });
  }

  /**
   * Whether a card in flight is over a point and will land elsewhere, or the other way round. No
   * one can tell which card a tap there is meant for.
   */
  isInFlightPath({ x, y }: Point) {
    return Object.values(this.cards)
      .filter(isFlying)
      .some((card) => {
        const covers = ({ x: left, y: top }: Point) =>
          x >= left && x < left + card.offsetWidth && y >= top && y < top + card.offsetHeight;
        return covers(seenAt(card)) !== covers(placeOf(card));
      });
  }

  /** The pile that a carried card covers most. */
  pileUnder(card: Card): Pile | undefined {
    const bounds = this.cards[card].getBoundingClientRect();
    return [...this.piles]
      .map(([pile, element]) => ({ pile, area: overlap(bounds, element.getBoundingClientRect()) }))
      .filter(({ area }) => area > 0)
      .sort((one, other) => other.area - one.area)[0]?.pile;
  }

  /** Put each card in its pile, and name it. */
  #stack(state: State, words: Words) {
    const piles = [
      ...state.cells.map((_, index) => ({ pile: "cell", index })),
      ...SUITS.map((suit) => ({ pile: "foundation", suit })),
      ...state.columns.map((_, index) => ({ pile: "column", index })),
    ] as Pile[];
    if (JSON.stringify(piles) !== JSON.stringify([...this.piles.keys()])) {
      this.piles = new Map(piles.map((pile) => [pile, pileElement(pile)]));
      this.element.replaceChildren(...this.piles.values(), ...this.#corners);
    }
    for (const [pile, element] of this.piles) {
      const [cards, slot] = [cardsAt(state, pile), find(element, ".slot")];
      slot.inert = cards.length > 0;
      slot.setAttribute("aria-label", words.text(phrase("label.empty", { pile: pileName(pile) })));
      cards.forEach((name, depth) => {
        const [card, count] = [this.cards[name], cards.length - 1 - depth];
        const params = { card: cardName(name), pile: pileName(pile), count };
        const label = phrase(count ? "label.covered_card" : "label.card", params);
        card.setAttribute("aria-label", words.text(label));
        card.inert = pile.pile === "foundation" && count > 0;
        card.style.setProperty("--depth", String(depth));
        const place = element.children[depth + 1] ?? null; // the slot comes first
        if (place !== card) element.insertBefore(card, place);
      });
    }
  }

  /** Size and position the piles and cards to suit the felt. */
  #place() {
    const { state } = this.#drawn;
    if (!state) return;
    const { clientWidth: width, clientHeight: height } = this.#scroller;
    const layout = layOut({ width, height }, state.cells.length, state.columns.length);
    const ends = [...this.piles].map(([pile, element], index) => {
      const [{ x, y }, cards] = [layout.places[index], cardsAt(state, pile)];
      element.style.left = `${x}px`;
      element.style.top = `${y}px`;
      const fanned = pile.pile === "column" ? cards.length : 1;
      const { strip, length, indexScale } = fan(layout, height - y - BOTTOM_MARGIN_PX, fanned);
      cards.forEach((card, depth) => {
        const { style } = this.cards[card];
        style.top = `${Math.min(depth, fanned - 1) * strip}px`;
        style.setProperty("--index-scale", String(depth < fanned - 1 ? indexScale : 1));
      });
      return y + length;
    });
    this.element.style.minHeight = `${Math.floor(Math.max(...ends))}px`;
    this.element.style.setProperty("--card", `${layout.card}px`);
    this.element.classList.toggle("small", layout.small);
    this.#showIfScrolls();
  }

  #showIfScrolls() {
    const { classList, scrollTop, scrollHeight, clientHeight } = this.#scroller;
    classList.toggle("more-above", scrollTop > BOTTOM_MARGIN_PX);
    classList.toggle("more-below", scrollHeight - scrollTop - clientHeight > BOTTOM_MARGIN_PX);
  }

  /** Of a pile, the top is marked. */
  #mark(name: string, things: (Card | Pile)[]) {
    const marked = things.map((thing) =>
      typeof thing === "string" ? this.cards[thing] : this.spots(thing).at(-1),
    );
    for (const spot of this.element.querySelectorAll("button")) {
      spot.classList.toggle(name, marked.includes(spot));
    }
  }
}

function cardElement(card: Card) {
  return create(`button.card.suit-${card[1]}`, { "data-card": card, tabindex: -1 }, face(card));
}

function pileElement({ pile, index = 0, suit }: Place) {
  const letter = pile === "cell" ? CELL_NAMES[index] : "";
  // This name is for scripts, so it is the same in every language.
  const name = suit ? `${ENGLISH[`suit.${suit}`]} foundation` : `${pile} ${letter || index + 1}`;
  const slot = create("button.slot", { tabindex: -1, "data-letter": letter });
  if (suit) slot.append(suitIcon(suit));
  return create(`div.pile.${pile}`, { "data-pile": name }, slot);
}

function overlap(one: DOMRect, other: DOMRect): number {
  const width = Math.min(one.right, other.right) - Math.max(one.left, other.left);
  const height = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
  return Math.max(0, width) * Math.max(0, height);
}
