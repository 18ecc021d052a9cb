// Keeps three things in step: the address, the game on the board, and the store.
// The board is covered until it shows the game asked for, so no other is played in its place.

import type { Rating, SavedGame } from "../client/types.js";
import type { KingCellBoard } from "../board/kingcell-board.js";
import type { Choice, Entry, Offer } from "./types.js";
import { Game, KingCellError } from "../client/index.js";
import { find } from "../shared/browser.js";
import { phrase } from "../shared/words.js";
import { erase, furtherKey, gameAt, Slot } from "../store/games.js";
import { recall, remember } from "../store/storage.js";
import { addressOf, choiceAt, dailyDate, dailyOf, isRecord } from "./addresses.js";
import { isCovered, showFailure, showLoading, showWhetherSaved, uncover } from "./curtain.js";
import { explain, otherWayToDeal } from "./errors.js";
import { addressIn, isPlayedOn, keyOf, savedAt } from "./library.js";
import { lookUp } from "./lookup.js";
import { ownChoice, ownPuzzle } from "./settings.js";

/** How a game's address enters the history. */
export type Step = "pushState" | "replaceState";

export class Navigation {
  /** The game on the board. */
  current?: Entry;
  /** None while the board opens a game: that is not the player's doing. */
  #slot?: Slot;
  #loading = new AbortController();
  #board;
  #opened;

  /** @param opened Called when the game on the board has a new address. */
  constructor(board: KingCellBoard, opened: (entry: Entry) => void) {
    this.#board = board;
    this.#opened = opened;
    board.addEventListener("kingcell-save", (event) => {
      this.#save((event as CustomEvent).detail);
    });
    board.addEventListener("kingcell-deal", (event) => {
      event.preventDefault();
      this.choose(this.current?.game.puzzle ? ownPuzzle() : ownChoice());
    });
    addEventListener("popstate", () => this.followAddress());
    addEventListener("storage", () => this.followStore());
    // A page that Back brings out of the browser's cache has missed its storage events.
    addEventListener("pageshow", () => this.followStore());
  }

  /** Open the game in the address. With none there, the last one opened, or else an easy one. */
  followAddress() {
    const first = { ...ownChoice(), difficulty: ownChoice().difficulty ?? "easy" };
    const choice = choiceAt(location.href) ?? this.#lastGame() ?? first;
    return this.#open("replaceState", choice);
  }

  choose(choice: Choice) {
    return this.#open("pushState", choice);
  }

  /** @param entry Shown as it is, so its address must be free or hold this same game. */
  show(entry: Entry) {
    return this.#open("pushState", choiceAt(entry.address) ?? {}, async () => entry);
  }

  dealAgain() {
    return this.choose(ownChoice());
  }

  openDaily() {
    return this.choose(dailyOf(ownChoice()));
  }

  /** The day's puzzle comes first. Once it is solved, or from any puzzle, this gives another. */
  openPuzzle() {
    const daily = { ...ownPuzzle(), date: dailyDate() };
    const wantsNext = this.current?.game.puzzle || savedAt(addressOf(daily))?.game.won;
    return this.choose(wantsNext ? ownPuzzle() : daily);
  }

  /** @param rating Of a start that can't be won. Given it, the board tells the player. */
  showAsUnwinnable(rating: Rating) {
    const { current } = this;
    if (!current || isCovered() || current.game.turns.length > 0) return;
    const entry = { ...current, game: { ...current.game, rating } };
    this.#open("replaceState", {}, async () => entry);
  }

  /** Show the game as it is now stored, if another tab or an import has added to it. */
  followStore() {
    const choice = this.#lastGame();
    if (choice && this.#slot?.isStale && savedAt(addressIn(this.#slot.key)) && !isCovered()) {
      this.#open("replaceState", choice);
    }
  }

  #lastGame() {
    return choiceAt(this.current?.address ?? String(recall("last")));
  }

  async #open(step: Step, choice: Choice, load = lookUp) {
    this.#loading.abort();
    const { signal } = (this.#loading = new AbortController());
    showLoading(step === "pushState" ? this.#wayBack() : []);
    let entry: Entry | undefined;
    try {
      entry = await load(choice, { signal });
      signal.throwIfAborted();
      await this.#putOnBoard(step, entry);
      signal.throwIfAborted();
      uncover();
      this.followStore(); // another tab may have played on while this one loaded
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof KingCellError)) throw error;
      const retry = offer("retry", () => this.#open(step, choice, load));
      const other = otherWayToDeal(error, choice);
      const canDeal = !error.retryable && !other && error.code !== "unauthorized";
      const offers = [
        ...(error.retryable ? [retry] : []),
        ...(other ? [{ label: other.label, accept: () => this.#open(step, other.choice) }] : []),
        ...(entry && error.code === "invalid_saved_game" ? [this.#startOver(entry)] : []),
        ...this.#wayBack().filter(() => !entry || entry.address !== recall("last")),
        ...(canDeal ? [offer("deal", () => this.dealAgain())] : []),
      ];
      showFailure(explain(error, choice, step === "replaceState"), offers);
    }
  }

  async #putOnBoard(step: Step, entry: Entry) {
    const game = Game.restore(entry.game).save(); // throws if it is damaged
    const slot = new Slot(keyOf(entry.address), savedAt(entry.address)?.game);
    const isShown = JSON.stringify(game) === JSON.stringify(this.#board.save());
    if (!isShown || entry.address !== this.current?.address) {
      const restored = this.#board.restore(game);
      // Until that opens, the board has the game that is being left, with its clock now stopped.
      const left = this.#board.save();
      if (left && left.time_ms !== this.current?.game.time_ms) this.#slot?.keep(left);
      this.#slot = undefined;
      // Not before now, or it would deal a game of its own.
      if (!this.#board.isConnected) find(document, "#table").append(this.#board);
      await restored;
    }
    if (isRecord(entry.address)) this.#board.replay();
    this.#slot = slot;
    // A game is in the store from its first move. Until then, this lets it open with no network.
    if (!gameAt(slot.key)) remember("unplayed", entry);
    this.#arrive(step, entry);
  }

  #arrive(step: Step, entry: Entry) {
    const isNew = entry.address !== this.current?.address;
    this.current = entry;
    try {
      if (entry.address !== location.search + location.hash) history[step](null, "", entry.address);
    } catch {
      // WebKit allows only 100 changes of address in 10 seconds. The game goes on without one.
    }
    if (!isNew) return;
    remember("last", entry.address);
    this.#opened(entry);
  }

  #save(game: SavedGame) {
    if (!this.current || !this.#slot) return;
    // A shared record always shows what was shared.
    if (isPlayedOn({ ...this.current, game })) this.#slot = new Slot(furtherKey(this.#slot.key));
    this.#slot.keep(game);
    const entry = { address: addressIn(this.#slot.key), game };
    if (entry.address !== this.current.address) this.#arrive("pushState", entry);
    this.current = entry;
    showWhetherSaved();
  }

  /** @returns One or none. */
  #wayBack(): Offer[] {
    const last = this.#lastGame();
    return last ? [offer("back", () => this.choose(last))] : [];
  }

  /** @param entry One whose saved moves are damaged. */
  #startOver({ address }: Entry) {
    return offer("start_over", () => {
      erase([keyOf(address)]);
      this.choose(choiceAt(address) ?? {});
    });
  }
}

const offer = (name: string, accept: () => void): Offer => ({
  label: phrase(`way.${name}`),
  accept,
});
