// One game: where it began, and its turns. A turn is a move and the autoplay that followed it.
//
// The class has no #private fields, which would throw behind a proxy such as Vue's ref(). What it
// hands out of its history is frozen instead.

/** @import {AppliedMove, Autoplay, Move, MoveInput, Position, Rating} from "./types.js" */
/** @import {Nudge, State, StateInput} from "./types.js" */
import { KingCellError } from "./error.js";
import { isObject, readAutoplay, readMoves, readState } from "./input.js";
import { playMoves } from "./play.js";
import { isWon, positionOf } from "./rules.js";

/**
 * @typedef {"hint" | "solution" | "record"} Help What gave a move that the player didn't choose.
 * @typedef {{moves_allowed: number, difficulty: string, theme: Nudge, solution: string[]}} PuzzleGoal
 *
 * @typedef {object} Origin
 * @property {State} start
 * @property {string} [deal]
 * @property {string} [numbering]
 * @property {string} [date]
 * @property {string} [difficulty]
 * @property {Rating} [rating]
 * @property {PuzzleGoal} [puzzle]
 *
 * @typedef {object} Used The help that a player has had in a game.
 * @property {number} hints
 * @property {number} checks
 * @property {number} undos
 * @property {number} solution_steps
 * @property {boolean} [partial] The game was begun with no count kept.
 *
 * @typedef {object} Win
 * @property {string[][]} turns
 * @property {(Help | null)[]} help
 * @property {Used} used
 * @property {number} [time_ms]
 * @property {any} [review] Any JSON, to keep the win's report with the game.
 *
 * @typedef {{turns: string[][], played: number, help?: (Help | null)[]}} SavedAttempt
 * @typedef {Required<SavedAttempt> & {states: State[]}} Attempt The play between two restarts.
 *   `states` has the start, then the state after each turn.
 *
 * @typedef {object} History
 * @property {Used} [used]
 * @property {number} [time_ms]
 * @property {boolean} [won]
 * @property {boolean} [restarted]
 * @property {Win[]} [wins]
 * @property {SavedAttempt[]} [earlier_attempts] Undo at the start goes back to the last of these.
 * @property {SavedAttempt[]} [later_attempts] Redo at the end goes on to the last of these.
 *
 * @typedef {{version: 1} & Origin & SavedAttempt & History} SavedGame
 * @typedef {{moves_allowed?: number, theme?: Nudge, solution?: Move[]}} PuzzleFields
 */

/** @type {WeakMap<State, Position>} */
const positions = new WeakMap();

export class Game {
  /** @type {Used} The help taken. Undo and restart count themselves, and the caller adds the rest. */
  used = { hints: 0, checks: 0, undos: 0, solution_steps: 0 };
  /** How long it has been played. The caller adds to it. */
  time_ms = 0;
  /** Whether the player has ever won it. A puzzle must be won within its moves. */
  won = false;
  /** Whether it has been restarted since it was last won. */
  restarted = false;
  /** @type {Win[]} Each different win that was played, the latest last. A restart keeps them. */
  wins = [];
  /** @private @type {Attempt[]} */
  _earlier = [];
  /** @private @type {Attempt[]} */
  _later = [];

  /** @param {{state: StateInput} & Omit<Origin, "start"> & PuzzleFields} deal From a Client. */
  constructor(deal) {
    const { state, deal: number, numbering, date, difficulty, rating } = deal ?? {};
    const start = readState(state);
    const puzzle = puzzleOf(deal, start);
    const origin = { start, deal: number, numbering, date, difficulty, rating, puzzle };
    /** @readonly @type {Origin} Where the game began, and which deal that is. */
    this.origin = freeze(copy(origin));
    /** @private */
    this._attempt = readAttempt(this.start, { turns: [], played: 0 });
  }

  /**
   * Open what `save` gave, in this release or an earlier one. Throws `invalid_saved_game`.
   *
   * @param {SavedGame} saved
   */
  static restore(saved) {
    try {
      if (saved?.version !== 1) throw new Error("It is not one, or it is of a later version.");
      return new Game({ ...saved, state: saved.start })._read(copy(saved));
    } catch (cause) {
      const detail = `The saved game can't be opened. ${/** @type {Error} */ (cause).message}`;
      throw new KingCellError("invalid_saved_game", detail, { cause });
    }
  }

