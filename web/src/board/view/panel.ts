// The line of text under the table, and the buttons.

import type { Session } from "../play/session.js";
import type { Buttons, Note } from "../play/types.js";
import { create, find } from "../../shared/browser.js";
import { phrase } from "../../shared/words.js";
import { offerOf, toolsOf } from "../play/controls.js";
import { drawOffer, onPress, write } from "./parts.js";

/** Strokes on a square of 24, in the order of the buttons. */
const ICONS: Record<string, string> = {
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
/** These take turns on one button, so that it keeps the focus. */
const OTHER_FACE: Record<string, string> = { play: "pause", next: "skip" };
/** Pressing one of these twice means it twice. */
const REPEATABLE = ["undo", "redo", "back", "next", "hint"];

export class Panel {
  #message = create("p.message", { role: "status" });
  #offer = create("button.offer", { hidden: "" });
  #buttons = Object.keys(ICONS)
    .filter((name) => !Object.values(OTHER_FACE).includes(name))
    .map((name) => {
      const icon = create("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, create("path"));
      return create("button", { "data-command": name, hidden: "" }, icon, create("span"));
    });
  #tools = create("div.tools", { role: "group" }, ...this.#buttons);
  element = create(
    "div.panel",
    {},
    create("div.note", {}, this.#message, this.#offer),
    this.#tools,
  );
  #session;
  /** The note that is drawn. */
  #note?: Note;

  constructor(session: Session) {
    this.#session = session;
    onPress(this.#offer, () => {
      const offer = offerOf(session);
      session.note.offer = undefined;
      session.changed();
      offer?.accept();
    });
    for (const button of this.#buttons) {
      const press = () => (commandOf(button, this.#commands()).action || undefined)?.();
      onPress(button, press, REPEATABLE.includes(button.dataset.command ?? ""));
    }
  }

  draw() {
    const [{ note, mode, words }, message] = [this.#session, this.#message];
    // A new note is written even if it reads the same, so that a screen reader says it again.
    if (note !== this.#note) write(message, words);
    this.#note = note;
    write(message, words, note.remark ?? "", note.text);
    message.classList.toggle("warning", Boolean(note.isWarning));
    drawOffer(this.#offer, words, offerOf(this.#session));
    // A message too long for its place scrolls, and a keyboard must be able to scroll it.
    if (message.scrollHeight > message.clientHeight + 2) message.tabIndex = 0;
    else message.removeAttribute("tabindex");

    this.#tools.setAttribute(
      "aria-label",
      words.text(phrase(mode ? "label.steps" : "label.tools")),
    );
    const commands = this.#commands();
    for (const button of this.#buttons) {
      const { name, action } = commandOf(button, commands);
      button.hidden = action === undefined;
      // Not `disabled`, which would drop the focus.
      button.setAttribute("aria-disabled", String(!action));
      if (button.hidden) continue;
      find(button, "path").setAttribute("d", ICONS[name]);
      const label = phrase(name === "report" ? "offer.report" : `button.${name}`);
      write(find(button, "span"), words, label);
    }
  }

  #commands() {
    return this.#session.mode?.buttons ?? toolsOf(this.#session);
  }
}

function commandOf({ dataset: { command = "" } }: HTMLElement, buttons: Buttons) {
  const name = OTHER_FACE[command] in buttons ? OTHER_FACE[command] : command;
  return { name, action: buttons[name] };
}
