// Stepping through a solution or a record. The steps are turns like any others, so in their own
// game the player can take over anywhere.

import type { Game } from "../../client/index.js";
import type { Session } from "../play/session.js";
import type { Mode } from "../play/types.js";
import { validate } from "../../client/index.js";
import { moveName, phrase } from "../../shared/words.js";

const PAUSE_MS = 900;
const PAUSE_BEFORE_HOME_MS = 250;
/** Steps must still be seen one by one when cards move at once. */
const QUICKEST_PACE = 0.5;

export class Stepper implements Mode {
  readonly game?: Game;
  readonly isLocked: boolean;
  #session;
  #solution;
  #parent;
  /** The game that is stepped through, and its record before the solution. */
  #game;
  #lead;
  /** The index of the step that is shown, and the highest that it has been. */
  #shown = -1;
  #furthest = -1;
  #playing = false;
  #timer = 0;

  /**
   * @param solution If absent, the steps are the game's own turns.
   * @param preview A scratch game to use, and the mode to go back to.
   */
  constructor(session: Session, solution?: string[], preview?: { game: Game; parent: Mode }) {
    this.#session = session;
    this.#solution = solution;
    this.#parent = preview?.parent;
    this.game = preview?.game;
    this.isLocked = Boolean(preview);
    this.#game = this.game ?? (session.game as Game);
    this.#lead = this.#game.record;
    if (!solution) this.#furthest = this.#game.played;
  }

  get buttons() {
    const hasNext = Boolean(this.#nextMove());
    return {
      back: this.#shown > 0 && (() => this.#session.travel((game) => game.undo())),
      [this.#playing ? "pause" : "play"]: hasNext && (() => this.#playOrPause()),
      next: hasNext && (() => this.#next()),
      close: () => this.#session.enter(this.#parent),
    };
  }

  pause() {
    this.#playing = false;
    clearTimeout(this.#timer);
    this.#session.changed();
  }

  announce() {
    const [session, step, move] = [this.#session, this.#step(), this.#nextMove()];
    const count = (this.#solution ?? this.#game.turns).length;
    if (step < this.#shown || !move) this.pause();
    this.#shown = step;
    if (!move) {
      if (this.#parent) session.say(phrase("practice.watched", { count }));
      return Boolean(this.#parent);
    }
    const isHelp = this.#solution || this.#game.help[step - 1] === "record";
    if (step > this.#furthest && isHelp) this.#game.used.solution_steps += 1;
    this.#furthest = Math.max(this.#furthest, step);
    session.advice = { move, help: this.#solution ? "solution" : "record" };
    session.say(phrase("step", { number: step + 1, count, move: moveName(move) }));
    clearTimeout(this.#timer);
    if (this.#playing) {
      const pause = move.to.pile === "foundation" ? PAUSE_BEFORE_HOME_MS : PAUSE_MS;
      const goOn = () => (session.host.isInView() ? this.#next() : this.pause());
      this.#timer = setTimeout(goOn, pause * Math.max(session.settings.pace, QUICKEST_PACE));
    }
    return true;
  }

  #playOrPause() {
    if (this.#playing) return this.pause();
    this.#playing = true;
    this.#next();
  }

  #next() {
    if (this.#solution) this.#session.play(this.#nextMove(), "none");
    else this.#session.travel((game) => game.redo());
  }

  /** The index of the step to play next. It is negative if the game has left the solution. */
  #step() {
    const { record, played } = this.#game;
    if (!this.#solution) return played;
    const path = [...this.#lead, ...this.#solution];
    const isOnPath = record.every((notation, index) => notation === path[index]);
    return isOnPath ? record.length - this.#lead.length : -1;
  }

  #nextMove() {
    const move = this.#solution ? this.#solution[this.#step()] : this.#game.undone[0];
    return move ? validate({ state: this.#game.position.state, move }).move : null;
  }
}
