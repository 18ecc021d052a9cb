// The board's one state, and the changes that can be made to it. It knows nothing of the DOM.
//
// Every change ends in `changed`, which tells the element to draw the state. gestures.js and the
// modules of coach/ work through these methods.

/** @import {AppliedMove, Autoplay, Card, Move} from "../../client/types.js" */
/** @import {Game} from "../../client/index.js" */
/** @import {Phrase} from "../../shared/words.js" */
/** @import {Advice, Buttons, Grip, Host, Mode, Note, Offer} from "./types.js" */
/** @import {OpenOptions, Settings, Victory} from "./types.js" */
import { Client, KingCellError } from "../../client/index.js";
import { errorPhrase, moveName, phrase, Words } from "../../shared/words.js";
import * as advice from "../coach/advice.js";
import { reportOn } from "../coach/report.js";
import { Stepper } from "../coach/stepper.js";
import { isSameMove } from "./gestures.js";

export const TOOLS = "undo restart hint check solution report practice deal".split(" ");

export class Session {
  /** @type {Game | undefined} The player's own. */
  game;
  /** @type {Mode | undefined} */
  mode;
  /** @type {(Grip & {offset?: {x: number, y: number}}) | undefined} `offset` is a drag's, in px. */
  hand;
  /** @type {Note} */
  note = { text: "" };
  /** @type {Advice} */
  advice = {};
  /** @type {Victory | undefined} The win whose sign covers the table. */
  victory;
  /** @type {AppliedMove[]} The moves just played, if that is how this position came about. */
  turn = [];
  /** @type {Settings} */
  settings = { tools: TOOLS, autoplay: "safe" };
  /** @type {string[] | undefined} The shortest win of this game that the coach has shown. */
  shortestWin;
  words = new Words();
  client = new Client();
  #host;
  /** How many games are being opened, and how many other answers are awaited. */
  #loads = 0;
  #waits = 0;
  #lastLoad = Promise.resolve(false);
  /** Cancels a question to the coach, when the position changes or another is asked. */
  #question = new AbortController();
  /** @type {Offer | undefined} Another attempt at the game that the attributes ask for. */
  #unopened;
  /** @type {WeakMap<object, Victory>} By won position, so that its report is made only once. */
  #victories = new WeakMap();
  /** Whether the host has asked to step through this game. */
  #isRecord = false;
  #reportedFault = "";

  /** @param {Host} host */
  constructor(host) {
    this.#host = host;
    this.changed = host.changed;
    this.isInView = host.isInView;
  }

  /** The game on the table. */
  get shown() {
    return this.mode?.game ?? this.game;
  }

  /** The position on the table, if the player may move its cards now. */
  get positionInPlay() {
    return this.loading || this.victory || this.mode?.isLocked ? undefined : this.shown?.position;
  }

  get loading() {
    return this.#loads > 0;
  }

  get busy() {
    return this.loading || this.#waits > 0;
  }

  get buttons() {
    return this.mode?.buttons ?? this.tools;
  }

  /** @returns {Buttons} The tools for the player's own game, whether or not a mode hides them. */
  get tools() {
    const game = this.loading || this.mode?.game ? undefined : this.game;
    const begun = Boolean(game?.played);
    const playing = game !== undefined && game.position.status !== "won";
    /** @type {Buttons} */
    const all = {
      undo: begun && (() => this.travel((shown) => shown.undo())),
      redo: Boolean(game?.undone.length) && (() => this.travel((shown) => shown.redo())),
      restart: begun && (() => this.travel((shown) => shown.restart())),
      hint: playing && (() => this.consult("hint")),
      check: playing && (() => this.consult("check")),
      solution: playing && (() => this.consult("solution")),
    };
    const isAllowed = (/** @type {string} */ name) => this.allows(name === "redo" ? "undo" : name);
    return Object.fromEntries(Object.entries(all).filter(([name]) => isAllowed(name)));
  }

