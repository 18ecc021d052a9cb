// The game on the board, and everything that changes it. Knows nothing of the page.

/** @import {Api} from "./api.js" */
/** @import {QueueListener} from "./queue.js" */
/** @import {AppliedMove, Choice, Grip, Move, Pile, SavedGame} from "./types.js" */
import { Game } from "./game.js";
import { grippedCards, isPile, movesOf, pileName } from "./piles.js";
import { Queue } from "./queue.js";

/**
 * @typedef {object} Listener
 * @property {(game: Game) => void} opened
 * @property {(game: Game, applied: AppliedMove[]) => void} played
 * @property {(game: Game) => void} rewound Undo, redo or a jump.
 * @property {(grip: Grip, reason: string) => void} refused
 */

export class Session {
  /** @type {Game | undefined} */
  game;
  autoplay = "safe";
  #queue;
  #listener;

  /**
   * @param {Api} api
   * @param {Listener & QueueListener} listener
   */
  constructor(api, listener) {
    this.api = api;
    this.#listener = listener;
    this.#queue = new Queue(listener);
  }

  /** @param {Choice} choice */
  start(choice) {
    return this.#open(() => Game.start(this.api, choice));
  }

  /** @param {SavedGame} saved */
  restore(saved) {
    return this.#open(() => Game.restore(this.api, saved));
  }

  /** @param {() => Promise<Game>} load */
  #open(load) {
    return this.#queue.add(async () => {
      this.game = await load();
      this.#listener.opened(this.game);
    });
  }

  /**
   * Queue an action on the game now shown. It is dropped if another game opens first.
   *
   * @param {(game: Game) => Promise<void>} action
   */
  act(action) {
    const { game } = this;
    return this.#queue.add(async () => {
      if (game && game === this.game) await action(game);
    });
  }

  /**
   * @param {Grip} grip
   * @param {Pile} [to] If absent, the card's usual target.
   */
  move(grip, to) {
    return this.act(async (game) => {
      const { position } = game;
      // The card has moved since the player saw it there, as after a second click on it.
      if (grip.card && grippedCards(position.state, grip).length === 0) return;
      const moves = movesOf(position, grip);
      const move = to
        ? moves.findLast((move) => isPile(move.to, to))
        : moves.find((move) => !move.reorders);
      if (move) await this.play(game, [move], this.autoplay);
      else this.#listener.refused(grip, await this.#whyNot(game, grip, to));
    });
  }

  finish() {
    return this.act(async (game) => {
      if (game.position.can_finish) await this.play(game, [], "safe");
    });
  }

  /** @param {number} turns Negative to undo. */
  step(turns) {
    return this.act((game) => this.goTo(game, game.played + turns));
  }

  restart() {
    return this.act((game) => this.goTo(game, 0));
  }

  /**
   * For use within an action.
   *
   * @param {Game} game
   * @param {Move[]} moves
   * @param {string} autoplay
   */
  async play(game, moves, autoplay) {
    this.#listener.played(game, await game.play(moves, autoplay));
  }

  /**
   * For use within an action.
   *
   * @param {Game} game
   * @param {number} played
   */
  async goTo(game, played) {
    if (!game.canGoTo(played)) return;
    await game.goTo(played);
    this.#listener.rewound(game);
  }

  /**
   * @param {Game} game
   * @param {Grip} grip
   * @param {Pile} [to]
   * @returns {Promise<string>}
   */
  async #whyNot({ position: { state } }, grip, to) {
    if (!to) return `${grip.card ?? `The top of ${pileName(grip.from)}`} has nowhere to go.`;
    const { reason } = await this.api.post("validate", { state, move: { ...grip, to } });
    return reason.message;
  }
}
