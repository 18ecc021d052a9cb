// The `persist` attribute: the game on the table is kept under the board's name and its deal.

/** @import {Choice, SavedGame} from "../client/types.js" */
import { Game } from "../kingcell.js";
import { SavedGames } from "../shared/storage.js";

const GAMES = new SavedGames("board", 60);

/**
 * @param {Element} element
 * @returns {string | undefined} Undefined if nothing is to be kept. Vue writes false as "false".
 */
export function persistName(element) {
  const name = element.getAttribute("persist");
  return name === null || name === "false" ? undefined : name;
}

export class Persistence {
  /** The stored game as this board last read or wrote it. Any other text is another board's. */
  #stored = "";
  /** The same game as this release saves it, so that one that was only opened is not rewritten. */
  #saved = "";
  #ids;

  /**
   * @param {Element} element
   * @param {Choice} choice What the element's attributes ask for. A daily deal has its date.
   */
  static of(element, choice) {
    const name = persistName(element);
    if (name === undefined) return undefined;
    // Release 1.1 named a board in a shadow root without the root's hosts, so that name is read too.
    const places = [placeInPage(element), placeInRoot(element)];
    const names = name ? [name] : places.map((place) => `${location.pathname}#${place}`);
    // An id is a stored format. Keys without a value are left out, so a new attribute keeps it.
    const ids = names.map((each) => JSON.stringify([each, choice]));
    return new Persistence(name, ids);
  }

  /**
   * @param {string} name The attribute's value.
   * @param {string[]} ids The game is written under the first, and read from the first that has one.
   */
  constructor(name, ids) {
    this.name = name;
    this.#ids = ids;
  }

  read() {
    return this.#ids.map((id) => GAMES.get(id)).find(Boolean);
  }

  restore() {
    const stored = /** @type {SavedGame} */ (this.read());
    const game = Game.restore(stored);
    this.#stored = JSON.stringify(stored);
    this.#saved = GAMES.get(this.#ids[0]) ? JSON.stringify(game.save()) : "";
    return game;
  }

  /** @param {SavedGame} game */
  keep(game) {
    const text = JSON.stringify(game);
    if (text !== this.#saved && GAMES.set(this.#ids[0], game)) this.#stored = this.#saved = text;
  }

  /** Whether another board has stored this game since this one did. */
  isStale() {
    const stored = GAMES.get(this.#ids[0]);
    // Before the first write, what is stored is the game that this one replaces.
    return Boolean(stored && this.#stored) && JSON.stringify(stored) !== this.#stored;
  }
}

/**
 * @param {Element} element
 * @returns {string} Its place in its root, after that of each shadow root's host.
 */
function placeInPage(element) {
  const root = element.getRootNode();
  return (root instanceof ShadowRoot ? `${placeInPage(root.host)}/` : "") + placeInRoot(element);
}

/** @param {Element} element */
function placeInRoot(element) {
  const root = /** @type {ParentNode} */ (element.getRootNode());
  return element.id || [...root.querySelectorAll(element.localName)].indexOf(element);
}
