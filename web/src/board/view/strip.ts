// What stands above the table from move to move: a puzzle's goal, the clock, and the notice that
// the game isn't saved. With none of them, it takes no room.

import type { Session } from "../play/session.js";
import { create } from "../../shared/browser.js";
import { phrase } from "../../shared/words.js";
import { goalOf } from "../coach/puzzle.js";
import { clockFace } from "../play/clock.js";
import { drawOffer, onPress, write } from "./parts.js";

export class Strip {
  #goal = create("p.goal");
  #left = create("p.left", { "aria-live": "polite" });
  #clock = create("p.clock", { role: "timer" });
  #counts = create("div.counts", {}, this.#goal, this.#left, this.#clock);
  #alert = create("p.warning", { role: "alert" });
  #offer = create("button.offer");
  #unsaved = create("div.unsaved", {}, this.#alert, this.#offer);
  element = create("div.strip", {}, this.#unsaved, this.#counts);
  #session;
  #timer = 0;

  constructor(session: Session) {
    this.#session = session;
    onPress(this.#offer, () => session.unsaved?.offer?.accept());
  }

  draw() {
    const { game, clock, unsaved, settings, words } = this.#session;
    this.#unsaved.hidden = !unsaved;
    write(this.#alert, words, unsaved ? phrase("error.not_saved") : "");
    drawOffer(this.#offer, words, unsaved?.offer);

    const puzzle = game?.origin.puzzle;
    const count = Math.max(0, game?.movesLeft ?? 0);
    this.#counts.hidden = !puzzle && !settings.clock;
    write(this.#goal, words, puzzle ? goalOf(puzzle) : "");
    write(this.#left, words, puzzle ? phrase("puzzle.left", { count }) : "");

    const ms = (game?.time_ms ?? 0) + clock.ms;
    write(this.#clock, words, settings.clock ? clockFace(ms) : "");
    this.#clock.title = words.text(phrase("label.clock"));
    clearTimeout(this.#timer);
    if (!settings.clock || !clock.isRunning) return;
    this.#timer = setTimeout(() => this.draw(), 1000 - (ms % 1000));
  }
}
