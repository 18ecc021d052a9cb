// The cards' faces, as SVG 100 wide and 140 high. Suits are paths, so they need no font.

import type { Card } from "../../client/types.js";
import { printedRank } from "../../client/cards.js";
import { create } from "../../shared/browser.js";

/** Each about 100 across, centered on the origin. */
const SUIT_PATHS: Record<string, string> = {
  C: `M0-49a22 22 0 1 1 0 44a22 22 0 1 1 0-44M-26-12a22 22 0 1 1 0 44a22 22 0 1 1 0-44
      M26-12a22 22 0 1 1 0 44a22 22 0 1 1 0-44M-9-12H9L12 0 4 16C5 34 9 43 17 50H-17
      C-9 43-5 34-4 16L-12 0Z`,
  D: "M0-50Q18-22 40 0Q18 22 0 50Q-18 22-40 0Q-18-22 0-50Z",
  H: `M0 48C-10 30-48 6-48-20C-48-37-36-46-24-46C-13-46-4-39 0-28C4-39 13-46 24-46
      C36-46 48-37 48-20C48 6 10 30 0 48Z`,
  S: `M0-50C10-32 44-12 44 12C44 26 35 33 24 33C15 33 8 29 4 22C5 35 9 43 17 50H-17
      C-9 43-5 35-4 22C-8 29-15 33-24 33C-35 33-44 26-44 12C-44-12-10-32 0-50Z`,
};

/** Heights of the side pips and the middle ones. */
const PIPS: Record<string, [number[], number[]]> = {
  2: [[], [52, 114]],
  3: [[], [50, 83, 116]],
  4: [[52, 114], []],
  5: [[52, 114], [83]],
  6: [[50, 83, 116], []],
  7: [[50, 83, 116], [66]],
  8: [
    [50, 83, 116],
    [66, 100],
  ],
  9: [[47, 71, 95, 119], [83]],
  T: [
    [47, 71, 95, 119],
    [59, 107],
  ],
};

type Shape = [selector: string, attributes: Record<string, string | number>];

const ROBE: Shape[] = [
  ["path", { d: "M15 133C15 112 28 103 50 101C72 103 85 112 85 133Z" }],
  ["path.gold", { d: "M31 106 37 103 41 133H35ZM69 106 63 103 59 133H65Z" }],
];
const HEAD: Shape[] = [
  ["path.skin", { d: "M44 90H56V102Q50 109 44 102Z" }],
  ["path.skin", { d: "M36 64H64V80C64 90 57 97 50 97C43 97 36 90 36 80Z" }],
  ["path.line", { d: "M41.5 77q2.5 2.5 5 0M53.5 77q2.5 2.5 5 0" }],
];

// prettier-ignore
const COURT: Record<string, Shape[]> = {
  J: [
    ["path.hair", { d: "M33 64H67L70 88Q50 96 30 88Z" }],
    ...ROBE, ...HEAD,
    ["path.line", { d: "M46 88q4 3 8 0" }],
    ["path.gold", { d: "M55 58C56 45 67 39 80 41C78 52 69 59 55 58Z" }],
    ["path", { d: "M28 63C28 49 60 46 70 60L66 68H34Z" }],
    ["path.gold", { d: "M33 65H67V70H33Z" }],
  ],
  Q: [
    ["path.hair", { d: "M35 62H65C73 74 68 86 76 106H24C32 86 27 74 35 62Z" }],
    ...ROBE, ...HEAD,
    ["path.hair", { d: "M35 63H65V78Q54 75 50 67Q46 75 35 78Z" }],
    ["path", { d: "M45.5 88Q50 85.5 54.5 88Q50 93 45.5 88Z" }],
    ["path.gold", { d: "M35 65 31 50Q40 59 43 55L50 44 57 55Q60 59 69 50L65 65Q50 60 35 65Z" }],
    ["circle", { cx: 50, cy: 56, r: 2.5 }],
    ["circle", { cx: 50, cy: 43, r: 2.2 }],
  ],
  K: [
    ["path.beard", { d: "M33 64H67L71 92Q50 100 29 92Z" }],
    ...ROBE, ...HEAD,
    ["path.beard", { d: "M36 81Q42 88 50 83Q58 88 64 81C66 97 58 105 50 111C42 105 34 97 36 81Z" }],
    ["path.line", { d: "M46.5 91h7" }],
    ["path.gold", { d: "M33 69 28 45 40 55 50 40 60 55 72 45 67 69Z" }],
    ["circle", { cx: 50, cy: 61, r: 3 }],
    ["circle", { cx: 40, cy: 63, r: 2 }],
    ["circle", { cx: 60, cy: 63, r: 2 }],
  ],
};

/** A face has a fine drawing and a bold one. The style sheet shows the one that suits its size. */
export function face(card: Card) {
  const [rank, suit] = card;
  const bold = COURT[rank]
    ? create("g", { transform: "translate(10 33.6) scale(0.8)" }, ...portrait(rank))
    : pip(suit, 50, 99, 64);
  return create(
    "svg",
    { viewBox: "0 0 100 140", "aria-hidden": "true" },
    create("text", { x: 7, y: "0.9em" }, printedRank(card)),
    create("g.fine", {}, create("g.corner", {}, pip(suit, 83, 14.5, 20)), ...picture(card)),
    create("g.bold", {}, create("g.corner", {}, pip(suit, 78, 24, 35)), bold),
  );
}

export function suitIcon(suit: string) {
  return create("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" }, pip(suit, 50, 50, 100));
}

function picture([rank, suit]: Card) {
  if (rank === "A") return [pip(suit, 50, 80, 58)];
  if (COURT[rank]) {
    const frame = create("rect.frame", { x: 8, y: 34, width: 84, height: 99, rx: 4 });
    return [frame, ...portrait(rank), create("g.emblem", {}, pip(suit, 50, 122, 13))];
  }
  const [sides, middle] = PIPS[rank];
  const line = (x: number, heights: number[]): Element[] =>
    heights.map((y) => pip(suit, x, y, sides.length > 3 ? 20 : 23));
  return [...line(27, sides), ...line(73, sides), ...line(50, middle)];
}

function portrait(rank: string) {
  return COURT[rank].map((shape) => create(...shape));
}

function pip(suit: string, x: number, y: number, size: number): Element {
  const transform = `translate(${x} ${y}) scale(${size / 100})`;
  return create("path", { transform, d: SUIT_PATHS[suit] });
}
