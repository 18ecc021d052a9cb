// Keeps three things in step: the address, the game on the board, and the library.
// The board is covered until it shows the game asked for, so no other is played in its place.

/** @import {Call, Rating, SavedGame} from "../client/types.js" */
/** @import {KingCellBoard} from "../board/kingcell-board.js" */
/** @import {Choice, Entry, Offer} from "./types.js" */
import { Game, KingCellError } from "../client/index.js";
import { find, recall, remember } from "../shared/browser.js";
import { phrase } from "../shared/words.js";
import { choiceAt, dailyOf, isRecord } from "./addresses.js";
import { isCovered, showFailure, showLoading, showUnsaved, uncover } from "./curtain.js";
import { explain, otherWayToDeal } from "./errors.js";
import { furtherAddress, isPlayedOn, remove, save, savedAt, savedGames } from "./library.js";
import { lookUp } from "./lookup.js";
import { migrate } from "./migration.js";
import { ownChoice } from "./settings.js";

const GAMES_REMOVED_AT_ONCE = 50;

/** @typedef {"pushState" | "replaceState"} Step How a game's address enters the history. */

export class Navigation {
  /** @type {Entry | undefined} The game on the board. */
  current;
  /** @type {SavedGame | undefined} What the library held for it when this tab last read or wrote. */
  #lastSeen;
  /** True while the board opens a game, when its save events are not the player's doing. */
  #restoring = false;
  #loading = new AbortController();
  #board;
  #opened;

