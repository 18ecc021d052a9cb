// One game: where it began, and its turns. A turn is a move and the autoplay that followed it.
//
// The class has no #private fields, which would throw behind a proxy such as Vue's ref(). What it
// hands out of its history is frozen instead.

import type { AppliedMove, Autoplay, Move, MoveInput, Position, Rating } from "./types.js";
import type { Nudge, State, StateInput } from "./types.js";
import { KingCellError } from "./error.js";
import { isObject, readAutoplay, readMoves, readState } from "./input.js";
import { playMoves } from "./play.js";
import { isWon, positionOf } from "./rules.js";

/** What gave a move that the player didn't choose. */
export type Help = "hint" | "solution" | "record";

export interface PuzzleGoal {
  moves_allowed: number;
  difficulty: string;
  theme: Nudge;
  solution: string[];
}

export interface Origin {
  start: State;
  deal?: string;
  numbering?: string;
  date?: string;
  difficulty?: string;
  rating?: Rating;
  puzzle?: PuzzleGoal;
}

/** The help that a player has had in a game. */
export interface Used {
  hints: number;
  checks: number;
  undos: number;
  solution_steps: number;
  /** The game was begun with no count kept. */
  partial?: boolean;
}

export interface Win {
  turns: string[][];
  help: (Help | null)[];
  used: Used;
  time_ms?: number;
  /** Any JSON, to keep the win's report with the game. */
  review?: any; // eslint-disable-line @typescript-eslint/no-explicit-any -- its shape is the caller's
}

interface SavedAttempt {
  turns: string[][];
  played: number;
  help?: (Help | null)[];
}

/** The play between two restarts. `states` has the start, then the state after each turn. */
export type Attempt = Required<SavedAttempt> & { states: State[] };

/** Wins from the start that hints have shown. A later hint or report must do no worse. */
interface Hinted {
  latest: string[];
  shortest: string[];
}

interface History {
  used?: Used;
  time_ms?: number;
  won?: boolean;
  restarted?: boolean;
  wins?: Win[];
  hinted?: Hinted;
  /** Undo at the start goes back to the last of these. */
  earlier_attempts?: SavedAttempt[];
  /** Redo at the end goes on to the last of these. */
  later_attempts?: SavedAttempt[];
}

export type SavedGame = { version: 1 } & Origin & SavedAttempt & History;

/** What an answer from the service, or a saved game, says of a game besides its start. */
type Facts = Omit<Origin, "start"> & { moves_allowed?: number; theme?: Nudge; solution?: Move[] };

const positions = new WeakMap<State, Position>();

export class Game {
  /** Where the game began, and which deal that is. */
  readonly origin: Origin;
  /** The help taken. Undo and restart count themselves, and the caller adds the rest. */
  used: Used = { hints: 0, checks: 0, undos: 0, solution_steps: 0 };
  /** How long it has been played. The caller adds to it. */
  time_ms = 0;
  /** Whether the player has ever won it. A puzzle must be won within its moves. */
  won = false;
  /** Whether it has been restarted since it was last won. */
  restarted = false;
  /** Each different win that was played, the latest last. A restart keeps them. */
  wins: Win[] = [];
  /** The caller sets it. */
  hinted: Hinted | undefined;
  private _attempt: Attempt;
  private _earlier: Attempt[] = [];
  private _later: Attempt[] = [];

  /** @param deal From a Client. */
  constructor(deal: { state: StateInput } & Facts) {
    const { state, deal: number, numbering, date, difficulty, rating } = deal ?? {};
    const start = readState(state);
    const puzzle = puzzleOf(deal, start);
    const origin = { start, deal: number, numbering, date, difficulty, rating, puzzle };
    this.origin = freeze(copy(origin));
    this._attempt = readAttempt(this.start, { turns: [], played: 0 });
  }

  /** Open what `save` gave. Throws `invalid_saved_game`. */
  static restore(saved: SavedGame) {
    try {
      if (saved?.version !== 1) throw new Error("It is not one, or it is of a later version.");
      return new Game({ ...saved, state: saved.start })._read(copy(saved));
    } catch (cause) {
      const detail = `The saved game can't be opened. ${(cause as Error).message}`;
      throw new KingCellError("invalid_saved_game", detail, { cause });
    }
  }

  /** @returns Plain JSON. It is a stored format: every later release opens it. */
  save(): SavedGame {
    return copy({
      version: 1,
      ...this.origin,
      ...savedAttempt(this._attempt),
      used: this.used,
      time_ms: this.time_ms || undefined,
      won: this.won || undefined,
      restarted: this.restarted || undefined,
      wins: unlessEmpty(this.wins),
      hinted: this.hinted,
      earlier_attempts: unlessEmpty(this._earlier.map(savedAttempt)),
      later_attempts: unlessEmpty(this._later.map(savedAttempt)),
    });
  }

  get start() {
    return this.origin.start;
  }

  /** @returns The same object until the game moves. */
  get position(): Position {
    const state = this._attempt.states[this.played];
    const position = positions.get(state) ?? Object.freeze(positionOf(state));
    positions.set(state, position);
    return position;
  }