  /** @returns {SavedGame} Plain JSON. It is a stored format: every later release opens it. */
  save() {
    return copy({
      version: 1,
      ...this.origin,
      ...savedAttempt(this._attempt),
      used: this.used,
      time_ms: this.time_ms || undefined,
      won: this.won || undefined,
      restarted: this.restarted || undefined,
      wins: unlessEmpty(this.wins),
      earlier_attempts: unlessEmpty(this._earlier.map(savedAttempt)),
      later_attempts: unlessEmpty(this._later.map(savedAttempt)),
    });
  }

  get start() {
    return this.origin.start;
  }

  /** @returns {Position} The same object until the game moves. */
  get position() {
    const state = this._attempt.states[this.played];
    const position = positions.get(state) ?? Object.freeze(positionOf(state));
    positions.set(state, position);
    return position;
  }

  /** @returns {readonly string[][]} The notation of each turn, undone ones too. */
  get turns() {
    return this._attempt.turns;
  }

  /** @returns {readonly (Help | null)[]} For each turn, the help that gave its move, if any. */
  get help() {
    return this._attempt.help;
  }

  /** How many turns are not undone. */
  get played() {
    return this._attempt.played;
  }

  /** Every move that led here, ready for `apply` or a review. */
  get record() {
    return this.turns.slice(0, this.played).flat();
  }

  /** The moves that redo would play. */
  get undone() {
    return this.turns.slice(this.played).flat();
  }

  get canUndo() {
    return this.played > 0 || this._earlier.length > 0;
  }

  get canRedo() {
    return this.played < this.turns.length || this._later.length > 0;
  }

  /** How many more moves a puzzle allows, besides those to a foundation. A deal has no limit. */
  get movesLeft() {
    return (this.origin.puzzle?.moves_allowed ?? Infinity) - countedMoves(this.record);
  }

  /** @returns {Win | undefined} The win that the game's turns lead to, or else the latest one. */
  get win() {
    return this._winOfTheseTurns() ?? this.wins.at(-1);
  }

  /**
   * Play a turn, in place of any that were undone. An illegal move throws, and changes nothing.
   *
   * @param {MoveInput | MoveInput[] | null} move A list is played as one turn. Null is autoplay alone.
   * @param {{autoplay?: Autoplay, help?: Help | null}} [options]
   * @returns {AppliedMove[]}
   */
  play(move, { autoplay = "safe", help = null } = {}) {
    const { states, played } = this._attempt;
    const requests = readMoves(move === null ? [] : [move].flat());
    const { state, applied } = playMoves(states[played], requests, readAutoplay(autoplay));
    if (applied.length === 0) return applied;
    this._attempt = freeze({
      turns: [...this.turns.slice(0, played), applied.map((each) => each.notation)],
      help: [...this.help.slice(0, played), help],
      states: [...states.slice(0, played + 1), state],
      played: played + 1,
    });
    this._later = [];
    if (isWon(state) && this.movesLeft >= 0) {
      this.won = true;
      this.restarted = false;
      this._keepWin();
    }
    return applied;
  }

  /** @returns {boolean} Whether there was a turn or a restart to take back. */
  undo() {
    if (!this.canUndo) return false;
    this.used.undos += 1;
    if (this.goTo(this.played - 1)) return true;
    this._later.push(this._attempt);
    this._attempt = /** @type {Attempt} */ (this._earlier.pop());
    this.restarted &&= !this._winOfTheseTurns();
    return true;
  }

  /** @returns {boolean} Whether there was a turn or a restart to play again. */
  redo() {
    return this.goTo(this.played + 1) || (this.canRedo && this.restart());
  }

  /** @returns {boolean} Whether there were turns to take back. One undo brings them all back. */
  restart() {
    if (this.played === 0) return false;
    this._earlier.push(this._attempt);
    this._attempt = freeze({ ...(this._later.pop() ?? this._attempt), played: 0 });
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
    if (played === this.played || !hasTurn(this.turns, played)) return false;
    this._attempt = freeze({ ...this._attempt, played });
    return true;
  }

