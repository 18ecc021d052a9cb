// Calls to the routes that need the service: dealing, formats, the solver and the coach.

import type * as types from "./types.js";
import type { Call } from "./types.js";
import { invalidRequest } from "./error.js";
import { given, isObject } from "./input.js";
import { request } from "./request.js";

const POSITION_FIELDS = ["state", "moves", "status"];

interface Options {
  address?: string;
  key?: string;
  lang?: string;
  timeout?: number;
}

/** It has no #private members, since those fail through a proxy such as Vue's `ref()`. */
export class Client {
  /** The service's root. By default, the one that served this script. */
  address: string | undefined;
  /** One of the service's API keys, if it has any. */
  key: string | undefined;
  /** The language of the sentences in the service's answers. */
  lang: string | undefined;
  /** How many milliseconds a call may take. */
  timeout: number;
  /** The rest of the solution that the last hint came from. */
  private plan: string[] = [];

  constructor({ address, key, lang, timeout = 15_000 }: Options = {}) {
    this.address = address;
    this.key = key;
    this.lang = lang;
    this.timeout = timeout;
  }

  /**
   * Get a starting position: a deal, or the position of a board, a code or a state. Every field is
   * sent on, so that the service refuses by name one that doesn't apply.
   *
   * @param choice By default, a random deal that is known to be winnable.
   */
  async deal(choice: types.Choice = {}, call?: Call): Promise<types.Deal> {
    const body = readChoice(choice, "{deal: 1}");
    if ("state" in body || "board" in body || "code" in body) {
      return request(this, "moves", { body, expect: POSITION_FIELDS }, call);
    }
    const { deal = "date" in body ? "daily" : "winnable", rules = {}, ...rest } = body;
    const name = String(deal).trim().toLowerCase();
    const winnable = name === "winnable" || undefined;
    const route = `deals/${winnable ? "random" : encodeURIComponent(name)}`;
    const query = { ...readChoice(rules, '{game: "freecell"}'), ...rest, winnable };
    const answer = await request<types.Deal>(this, route, { query, expect: POSITION_FIELDS }, call);
    return { ...answer, ...given({ difficulty: rest.difficulty }) };
  }

  /** Get a puzzle: that of a `code`, the day's (by `date`, or `daily` for today), or any. */
  async puzzle(choice: types.PuzzleChoice = {}, call?: Call): Promise<types.Puzzle> {
    const { daily, code, ...query } = readChoice(choice, '{difficulty: "easy"}');
    const name = code ?? (daily || "date" in query ? "daily" : "random");
    const route = `puzzles/${encodeURIComponent(name)}`;
    return request(this, route, { query, expect: ["state", "moves_allowed"] }, call);
  }

  /** Suggest a move. The last hint's plan is sent along, so hints don't loop and seldom search. */
  async hint(position: types.HintBody, call?: Call): Promise<types.Hint> {
    const body = { ...position, plan: position?.plan ?? this.plan };
    const hint = await request<types.Hint>(
      this,
      "hint",
      { body, expect: ["verdict", "reason", "plan"] },
      call,
    );
    // A lost position has no plan, and after an undo the earlier one is of use again.
    if (hint.plan.length > 0) this.plan = hint.plan;
    return hint;
  }

  /** Find a solution, or prove that there is none. */
  solve(body: types.GoalBody, call?: Call): Promise<types.Solution> {
    return request(this, "solve", { body, expect: ["verdict", "moves"] }, call);
  }

  /** Give a verdict on every legal move. */
  analyze(body: types.GoalBody, call?: Call): Promise<types.Analysis> {
    return request(this, "analyze", { body, expect: ["verdict", "moves"] }, call);
  }

  /** Find the move that lost a game, or with the goal `shortest`, grade every move. */
  review(body: types.ReviewBody, call?: Call): Promise<types.Review> {
    return request(this, "review", { body, expect: ["verdict", "start_verdict"] }, call);
  }

  /** Say how hard a position is. */
  rate(body: types.SearchBody, call?: Call): Promise<types.Rating> {
    return request(this, "rate", { body, expect: ["verdict", "model"] }, call);
  }

  /** Write a position as a state, board text and a share code, and read a record of moves. */
  convert(body: types.ConvertBody, call?: Call): Promise<types.Conversion> {
    return request(this, "convert", { body, expect: ["state", "board", "code"] }, call);
  }

  /** List the games, and the server's limits. */
  games(call?: Call): Promise<types.Catalog> {
    return request(this, "games", { expect: ["games", "limits"] }, call);
  }

  /** Get the template of each of the service's sentences, by default in the client's language. */
  messages(lang = this.lang ?? "en", call?: Call): Promise<types.Messages> {
    const parts = { query: { lang: undefined }, expect: ["messages"] };
    return request(this, `messages/${encodeURIComponent(lang)}`, parts, call);
  }
}

/** @returns Its fields that have a value. */
function readChoice<T extends object>(choice: T, example: string) {
  if (isObject(choice)) return given(choice);
  const message = `Give an object such as ${example}, not ${JSON.stringify(choice)}.`;
  throw invalidRequest({ pointer: "", code: "invalid_type", message });
}