  /** @returns The notation of each turn, undone ones too. */
  get turns(): readonly string[][] {
    return this._attempt.turns;
  }

  /** @returns For each turn, the help that gave its move, if any. */
  get help(): readonly (Help | null)[] {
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

  /** @returns The win that the game's turns lead to, or else the latest one. */
  get win(): Win | undefined {
    return this._winOfTheseTurns() ?? this.wins.at(-1);
  }

  /**
   * Play a turn, in place of any that were undone. An illegal move throws, and changes nothing.
   * @param move A list is played as one turn. Null is autoplay alone.
   */
  play(
    move: MoveInput | MoveInput[] | null,
    { autoplay = "safe", help = null }: { autoplay?: Autoplay; help?: Help | null } = {},
  ): AppliedMove[] {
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

  /** @returns Whether there was a turn or a restart to take back. */
  undo(): boolean {
    if (!this.canUndo) return false;
    this.used.undos += 1;
    if (this.goTo(this.played - 1)) return true;
    this._later.push(this._attempt);
    this._attempt = this._earlier.pop() as Attempt;
    this.restarted &&= !this._winOfTheseTurns();
    return true;
  }

  /** @returns Whether there was a turn or a restart to play again. */
  redo(): boolean {
    return this.goTo(this.played + 1) || (this.canRedo && this.restart());
  }

  /** @returns Whether there were turns to take back. One undo brings them all back. */
  restart(): boolean {
    if (this.played === 0) return false;
    this._earlier.push(this._attempt);
    this._attempt = freeze({ ...(this._later.pop() ?? this._attempt), played: 0 });
    this.used.undos += 1;
    this.restarted = this.won;
    return true;
  }

  /**
   * Show the game after this many turns. Unlike undo, it is not counted as help.
   * @returns Whether the game moved.
   */
  goTo(played: number): boolean {
    if (played === this.played || !hasTurn(this.turns, played)) return false;
    this._attempt = freeze({ ...this._attempt, played });
    return true;
  }

  private _read(saved: SavedGame) {
    const { used, wins = [], time_ms: time = 0 } = saved;
    const read = (attempt: SavedAttempt) => readAttempt(this.start, attempt);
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
    // It is only advice, so the game opens without it if it is damaged.
    const { latest, shortest } = saved.hinted ?? {};
    if (isWinFrom(this.start, latest) && isWinFrom(this.start, shortest))
      this.hinted = saved.hinted;
    if (this.won && wins.length === 0 && endsWon(this._attempt)) this._keepWin();
    return this;
  }

  private _winOfTheseTurns() {
    const moves = this.turns.flat().join();
    return this.wins.find((win) => win.turns.flat().join() === moves);
  }

  private _keepWin() {
    const { turns, help } = this._attempt;
    const facts = { turns, help, used: this.used, time_ms: this.time_ms || undefined };
    const win = this._winOfTheseTurns() ?? copy(facts);
    this.wins = [...this.wins.filter((other) => other !== win), win];
  }
}

/** How many of these moves are not to a foundation. */
export function countedMoves(notations: readonly string[]) {
  return notations.filter((notation) => notation[1] !== "h").length;
}

function puzzleOf({ puzzle, moves_allowed, difficulty, theme, solution }: Facts, start: State) {
  if (!puzzle && moves_allowed === undefined) return undefined;
  const fields = puzzle ?? { moves_allowed, difficulty, theme, solution };
  const { state, applied } = playMoves(start, readMoves(fields.solution), "none");
  if (!Number.isInteger(fields.moves_allowed) || !isObject(fields.theme) || !isWon(state)) {
    const message = "A puzzle needs its moves_allowed, its theme and a solution that wins.";
    throw new KingCellError("invalid_request", message);
  }
  return { ...fields, solution: applied.map((move) => move.notation) } as PuzzleGoal;
}

function readAttempt(start: State, { turns, played, help = [] }: SavedAttempt): Attempt {
  const isTurn = (turn: unknown) =>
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

function isWinFrom(start: State, moves?: string[]) {
  try {
    return moves && endsWon(readAttempt(start, { turns: [moves], played: 0 }));
  } catch {
    return false;
  }
}

function savedAttempt({ turns, played, help }: Attempt): SavedAttempt {
  return { turns, played, help: help.some(Boolean) ? help : undefined };
}

const hasTurn = ({ length }: readonly string[][], played: number): boolean =>
  Number.isInteger(played) && played >= 0 && played <= length;

const endsWon = ({ states }: Attempt): boolean => isWon(states[states.length - 1]);

const unlessEmpty = <T>(list: T[]): T[] | undefined => (list.length > 0 ? list : undefined);

/** A deep copy as JSON would store it, so without undefined fields. */
const copy = <T>(value: T): T => JSON.parse(JSON.stringify(value));

/** Freeze it and all that is in it. */
const freeze = <T>(value: T): T => {
  if (!Object.isFrozen(value)) Object.values(Object.freeze(value)).forEach(freeze);
  return value;
};