  /** @private @param {SavedGame} saved */
  _read(saved) {
    const { used, wins = [], time_ms: time = 0 } = saved;
    const read = (/** @type {SavedAttempt} */ attempt) => readAttempt(this.start, attempt);
    this._attempt = read(saved);
    this._earlier = saved.earlier_attempts?.map(read) ?? [];
    this._later = saved.later_attempts?.map(read) ?? [];
    if (!wins.every((win) => isObject(win.used) && endsWon(read({ ...win, played: 0 })))) {
      throw new Error("One of its wins is damaged.");
    }
    if (!Number.isFinite(time) || time < 0) throw new Error("time_ms is not a length of time.");

    // The oldest saved games have neither `used` nor `won`, and the next oldest have no `wins`.
    Object.assign(this.used, used ?? (this.turns.length > 0 && { partial: true }));
    this.time_ms = time;
    this.won = saved.won === true || (!used && this.position.status === "won");
    this.restarted = saved.restarted === true;
    this.wins = wins;
    if (this.won && wins.length === 0 && endsWon(this._attempt)) this._keepWin();
    return this;
  }

  /** @private */
  _winOfTheseTurns() {
    const moves = this.turns.flat().join();
    return this.wins.find((win) => win.turns.flat().join() === moves);
  }

  /** @private */
  _keepWin() {
    const { turns, help } = this._attempt;
    const facts = { turns, help, used: this.used, time_ms: this.time_ms || undefined };
    const win = this._winOfTheseTurns() ?? copy(facts);
    this.wins = [...this.wins.filter((other) => other !== win), win];
  }
}

/** @param {readonly string[]} notations Gives how many of these moves are not to a foundation. */
export function countedMoves(notations) {
  return notations.filter((notation) => notation[1] !== "h").length;
}

/**
 * @param {Omit<Origin, "start"> & PuzzleFields} deal
 * @param {State} start
 */
function puzzleOf({ puzzle, moves_allowed, difficulty, theme, solution }, start) {
  if (!puzzle && moves_allowed === undefined) return undefined;
  const fields = puzzle ?? { moves_allowed, difficulty, theme, solution };
  const { state, applied } = playMoves(start, readMoves(fields.solution), "none");
  if (!Number.isInteger(fields.moves_allowed) || !isObject(fields.theme) || !isWon(state)) {
    const message = "A puzzle needs its moves_allowed, its theme and a solution that wins.";
    throw new KingCellError("invalid_request", message);
  }
  return /** @type {PuzzleGoal} */ ({ ...fields, solution: applied.map((move) => move.notation) });
}

/** @type {(start: State, saved: SavedAttempt) => Attempt} */
function readAttempt(start, { turns, played, help = [] }) {
  const isTurn = (/** @type {unknown} */ turn) =>
    Array.isArray(turn) && turn.every((move) => typeof move === "string");
  if (!Array.isArray(turns) || !turns.every(isTurn)) {
    throw new Error("turns must be a list of lists of notation.");
  }
  if (!hasTurn(turns, played)) throw new Error("played is not one of its turns.");
  let state = start;
  const states = turns.map((turn) => (state = playMoves(state, readMoves(turn), "none").state));
  help = turns.map((_, index) => help[index] ?? null);
  return freeze({ turns, played, help, states: [start, ...states] });
}

/** @type {(attempt: Attempt) => SavedAttempt} */
function savedAttempt({ turns, played, help }) {
  return { turns, played, help: help.some(Boolean) ? help : undefined };
}

/** @type {(turns: readonly string[][], played: number) => boolean} */
const hasTurn = ({ length }, played) => Number.isInteger(played) && played >= 0 && played <= length;

/** @type {(attempt: Attempt) => boolean} */
const endsWon = ({ states }) => isWon(states[states.length - 1]);

/** @type {<T>(list: T[]) => T[] | undefined} */
const unlessEmpty = (list) => (list.length > 0 ? list : undefined);

/** @type {<T>(value: T) => T} A deep copy as JSON would store it, so without undefined fields. */
const copy = (value) => JSON.parse(JSON.stringify(value));

/** @type {<T>(value: T) => T} Freeze it and all that is in it. */
const freeze = (value) => {
  if (!Object.isFrozen(value)) Object.values(Object.freeze(value)).forEach(freeze);
  return value;
};
