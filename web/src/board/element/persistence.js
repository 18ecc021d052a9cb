// The `persist` attribute: the game on the table is kept under the board's name and its deal.

/** @import {Choice, SavedGame} from "../../client/types.js" */
import { Game } from "../../client/index.js";
import { recall, remember, storedNames } from "../../shared/browser.js";

const PREFIX = "board.";
const MOST_GAMES = 60;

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
    // An id is a stored format. Fields without a value are left out, so a new attribute keeps it.
    const ids = names.map((each) => PREFIX + JSON.stringify([each, choice]));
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
    return this.#ids.map((id) => recall(id)?.game).find(Boolean);
  }

  restore() {
    const stored = /** @type {SavedGame} */ (this.read());
    const game = Game.restore(stored);
    this.#stored = JSON.stringify(stored);
    this.#saved = recall(this.#ids[0]) ? JSON.stringify(game.save()) : "";
    return game;
  }

  /** @param {SavedGame} game */
  keep(game) {
    const [text, [id]] = [JSON.stringify(game), this.#ids];
    if (text === this.#saved) return;
    if (!recall(id)) makeRoom();
    if (remember(id, { at: Date.now(), game })) this.#stored = this.#saved = text;
  }

  /** Whether another board has stored this game since this one did. */
  isStale() {
    const stored = recall(this.#ids[0])?.game;
    // Before the first write, what is stored is the game that this one replaces.
    return Boolean(stored && this.#stored) && JSON.stringify(stored) !== this.#stored;
  }
}

/** Drop the games beyond the limit: unplayed deals first, and then the oldest. */
function makeRoom() {
  storedNames()
    .filter((id) => id.startsWith(PREFIX))
    .map((id) => ({ id, at: recall(id)?.at, begun: Number(recall(id)?.game?.turns?.length > 0) }))
    .sort((one, other) => other.begun - one.begun || other.at - one.at)
    .slice(MOST_GAMES - 1)
    .forEach(({ id }) => remember(id, undefined));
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
