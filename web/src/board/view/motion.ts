// Animation. The DOM changes at once and cards only seem to travel, so nothing ever waits for one.

import type { Point } from "./layout.js";

const FLIGHT_MS = 260;
const LONGEST_STAGGER_MS = 130;
const WHOLE_TURN_MS = 2600;

const FLIGHT: KeyframeAnimationOptions = {
  easing: "cubic-bezier(0.3, 0, 0.2, 1)",
  fill: "backwards",
};
const ALOFT = 100; // a z-index above any card at rest

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * Make a change, and let the cards fly from where they were to where it puts them.
 * @param queued These set off one after another, and the other cards at once.
 * @param pace How long it takes, where 1 is usual.
 */
export function fly(cards: HTMLElement[], change: () => void, queued: HTMLElement[], pace: number) {
  if (reducedMotion.matches || pace === 0) return change();
  const flight = { ...FLIGHT, duration: FLIGHT_MS * pace };
  const before = cards.map(whereabouts);
  change();
  const after = cards.map(whereabouts);
  const stagger = Math.min(LONGEST_STAGGER_MS, WHOLE_TURN_MS / queued.length);
  const hasLeader = cards.some(
    (card, index) => before[index].pile !== after[index].pile && !queued.includes(card),
  );
  cards.forEach((card, index) => {
    const [from, to] = [before[index], after[index]];
    if (!from.pile) return appear(card, { ...flight, delay: to.layer * 40 * pace });
    const stays = from.place.x === to.place.x && from.place.y === to.place.y;
    if (stays && !from.carried && !to.carried) return; // a flight under way goes on
    for (const animation of card.getAnimations()) animation.cancel();
    if (to.carried) return;
    const place = queued.indexOf(card);
    const delay = place < 0 ? 0 : ((hasLeader ? FLIGHT_MS : 0) + place * stagger) * pace;
    const offset = ({ x, y }: Point) => `${x - to.place.x}px ${y - to.place.y}px`;
    // A card that must wait its turn first finishes the flight that it was on.
    const start = offset(delay ? from.place : from.seen);
    card.animate({ translate: [start, "0 0"] }, { ...flight, delay });
    if (delay) card.animate({ translate: [offset(from.seen), start] }, flight);
    if (from.pile === to.pile && !from.carried && from.layer < ALOFT) return;
    const aloft = ALOFT + from.depth + (delay ? to.depth : 0);
    const zIndex = [delay ? from.depth + 1 : aloft, aloft, aloft];
    card.animate({ zIndex, offset: [0, 0.001, 1] }, { ...flight, delay, id: "aloft" });
  });
}

/** @param card Not one that is only closing up in its column. */
export function isFlying(card: HTMLElement) {
  return card.getAnimations().some(({ id }) => id === "aloft");
}

export function shake(card: HTMLElement) {
  if (reducedMotion.matches) return;
  const transform = [0, -6, 6, -4, 3, 0].map((percent) => `translateX(${percent}%)`);
  card.firstElementChild?.animate({ transform }, 320);
}

/** Where on the table a card belongs. */
export function placeOf({ parentElement: pile, style }: HTMLElement): Point {
  return { x: px(pile?.style.left), y: px(pile?.style.top) + px(style.top) };
}

/** Where on the table it is seen, in flight or in hand. */
export function seenAt(card: HTMLElement): Point {
  const [{ x, y }, [right, down]] = [placeOf(card), getComputedStyle(card).translate.split(" ")];
  return { x: x + px(right), y: y + px(down) };
}

const px = (length = "") => parseFloat(length) || 0;

function appear(card: HTMLElement, timing: KeyframeAnimationOptions) {
  card.animate({ opacity: [0, 1], translate: ["0 -24px", "0 0"] }, timing);
}

function whereabouts(card: HTMLElement) {
  return {
    seen: seenAt(card),
    place: placeOf(card),
    pile: card.parentElement,
    carried: card.classList.contains("carried"),
    depth: Number(card.style.getPropertyValue("--depth")),
    layer: Number(getComputedStyle(card).zIndex) || 0,
  };
}
