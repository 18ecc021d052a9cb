// The board's one state, and the changes that can be made to it. It knows nothing of the DOM.
//
// Every change ends in `changed`, which tells the element to draw the state. The other modules of
// play/ and those of coach/ work through these methods.

import type { AppliedMove, Card, Choice, Move } from "../../client/types.js";
import type { Phrase } from "../../shared/words.js";
import type { Advice, Grip, Host, Mode, Note, Offer, OpenOptions, Settings } from "./types.js";
import type { Load, Victory } from "./types.js";
import { Client, Game, KingCellError } from "../../client/index.js";
import { dealChoice, puzzleChoice } from "../../shared/choices.js";
import { errorPhrase, moveName, phrase, Words } from "../../shared/words.js";
import { isOutOfReach } from "../coach/puzzle.js";
import { Stepper } from "../coach/stepper.js";
import { Clock } from "./clock.js";
import { TOOLS } from "./controls.js";
import { isSameMove } from "./gestures.js";
import { announce } from "./news.js";
import { Opener } from "./opener.js";

export class Session {
  readonly host: Host;
  /** The player's own. */
  game?: Game;
  mode?: Mode;
  /** `offset` is a drag's, in px. */
  hand?: Grip & { offset?: { x: number; y: number } };
  note: Note = { text: "" };
  /** Set for as long as the game can't be saved. */
  unsaved?: { offer?: Offer };
  advice: Advice = {};
  /** The win whose sign covers the table. */
  victory?: Victory;
  /** The moves just played, if that is how this position came about. */
  turn: AppliedMove[] = [];
  settings: Settings = { tools: TOOLS, autoplay: "safe", pace: 1 };
  /** Whether the host has asked to step through this game. */
  isRecord = false;
  words = new Words();
  client = new Client();
  clock = new Clock();
  opener = new Opener(this);
  #isVisible = false;
  /** How many answers are awaited. */
  #waits = 0;
  /** Cancels a question to the coach, when the position changes or another is asked. */
  #question = new AbortController();
  #reportedFault = "";

  constructor(host: Host) {
    this.host = host;
  }

  /** The game on the table. */
  get shown() {
    return this.mode?.game ?? this.game;
  }

  /** The position on the table, if the player may move its cards now. */
  get positionInPlay() {
    const { shown, loading, victory, mode } = this;
    const isLocked = !shown || loading || victory || mode?.isLocked || isOutOfReach(shown);
    return isLocked ? undefined : shown.position;
  }

  get loading() {
    return this.opener.loads > 0;
  }

  get busy() {
    return this.loading || this.#waits > 0;
  }

  /** @returns Another game like this one. */
  get nextChoice(): Choice {
    const { start, difficulty, puzzle } = this.game?.origin ?? {};
    return { deal: puzzle ? "puzzle" : "winnable", rules: start?.rules, difficulty };
  }

  changed() {
    const { game, mode } = this;
    const isInPlay = Boolean(game?.turns.length) && game?.position.status !== "won";
    this.clock.isRunning = this.#isVisible && isInPlay && !mode?.game && !this.loading;
    this.host.changed();
  }

  allows(tool: string) {
    return this.settings.tools.includes(tool);
  }

  configure(settings: Settings) {
    const hasOtherTools = String(settings.tools) !== String(this.settings.tools);
    this.settings = settings;
    Object.assign(this.client, { address: settings.address, key: settings.key });
    if (hasOtherTools) this.enter(undefined);
    this.changed();
  }

  translate(words: Words) {
    this.words = words;
    this.changed();
  }

  /** @param isVisible Whether the board is on a page that is not hidden. */
  setVisible(isVisible: boolean) {
    this.#isVisible = isVisible;
    if (!isVisible) this.#leave();
    this.changed();
  }

  /** @param offer A way to make room. */
  setUnsaved(isUnsaved: boolean, offer?: Offer) {
    const wasUnsaved = Boolean(this.unsaved);
    this.unsaved = isUnsaved ? { offer } : undefined;
    if (isUnsaved === wasUnsaved) return;
    const error = new KingCellError("not_saved", "The browser's storage is full or blocked.");
    if (isUnsaved) this.#tellHost(error, errorPhrase(error));
    this.changed();
  }

  async deal(choice: Choice, signal?: AbortSignal): Promise<Game> {
    const answer =
      choice?.deal === "puzzle"
        ? this.client.puzzle(puzzleChoice(choice), { signal })
        : this.client.deal(dealChoice(choice), { signal });
    return new Game(await answer);
  }

  open(load: Load, options: OpenOptions): Promise<boolean> {
    this.hand = undefined;
    this.#question.abort();
    this.#leave();
    return this.opener.open(load, options);
  }

