// Watching a solution. Its moves are played like any others, so the player can take over anywhere.

/** @import {Game} from "./game.js" */
/** @import {Panel} from "./panel.js" */
/** @import {Session} from "./session.js" */
/** @import {Table} from "./table.js" */
/** @import {Move} from "./types.js" */
import { describe } from "./piles.js";

const PAUSE_MS = 900;
const PAUSE_BEFORE_HOME_MS = 250;

export class Solution {
  /** @type {Move[]} None while no solution is shown. */
  #moves = [];
  /** @type {string[]} The game's record when the solution was found. */
  #lead = [];
  #playing = false;
  #timer = 0;
  #session;
  #table;
  #panel;

  /**
   * @param {Session} session
   * @param {Table} table
   * @param {Panel} panel
   */
  constructor(session, table, panel) {
    this.#session = session;
    this.#table = table;
    this.#panel = panel;
  }

  /** @param {(verdict: string) => void} noneFound */
  open(noneFound) {
    this.#session.act(async (game) => {
      const { state } = game.position;
      const { verdict, moves } = await this.#session.api.post("solve", { state });
      if (verdict !== "winnable") return noneFound(verdict);
      this.#moves = moves;
      this.#lead = game.record;
      this.follow(game);
    });
  }

  close() {
    this.pause();
    this.#moves = [];
    this.#panel.showStepper(false);
  }

  next() {
    this.#session.act(async (game) => {
      const move = this.#moves[this.#progress(game)];
      if (move) await this.#session.play(game, [move], "none");
    });
  }

  back() {
    this.#session.act(async (game) => {
      if (this.#progress(game) > 0) await this.#session.goTo(game, game.played - 1);
    });
  }

  playOrPause() {
    if (this.#playing) return this.pause();
    this.#playing = true;
    this.#panel.showPlaying(true);
    this.next();
  }

  pause() {
    this.#playing = false;
    this.#panel.showPlaying(false);
    clearTimeout(this.#timer);
  }

  /**
   * Show the next move, or close if the game has ended or left the solution.
   *
   * @param {Game} game
   */
  follow(game) {
    const progress = this.#progress(game);
    const move = this.#moves[progress];
    if (!move) return this.close();
    this.#panel.showStepper(true);
    this.#panel.say(`Step ${progress + 1} of ${this.#moves.length}: ${describe(move)}.`);
    this.#table.showHint(move);
    if (this.#playing) {
      clearTimeout(this.#timer);
      const pause = move.to.pile === "foundation" ? PAUSE_BEFORE_HOME_MS : PAUSE_MS;
      this.#timer = setTimeout(() => this.next(), pause);
    }
  }

  /**
   * How many of the solution's moves have been played. Negative if the game is not on its path.
   *
   * @param {Game} game
   */
  #progress({ record }) {
    const path = [...this.#lead, ...this.#moves.map((move) => move.notation)];
    const onPath = record.every((notation, index) => notation === path[index]);
    return onPath ? record.length - this.#lead.length : -1;
  }
}
