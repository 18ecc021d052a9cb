// One game: where it began, and its turns. A turn is a move and the autoplay that followed it.

/** @import {Api} from "./api.js" */
/** @import {AppliedMove, Choice, Move, Origin, Position, SavedGame} from "./types.js" */
import { ApiError } from "./api.js";

export class Game {
  #api;
  #origin;
  /** @type {string[][]} The notation of each turn, undone ones too. */
  #turns;
  /** @type {Position[]} By turns played. A restored game has gaps, filled when they are needed. */
  #positions = [];
  played = 0;

  /**
   * @param {Api} api
   * @param {Origin} origin
   * @param {string[][]} turns
   */
  constructor(api, { start, deal, numbering, date }, turns) {
    this.#api = api;
    this.#origin = { start, deal, numbering, date };
    this.#turns = turns;
  }

  /**
   * @param {Api} api
   * @param {Choice} choice
   */
  static async start(api, choice) {
    const position = await openingPosition(api, choice);
    const game = new Game(api, { ...position, start: position.state }, []);
    game.#positions[0] = position;
    return game;
  }

  /**
   * @param {Api} api
   * @param {SavedGame} saved
   */
  static async restore(api, saved) {
    if (!isReadable(saved)) {
      throw new ApiError("invalid_saved_game", "The saved game is damaged, or of a later version.");
    }
    const game = new Game(api, saved, [...saved.turns]);
    await game.goTo(saved.played);
    return game;
  }

  /** @returns {SavedGame} A stored format: later releases must go on reading it. */
  save() {
    const saved = { version: 1, ...this.#origin, turns: this.#turns, played: this.played };
    return JSON.parse(JSON.stringify(saved));
  }

  get start() {
    return this.#origin.start;
  }

  get position() {
    return this.#positions[this.played];
  }

  /** Every move that led here, ready for apply or review. */
  get record() {
    return this.#turns.slice(0, this.played).flat();
  }

  /** @param {number} played */
  canGoTo(played) {
    return played !== this.played && played >= 0 && played <= this.#turns.length;
  }

  /** @param {number} played */
  async goTo(played) {
    const moves = this.#turns.slice(0, played).flat();
    this.#positions[played] ??= await this.#api.post("apply", { state: this.start, moves });
    this.played = played;
  }

  /**
   * How many whole turns there are in the first moves of the record.
   *
   * @param {number} moves
   */
  turnsWithin(moves) {
    let total = 0;
    return this.#turns.filter((turn) => (total += turn.length) <= moves).length;
  }

  /**
   * Play a turn, in place of any that were undone.
   *
   * @param {Move[]} moves
   * @param {string} autoplay
   * @returns {Promise<AppliedMove[]>}
   */
  async play(moves, autoplay) {
    const { state } = this.position;
    /** @type {Position & {applied: AppliedMove[]}} */
    const { applied, ...position } = await this.#api.post("apply", { state, moves, autoplay });
    this.#turns = [...this.#turns.slice(0, this.played), applied.map((move) => move.notation)];
    this.played += 1;
    this.#positions = [...this.#positions.slice(0, this.played), position];
    return applied;
  }
}

/**
 * @param {Api} api
 * @param {Choice} choice
 * @returns {Promise<Position>}
 */
function openingPosition(api, choice) {
  const { deal, numbering, rules } = choice;
  if (deal === undefined) return api.post("moves", choice);
  if (deal === "winnable") return api.get("deals/random", { ...rules, winnable: true });
  return api.get(`deals/${encodeURIComponent(deal)}`, { ...rules, numbering });
}

/**
 * The service checks the state and the moves; this checks only what holds them.
 *
 * @param {SavedGame} saved
 */
function isReadable(saved) {
  return (
    saved?.version === 1 &&
    Array.isArray(saved.turns) &&
    saved.turns.every(Array.isArray) &&
    Number.isInteger(saved.played) &&
    saved.played >= 0 &&
    saved.played <= saved.turns.length
  );
}