  /** @param game It takes the place of the one on the table. */
  begin(game: Game) {
    this.game = game;
    this.mode = undefined;
    this.isRecord = false;
    this.clock.take();
    this.#moved(phrase("news.dealt"));
  }

  async replay() {
    await this.opener.lastLoad;
    this.isRecord = true;
    if (this.game) this.enter(new Stepper(this));
  }

  /** @param mode Undefined goes back to the player's own game. */
  enter(mode: Mode | undefined) {
    this.mode?.pause?.();
    this.mode = mode;
    this.#arrive(phrase("news.your_move"));
  }

  /** @param move A legal one. Null plays autoplay alone. */
  play(move: Move | null, autoplay = this.settings.autoplay) {
    const game = this.shown;
    if (!game || this.loading) return;
    if (game === this.game) game.time_ms += this.clock.take();
    const isFirstWin = !game.won || game.restarted;
    const help = move && isSameMove(move, this.advice.move) ? this.advice.help : null;
    const applied = game.play(move, { autoplay, help });
    const news = { move: moveName(applied[0]), count: applied.length - 1 };
    this.#moved(phrase(news.count ? "news.moved_and_home" : "news.moved", news), applied);
    if (game !== this.game) return;
    const { state, status } = game.position;
    this.host.emit("move", { applied, state, status });
    if (this.victory && isFirstWin) {
      const { start, deal, date, puzzle } = game.origin;
      const { record: moves, used, time_ms } = game;
      this.host.emit("win", { start, deal, date, puzzle, moves, used, time_ms });
    }
  }

  /** @param go Moves the game on the table to another of its turns. */
  travel(go: (game: Game) => unknown) {
    const game = this.shown;
    if (!game || this.loading) return;
    if (game === this.game) game.time_ms += this.clock.take();
    go(game);
    const number = game.played;
    this.#moved(phrase(number ? "news.after_move" : "news.at_start", { number }));
  }

  say(text: Phrase | string, rest?: Omit<Note, "text">) {
    this.note = { ...rest, text };
    this.changed();
  }

  /** Answer a gesture that played nothing. What the note advises or offers stays, after it. */
  remark(remark: Phrase | string, refused?: Card[]) {
    const { text, offer, covered } = this.note;
    this.say(offer || this.mode || this.advice.move ? text : "", {
      offer,
      covered,
      remark,
      refused,
    });
  }

  /** Ask the service about the position. Play goes on, and a change of position cancels it. */
  async ask(question: (call: { signal: AbortSignal }) => Promise<void>) {
    this.#question.abort();
    const { signal } = (this.#question = new AbortController());
    this.note = this.note.covered ?? this.note;
    this.#waits += 1;
    this.changed();
    try {
      await question({ signal });
    } catch (thrown) {
      if (signal.aborted) return;
      const error = thrown as KingCellError;
      const retry = { label: "offer.retry", accept: () => this.ask(question) };
      const text = error.code === "unreachable" ? phrase("error.coach") : undefined;
      this.fail(error, error.retryable ? retry : undefined, text);
    } finally {
      this.#waits -= 1;
      this.changed();
    }
  }

  /** @param error Any other error is a bug, and goes to the console. */
  fail(error: KingCellError, offer?: Offer, text?: Phrase) {
    if (!(error instanceof KingCellError)) return reportError(error);
    text ??= errorPhrase(error);
    this.say(text, { offer, isWarning: true, covered: this.note.covered ?? this.note });
    this.#tellHost(error, text);
  }

  /** Tell the player and the host of an attribute that is wrong, once there is a game to show. */
  reportFault() {
    const { fault = "" } = this.settings;
    if (!this.game || fault === this.#reportedFault) return;
    this.#reportedFault = fault;
    const error = new KingCellError("invalid_request", fault);
    if (fault) this.fail(error, undefined, phrase("error.attribute", { message: fault }));
  }

  /** The player may not come back, so the time that they saw is kept with the game. */
  #leave() {
    this.mode?.pause?.();
    if (this.game && this.settings.clock) this.game.time_ms += this.clock.take();
  }

  #tellHost({ code, message, retryable }: KingCellError, text: Phrase) {
    this.host.emit("error", { code, message, retryable, text: this.words.text(text) });
  }

  #moved(news: Phrase, turn?: AppliedMove[]) {
    const position = this.mode?.game ? undefined : this.game?.position;
    if (position) this.host.emit("change", { state: position.state, status: position.status });
    this.#arrive(news, turn);
  }

  /** Drop all of the last position's. */
  #arrive(news: Phrase, turn: AppliedMove[] = []) {
    this.#question.abort();
    this.hand = this.victory = undefined;
    this.advice = {};
    this.turn = turn;
    if (!this.game || this.mode?.announce()) return;
    this.mode?.pause?.();
    this.mode = undefined;
    announce(this, this.game, news);
  }
}
