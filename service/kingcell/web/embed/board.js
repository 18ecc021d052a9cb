// Joins the parts: buttons and keys to the session, and what happens in it to the screen.

/** @import {ApiError} from "./api.js" */
/** @import {Game} from "./game.js" */
/** @import {AppliedMove, Grip} from "./types.js" */
import { Api } from "./api.js";
import { counted } from "./cards.js";
import { Coach } from "./coach.js";
import { find } from "./dom.js";
import { Hand } from "./hand.js";
import { Keyboard } from "./keyboard.js";
import { MARKUP } from "./markup.js";
import { Panel } from "./panel.js";
import { describe, grippedCards } from "./piles.js";
import { Pointer } from "./pointer.js";
import { Session } from "./session.js";
import { Solution } from "./solution.js";
import { Table } from "./table.js";

/** The session's listener. */
export class Board {
  session = new Session(new Api(), this);
  #element;
  #emit;
  #table;
  #panel;
  #hand;
  #keyboard;
  #coach;
  #solution;

  /**
   * @param {ShadowRoot} root
   * @param {(name: string, detail: object) => void} emit Tells the host page.
   */
  constructor(root, emit) {
    root.innerHTML = MARKUP;
    const commands = this.#commands();
    this.#element = find(root, ".board");
    this.#emit = emit;
    this.#table = new Table(find(root, ".table"));
    this.#panel = new Panel(this.#element, commands, () => this.#keyboard.focus());
    this.#hand = new Hand(this.session, this.#table, this.#panel);
    this.#coach = new Coach(this.session, this.#table, this.#panel);
    this.#solution = new Solution(this.session, this.#table, this.#panel);
    this.#keyboard = new Keyboard(this.#element, this.#table, this.#hand, commands);
    new Pointer(this.#table, this.#hand);
  }

  #commands() {
    const { session } = this;
    return {
      undo: () => session.step(-1),
      redo: () => session.step(1),
      restart: () => session.restart(),
      deal: () => session.start({ deal: "winnable", rules: session.game?.start.rules }),
      hint: () => this.#coach.hint(),
      check: () => this.#coach.check(),
      solve: () => this.#solution.open((verdict) => this.#coach.tell(verdict)),
      back: () => this.#solution.back(),
      play: () => this.#solution.playOrPause(),
      next: () => this.#solution.next(),
      close: () => {
        this.#solution.close();
        this.#table.showHint();
        this.#panel.say("Your move.");
      },
    };
  }

  pause() {
    this.#solution.pause();
  }

  /** @param {Game} game */
  opened(game) {
    this.#solution.close();
    this.#hand.hold();
    this.#keyboard.keepCursor(() => this.#table.deal(game.position.state));
    this.#changed(game, "Drag a card, or tap it to move it.");
  }

  /**
   * @param {Game} game
   * @param {AppliedMove[]} applied
   */
  played(game, applied) {
    const { state, status } = game.position;
    this.#coach.follow(applied);
    this.#keyboard.keepCursor(() => this.#table.show(state, applied));
    const more = applied.length > 1 ? ` ${counted(applied.length - 1, "card")} went home.` : "";
    this.#changed(game, `${describe(applied[0])}.${more}`);
    this.#emit("move", { applied, state, status });
    if (status === "won") this.#emit("win", { start: game.start, moves: game.record });
  }

  /** @param {Game} game */
  rewound(game) {
    this.pause();
    this.#keyboard.keepCursor(() => this.#table.show(game.position.state));
    const { length } = game.record;
    this.#changed(game, length ? `Now after move ${length}.` : "Back at the start.");
  }

  /**
   * @param {Grip} grip
   * @param {string} reason
   */
  refused(grip, reason) {
    const { game } = this.session;
    if (game) this.#table.shake(grippedCards(game.position.state, grip));
    this.#panel.say(reason);
  }

  /**
   * @param {ApiError} error
   * @param {() => void} retry
   */
  failed({ code, message, retryable }, retry) {
    this.pause();
    this.#panel.warn(message, retryable ? { label: "Try again", accept: retry } : undefined);
    this.#emit("error", { code, message, retryable });
  }

  /** @param {boolean} busy */
  busy(busy) {
    this.#element.classList.toggle("busy", busy);
  }

  /**
   * @param {Game} game
   * @param {string} news
   */
  #changed(game, news) {
    const { state, status, can_finish: canFinish } = game.position;
    if (status === "won") {
      this.#panel.say(`Won in ${counted(game.record.length, "move")}.`);
    } else if (status === "stuck") {
      this.#panel.say("No moves are left.", this.#coach.wayBack);
    } else if (canFinish) {
      const finish = { label: "Finish", accept: () => this.session.finish() };
      this.#panel.say("Every card can now go home.", finish);
    } else {
      this.#panel.say(news);
    }
    this.#panel.update(game);
    this.#table.showHint();
    this.#hand.refresh();
    this.#solution.follow(game);
    this.#emit("change", { state, status });
  }
}
