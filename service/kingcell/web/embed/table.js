// Draws a state: the piles, the cards on them, and the marks that point at some.

/** @import {Card, Grip, Move, Pile, State} from "./types.js" */
import { counted, DECK, spoken } from "./cards.js";
import { create, find } from "./dom.js";
import { face, suitIcon } from "./faces.js";
import { FLIGHT_MS, fly, land, shake } from "./motion.js";
import { cardsIn, CELL_LETTERS, isPile, pileName, pilesOf } from "./piles.js";

const LONGEST_STAGGER_MS = 130;
const WHOLE_TURN_MS = 2600;

export class Table {
  /** @type {Map<Pile, HTMLElement>} */
  piles = new Map();
  #cards = Object.fromEntries(DECK.map((card) => [card, cardElement(card)]));
  /** @type {Map<Card, {x: number, y: number}>} Where in the window each dragged card is. */
  #carried = new Map();

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
  }

  /**
   * Lay out a new game.
   *
   * @param {State} state
   */
  deal(state) {
    fly(Object.values(this.#cards), () => {
      this.piles = new Map(pilesOf(state).map((pile) => [pile, pileElement(pile)]));
      this.element.style.setProperty("--columns", String(state.columns.length));
      this.element.replaceChildren(...this.piles.values());
      this.#arrange(state);
    });
  }

  /**
   * @param {State} state
   * @param {Move[]} moves Those that led to it. Their cards set off one move after another.
   */
  show(state, moves = []) {
    const change = () => {
      this.#release(moves[0]?.cards ?? []);
      this.#arrange(state);
    };
    fly(Object.values(this.#cards), change, this.#routes(moves));
  }

  /**
   * Hold cards away from their pile, the first with its corner at a point in the window.
   *
   * @param {Card[]} cards
   * @param {number} x
   * @param {number} y
   */
  carry(cards, x, y) {
    const elements = this.#elements(cards);
    elements.forEach(land);
    cards.forEach((card, index) => {
      this.#carried.set(card, { x, y: y + elements[index].offsetTop - elements[0].offsetTop });
    });
    this.#placeCarried();
  }

  /** @param {Card[]} cards Carried ones, which now go to the pile that the state has them on. */
  letGo(cards) {
    const carried = cards.filter((card) => this.#carried.has(card));
    fly(this.#elements(carried), () => this.#release(carried));
  }

  /**
   * @param {Card[]} cards
   * @param {Pile[]} targets
   */
  showGrip(cards, targets) {
    this.#mark("gripped", this.#elements(cards));
    this.#mark("target", this.#tops(targets));
  }

  /**
   * @param {Move} [move]
   * @param {Card[]} mentioned
   */
  showHint(move, mentioned = []) {
    this.#mark("hinted", this.#elements(move?.cards ?? []));
    this.#mark("hinted-target", this.#tops(move ? [move.to] : []));
    this.#mark("mentioned", this.#elements(mentioned));
  }

  /** @param {Card[]} cards */
  shake(cards) {
    this.#elements(cards).forEach(shake);
  }

  /**
   * What a player can point at in a pile: its visible cards, or its slot when it is empty.
   *
   * @param {Pile} wanted
   * @returns {HTMLElement[]} From buried to exposed.
   */
  spots(wanted) {
    const [, element] = [...this.piles].find(([pile]) => isPile(pile, wanted)) ?? [];
    return element ? [...element.querySelectorAll("button")].filter((spot) => !spot.inert) : [];
  }

  /**
   * @param {EventTarget | null} target
   * @returns {Grip | undefined} The pile that an event happened in, and the card if any.
   */
  gripAt(target) {
    if (!(target instanceof Element)) return undefined;
    const [from] = [...this.piles].find(([, element]) => element.contains(target)) ?? [];
    return from && { from, card: target.closest("button")?.dataset.card };
  }

  /** @param {Card} card */
  boundsOf(card) {
    return this.#cards[card].getBoundingClientRect();
  }

  /** @param {State} state */
  #arrange(state) {
    for (const [pile, element] of this.piles) {
      const cards = cardsIn(state, pile);
      element.style.setProperty("--gaps", String(Math.max(1, cards.length - 1)));
      find(element, ".slot").inert = cards.length > 0;
      this.#elements(cards).forEach((card, depth) => {
        const covering = cards.length - 1 - depth;
        const covered = covering ? `, under ${counted(covering, "card")}` : "";
        card.ariaLabel = `${spoken(cards[depth])}, ${pileName(pile)}${covered}`;
        card.inert = pile.pile === "foundation" && covering > 0;
        card.style.setProperty("--depth", String(depth));
        const place = element.children[depth + 1] ?? null; // the slot comes first
        if (place !== card) element.insertBefore(card, place);
      });
    }
    this.#placeCarried();
  }

  /**
   * Autoplay follows a card at a time. One that the first move took waits on that move's target.
   *
   * @param {Move[]} moves
   */
  #routes([first, ...autoplay]) {
    const stagger = Math.min(LONGEST_STAGGER_MS, WHOLE_TURN_MS / autoplay.length);
    return new Map(
      autoplay.map(({ cards: [card] }, index) => {
        const depth = first.cards.indexOf(card);
        const via = depth < 0 ? undefined : this.#placeOn(first.to, depth);
        return [this.#cards[card], { delay: FLIGHT_MS + index * stagger, via }];
      }),
    );
  }

  /**
   * About where a card would lie if it were added to a pile, after `depth` others.
   *
   * @param {Pile} pile
   * @param {number} depth
   */
  #placeOn(pile, depth) {
    const [top] = this.#tops([pile]);
    const { x, y, height } = top.getBoundingClientRect();
    return { x, y: y + ((depth + (top.dataset.card ? 1 : 0)) * height) / 4 };
  }

  /** @param {Card[]} cards */
  #release(cards) {
    for (const card of cards) {
      this.#carried.delete(card);
      this.#cards[card].classList.remove("carried");
      this.#cards[card].style.translate = "";
    }
  }

  #placeCarried() {
    for (const [card, { x, y }] of this.#carried) {
      const element = this.#cards[card];
      element.classList.add("carried");
      element.style.translate = "";
      const home = element.getBoundingClientRect();
      element.style.translate = `${x - home.x}px ${y - home.y}px`;
    }
  }

  /**
   * @param {string} name
   * @param {HTMLElement[]} elements
   */
  #mark(name, elements) {
    for (const spot of this.element.querySelectorAll("button")) {
      spot.classList.toggle(name, elements.includes(spot));
    }
  }

  /** @param {Card[]} cards */
  #elements(cards) {
    return cards.map((card) => this.#cards[card]);
  }

  /** @param {Pile[]} piles */
  #tops(piles) {
    return piles.flatMap((pile) => this.spots(pile).slice(-1));
  }
}

/** @param {Card} card */
function cardElement(card) {
  return create(
    `<button class="card suit-${card[1]}" data-card="${card}" tabindex="-1">${face(card)}</button>`,
  );
}

/** @param {Pile} pile */
function pileElement(pile) {
  const { index = 0, suit } = pile;
  const name = pileName(pile);
  const letter = pile.pile === "cell" ? CELL_LETTERS[index] : "";
  return create(`<div class="pile ${pile.pile}" data-pile="${name}" data-suit="${suit ?? ""}">
    <button class="slot" aria-label="Empty ${name}" tabindex="-1">${suit ? suitIcon(suit) : letter}</button>
  </div>`);
}
