// The <kingcell-board> element: all that a host page sees. docs/embedding.md describes it.

/** @import {Choice, SavedGame} from "./types.js" */
import { Board } from "./board.js";

const GAME_ATTRIBUTES = [
  "deal",
  "numbering",
  "code",
  "game",
  "run-limit",
  "take-back",
  "free-cells",
];

export class KingCellBoard extends HTMLElement {
  static observedAttributes = [...GAME_ATTRIBUTES, "api", "autoplay"];

  #board = new Board(this.attachShadow({ mode: "open" }), (name, detail) => {
    const options = { detail: structuredClone(detail), bubbles: true, composed: true };
    this.dispatchEvent(new CustomEvent(`kingcell-${name}`, options));
  });
  #session = this.#board.session;
  #defaultAddress = this.#session.api.address;
  /** Whether the attributes name a game that has yet to be started. */
  #due = true;

  /**
   * @param {Choice} choice
   * @returns {Promise<boolean>} Whether it started. If not, a kingcell-error event has said why.
   */
  start(choice) {
    this.#due = false;
    return this.#session.start(choice);
  }

  /** @returns {SavedGame | null} The game and its history as plain JSON, if one has started. */
  save() {
    return this.#session.game?.save() ?? null;
  }

  /**
   * @param {SavedGame} saved
   * @returns {Promise<boolean>} As for `start`.
   */
  restore(saved) {
    this.#due = false;
    return this.#session.restore(saved);
  }

  connectedCallback() {
    this.#startIfDue();
  }

  disconnectedCallback() {
    this.#board.pause();
  }

  /**
   * @param {string} name
   * @param {string | null} before
   * @param {string | null} value
   */
  attributeChangedCallback(name, before, value) {
    this.#session.api.address = this.#attribute("api") ?? this.#defaultAddress;
    this.#session.autoplay = this.#attribute("autoplay") ?? "safe";
    if (GAME_ATTRIBUTES.includes(name) && value !== before) {
      this.#due = true;
      this.#startIfDue();
    }
  }

  #startIfDue() {
    // Wait for the running script, so that setting several attributes starts one game.
    queueMicrotask(() => {
      if (this.#due && this.isConnected) this.start(this.#choice());
    });
  }

  /** @returns {Choice} */
  #choice() {
    const code = this.#attribute("code");
    if (code) return { code };
    return {
      deal: this.#attribute("deal") ?? "winnable",
      numbering: this.#attribute("numbering"),
      rules: {
        game: this.#attribute("game"),
        run_limit: this.#attribute("run-limit"),
        take_back: this.#attribute("take-back") ?? this.hasAttribute("take-back"),
        free_cells: this.#attribute("free-cells"),
      },
    };
  }

  /** @param {string} name */
  #attribute(name) {
    return this.getAttribute(name)?.trim() || undefined;
  }
}

// A page may load this script from two addresses, and a name can be defined only once.
if (!customElements.get("kingcell-board")) customElements.define("kingcell-board", KingCellBoard);
