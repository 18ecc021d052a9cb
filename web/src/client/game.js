// One game: where it began, and its turns. A turn is a move and the autoplay that followed it.

/** @import {AppliedMove, Autoplay, Help, MoveInput, Origin, Position, SavedGame} from "./types.js" */
/** @import {State, StateInput, Used, Win} from "./types.js" */
import { KingCellError } from "./error.js";
import { isObject, readAutoplay, readMoves, readState } from "./input.js";
import { playMoves } from "./play.js";
import { isWon, positionOf } from "./rules.js";

export class Game {
  /** @type {string[][]} */
  #turns = [];
  /** @type {(Help | null)[]} */
  #help = [];
  /** @type {State[]} The start, then the state after each turn. */
  #states;
  #played = 0;
  /** @type {Position | undefined} */
  #position;

  /** @type {Used} The help taken. Undo and restart count themselves, and the caller adds the rest. */
  used = { hints: 0, checks: 0, undos: 0, solution_steps: 0 };
  /** Whether the player has ever won it. */
  won = false;
  /** Whether it has been restarted since it was last won. */
  restarted = false;
  /** @type {Win[]} Each different win that was played, the latest last. A restart keeps them. */
  wins = [];

  /** @param {{state: StateInput} & Omit<Origin, "start">} deal Such as Client's deal() gives. */
  constructor(deal) {
    const { state, deal: number, numbering, date, difficulty, rating } = deal ?? {};
    const start = readState(state);
    /** @type {Origin} Where the game began, and which deal that is. */
    this.origin = copy({ start, deal: number, numbering, date, difficulty, rating });
    this.#states = [start];
  }

  /**
   * Open what `save` gave, in this release or an earlier one. Throws `invalid_saved_game`.
   *
   * @param {SavedGame} saved
   */
  static restore(saved) {
    try {
      return Game.#read(copy(saved ?? null));
    } catch (cause) {
      const detail = `The saved game can't be opened. ${/** @type {Error} */ (cause).message}`;
      throw new KingCellError("invalid_saved_game", detail, { cause });
    }
  }

  /** @param {SavedGame} saved */
  static #read(saved) {
    if (saved?.version !== 1) throw new Error("It is not one, or it is of a later version.");
    const { turns, played, used, help = [], wins = [] } = saved;
    const game = new Game({ ...saved, state: saved.start });
    game.#states = statesAlong(game.start, turns);
    game.#turns = turns;
    game.#help = turns.map((_, index) => help[index] ?? null);
    if (played !== 0 && !game.goTo(played)) throw new Error("played is not one of its turns.");
    if (!wins.every((win) => isObject(win.used) && endsWon(statesAlong(game.start, win.turns)))) {
      throw new Error("One of its wins is damaged.");
    }