  /**
   * @param {KingCellBoard} board
   * @param {(entry: Entry) => void} opened Called when the game on the board has a new address.
   */
  constructor(board, opened) {
    this.#board = board;
    this.#opened = opened;
    board.addEventListener("kingcell-save", (event) => {
      if (!this.#restoring) this.#save(/** @type {CustomEvent} */ (event).detail);
    });
    board.addEventListener("kingcell-deal", (event) => {
      event.preventDefault();
      this.dealAgain();
    });
    addEventListener("popstate", () => this.followAddress());
    addEventListener("storage", () => this.#followOtherTabs());
    // A page that Back brings out of the browser's cache has missed its storage events.
    addEventListener("pageshow", () => this.#followOtherTabs());
  }

  /** Open the game in the address. With none there, the last one opened, or else an easy one. */
  followAddress() {
    migrate();
    const first = { ...ownChoice(), difficulty: ownChoice().difficulty ?? "easy" };
    const choice = choiceAt(location.href) ?? this.#lastGame() ?? first;
    return this.#open("replaceState", choice);
  }

  /** @param {Choice} choice */
  choose(choice) {
    migrate();
    return this.#open("pushState", choice);
  }

  /** @param {Entry} entry Shown as it is, so its address must be free or hold this same game. */
  show(entry) {
    migrate();
    return this.#open("pushState", choiceAt(entry.address) ?? {}, async () => entry);
  }

  dealAgain() {
    return this.choose(ownChoice());
  }

  openDaily() {
    return this.choose(dailyOf(ownChoice()));
  }

  /** @param {Rating} rating Of a start that can't be won. Given it, the board tells the player. */
  showAsUnwinnable(rating) {
    const { current } = this;
    if (!current || isCovered() || current.game.turns.length > 0) return;
    const entry = { ...current, game: { ...current.game, rating } };
    this.#open("replaceState", {}, async () => entry);
  }

  #lastGame() {
    return choiceAt(this.current?.address ?? String(recall("last")));
  }

  /**
   * @param {Step} step
   * @param {Choice} choice
   * @param {(choice: Choice, call: Call) => Promise<Entry>} load
   */
  async #open(step, choice, load = lookUp) {
    this.#loading.abort();
    const { signal } = (this.#loading = new AbortController());
    showLoading(step === "pushState" ? this.#wayBack() : []);
    /** @type {Entry | undefined} */
    let entry;
    try {
      entry = await load(choice, { signal });
      signal.throwIfAborted();
      await this.#putOnBoard(step, entry);
      signal.throwIfAborted();
      uncover();
      this.#followOtherTabs(); // one may have played on while this one loaded
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof KingCellError)) throw error;
      const retry = offer("retry", () => this.#open(step, choice, load));
      const other = otherWayToDeal(error, choice);
      const offers = [
        ...(error.retryable ? [retry] : []),
        ...(other ? [{ label: other.label, accept: () => this.#open(step, other.choice) }] : []),
        ...(entry && error.code === "invalid_saved_game" ? [this.#startOver(entry)] : []),
        ...this.#wayBack().filter(() => !entry || entry.address !== recall("last")),
        ...(error.retryable || other ? [] : [offer("deal", () => this.dealAgain())]),
      ];
      showFailure(explain(error, choice, step === "replaceState"), offers);
    }
  }

  /**
   * @param {Step} step
   * @param {Entry} entry
   */
  async #putOnBoard(step, entry) {
    const game = Game.restore(entry.game).save(); // throws if it is damaged
    const isShown = entry.address === this.current?.address && same(game, this.#board.save());
    if (!isShown) {
      this.#restoring = true;
      const restored = this.#board.restore(game);
      // Not before now, or it would deal a game of its own.
      if (!this.#board.isConnected) find(document, "#table").append(this.#board);
      const isOpen = await restored;
      this.#restoring = false;
      if (!isOpen) throw new KingCellError("unreachable", "The board failed.", { retryable: true });
    }
    if (isRecord(entry.address)) this.#board.replay();
    this.#lastSeen = savedAt(entry.address)?.game;
    this.#arrive(step, entry);
  }

  /**
   * @param {Step} step
   * @param {Entry} entry
   */
  #arrive(step, entry) {
    const isNew = entry.address !== this.current?.address;
    const isInAddressBar = entry.address === location.search + location.hash;
    history[isInAddressBar ? "replaceState" : step](null, "", entry.address);
    this.current = entry;
    if (!isNew) return;
    remember("last", entry.address);
    this.#opened(entry);
  }

  /** @param {SavedGame} game */
  #save(game) {
    if (!this.current) return;
    let { address } = this.current;
    // Neither a shared record nor moves that another tab has just made may be written over.
    const stored = savedAt(address)?.game;
    const isOvertaken = !same(movesOf(stored), movesOf(this.#lastSeen)) && !isRecord(address);
    if (isPlayedOn({ address, game }) || (stored && isOvertaken)) {
      address = furtherAddress(address);
      this.#arrive("pushState", { address, game });
    }
    this.current = { address, game };
    this.#lastSeen = game;
    showUnsaved(save(this.current) ? undefined : this.#waysToMakeRoom());
  }

  /** @returns {Offer[]} One or none. */
  #waysToMakeRoom() {
    const oldest = savedGames().slice(GAMES_REMOVED_AT_ONCE).slice(-GAMES_REMOVED_AT_ONCE);
    const accept = () => {
      for (const { address } of oldest) remove(address);
      if (this.current) this.#save(this.current.game);
    };
    const label = phrase("way.make_room", { count: oldest.length });
    return oldest.length > 0 ? [{ label, accept }] : [];
  }

  #followOtherTabs() {
    const saved = this.current && savedAt(this.current.address);
    if (saved && !isCovered() && !same(saved.game, this.#lastSeen)) this.followAddress();
  }

  /** @returns {Offer[]} One or none. */
  #wayBack() {
    const last = this.#lastGame();
    return last ? [offer("back", () => this.choose(last))] : [];
  }

  /** @param {Entry} entry One whose saved moves are damaged. */
  #startOver({ address }) {
    /** @type {typeof lookUp} */
    const load = async (choice, call) => {
      remove(address);
      return lookUp(choice, call);
    };
    return offer("start_over", () => this.#open("pushState", choiceAt(address) ?? {}, load));
  }
}

/** @type {(name: string, accept: () => void) => Offer} */
const offer = (name, accept) => ({ label: phrase(`way.${name}`), accept });

/** @param {SavedGame} [game] Gives all its moves and wins, without what is counted about them. */
function movesOf(game) {
  return [game?.turns ?? [], game?.wins?.map((win) => win.turns) ?? []];
}

/** @type {(one: unknown, other: unknown) => boolean} */
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
