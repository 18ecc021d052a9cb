// Animation. The DOM changes at once and cards only seem to travel, so nothing ever waits for one.

/**
 * @typedef {{x: number, y: number}} Point In the window.
 * @typedef {{delay?: number, via?: Point}} Route When to set off, and where to wait until then.
 */

export const FLIGHT_MS = 260;

/** @type {KeyframeAnimationOptions} */
const FLIGHT = { duration: FLIGHT_MS, easing: "cubic-bezier(0.3, 0, 0.2, 1)", fill: "backwards" };
const ALOFT = 100; // a z-index above any card at rest

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Make a change, and let the cards fly from where they were to where it puts them.
 *
 * @param {HTMLElement[]} cards
 * @param {() => void} change
 * @param {Map<HTMLElement, Route>} routes Other cards go straight, at once.
 */
export function fly(cards, change, routes = new Map()) {
  if (reducedMotion.matches) return change();
  const before = cards.map(whereabouts);
  cards.forEach(land);
  change();
  const after = cards.map(whereabouts);
  cards.forEach((card, index) => {
    const [from, to] = [before[index], after[index]];
    if (!from.pile) return appear(card, to.layer);
    if (from.x === to.x && from.y === to.y) return;
    const { delay = 0, via } = routes.get(card) ?? {};
    const timing = { ...FLIGHT, delay };
    /** @param {Point} point */
    const offset = ({ x, y }) => `${x - to.x}px ${y - to.y}px`;
    card.animate({ translate: [offset(via ?? from), "0 0"] }, timing);
    if (via) card.animate({ translate: [offset(from), offset(via)] }, FLIGHT);
    if (from.pile === to.pile && from.layer < ALOFT) return;
    // Until its turn a card keeps its old layer. Clicks go through it, to what it uncovers.
    const aloft = ALOFT + to.layer;
    const waiting = via ? ALOFT - to.layer : from.layer; // in a waiting run, low ranks lie on top
    const zIndex = [waiting, aloft, aloft];
    card.animate({ zIndex, offset: [0, 0.001, 1], pointerEvents: ["none", "none"] }, timing);
  });
}

/** @param {HTMLElement} card */
export function land(card) {
  for (const animation of card.getAnimations()) animation.cancel();
}

/** @param {HTMLElement} card */
export function shake(card) {
  if (reducedMotion.matches) return;
  const transform = [0, -6, 6, -4, 3, 0].map((percent) => `translateX(${percent}%)`);
  card.firstElementChild?.animate({ transform }, 320);
}

/**
 * @param {HTMLElement} card
 * @param {number} layer
 */
function appear(card, layer) {
  card.animate({ opacity: [0, 1], translate: ["0 -25%", "0 0"] }, { ...FLIGHT, delay: layer * 40 });
}

/** @param {HTMLElement} card */
function whereabouts(card) {
  const { x, y } = card.getBoundingClientRect();
  return { x, y, pile: card.parentElement, layer: Number(getComputedStyle(card).zIndex) || 0 };
}
