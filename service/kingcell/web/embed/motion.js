// Animation. The DOM changes at once and cards only seem to travel, so nothing ever waits for one.

const FLIGHT = { duration: 260, easing: "cubic-bezier(0.3, 0, 0.2, 1)" };
const ALOFT = 100; // a z-index above any card at rest

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Make a change, and let the cards fly from where they were to where it puts them.
 *
 * @param {HTMLElement[]} cards
 * @param {() => void} change
 * @param {(card: HTMLElement) => number} delay In milliseconds.
 */
export function fly(cards, change, delay = () => 0) {
  if (reducedMotion.matches) return change();
  const before = cards.map(whereabouts);
  cards.forEach(land);
  change();
  const after = cards.map(whereabouts);
  cards.forEach((card, index) => {
    const [from, to] = [before[index], after[index]];
    if (!from.pile) return appear(card, to.layer);
    if (from.x === to.x && from.y === to.y) return;
    const timing = { ...FLIGHT, delay: delay(card), fill: /** @type {const} */ ("backwards") };
    card.animate({ translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"] }, timing);
    if (from.pile === to.pile && from.layer < ALOFT) return;
    // Until its turn a card keeps its old layer. Clicks go through it, to what it uncovers.
    const zIndex = [from.layer, ALOFT + to.layer, ALOFT + to.layer];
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
  const keyframes = { opacity: [0, 1], translate: ["0 -25%", "0 0"] };
  card.animate(keyframes, { ...FLIGHT, delay: layer * 40, fill: "backwards" });
}

/** @param {HTMLElement} card */
function whereabouts(card) {
  const { x, y } = card.getBoundingClientRect();
  return { x, y, pile: card.parentElement, layer: Number(getComputedStyle(card).zIndex) || 0 };
}
