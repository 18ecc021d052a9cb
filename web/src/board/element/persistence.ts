// The `persist` attribute: the game on the table is kept under the board's name and its deal.
// Of several games that are kept there, the board opens the latest.

import type { Choice, SavedGame } from "../../client/types.js";
import { Game } from "../../client/index.js";
import { BOARD_GAMES, gameAt, hasMove, holds, latestKey, merge, Slot } from "../../store/games.js";

/** @returns Undefined if nothing is to be kept. Vue writes false as "false". */
export function persistName(element: Element): string | undefined {
  const name = element.getAttribute("persist");
  return name === null || name === "false" ? undefined : name;
}

export class Persistence {
  readonly name: string;
  /** Of the keys of all this board's games, whatever their deal. */
  readonly prefix: string;
  /** Once a game has been opened or kept. */
  #slot?: Slot;
  /** Normalized JSON, so that a write that changes nothing is skipped. */
  #saved = "";
  #keys;

  /** @param choice What the element's attributes ask for. A daily deal has its date. */
  static of(element: Element, choice: Choice) {
    const name = persistName(element);
    if (name === undefined) return undefined;
    // A board in a shadow root may have a game under a name that lacks the root's hosts.
    const places = [placeInPage(element), placeInRoot(element)];
    const names = name ? [name] : places.map((place) => `${location.pathname}#${place}`);
    return new Persistence(name, names, choice);
  }

  /**
   * @param name The attribute's value.
   * @param names A game is written under the first, and read from the first that has one.
   */
  constructor(name: string, names: string[], choice: Choice) {
    this.name = name;
    this.prefix = `${BOARD_GAMES}[${JSON.stringify(names[0])},`;
    // A key is a stored format. Fields without a value are left out, so a new attribute keeps it.
    this.#keys = names.map((each) => BOARD_GAMES + JSON.stringify([each, choice]));
  }

  read() {
    return this.#keys.map(latestKey).map(gameAt).find(Boolean);
  }

  restore() {
    const game = Game.restore(this.read() as SavedGame);
    const key = latestKey(this.#keys[0]);
    this.#slot = new Slot(key, gameAt(key));
    this.#saved = gameAt(key) ? JSON.stringify(game.save()) : "";
    return game;
  }

  keep(game: SavedGame) {
    if (JSON.stringify(game) === this.#saved) return;
    this.#saved = JSON.stringify(game);
    (this.#slot ??= new Slot(latestKey(this.#keys[0]))).keep(game);
  }

  /** @param game One that is kept nowhere, and is leaving the table. */
  setAside(game: SavedGame) {
    if (!hasMove(game) || holds(this.read(), game)) return;
    merge({ key: `${this.prefix}"aside"]`, at: Date.now(), game });
  }

  /** Whether another board has played on, or begun a later game. */
  isStale() {
    const [slot, key] = [this.#slot, latestKey(this.#keys[0])];
    return Boolean(slot && gameAt(key) && (key !== slot.key || slot.isStale));
  }
}

/** @returns Its place in its root, after that of each shadow root's host. */
function placeInPage(element: Element): string {
  const root = element.getRootNode();
  return (root instanceof ShadowRoot ? `${placeInPage(root.host)}/` : "") + placeInRoot(element);
}

function placeInRoot(element: Element) {
  const root = element.getRootNode() as ParentNode;
  return element.id || [...root.querySelectorAll(element.localName)].indexOf(element);
}