  /** @returns {Offer | undefined} The note's own offer, or else one that stands from move to move. */
  get offer() {
    const { game, note } = this;
    if (note.offer || this.mode || !game) return note.offer;
    if (this.#unopened || this.victory) return this.#unopened;
    if (this.#isRecord && game.undone.length > 0) {
      return { label: "offer.steps", accept: () => this.replay() };
    }
    if (!game.win || !this.allows("report")) return undefined;
    return { label: "offer.win", accept: () => this.consult("revisit") };
  }

  /** @returns {Offer | undefined} */
  get newDeal() {
    return this.allows("deal") ? { label: "button.deal", accept: this.#host.deal } : undefined;
  }

  /** @returns {Offer | undefined} */
  get wayBack() {
    const offer = { label: "offer.way_back", accept: () => this.consult("goBack") };
    return this.allows("check") && this.allows("undo") ? offer : undefined;
  }

  /** @param {string} tool */
  allows(tool) {
    return this.settings.tools.includes(tool);
  }

  /** @param {Settings} settings */
  configure(settings) {
    const hasOtherTools = String(settings.tools) !== String(this.settings.tools);
    this.settings = settings;
    this.client.address = settings.address;
    if (hasOtherTools) this.enter(undefined);
    this.changed();
  }

  /** @param {Words} words */
  translate(words) {
    this.words = words;
    this.changed();
  }

  /**
   * Put another game on the table. Games open in the order that they were asked for.
   *
   * @param {() => Game | Promise<Game>} load
   * @param {OpenOptions} options
   * @returns {Promise<boolean>} Whether it opened.
   */
  open(load, options) {
    this.#loads += 1;
    this.hand = this.#unopened = undefined;
    this.#question.abort();
    this.mode?.pause?.();
    this.changed();
    return (this.#lastLoad = this.#lastLoad.then(() => this.#open(load, options)));
  }

  replay() {
    this.#lastLoad.then(() => {
      this.#isRecord = true;
      if (this.game) this.stepThrough();
    });
  }

  /**
   * @param {string[]} [solution] If absent, the steps are the game's own turns.
   * @param {{game: Game, parent: Mode}} [preview] A scratch game, and the mode to go back to.
   */
  stepThrough(solution, preview) {
    this.enter(new Stepper(this, solution, preview));
  }

  /** @param {keyof typeof advice} question */
  consult(question) {
    const { game } = this;
    if (game) this.ask((call) => advice[question](this, game, call));
  }

  /** @param {Victory} victory */
  showVictory(victory) {
    const count = victory.win.turns.flat().length;
    this.victory = victory;
    this.say(phrase("news.won", { count }));
    if (!this.allows("report") || count === 0 || victory.report) return;
    this.ask(async (call) => {
      victory.report = await reportOn(this, victory, call);
    });
  }

  tellOfLostDeal() {
    const key = this.game?.played ? "review.lost_from_start" : "verdict.lost_deal";
    this.say(phrase(key), { offer: this.newDeal });
  }

  /** @param {Mode | undefined} mode Undefined goes back to the player's own game. */
  enter(mode) {
    this.mode?.pause?.();
    this.mode = mode;
    this.#announce(phrase("news.your_move"));
  }

  /**
   * @param {Move | null} move A legal one. Null plays autoplay alone.
   * @param {Autoplay} autoplay
   */
  play(move, autoplay = this.settings.autoplay) {
    const game = this.shown;
    if (!game || this.loading) return;
    const isFirstWin = !game.won || game.restarted;
    const help = move && isSameMove(move, this.advice.move) ? this.advice.help : null;
    const applied = game.play(move, { autoplay, help });
    const news = { move: moveName(applied[0]), count: applied.length - 1 };
    this.#moved(phrase(news.count ? "news.moved_and_home" : "news.moved", news), applied);
    if (game !== this.game) return;
    const { state, status, can_finish: canFinish } = game.position;
    const { start, deal, date } = game.origin;
    this.#host.emit("move", { applied, state, status });
    if (status === "won" && isFirstWin) {
      this.#host.emit("win", { start, deal, date, moves: game.record, used: game.used });
    }
    const mayBeLost = status !== "won" && !canFinish && !this.mode;
    if (this.settings.warn && mayBeLost) this.consult("warn");
  }

  /** @param {(game: Game) => unknown} go Moves the game on the table to another of its turns. */
  travel(go) {
    const game = this.shown;
    if (!game || this.loading) return;
    go(game);
    const number = game.played;
    this.#moved(phrase(number ? "news.after_move" : "news.at_start", { number }));
  }

  /**
   * @param {Phrase | string} text
   * @param {Omit<Note, "text">} [rest]
   */
  say(text, rest) {
    this.note = { ...rest, text };
    this.changed();
  }

  acceptOffer() {
    const { offer } = this;
    this.note.offer = undefined;
    this.changed();
    offer?.accept();
  }

  /**
   * Answer a gesture that played nothing. What the note advises or offers stays, after the remark.
   *
   * @param {Phrase | string} remark
   * @param {Card[]} [refused]
   */
  remark(remark, refused) {
    const { text, offer } = this.note;
    this.say(offer || this.mode || this.advice.move ? text : "", { offer, remark, refused });
  }

  /**
   * Ask the service about the position. Play goes on, and a change of position cancels it.
   *
   * @param {(call: {signal: AbortSignal}) => Promise<void>} question
   */
  ask(question) {
    this.#question.abort();
    const { signal } = (this.#question = new AbortController());
    const retry = { label: "offer.retry", accept: () => this.ask(question) };
    const fail = (/** @type {KingCellError} */ error) => {
      if (!signal.aborted) this.#fail(error, error.retryable ? retry : undefined);
    };
    this.waitFor(question({ signal }).catch(fail));
  }

  /** @param {Promise<unknown>} work The board shows that it is busy until this is done. */
  waitFor(work) {
    this.#waits += 1;
    this.changed();
    work.finally(() => {
      this.#waits -= 1;
      this.changed();
    });
  }

  /** Tell the player and the host of an attribute that is wrong, once there is a game to show. */
  reportFault() {
    const { fault = "" } = this.settings;
    if (!this.game || fault === this.#reportedFault) return;
    this.#reportedFault = fault;
    const error = new KingCellError("invalid_request", fault);
    if (fault) this.#fail(error, undefined, phrase("error.attribute", { message: fault }));
  }

  /**
   * @param {() => Game | Promise<Game>} load
   * @param {OpenOptions} options
   */
  async #open(load, options) {
    const { signal, opened, startOver, fromAttributes } = options;
    try {
      signal?.throwIfAborted();
      const game = await load();
      signal?.throwIfAborted();
      this.game = game;
      this.mode = this.shortestWin = undefined;
      this.#isRecord = false;
      opened?.();
      this.#moved(phrase("news.dealt"));
      if (game.origin.rating?.verdict === "unwinnable") this.tellOfLostDeal();
      return true;
    } catch (thrown) {
      if (signal?.aborted) return false;
      const error = /** @type {KingCellError} */ (thrown);
      const { retryable, message } = error;
      /** @type {Offer | undefined} */
      let offer = this.game ? undefined : this.newDeal;
      if (startOver) offer = { label: "offer.start_over", accept: startOver };
      if (retryable) offer = { label: "offer.retry", accept: () => this.open(load, options) };
      if (retryable && fromAttributes) this.#unopened = offer;
      const isDetailed = fromAttributes && !retryable && error instanceof KingCellError;
      const text = isDetailed && phrase("error.detail", { error: errorPhrase(error), message });
      this.#fail(error, offer, text || undefined);
      return false;
    } finally {
      this.#loads -= 1;
      this.changed();
    }
  }

  /**
   * @param {Phrase} news
   * @param {AppliedMove[]} [turn]
   */
  #moved(news, turn) {
    const position = this.mode?.game ? undefined : this.game?.position;
    if (position) this.#host.emit("change", { state: position.state, status: position.status });
    this.#announce(news, turn);
  }

  /**
   * Drop all that belonged to the last position, and say what matters about this one.
   *
   * @param {Phrase} news Said unless there is something more pressing.
   * @param {AppliedMove[]} turn
   */
  #announce(news, turn = []) {
    const { game } = this;
    this.#question.abort();
    this.hand = this.victory = undefined;
    this.advice = {};
    this.turn = turn;
    if (!game || this.mode?.announce()) return;
    this.mode?.pause?.();
    this.mode = undefined;
    const { status, can_finish: canFinish } = game.position;
    if (status === "won") {
      this.showVictory(this.#victoryOf(game));
    } else if (status === "stuck") {
      this.say(phrase("news.stuck"), { offer: game.played ? this.wayBack : this.newDeal });
    } else if (canFinish) {
      const offer = { label: "offer.finish", accept: () => this.play(null, "safe") };
      this.say(phrase("news.can_finish"), { offer });
    } else {
      this.say(news);
    }
  }

  /** @param {Game} game One that is at a won position. */
  #victoryOf({ position, turns, help, used, wins }) {
    // A record that was only stepped through is not among the player's wins.
    const stepped = { turns: [...turns], help: [...help], used };
    const win = wins.find((each) => String(each.turns) === String(turns)) ?? stepped;
    const victory = this.#victories.get(position) ?? { win };
    this.#victories.set(position, victory);
    return victory;
  }

  /**
   * @param {KingCellError} error Any other error is a bug, and goes to the console.
   * @param {Offer} [offer]
   * @param {Phrase} [text]
   */
  #fail(error, offer, text) {
    if (!(error instanceof KingCellError)) return reportError(error);
    const { code, message, retryable } = error;
    text ??= errorPhrase(error);
    this.say(text, { offer, isWarning: true });
    this.#host.emit("error", { code, message, retryable, text: this.words.text(text) });
  }
}
