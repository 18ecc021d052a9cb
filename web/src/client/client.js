// Calls to the routes that need the service: dealing, formats, the solver and the coach.

/** @import {Analysis, Call, Catalog, Choice, Conversion, ConvertBody, Deal, GoalBody} from "./types.js" */
/** @import {Hint, HintBody, Rating, Review, ReviewBody, SearchBody, Solution} from "./types.js" */
import { invalidRequest, KingCellError } from "./error.js";
import { given, isObject } from "./input.js";

// Every bundle is served from a folder just under the service's root. The npm package's build
// leaves the script's address out, since there it would be that of someone else's app.
const SCRIPT = import.meta.url;
export const DEFAULT_ADDRESS = SCRIPT?.startsWith("http") ? new URL("..", SCRIPT).href : "";

export class Client {
  /** @type {string[]} The rest of the solution that the last hint came from. */
  #plan = [];

  /** @param {{address?: string, timeout?: number}} [options] */
  constructor({ address, timeout = 15_000 } = {}) {
    /** @type {string | undefined} The service's root. By default, the one that served this script. */
    this.address = address;
    /** How many milliseconds a call may take. */
    this.timeout = timeout;
  }

  /**
   * Get a starting position: a deal, or the position of a board, a code or a state.
   *
   * @param {Choice} [choice] By default, a random deal that is known to be winnable.
   * @param {Call} [call]
   * @returns {Promise<Deal>}
   */
  async deal(choice = {}, call = {}) {
    if (!isObject(choice)) {
      const message = "A choice is an object, such as {deal: 1}.";
      throw invalidRequest({ pointer: "", code: "invalid_type", message });
    }
    const { date, difficulty, ...body } = given(choice);
    const { deal, numbering, rules, ...position } = body;
    const fields = ["state", "moves", "status"];
    if (Object.keys(position).length > 0) return this.#post("moves", body, fields, call);

    const [path, query] = dealRoute(String(deal ?? "winnable"), { numbering, date, difficulty });
    const search = new URLSearchParams(given({ ...rules, ...query }));
    const answer = await this.#request(`deals/${path}?${search}`, {}, fields, call);
    return answer.rating ? { ...answer, difficulty } : answer;
  }

  /**
   * Suggest a move. The last hint's plan is sent along, so hints don't loop and seldom search.
   *
   * @param {HintBody} body
   * @param {Call} [call]
   * @returns {Promise<Hint>}
   */
  async hint(body, call) {
    const planned = { ...body, plan: body?.plan ?? this.#plan };
    const hint = await this.#post("hint", planned, ["verdict", "reason", "plan"], call);
    // A lost position has no plan, and after an undo the earlier one is of use again.
    if (hint.plan.length > 0) this.#plan = hint.plan;
    return hint;
  }

  /**
   * Find a solution, or prove that there is none.
   *
   * @param {GoalBody} body
   * @param {Call} [call]
   * @returns {Promise<Solution>}
   */
  solve(body, call) {
    return this.#post("solve", body, ["verdict", "moves"], call);
  }

  /**
   * Give a verdict on every legal move.
   *
   * @param {GoalBody} body
   * @param {Call} [call]
   * @returns {Promise<Analysis>}
   */
  analyze(body, call) {
    return this.#post("analyze", body, ["verdict", "moves"], call);
  }

  /**
   * Find the move that lost a game, or with the goal `shortest`, grade every move.
   *
   * @param {ReviewBody} body
   * @param {Call} [call]
   * @returns {Promise<Review>}
   */
  review(body, call) {
    return this.#post("review", body, ["verdict", "start_verdict"], call);
  }

  /**
   * Say how hard a position is.
   *
   * @param {SearchBody} body
   * @param {Call} [call]
   * @returns {Promise<Rating>}
   */
  rate(body, call) {
    return this.#post("rate", body, ["verdict", "model"], call);
  }

  /**
   * Write a position as a state, board text and a share code, and read a record of moves.
   *
   * @param {ConvertBody} body
   * @param {Call} [call]
   * @returns {Promise<Conversion>}
   */
  convert(body, call) {
    return this.#post("convert", body, ["state", "board", "code"], call);
  }

  /**
   * List the games, and the server's limits.
   *
   * @param {Call} [call]
   * @returns {Promise<Catalog>}
   */
  games(call) {
    // Earlier releases let a browser keep this answer for a day, and theirs has fewer fields.
    return this.#request("games", { cache: "no-cache" }, ["games", "limits"], call);
  }

  /**
   * @param {string} path
   * @param {object} body
   * @param {string[]} fields
   * @param {Call} [call]
   */
  async #post(path, body, fields, call) {
    // The service reads JSON whatever the Content-Type, and leaving it unset saves a preflight.
    return this.#request(path, { method: "POST", body: JSON.stringify(body) }, fields, call);
  }

  /**
   * @param {string} path
   * @param {RequestInit} options
   * @param {string[]} fields An answer without all of these is not the service's.
   * @param {Call} [call]
   * @returns {Promise<any>}
   */
  async #request(path, options, fields, { signal } = {}) {
    const root = String(this.address ?? DEFAULT_ADDRESS).replace(/\/$/, "");
    if (!this.address && !root.startsWith("http")) {
      throw new TypeError('Give the service\'s address: new Client({address: "https://…"}).');
    }
    const url = `${root}/v1/${path}`;
    const { ok, status, answer } = await fetchJson(url, options, this.timeout, signal);
    if (ok && fields.every((field) => answer?.[field] !== undefined && answer[field] !== null)) {
      return answer;
    }
    if (!ok && typeof answer?.code === "string" && typeof answer.detail === "string") {
      const retryable = status >= 500 || status === 408 || status === 429;
      throw new KingCellError(answer.code, answer.detail, { retryable, ...answer, status });
    }
    const detail = `${url} answered with status ${status}, but not as KingCell does.`;
    throw new KingCellError("unreachable", detail, { retryable: true, status });
  }
}

/**
 * @param {string} url
 * @param {RequestInit} options
 * @param {number} timeout
 * @param {AbortSignal} [signal] If it aborts, this rejects with its reason, as fetch does.
 * @returns {Promise<{ok: boolean, status: number, answer: any}>} No `answer` if it isn't JSON.
 */
async function fetchJson(url, options, timeout, signal) {
  signal?.throwIfAborted();
  // AbortSignal.any would do this, but Safari has it only from 17.4.
  const request = new AbortController();
  const abort = () => request.abort();
  const timer = setTimeout(abort, timeout);
  signal?.addEventListener("abort", abort);
  try {
    const response = await fetch(url, { ...options, signal: request.signal });
    const answer = await response.json().catch(() => undefined);
    request.signal.throwIfAborted();
    return { ok: response.ok, status: response.status, answer };
  } catch (cause) {
    signal?.throwIfAborted();
    const detail = `${url} did not answer${request.signal.aborted ? ` within ${timeout} ms` : ""}.`;
    throw new KingCellError("unreachable", detail, { retryable: true, cause });
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", abort);
  }
}

/**
 * @param {string} deal
 * @param {Choice} choice
 * @returns {[string, object]} The route under /v1/deals, and the parameters that it takes.
 */
function dealRoute(deal, { numbering, date, difficulty }) {
  const name = deal.trim().toLowerCase();
  if (name === "daily") return ["daily", { date, difficulty }];
  if (name === "random") return ["random", { difficulty }];
  if (name === "winnable") return ["random", { winnable: true, difficulty }];
  return [encodeURIComponent(name), { numbering }];
}
