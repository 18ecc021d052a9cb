// The <kingcell-board> element: all that a host page sees. docs/embedding.md describes it.
//
// input/ turns the player's gestures into calls on the session (play/), which holds all of the
// board's state. After each change, view/ draws that state, and then the host's events are sent.

import type { Choice, SavedGame } from "../client/types.js";
import type { Load, OpenOptions } from "./play/types.js";
import type { Catalog } from "../shared/words.js";
import { View } from "./view/view.js";
import { Game } from "../client/index.js";
import { Session } from "./play/session.js";
import { Words } from "../shared/words.js";
import { isInView } from "../shared/browser.js";
import { erase, gamesUnder, hasMove, isAllSaved } from "../store/games.js";
import { oldestKeys, saveWaiting } from "../store/games.js";
import { choiceOf, GAME_ATTRIBUTES, languageOf } from "./element/attributes.js";
import { SETTING_ATTRIBUTES, settingsOf } from "./element/attributes.js";
import { Persistence, persistName } from "./element/persistence.js";
import { Keyboard } from "./input/keyboard.js";
import { Pointer } from "./input/pointer.js";

export class KingCellBoard extends HTMLElement {
  static observedAttributes = [
    ...GAME_ATTRIBUTES,
    ...SETTING_ATTRIBUTES,
    "persist",
    "lang",
    "messages",
  ];

