// A won game's sign. Its report is asked for once, and is then kept with the win.

/** @import {Call, Win} from "../client/types.js" */
/** @import {Mode, Session} from "./session.js" */
import { Game } from "../kingcell.js";
import { loadModule } from "../shared/browser.js";
import { phrase } from "../shared/words.js";
import { shortestWins } from "./coach.js";

export class Victory {
  /** @type {import("./report.js").Report | undefined} */
  report;
  /** @type {Mode | undefined} Set if the player's game has moved on from this win. */
  mode;
  #session;

  /**
   * @param {Session} session
   * @param {Game} game
   * @param {Win} [win] By default, the one on the table.
   */
  constructor(session, game, win) {
    const turns = game.turns.slice(0, game.played);
    // A record that was only stepped through is not among the player's wins.
    const stepped = { turns, help: [], used: game.used };
    /** @type {Win} */
    this.win = win ?? game.wins.find((each) => String(each.turns) === String(turns)) ?? stepped;
    this.count = this.win.turns.flat().length;
    this.game = game;
    this.position = game.position;
    this.#session = session;
  }

  show() {
    const session = this.#session;
    session.victory = this;
    session.say(phrase("news.won", { count: this.count }));
    if (session.allows("report") && this.count > 0 && !this.report) {
      session.ask((call) => this.#loadReport(call));
    }
    return true;
  }

  /** Show a win that the player's game has moved on from. */
  revisit() {
    const game = new Game({ state: this.game.start });
    game.play(this.win.turns.flat(), { autoplay: "none" });
    const buttons = { close: () => this.#session.enter(undefined) };
    this.#session.enter((this.mode = { game, buttons, announce: () => this.show() }));
  }

  /** @param {Call} call */
  async #loadReport(call) {
    const { game, win } = this;
    const [moves, plan] = [win.turns.flat(), shortestWins.get(game)];
    const ask = () =>
      this.#session.client.review({ state: game.start, moves, goal: "shortest", plan }, call);
    /** @type {Promise<typeof import("./report.js")>} */
    const loading = loadModule(new URL("report.js", import.meta.url));
    const [{ Report }, answer] = await Promise.all([loading, win.review ? undefined : ask()]);
    this.report = (!answer && Report.kept(this.#session, this)) || undefined;
    this.report ??= Report.of(this.#session, this, answer ?? (await ask()));
  }
}