    // Release 1.0 saved neither `used` nor `won`, and release 1.1 saved no `wins`.
    Object.assign(game.used, used ?? (turns.length > 0 && { partial: true }));
    game.won = saved.won === true || (!used && game.position.status === "won");
    game.restarted = saved.restarted === true;
    game.wins = wins;
    if (game.won && wins.length === 0 && endsWon(game.#states)) game.#keepWin();
    return game;
  }

  /** @returns {SavedGame} Plain JSON. It is a stored format: every later release opens it. */
  save() {
    return copy({
      version: 1,
      ...this.origin,
      turns: this.#turns,
      played: this.#played,
      used: this.used,
      won: this.won || undefined,
      restarted: this.restarted || undefined,
      help: this.#help.some(Boolean) ? this.#help : undefined,
      wins: this.wins.length > 0 ? this.wins : undefined,
    });
  }

  get start() {
    return this.origin.start;
  }

  /** @returns {Position} The same object until the game moves. */
  get position() {
    const state = this.#states[this.#played];
    if (this.#position?.state !== state) this.#position = positionOf(state);
    return this.#position;
  }

  /** @returns {readonly string[][]} The notation of each turn, undone ones too. */
  get turns() {
    return this.#turns;
  }

  /** @returns {readonly (Help | null)[]} For each turn, the help that gave its move, if any. */
  get help() {
    return this.#help;
  }

  /** How many turns are not undone. */
  get played() {
    return this.#played;
  }

  /** Every move that led here, ready for `apply` or a review. */
  get record() {
    return this.#turns.slice(0, this.#played).flat();
  }

  /** The moves that redo would play. */
  get undone() {
    return this.#turns.slice(this.#played).flat();
  }

  /** @returns {Win | undefined} The win that the game's turns lead to, or else the latest one. */
  get win() {
    return this.#winOfTheseTurns() ?? this.wins.at(-1);
  }

  /**
   * Play a turn, in place of any that were undone. An illegal move throws, and changes nothing.
   *
   * @param {MoveInput | MoveInput[] | null} move A list is played as one turn. Null is autoplay alone.
   * @param {{autoplay?: Autoplay, help?: Help | null}} [options]
   * @returns {AppliedMove[]}
   */
  play(move, { autoplay = "safe", help = null } = {}) {
    const before = this.#states[this.#played];
    const requests = readMoves(move === null ? [] : [move].flat());
    const { state, applied } = playMoves(before, requests, readAutoplay(autoplay));
    if (applied.length === 0) return applied;
    this.#turns = [...this.#turns.slice(0, this.#played), applied.map((each) => each.notation)];
    this.#help = [...this.#help.slice(0, this.#played), help];
    this.#played += 1;
    this.#states = [...this.#states.slice(0, this.#played), state];
    if (isWon(state)) {
      this.won = true;
      this.restarted = false;
      this.#keepWin();
    }
    return applied;
  }

  /** @returns {boolean} Whether there was a turn to take back. */
  undo() {
    const moved = this.goTo(this.#played - 1);
    if (moved) this.used.undos += 1;
    return moved;
  }

  /** @returns {boolean} Whether there was a turn to play again. */
  redo() {
    return this.goTo(this.#played + 1);
  }

  /** @returns {boolean} Whether there were turns to take back. They can all be redone. */
  restart() {
    if (!this.goTo(0)) return false;
    this.used.undos += 1;
    this.restarted = this.won;
    return true;
  }

  /**
   * Show the game after this many turns. Unlike undo, it is not counted as help.
   *
   * @param {number} played
   * @returns {boolean} Whether the game moved.
   */
  goTo(played) {
    if (played === this.#played || !Number.isInteger(played) || !this.#states[played]) return false;
    this.#played = played;
    return true;
  }

  #winOfTheseTurns() {
    const moves = this.#turns.flat().join();
    return this.wins.find((win) => win.turns.flat().join() === moves);
  }

  #keepWin() {
    const known = this.#winOfTheseTurns();
    const win = known ?? copy({ turns: this.#turns, help: this.#help, used: this.used });
    this.wins = [...this.wins.filter((other) => other !== win), win];
  }
}

/**
 * @param {State} start
 * @param {string[][]} turns
 * @returns {State[]} The start, then the state after each turn.
 */
function statesAlong(start, turns) {
  const isTurn = (/** @type {unknown} */ turn) =>
    Array.isArray(turn) && turn.every((move) => typeof move === "string");
  if (!Array.isArray(turns) || !turns.every(isTurn)) {
    throw new Error("turns must be a list of lists of notation.");
  }
  let state = start;
  return [start, ...turns.map((turn) => (state = playMoves(state, readMoves(turn), "none").state))];
}

/** @param {State[]} states */
function endsWon(states) {
  return isWon(states[states.length - 1]);
}

/**
 * A deep copy as JSON would store it, so without undefined fields.
 *
 * @template T
 * @param {T} value
 * @returns {T}
 */
function copy(value) {
  return JSON.parse(JSON.stringify(value));
}
