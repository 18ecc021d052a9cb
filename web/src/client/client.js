// Calls to the routes that need the service: dealing, formats, the solver and the coach.

/** @import * as types from "./types.js" */
/** @import {Call} from "./types.js" */
import { invalidRequest } from "./error.js";
import { given, isObject } from "./input.js";
import { request } from "./request.js";

const POSITION_FIELDS = ["state", "moves", "status"];

/** It has no #private members, since those fail through a proxy such as Vue's `ref()`. */
export class Client {
  /** @private @type {string[]} The rest of the solution that the last hint came from. */
  plan = [];

  /** @param {{address?: string, key?: string, lang?: string, timeout?: number}} [options] */
  constructor({ address, key, lang, timeout = 15_000 } = {}) {
    /** The service's root. By default, the one that served this script. */
    this.address = address;
    /** One of the service's API keys, if it has any. */
    this.key = key;
    /** The language of the sentences in the service's answers. */
    this.lang = lang;
    /** How many milliseconds a call may take. */
    this.timeout = timeout;
  }

  /**
   * Get a starting position: a deal, or the position of a board, a code or a state. Every field is
   * sent on, so that the service refuses by name one that doesn't apply.
   *
   * @param {types.Choice} [choice] By default, a random deal that is known to be winnable.
   * @param {Call} [call]
   * @returns {Promise<types.Deal>}
   */
  async deal(choice = {}, call) {
    const body = readChoice(choice, "{deal: 1}");
    if ("state" in body || "board" in body || "code" in body) {
      return request(this, "moves", { body, expect: POSITION_FIELDS }, call);
    }
    const { deal = "date" in body ? "daily" : "winnable", rules = {}, ...rest } = body;
    const name = String(deal).trim().toLowerCase();
    const winnable = name === "winnable" || undefined;
    const route = `deals/${winnable ? "random" : encodeURIComponent(name)}`;
    const query = { ...readChoice(rules, '{game: "freecell"}'), ...rest, winnable };
    const answer = await request(this, route, { query, expect: POSITION_FIELDS }, call);
    return { ...answer, ...given({ difficulty: rest.difficulty }) };
  }

  /**
   * Get a puzzle: that of a `code`, the day's (by its `date`, or `daily` for today), or a random one.
   *
   * @param {types.PuzzleChoice} [choice]
   * @param {Call} [call]
   * @returns {Promise<types.Puzzle>}
   */
  async puzzle(choice = {}, call) {
    const { daily, code, ...query } = readChoice(choice, '{difficulty: "easy"}');
    const name = code ?? (daily || "date" in query ? "daily" : "random");
    const route = `puzzles/${encodeURIComponent(name)}`;
    return request(this, route, { query, expect: ["state", "moves_allowed"] }, call);
  }

  /**
   * Suggest a move. The last hint's plan is sent along, so hints don't loop and seldom search.
   *
   * @type {(body: types.HintBody, call?: Call) => Promise<types.Hint>}
   */
  async hint(position, call) {
    const body = { ...position, plan: position?.plan ?? this.plan };
    const hint = await request(this, "hint", { body, expect: ["verdict", "reason", "plan"] }, call);
    // A lost position has no plan, and after an undo the earlier one is of use again.
    if (hint.plan.length > 0) this.plan = hint.plan;
    return hint;
  }

  /**
   * Find a solution, or prove that there is none.
   *
   * @type {(body: types.GoalBody, call?: Call) => Promise<types.Solution>}
   */
  solve(body, call) {
    return request(this, "solve", { body, expect: ["verdict", "moves"] }, call);
  }

  /**
   * Give a verdict on every legal move.
   *
   * @type {(body: types.GoalBody, call?: Call) => Promise<types.Analysis>}
   */
  analyze(body, call) {
    return request(this, "analyze", { body, expect: ["verdict", "moves"] }, call);
  }

  /**
   * Find the move that lost a game, or with the goal `shortest`, grade every move.
   *
   * @type {(body: types.ReviewBody, call?: Call) => Promise<types.Review>}
   */
  review(body, call) {
    return request(this, "review", { body, expect: ["verdict", "start_verdict"] }, call);
  }

  /**
   * Say how hard a position is.
   *
   * @type {(body: types.SearchBody, call?: Call) => Promise<types.Rating>}
   */
  rate(body, call) {
    return request(this, "rate", { body, expect: ["verdict", "model"] }, call);
  }

  /**
   * Write a position as a state, board text and a share code, and read a record of moves.
   *
   * @type {(body: types.ConvertBody, call?: Call) => Promise<types.Conversion>}
   */
  convert(body, call) {
    return request(this, "convert", { body, expect: ["state", "board", "code"] }, call);
  }

  /**
   * List the games, and the server's limits.
   *
   * @type {(call?: Call) => Promise<types.Catalog>}
   */
  games(call) {
    return request(this, "games", { expect: ["games", "limits"] }, call);
  }

  /**
   * Get the template of every sentence that the service writes, by default in the client's language.
   *
   * @type {(lang?: string, call?: Call) => Promise<types.Messages>}
   */
  messages(lang = this.lang ?? "en", call) {
    const parts = { query: { lang: undefined }, expect: ["messages"] };
    return request(this, `messages/${encodeURIComponent(lang)}`, parts, call);
  }
}

/**
 * @param {unknown} choice
 * @param {string} example
 * @returns {Record<string, any>} Its fields that have a value.
 */
function readChoice(choice, example) {
  if (isObject(choice)) return given(choice);
  const message = `Give an object such as ${example}, not ${JSON.stringify(choice)}.`;
  throw invalidRequest({ pointer: "", code: "invalid_type", message });
}