  #session: Session = new Session({
    changed: () => this.#publishSoon(),
    emit: (name, detail) => this.#publishSoon([name, structuredClone(detail)]),
    isInView: () => isInView(this.#view.board),
    deal: () => this.#dealAnother(),
  });
  #view = new View(this.attachShadow({ mode: "open" }), this.#session);
  #keyboard = new Keyboard(this.#view, this.#session);
  /** Whether the attributes name a game that has yet to be opened. */
  #due = true;
  /** Where the game on the table is kept, until another opens. */
  #persistence?: Persistence;
  /** Cancels a load that the element began by itself. */
  #ownLoad = new AbortController();
  /** Removes the listeners on the page. */
  #connection = new AbortController();
  #messages: Catalog = {};
  /** Events to send. It is set while a drawing is due. */
  #events?: [string, object][];
  /** The game of the last kingcell-save event, as JSON. */
  #lastSaved = "";

  constructor() {
    super();
    new Pointer(this.#view.table, this.#session);
    // A page may have set the property before this script defined it.
    if (Object.hasOwn(this, "messages")) {
      const { messages } = this;
      Reflect.deleteProperty(this, "messages");
      this.messages = messages;
    }
  }

  /** Entries that replace the catalog's. */
  get messages() {
    return this.#messages;
  }

  set messages(entries) {
    this.#messages = entries ?? {};
    this.#translate();
  }

  /** Whether `persist` has a game that the browser would not store. */
  get unsaved() {
    return this.#persistence !== undefined && !isAllSaved();
  }

  /** The win whose sign is up, which the game on the table may have moved on from. */
  get shownWin() {
    return structuredClone(this.#session.victory?.win);
  }

  /**
   * @param choice If absent, what the attributes ask for.
   * @returns Whether it started. If not, it was cancelled, or a kingcell-error event has said why.
   */
  start(choice?: Choice, { signal }: { signal?: AbortSignal } = {}): Promise<boolean> {
    const asked = choice ?? choiceOf(this);
    return this.#openForHost(() => this.#session.deal(asked, signal), {
      signal,
      fromAttributes: !choice,
    });
  }

  /** @returns The game and its history as plain JSON, if one has started. */
  save(): SavedGame | null {
    return this.#session.game?.save() ?? null;
  }

  /** @returns Those with a move that are kept under this name, the latest first. */
  keptGames(): SavedGame[] {
    const prefix = Persistence.of(this, {})?.prefix;
    const games = prefix ? gamesUnder(prefix).map(({ game }) => game) : [];
    return structuredClone(games.filter(hasMove));
  }

  /** @returns As for `start`. */
  restore(saved: SavedGame, { signal }: { signal?: AbortSignal } = {}): Promise<boolean> {
    return this.#openForHost(() => Game.restore(saved), { signal });
  }

  /** Step through the game's turns, from the one on the table. */
  replay() {
    this.#session.replay();
  }

  connectedCallback() {
    const { signal } = (this.#connection = new AbortController());
    addEventListener("keydown", (event) => this.#keyboard.pageKey(event), { signal });
    // Another tab or board may have played on, perhaps while this page was in the browser's cache.
    for (const name of ["storage", "kingcell-save", "pageshow"]) {
      addEventListener(name, () => this.#followStorage(), { signal });
    }
    // Room may have been made, and leaving the page is the last chance to use it.
    for (const name of ["storage", "visibilitychange"]) {
      addEventListener(name, () => this.#publishSoon(), { signal });
    }
    addEventListener("online", () => this.#catchUp(), { signal });
    const followVisibility = () => this.#session.setVisible(!document.hidden);
    document.addEventListener("visibilitychange", followVisibility, { signal });
    followVisibility();
    const languages = new MutationObserver(() => this.#translate());
    languages.observe(document, { subtree: true, attributeFilter: ["lang"] });
    signal.addEventListener("abort", () => languages.disconnect());
    this.#catchUp();
  }

  disconnectedCallback() {
    this.#connection.abort();
    this.#session.setVisible(false);
  }

  attributeChangedCallback(name: string, before: string | null, value: string | null) {
    this.#session.configure(settingsOf(this));
    if (persistName(this) === undefined) this.#persistence = undefined;
    if (name === "lang") this.#translate();
    if (GAME_ATTRIBUTES.includes(name) && value !== before) this.#due = true;
    if ([...GAME_ATTRIBUTES, "api", "api-key", "persist"].includes(name)) this.#openIfDue();
  }

  /**
   * Have the state published once the running script is done, and so before the next frame.
   * @param events Each has a name and a detail.
   */
  #publishSoon(...events: [string, object][]) {
    if (!this.#events) queueMicrotask(() => this.#publish());
    this.#events = [...(this.#events ?? []), ...events];
  }

  /** Keep the game, draw it, and only then send the events, so that a listener finds all in step. */
  #publish() {
    const saved = this.save();
    const hasChanged = saved && JSON.stringify(saved) !== this.#lastSaved;
    if (hasChanged) {
      this.#lastSaved = JSON.stringify(saved);
      this.#persistence?.keep(structuredClone(saved));
    }
    this.#reportStorage();
    this.#session.reportFault();
    const events = this.#events ?? [];
    this.#events = undefined;
    if (hasChanged) events.unshift(["save", saved]);
    this.#keyboard.keepFocus(() => this.#view.draw());
    for (const [name, detail] of events) this.#emit(name, detail);
  }

  #reportStorage() {
    if (!this.#persistence || saveWaiting()) return this.#session.setUnsaved(false);
    const oldest = oldestKeys(this.#persistence.prefix);
    const accept = () => {
      erase(oldest);
      this.#publishSoon();
    };
    this.#session.setUnsaved(
      true,
      oldest.length > 0 ? { label: "offer.erase", accept } : undefined,
    );
  }

  #catchUp() {
    this.#translate();
    this.#openIfDue();
  }

  #openIfDue() {
    const { signal } = this.#newOwnLoad();
    // Wait for the running script, so that setting several attributes starts one game.
    queueMicrotask(() => {
      if (signal.aborted || !this.isConnected) return;
      if (!this.#due) return this.#followStorage();
      const choice = choiceOf(this);
      const persistence = Persistence.of(this, choice);
      if (persistence?.read()) return this.#resume(persistence, signal);
      this.#open(
        () => this.#session.deal(choice, signal),
        { signal, fromAttributes: true },
        persistence,
      );
    });
  }

  /** Bring the table into step with the `persist` attribute, and with what is stored under it. */
  #followStorage() {
    const { game, loading } = this.#session;
    const [name, kept] = [persistName(this), this.#persistence];
    if (name === undefined || !game || loading || this.#due || !this.isConnected) return;
    if (name === kept?.name) {
      if (kept.isStale()) this.#resume(kept, this.#newOwnLoad().signal);
      return;
    }
    const wanted = Persistence.of(this, choiceOf(this));
    // A game that is kept under another name is someone else's, and a kept one is never replaced.
    if (kept || wanted?.read()) {
      this.#due = true;
      this.#openIfDue();
    } else {
      this.#persistence = wanted;
      wanted?.keep(game.save());
      this.#publishSoon();
    }
  }

  #resume(persistence: Persistence, signal: AbortSignal) {
    this.#open(() => persistence.restore(), { signal, startOver: () => this.start() }, persistence);
  }

  #dealAnother() {
    if (!this.#emit("deal", {}, { cancelable: true })) return;
    this.start(this.#session.nextChoice);
  }

  #openForHost(load: Load, options: OpenOptions) {
    this.#due = false;
    this.#ownLoad.abort();
    return this.#open(load, options, Persistence.of(this, choiceOf(this)));
  }

  #open(load: Load, options: OpenOptions, persistence?: Persistence) {
    const opened = () => {
      if (!this.#persistence && this.#lastSaved) persistence?.setAside(JSON.parse(this.#lastSaved));
      this.#persistence = persistName(this) === undefined ? undefined : persistence;
      this.#lastSaved = "";
      if (options.signal === this.#ownLoad.signal) this.#due = false;
    };
    return this.#session.open(load, { ...options, opened });
  }

  #newOwnLoad() {
    this.#ownLoad.abort();
    return (this.#ownLoad = new AbortController());
  }

  #translate() {
    this.#session.translate(new Words(languageOf(this), this.#messages));
  }

  /** @returns False if a listener cancelled it. */
  #emit(name: string, detail: object, options?: EventInit): boolean {
    const all = { ...options, detail, bubbles: true, composed: true };
    return this.dispatchEvent(new CustomEvent(`kingcell-${name}`, all));
  }
}

// A page may load this script from two addresses, and a name can be defined only once.
if (!customElements.get("kingcell-board")) customElements.define("kingcell-board", KingCellBoard);
