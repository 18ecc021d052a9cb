// The fixed parts of the board.

import { SUITS } from "./cards.js";
import { suitIcon } from "./faces.js";
import { KEYS_HELP } from "./keyboard.js";

/** @type {Record<string, string>} Strokes, on a square of 24. */
const ICONS = {
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  redo: "m15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",
  restart: "M4 4v5h5M4.5 9A8 8 0 1 1 4 13",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8ZM10 21h4",
  check: "M5 21V4h14l-3 4.5 3 4.5H5",
  solve: "M3 20h5v-5h5v-5h5V5h3",
  back: "m15 5-7 7 7 7",
  play: "M7 4v16l13-8Z",
  pause: "M8 5v14M16 5v14",
  next: "m9 5 7 7-7 7",
  close: "m6 6 12 12M18 6 6 18",
};

/**
 * @param {string} command
 * @param {string} label
 */
export function buttonFace(command, label) {
  return `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[command]}"/></svg>${label}`;
}

/** @param {Record<string, string>} labels By command. */
function buttons(labels) {
  return Object.entries(labels)
    .map(([name, label]) => `<button data-command="${name}">${buttonFace(name, label)}</button>`)
    .join("");
}

const TOOLS = {
  undo: "Undo",
  redo: "Redo",
  restart: "Restart",
  hint: "Hint",
  check: "Can I win?",
  solve: "Solution",
};
const STEPS = { back: "Back", play: "Play", next: "Next", close: "Close" };

const SHEETS = ["faces.css", "table.css", "victory.css", "board.css"].map(
  (name) => new URL(name, import.meta.url),
);

// The board is hidden until board.css arrives and gives it a `display`.
export const MARKUP = `
  ${SHEETS.map((url) => `<link rel="stylesheet" href="${url}">`).join("")}
  <div class="board" lang="en" hidden>
    <div class="felt">
      <div class="table" role="application" aria-label="Card table" aria-describedby="keys"></div>
      <div class="victory" hidden>
        <div class="suits">${SUITS.map((suit) => `<i class="suit-${suit}">${suitIcon(suit)}</i>`).join("")}</div>
        <h2>You won!</h2>
        <button class="offer" data-command="deal">New deal</button>
      </div>
    </div>
    <p id="keys" hidden>${KEYS_HELP}</p>
    <div class="panel">
      <div class="note">
        <p class="message" role="status"></p>
        <button class="offer" hidden></button>
      </div>
      <div class="tools" role="group" aria-label="Game">${buttons(TOOLS)}</div>
      <div class="steps" role="group" aria-label="Solution" hidden>${buttons(STEPS)}</div>
    </div>
  </div>`;
